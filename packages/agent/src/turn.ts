import { type ContentBlock, textContent, textOf } from '@x/dsh-tools'
import type { Usage } from '@x/llm'
import type { SessionEntry, StoredAnswer, TurnReason } from '@x/sessions'
import { grantKey } from '@x/tool-service/internal'
import { deliverMail, hasMail } from './inbox.ts'
import { ModelError, type ModelSetting, nextAnswer } from './next-answer.ts'
import { failed, freeCalls, settleInterrupted, stillWaiting } from './open-calls.ts'
import { RepetitionWatch } from './repetition.ts'
import { Draft } from './session/draft.ts'
import type { AskingCall, OpenCall } from './session/ledger.ts'
import { type CallSetting, runCalls, type ToolStep, withUniqueIds } from './tool-step.ts'

const MAX_REMINDERS = 2
const REMINDER = textContent('[Give your answer by calling the final_answer tool. Text alone does not end this task.]')
const PREMATURE = textContent(
  '[Your final answer was not used, because a call that you made with it failed. Take that into account, and call final_answer again.]',
)

export interface TurnInput extends CallSetting, ModelSetting {
  /** Called when the model has finished. Whoever adds a message then keeps the turn going. */
  onStopping(): Promise<void>
  /** Present when the turn must end with a call of `final_answer`. */
  output?: { isGiven: boolean } | undefined
}

export interface Decision {
  answer: StoredAnswer
  by?: string | undefined
  note?: string | undefined
}

/** The loop: ask the model, run its calls, and go round until it has no more to do. It has four ways to begin. */
export class Turn {
  text = ''
  steps = 0
  readonly usage: Usage = { inputTokens: 0, outputTokens: 0, cacheReadTokens: 0 }
  private readonly repetition = new RepetitionWatch()
  private reminders = 0

  constructor(private readonly input: TurnInput) {}

  async withMessage(content: readonly ContentBlock[]): Promise<TurnReason> {
    const { session } = this.input
    await this.recover()
    await this.catchModelUp()
    await session.record({ type: 'user', content })
    return this.loop()
  }

  /** For a message from a plugin or a job, which another turn may have delivered by now. */
  async withMail(): Promise<TurnReason> {
    await this.recover()
    return hasMail(this.input.session) ? this.loop() : 'stop'
  }

  async again(): Promise<TurnReason> {
    const { session } = this.input
    await this.recover()
    const { messages, unanswered } = session.history
    if (!messages.length) throw new Error('There is nothing to retry.')
    if (unanswered.length) return 'awaiting-approval'
    if (messages.at(-1)?.role !== 'assistant' || hasMail(session)) return this.loop()
    this.input.emit({ type: 'replacing' })
    const draft = new Draft(session.history)
    await draft.record({ type: 'retracted' })
    return (await this.step(draft)) ?? this.loop()
  }

  /** Acts on a person's answer to a call's ask, and then on the calls that waited behind it. */
  async withAnswer(call: AskingCall, answer: Decision): Promise<TurnReason> {
    const { session } = this.input
    await this.recover(call)
    const { toolName, always } = call.ask.request
    const isLasting = answer.answer === 'allowed-session' && !always
    const alike = isLasting
      ? session.ledger.asking.filter(
          (other) => other !== call && !other.ask.request.always && other.ask.request.toolName === toolName,
        )
      : []
    const grant = isLasting ? grantKey(toolName, undefined, session.header.userId) : undefined
    await this.act(call, answer, grant)
    // "For this session" also answers the same tool's other asks.
    for (const other of alike) await this.act(other, { ...answer, answer: 'allowed-once' })
    return (await this.afterCalls(call.step)) ?? this.loop()
  }

  private async act(call: AskingCall, answer: Decision, grant?: string): Promise<void> {
    const { session } = this.input
    const { id, request } = call.ask
    const entry: SessionEntry = { type: 'answer', id, ...answer }
    if (answer.answer === 'rejected') {
      const message = `The user rejected this call of ${request.toolName}, so it was not run.${answer.note ? ` They said: ${answer.note}` : ''}`
      await session.record(entry, failed(call, { code: 'DENIED', message, stage: 'approval' }))
    } else await this.run({ calls: [call], yes: grant ? [entry, { type: 'grant', key: grant }] : [entry] })
    const free = freeCalls(session.ledger, call.step)
    if (free.length) await this.run({ calls: free })
  }

  /** Closes what an earlier turn or process left open. */
  private async recover(answered?: OpenCall): Promise<void> {
    const { session, jobs } = this.input
    const entries = [...settleInterrupted(session.ledger, answered), ...(await jobs.lost(session))]
    if (entries.length) await session.record(...entries)
    jobs.collect(session)
  }

  /** Tells the model what has happened since its last step. */
  private async catchModelUp(): Promise<void> {
    const { session, jobs, budget } = this.input
    if (session.history.unanswered.length) await session.record(...stillWaiting(session.history))
    jobs.collect(session)
    await deliverMail(session, budget.limits.maxResultChars)
  }

  private async loop(): Promise<TurnReason> {
    const { budget, signal } = this.input
    while (!signal.aborted) {
      if (this.steps === budget.limits.maxSteps) return 'max-steps'
      await this.catchModelUp()
      const reason = await this.step()
      if (reason) return reason
    }
    return 'aborted'
  }

  /** One answer and its calls. Gives the reason to end the turn, if there is one. */
  private async step(draft?: Draft): Promise<TurnReason | undefined> {
    const { session } = this.input
    this.steps++
    const answer = await nextAnswer(this.input, draft ?? session, this.usage)
    const isAborted = answer.finish.kind === 'aborted'
    // Calls in an answer that was cancelled may be incomplete, and are dropped.
    const kept = isAborted ? answer.content.filter(({ type }) => type !== 'tool-call') : answer.content
    if (isAborted && (draft || !kept.some((block) => 'text' in block && block.text))) return 'aborted'
    const content = withUniqueIds(kept, session.history.callIds)
    const ids = content.flatMap((block) => (block.type === 'tool-call' ? block.id : []))
    const tracked = ids.length ? true : undefined
    await session.record(...(draft?.entries ?? []), { type: 'assistant', content, usage: answer.usage, tracked })
    this.text = textOf(content)
    if (isAborted) return 'aborted'

    const wasCutOff = answer.finish.kind === 'max-tokens'
    const calls = ids.map((id) => session.ledger.calls.get(id) as OpenCall)
    if (!calls[0]) return wasCutOff ? 'max-tokens' : this.afterText()
    const verdict = await this.run({ calls, wasCutOff, repetition: this.repetition })
    return (await this.afterCalls(calls[0].step)) ?? (verdict === 'repeating' ? verdict : undefined)
  }

  private run(step: Omit<ToolStep, 'room'>): ReturnType<typeof runCalls> {
    const { budget, adapter } = this.input
    return runCalls(this.input, { ...step, room: budget.shareAmong(step.calls.length, adapter) })
  }

  private async afterCalls(step: number): Promise<TurnReason | undefined> {
    const { session, signal, output } = this.input
    if (signal.aborted) return 'aborted'
    if (session.ledger.callsOf(step).length) return 'awaiting-approval'
    if (!output?.isGiven) return undefined
    if (!session.ledger.failedSteps.has(step)) return 'stop'
    // The model wrote that answer before it could know of the failure.
    output.isGiven = false
    await session.record({ type: 'queued', source: 'plugin', content: PREMATURE })
    return undefined
  }

  private async afterText(): Promise<TurnReason | undefined> {
    const { session, jobs, output, onStopping } = this.input
    await onStopping()
    jobs.collect(session)
    if (hasMail(session)) return undefined
    if (!output) return 'stop'
    if (this.reminders++ === MAX_REMINDERS)
      throw new ModelError({
        code: 'NO_FINAL_ANSWER',
        message: 'The model kept answering in text, and never called final_answer.',
      })
    await session.record({ type: 'user', source: 'prompt', content: REMINDER })
    return undefined
  }
}
