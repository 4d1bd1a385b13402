import { textOf } from '@x/dsh-tools'
import type { LlmFailure, Usage } from '@x/llm'
import type { SessionEntry } from '@x/sessions'
import type { Budget } from './budget.ts'
import { compact } from './compaction.ts'
import type { AgentEvent } from './events.ts'
import { type Answer, askModel, type Model } from './model-step.ts'
import type { History } from './session/history.ts'

const COMPACT_AT = 0.8
const MAX_COMPACTIONS_A_STEP = 4

export class ModelError extends Error {
  readonly code: string

  constructor({ code, message }: { code: LlmFailure['code'] | 'NO_FINAL_ANSWER'; message: string }) {
    super(message)
    this.code = code
  }
}

export interface ModelSetting extends Model {
  budget: Budget
  emit(event: AgentEvent): void
  /** What to log so that the history's options, prompt and tools are up to date. */
  requestChanges(history: History): Promise<SessionEntry[]>
}

/** A session, or a draft of one. */
interface Log {
  readonly history: History
  record(...entries: SessionEntry[]): Promise<void>
}

/** The model's next answer, with the history compacted first if it would not fit. All tokens are added to `total`. */
export async function nextAnswer(setting: ModelSetting, log: Log, total: Usage): Promise<Answer> {
  const { adapter, budget, signal, emit } = setting
  const { history } = log
  const count = (answer: Answer): Answer => {
    for (const [key, tokens] of Object.entries(answer.usage ?? {}) as [keyof Usage, unknown][]) {
      if (typeof tokens === 'number') total[key] = (total[key] ?? 0) + tokens
    }
    return answer
  }
  const shrink = async (keepsLastStep: boolean): Promise<boolean> => {
    const entry = await compact(history, budget.window(adapter), keepsLastStep, async (request) => {
      emit({ type: 'notice', message: 'Compacting the conversation to fit the context window.' })
      const answer = count(await askModel(setting, request, (event) => event.type === 'retry' && emit(event)))
      signal.throwIfAborted()
      return answer.finish.kind === 'error' ? '' : textOf(answer.content).trim()
    })
    if (entry) await log.record(entry)
    return !!entry
  }

  const window = budget.window(adapter)
  // Where the tools alone nearly fill the window, compacting at every step would gain nothing.
  if (history.tokens > window * COMPACT_AT && history.messageTokens > window / 10) await shrink(true)
  for (let compactions = 0; ; compactions++) {
    const changes = await setting.requestChanges(history)
    if (changes.length) await log.record(...changes)
    const answer = count(await askModel(setting, history.request(), emit))
    if (answer.finish.kind !== 'error') return answer
    const { error } = answer.finish
    // Left in history, a message that the filter refuses would fail every later request too.
    if (error.code === 'CONTENT_FILTER' && error.status === 400) await log.record({ type: 'withheld' })
    if (error.code !== 'CONTEXT_OVERFLOW' || compactions === MAX_COMPACTIONS_A_STEP) throw new ModelError(error)
    budget.learnedWindow = error.contextWindow ?? history.tokens
    if (!(await shrink(compactions === 0))) throw new ModelError(error)
  }
}
