import { messageOf, textOf } from '@x/dsh-tools'
import type { LlmAdapter, LlmFailure, Usage } from '@x/llm'
import type { Budget } from './budget.ts'
import { compact } from './compaction.ts'
import type { TurnReason, TurnResult } from './events.ts'
import { type Answer, askModel } from './model-step.ts'
import { RepetitionWatch } from './repetition.ts'
import { type CallSetting, runCalls, withUniqueIds } from './tool-step.ts'

const COMPACT_AT = 0.8
const MAX_COMPACTIONS_A_STEP = 4

class ModelError extends Error {
  readonly code: string

  constructor({ code, message }: Pick<LlmFailure, 'code' | 'message'>) {
    super(message)
    this.code = code
  }
}

export interface TurnInput extends CallSetting {
  adapter: LlmAdapter
  budget: Budget
  /** Brings the logged options, prompt and tools up to date. */
  prepareRequest(): Promise<void>
  /** Asked when the model has finished. */
  mayStop(): Promise<boolean>
}

/** The loop: ask the model, run its calls, and go round until it has no more to do. */
export class Turn {
  private text = ''
  private steps = 0
  private readonly usage: Usage = { inputTokens: 0, outputTokens: 0, cacheReadTokens: 0 }
  private readonly repetition = new RepetitionWatch()

  constructor(private readonly input: TurnInput) {}

  /** `begin` logs what the turn starts from. Never rejects. */
  async run(begin: () => void): Promise<TurnResult> {
    try {
      const { setupAdvice } = this.input.adapter
      if (setupAdvice) throw new ModelError({ code: 'NOT_CONFIGURED', message: setupAdvice })
      begin()
      return this.result(await this.loop())
    } catch (error) {
      return this.input.signal.aborted
        ? this.result('aborted')
        : { ...this.result('error'), error: describeError(error) }
    }
  }

  private async loop(): Promise<TurnReason> {
    const { session, inbox, budget, adapter, signal, mayStop } = this.input
    while (!signal.aborted) {
      if (this.steps === budget.limits.maxSteps) return 'max-steps'
      this.steps++
      inbox.deliver()
      const { content, usage, finish } = await this.answer()
      // Calls in an answer that was cancelled may be incomplete, and are dropped.
      const kept = finish.kind === 'aborted' ? content.filter((block) => block.type !== 'tool-call') : content
      const text = textOf(kept)
      if (finish.kind === 'aborted' && !text) break
      session.record({ type: 'assistant', content: withUniqueIds(kept, session.history.callIds), usage })
      this.text = text
      if (finish.kind === 'aborted') break

      const calls = session.history.unanswered
      const wasCutOff = finish.kind === 'max-tokens'
      if (calls.length) {
        const room = budget.shareAmong(calls.length, adapter)
        const isStuck = await runCalls(this.input, { calls, wasCutOff, room, repetition: this.repetition })
        if (isStuck && !signal.aborted) return 'repeating'
      } else if (wasCutOff) return 'max-tokens'
      else if (await mayStop()) return 'stop'
    }
    return 'aborted'
  }

  /** The model's next answer, with the history compacted first if it would not fit. */
  private async answer(): Promise<Answer> {
    const { session, budget, adapter, signal, emit, prepareRequest } = this.input
    const { history } = session
    const window = budget.window(adapter)
    // Where the tools alone nearly fill the window, compacting at every step would gain nothing.
    if (history.tokens > window * COMPACT_AT && history.messageTokens > window / 10) await this.compact(true)
    for (let compactions = 0; ; compactions++) {
      await prepareRequest()
      const answer = await askModel(adapter, history.request(), signal, emit)
      this.count(answer.usage)
      if (answer.finish.kind !== 'error') return answer
      const { error } = answer.finish
      // Left in history, a message that the filter refuses would fail every later request too.
      if (error.code === 'CONTENT_FILTER' && error.status === 400) session.record({ type: 'withheld' })
      if (error.code !== 'CONTEXT_OVERFLOW' || compactions === MAX_COMPACTIONS_A_STEP) throw new ModelError(error)
      budget.learnedWindow = error.contextWindow ?? history.tokens
      if (!(await this.compact(compactions === 0))) throw new ModelError(error)
    }
  }

  private async compact(keepsLastStep: boolean): Promise<boolean> {
    const { session, budget, adapter, signal, emit } = this.input
    const entry = await compact(session.history, budget.window(adapter), keepsLastStep, async (request) => {
      emit({ type: 'notice', message: 'Compacting the conversation to fit the context window.' })
      const answer = await askModel(adapter, request, signal, (event) => event.type === 'retry' && emit(event))
      signal.throwIfAborted()
      this.count(answer.usage)
      return answer.finish.kind === 'error' ? '' : textOf(answer.content).trim()
    })
    if (entry) session.record(entry)
    return !!entry
  }

  private count(usage: Usage | undefined): void {
    for (const [key, tokens] of Object.entries(usage ?? {}) as [keyof Usage, number | undefined][]) {
      if (typeof tokens === 'number') this.usage[key] = (this.usage[key] ?? 0) + tokens
    }
  }

  private result(reason: TurnReason): TurnResult {
    return { text: this.text, reason, steps: this.steps, usage: this.usage }
  }
}

export function describeError(error: unknown): { code: string; message: string } {
  const { code } = (error ?? {}) as { code?: unknown }
  return { code: typeof code === 'string' ? code : 'AGENT_FAILED', message: messageOf(error) }
}
