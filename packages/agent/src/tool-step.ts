import {
  type CallingAgent,
  type ContentBlock,
  failureResult,
  type ToolCallBlock,
  type ToolResult,
  textContent,
  textOf,
} from '@x/dsh-tools'
import type { CallInput, Execution, ToolService } from '@x/tool-service'
import type { LiveEvent } from './events.ts'
import type { Inbox } from './inbox.ts'
import { capResult } from './large-results.ts'
import { REPETITION_WARNING, type RepetitionWatch } from './repetition.ts'
import type { Session } from './session/session.ts'

/** Servers reuse ids, and refuse a history in which one repeats. */
export function withUniqueIds(content: readonly ContentBlock[], used: ReadonlySet<string>): ContentBlock[] {
  const taken = new Set<string>()
  return content.map((block) => {
    if (block.type !== 'tool-call') return block
    let { id } = block
    for (let n = used.size + taken.size; !id || used.has(id) || taken.has(id); n++) id = `${block.id || 'call'}_${n}`
    taken.add(id)
    return { ...block, id }
  })
}

/** Answers the calls that a crash left open. They may have run, so they are never run again. */
export function answerInterrupted(session: Session): void {
  for (const { id, name } of session.history.unanswered) {
    const message = `The session was interrupted during this call of ${name}, so its outcome is unknown. It was not run again. Check what it did before you repeat it.`
    const error = { code: 'OUTCOME_UNKNOWN', message, stage: 'execute' } as const
    session.record({ type: 'result', callId: id, content: failureResult(error).content, error })
  }
}

export interface CallSetting {
  session: Session
  inbox: Inbox
  tools: ToolService
  /** Whom the calls are made for. It is only passed on to the pipeline. */
  agent: CallingAgent
  signal: AbortSignal
  emit(event: LiveEvent): void
}

export interface ToolStep {
  calls: readonly ToolCallBlock[]
  /** The answer hit the token limit, so its last call may be incomplete. */
  wasCutOff: boolean
  /** How much of each result the model sees. */
  room: number
  repetition: RepetitionWatch
}

/** Runs one answer's calls, and logs their results in the order asked. Returns whether the model is stuck in a loop. */
export async function runCalls(
  setting: CallSetting,
  { calls, wasCutOff, room, repetition }: ToolStep,
): Promise<boolean> {
  const { session, inbox, tools } = setting
  const execute = tools.sequence()
  const running = calls.map((call) =>
    wasCutOff && call === calls.at(-1) && parsed(call) === undefined ? cutOff(call) : start(setting, call, execute),
  )
  let signature = ''
  let isPolling = false
  let verdict = 'fine'
  for (const [index, call] of calls.entries()) {
    const { result, exec } = await (running[index] as Promise<Outcome>)
    let content = capResult(session, result.content, room)
    signature += `${call.name}\0${call.arguments}\0${textOf(content)}\0`
    isPolling ||= exec?.traits.polling === true
    if (index === calls.length - 1) verdict = repetition.observe(signature, isPolling)
    if (verdict !== 'fine') content = [...content, ...textContent(REPETITION_WARNING)]
    session.record({
      type: 'result',
      callId: call.id,
      content,
      ...(result.isError
        ? { error: { ...result.error, message: result.error.message.slice(0, 2000) } }
        : { jobId: result.jobId }),
      callCard: exec?.callCard(),
      resultCard: exec?.resultCard(result),
    })
    for (const { content } of result.additionalContexts ?? []) inbox.add({ content, source: 'plugin' })
  }
  return verdict === 'stop'
}

interface Outcome {
  result: ToolResult
  exec?: Execution | undefined
}

async function start(
  { agent, signal, emit }: CallSetting,
  call: ToolCallBlock,
  execute: (input: CallInput) => Promise<ToolResult>,
): Promise<Outcome> {
  const { id: callId, name } = call
  let exec: Execution | undefined
  const result = await execute({
    name,
    arguments: call.arguments,
    callId,
    agent,
    signal,
    background: true,
    onStart(started) {
      exec = started
      emit({ type: 'call-start', callId, name, arguments: started.arguments, card: started.callCard() })
    },
    onProgress: (progress) => emit({ type: 'call-progress', callId, progress }),
  })
  return { result, exec }
}

async function cutOff({ name }: ToolCallBlock): Promise<Outcome> {
  const message = `The call of ${name} was cut short at the output token limit, and was not run. Send it again with less in it.`
  return { result: failureResult({ code: 'INVALID_ARGS', message, stage: 'validate' }) }
}

function parsed(call: ToolCallBlock): unknown {
  try {
    return JSON.parse(call.arguments)
  } catch {
    return undefined
  }
}
