import { randomBytes } from 'node:crypto'
import {
  type ContentBlock,
  failureResult,
  type ToolCallBlock,
  ToolError,
  type ToolResult,
  textContent,
  textOf,
} from '@x/dsh-tools'
import type { AskEntry, SessionEntry } from '@x/sessions'
import type { CallInput, DeferredAsk, Execution } from '@x/tool-service'
import type { AgentEvent } from './events.ts'
import type { JobReports } from './job-reports.ts'
import { capResult } from './large-results.ts'
import { REPETITION_WARNING, type RepetitionWatch } from './repetition.ts'
import type { OpenCall } from './session/ledger.ts'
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

type Execute = (input: CallInput) => Promise<ToolResult>

export interface CallSetting {
  session: Session
  jobs: JobReports
  signal: AbortSignal
  emit(event: AgentEvent): void
  /** Makes one step's calls, in order, on the agent's behalf. */
  sequence(): Execute
  /** What is stored with an ask, besides the ask itself. */
  askTerms(): Pick<AskEntry, 'expiresAt' | 'agent'>
}

export interface ToolStep {
  calls: readonly OpenCall[]
  /** How much of each result the model sees. */
  room: number
  /** The answer hit the token limit, so its last call may be incomplete. */
  wasCutOff?: boolean
  repetition?: RepetitionWatch
  /**
   * A yes to the ask of the only call. It is logged in one write with whatever comes of it, so an ask is either
   * still open, or answered and acted on.
   */
  yes?: SessionEntry[]
}

interface Outcome {
  result: ToolResult
  exec?: Execution | undefined
  ask?: DeferredAsk | undefined
}

/** Runs calls, and logs their results in the order asked. A call that must wait for approval stays open. */
export async function runCalls(setting: CallSetting, step: ToolStep): Promise<'fine' | 'repeating'> {
  const { session, jobs, signal } = setting
  const { calls, room, wasCutOff, repetition } = step
  const yes = [...(step.yes ?? [])]
  const log = (...entries: SessionEntry[]): Promise<void> => session.record(...yes.splice(0), ...entries)
  const execute = setting.sequence()
  const running = calls.map((call) =>
    wasCutOff && call === calls.at(-1) && !isJson(call.block.arguments)
      ? cutOff(call.block)
      : start(setting, call, execute, log),
  )
  let signature = ''
  let isPolling = false
  let verdict = 'fine'
  for (const [index, { block }] of calls.entries()) {
    const { result, exec, ask } = await (running[index] as Promise<Outcome>)
    if (yes.length && result.isError) {
      // A shutdown, or a process that lacks the tool, is no reason to use up a person's answer.
      signal.throwIfAborted()
      if (result.error.code === 'UNKNOWN_TOOL')
        throw new ToolError('UNKNOWN_TOOL', `${result.error.message} The ask is still open.`)
    }
    if (ask) {
      const id = `ask_${randomBytes(8).toString('hex')}`
      await log({ type: 'ask', id, callId: block.id, request: ask, ...setting.askTerms() })
      continue
    }
    if (result.isError && result.error.code === 'AWAITING_APPROVAL' && !calls[index]?.mayHaveRun) continue

    let content = await capResult(session, result.content, room)
    signature += `${block.name}\0${block.arguments}\0${textOf(content)}\0`
    isPolling ||= exec?.traits.polling === true
    if (repetition && index === calls.length - 1) verdict = repetition.observe(signature, isPolling)
    if (verdict !== 'fine') content = [...content, ...textContent(REPETITION_WARNING)]
    await log(
      {
        type: 'result',
        callId: block.id,
        content,
        ...(result.isError
          ? { error: { ...result.error, message: result.error.message.slice(0, 2000) } }
          : { jobId: result.jobId }),
        callCard: exec?.callCard(),
        resultCard: exec?.resultCard(result),
      },
      ...(!result.isError && result.jobId ? await jobs.follow(session, result.jobId) : []),
      ...(result.additionalContexts ?? []).map(
        ({ content }) => ({ type: 'queued', source: 'plugin', content }) as const,
      ),
    )
  }
  return verdict === 'stop' ? 'repeating' : 'fine'
}

async function start(
  { signal, emit }: CallSetting,
  { block, ask: answered, approved }: OpenCall,
  execute: Execute,
  log: (entry: SessionEntry) => Promise<void>,
): Promise<Outcome> {
  const { id: callId, name } = block
  let exec: Execution | undefined
  let ask: DeferredAsk | undefined
  const result = await execute({
    name,
    arguments: block.arguments,
    callId,
    signal,
    background: true,
    approved: (answered ? [...approved, answered.request] : approved) as DeferredAsk[],
    onStart(started) {
      exec = started
      emit({ type: 'call-start', callId, name, arguments: started.arguments, card: started.callCard() })
    },
    onAdmitted: () => log({ type: 'started', callId }),
    onDefer(deferred) {
      ask = deferred
    },
    onProgress: (progress) => emit({ type: 'call-progress', callId, progress }),
  })
  return { result, exec, ask }
}

async function cutOff({ name }: ToolCallBlock): Promise<Outcome> {
  const message = `The call of ${name} was cut short at the output token limit, and was not run. Send it again with less in it.`
  return { result: failureResult({ code: 'INVALID_ARGS', message, stage: 'validate' }) }
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text)
    return true
  } catch {
    return false
  }
}
