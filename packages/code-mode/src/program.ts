import type { Worker } from 'node:worker_threads'
import { type Json, messageOf, resultValue, type ToolError, type ToolResult } from '@x/dsh-tools'
import type { Ending, FromWorker, ProgramFailure, ToWorker } from './protocol.ts'

/** The value of `run_code`. `result` is `null` if the program returned nothing. */
export interface ProgramOutput {
  logs: string[]
  result: Json
}

export interface Program {
  code: string
  /** A JSON array. */
  toolNames: string
  computeMs: number
  signal: AbortSignal
  call(name: string, json: string): Promise<ToolResult>
}

export interface Outcome extends Ending {
  logs: string[]
  /** How many of its calls succeeded. */
  succeeded: number
}

/** Sees one program through on the main thread's side. It resolves however the program ends. */
export function supervise(worker: Worker, program: Program): Promise<Outcome> {
  const { code, toolNames, computeMs, signal } = program
  const send = (message: ToWorker): void => worker.postMessage(message)
  const logs: string[] = []
  let succeeded = 0
  let isOver = false
  let watchdog: NodeJS.Timeout | undefined

  return new Promise((resolve) => {
    const end = (ending: Ending): void => {
      isOver = true
      clearTimeout(watchdog)
      signal.removeEventListener('abort', onAbort)
      worker.off('message', onMessage).off('error', onError).off('exit', onExit)
      resolve({ ...ending, logs, succeeded })
    }
    const stop = (failure: ProgramFailure): void => end({ kind: 'end', failure, isSpent: true })
    const onAbort = (): void => stop({ code: 'ABORTED', message: messageOf(signal.reason) })
    const onError = (error: Error): void =>
      stop({ code: 'TOOL_FAILED', message: `Its sandbox crashed: ${error.message}` })
    const onExit = (): void => stop({ code: 'TOOL_FAILED', message: 'Its sandbox was shut down.' })

    const answer = ({ id, name }: { id: number; name: string }, result: ToolResult): void => {
      if (isOver) return
      if (!result.isError) succeeded++
      try {
        send({ kind: 'answer', id, isError: false, json: JSON.stringify(resultValue(result, name)) })
      } catch (error) {
        const { code, message } = error as ToolError
        send({ kind: 'answer', id, isError: true, json: JSON.stringify({ code, message }) })
      }
    }
    const onMessage = (message: FromWorker): void => {
      if (message.kind === 'call') {
        program
          .call(message.name, message.json)
          .then((result) => answer(message, result))
          .catch(onError)
      } else if (message.kind === 'log') logs.push(message.text)
      else if (message.kind === 'begin') watch(worker.performance.eventLoopUtilization().active)
      else end(message)
    }

    // A thread's busy time leaves out every wait, and still counts a loop that runs while a person is being asked.
    const watch = (busyBefore: number): void => {
      const left = computeMs - (worker.performance.eventLoopUtilization().active - busyBefore)
      if (left > 0) watchdog = setTimeout(watch, Math.max(left, 20), busyBefore)
      else
        stop({
          code: 'TIMEOUT',
          message: `It computed for more than the limit of ${computeMs} ms. Does a loop never end?`,
        })
    }

    worker.on('message', onMessage).on('error', onError).on('exit', onExit).ref()
    signal.addEventListener('abort', onAbort)
    if (signal.aborted) onAbort()
    else send({ kind: 'run', code, toolNames })
  })
}
