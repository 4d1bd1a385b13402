// A thread that runs programs one after another, each in a fresh instance.
import { type MessagePort, parentPort, workerData } from 'node:worker_threads'
import type { Limits } from './config.ts'
import { Engine } from './engine.ts'
import type { FromWorker, ProgramFailure, ToWorker } from './protocol.ts'
import { Sandbox } from './sandbox.ts'

/** An idle thread collects no garbage, so one that has used more than this is ended. */
const MAX_KEPT_MB = 64

const port = parentPort as MessagePort
const limits: Limits = workerData
const post = (message: FromWorker): void => port.postMessage(message)

function halt(failure: ProgramFailure): never {
  post({ kind: 'end', failure, isSpent: true })
  // In a worker, this ends only the thread.
  process.exit()
}

const engine = new Engine(limits.memoryMb, () =>
  halt({ code: 'LIMIT', message: `It ran out of memory, at the limit of ${limits.memoryMb} MB.` }),
)

async function prepare(): Promise<Sandbox> {
  return new Sandbox(await engine.instantiate(), limits, {
    post,
    halt,
    end(ending) {
      running = undefined
      post({ kind: 'end', ...ending, isSpent: engine.usedMb > MAX_KEPT_MB })
      next = prepare()
    },
  })
}

/** Made while the model is thinking, so that a program does not wait for it. */
let next = prepare()
let running: Sandbox | undefined

port.on('message', async (message: ToWorker) => {
  if (message.kind === 'answer') return running?.answer(message.id, message.json, message.isError)
  running = await next
  // Starting the thread is not charged to the program.
  post({ kind: 'begin' })
  running.run(message.code, message.toolNames)
})
