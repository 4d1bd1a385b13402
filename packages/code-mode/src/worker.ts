// A thread that runs programs one after another, each in a fresh instance.
import { type MessagePort, parentPort, workerData } from 'node:worker_threads'
import type { Limits } from './config.ts'
import { createInstance } from './instance.ts'
import type { FromWorker, ProgramFailure, ToWorker } from './protocol.ts'
import { Sandbox } from './sandbox.ts'

const port = parentPort as MessagePort
const limits: Limits = workerData
const post = (message: FromWorker): void => port.postMessage(message)

function halt(failure: ProgramFailure): never {
  post({ kind: 'end', failure, isSpent: true })
  // In a worker, this ends only the thread.
  process.exit()
}

async function prepare(): Promise<Sandbox> {
  const { vm, hasGrown } = await createInstance(limits.memoryMb, () =>
    halt({ code: 'LIMIT', message: `It ran out of memory, at the limit of ${limits.memoryMb} MB.` }),
  )
  return new Sandbox(vm, limits, {
    post,
    halt,
    end(ending) {
      running = undefined
      post({ kind: 'end', ...ending, isSpent: hasGrown() })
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
