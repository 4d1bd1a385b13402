import type { LlmAdapter } from '@x/llm'
import type { AgentLimits } from './config.ts'

const MIN_RESULT_CHARS = 1000

/** An agent's limits, and what it has learned of its model's context window. */
export class Budget {
  /** What the server said of its window when a request overflowed it. */
  learnedWindow = Number.POSITIVE_INFINITY
  /** How much the model sees of each result of the present step. */
  resultRoom: number

  constructor(readonly limits: AgentLimits) {
    this.resultRoom = limits.maxResultChars
  }

  window(adapter: LlmAdapter): number {
    return Math.min(this.limits.contextWindow ?? adapter.contextWindow ?? Number.POSITIVE_INFINITY, this.learnedWindow)
  }

  /** Even at a token a character, one step's results take at most half of the window. */
  shareAmong(calls: number, adapter: LlmAdapter): number {
    const share = Math.max(MIN_RESULT_CHARS, Math.floor(this.window(adapter) / 2 / calls))
    this.resultRoom = Math.min(this.limits.maxResultChars, share)
    return this.resultRoom
  }
}
