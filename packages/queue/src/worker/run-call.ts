import { isDeepStrictEqual } from 'node:util'
import { type JsonObject, type Progress, ToolError } from '@x/dsh-tools'
import type { ApprovalOutcome, ApprovalRequest, Execution, ToolService, Trace } from '@x/tool-service'
import type { Messenger } from '../messenger.ts'
import type { Reply, Request } from '../protocol.ts'

const MAX_UNSENT_UPDATES = 100

export interface Workplace {
  tools: ToolService
  messenger: Messenger
  worker: string
}

interface Assignment {
  id: string
  tool: string
  signal: AbortSignal
}

/** Runs a host's call through this process's whole pipeline. */
export async function runCall(place: Workplace, call: Assignment, request: Request): Promise<Reply> {
  const { tools, messenger, worker } = place
  const { id, tool: name, signal } = call
  const { callId, caller, user, parsed, channel } = request
  let exec: Execution | undefined
  let input: JsonObject | undefined
  let trace: Trace | undefined
  const keepTrace = (started: Trace): void => {
    trace = started
    messenger.tell(channel, { type: 'start', id, worker })
  }
  const result = await tools.execute({
    name,
    arguments: request.arguments,
    callId,
    caller,
    user,
    parsedBefore: parsed,
    incoming: request.metadata,
    signal,
    onStart(started) {
      exec = started
      input = started.input
    },
    onAdmitted(admitted) {
      // This machine's own hooks may rewrite the call. Otherwise it must be the one that the host let through.
      if (!parsed || admitted.input !== input || isDeepStrictEqual(admitted.arguments, parsed.arguments)) return
      const why = "the worker's schema made other arguments of it than those that the host's guards saw"
      throw new ToolError(
        'DENIED',
        `${name} was not run: ${why}. Try again. Its transforms must give the same result each time.`,
      )
    },
    onTrace: request.isTraced ? keepTrace : undefined,
    onProgress: thinned((progress) => messenger.tell(channel, { type: 'progress', id, progress })),
    async approve(ask) {
      // This machine's hooks and file fence are not the host's to overrule.
      if (ask.source !== 'tool' && ask.source !== 'body') return 'unavailable'
      if (ask.exec === exec && isAnswered(ask, request)) return 'allowed-once'
      const { toolName, reason, translations, always, subject } = ask
      const relayed = { toolName, reason, translations, always, subject, arguments: ask.arguments }
      const question = { type: 'approve', id, ask: relayed } as const
      return (await messenger.ask<ApprovalOutcome>(request.host, question, ask.signal)) ?? 'unavailable'
    },
  })
  return {
    result,
    worker,
    card: exec?.resultCard(result),
    trace: trace && { notes: trace.notes, logs: trace.logs, stack: trace.stack, causes: trace.causes },
  }
}

/** Whether the host has had a yes to this very question. */
function isAnswered(ask: ApprovalRequest, { approved, parsed, arguments: input }: Request): boolean {
  if (!approved || ask.source !== 'tool' || !isDeepStrictEqual(ask.arguments, parsed?.arguments ?? input)) return false
  return !ask.always || (approved !== true && approved.always === true)
}

/** Passes on every update, but only the latest of those that come faster than Redis takes them. */
function thinned(send: (progress: Progress) => Promise<void>): (progress: Progress) => void {
  let unsent = 0
  let latest: Progress | undefined
  const pass = async (progress: Progress): Promise<void> => {
    latest = unsent < MAX_UNSENT_UPDATES ? undefined : progress
    if (latest) return
    unsent++
    await send(progress)
    unsent--
    if (latest) await pass(latest)
  }
  return pass
}
