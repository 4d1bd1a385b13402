import type { CallCard, ContentBlock, Failure, Json, JsonObject, Progress, ResultCard, ToolSchema } from '@x/dsh-tools'
import type { ModelOptions, RetryNotice, Usage } from '@x/llm'

export type TurnReason = 'stop' | 'max-steps' | 'max-tokens' | 'repeating' | 'aborted' | 'error'

export interface TurnResult {
  /** The model's last words in this turn. */
  text: string
  reason: TurnReason
  steps: number
  usage: Usage
  /** Present when `reason` is `error`. */
  error?: { code: string; message: string }
}

/** What the session log holds, a line each. */
export type SessionEntry =
  /** `source` is absent for what the person typed. */
  | { type: 'user'; content: readonly ContentBlock[]; source?: 'job' | 'plugin' | 'prompt' }
  | { type: 'assistant'; content: readonly ContentBlock[]; usage?: Usage }
  | {
      type: 'result'
      callId: string
      /** As the model reads it, so a large result is shortened. */
      content: readonly ContentBlock[]
      error?: Failure
      jobId?: string
      callCard?: CallCard
      resultCard?: ResultCard
    }
  /** The parts of the request, other than its messages, that change from here on. */
  | {
      type: 'request'
      options?: ModelOptions & { provider?: string }
      system?: string
      sections?: Record<string, string>
      tools?: readonly ToolSchema[]
    }
  /** From here on the model reads `summary` in place of all but the last `kept` messages. */
  | { type: 'compaction'; summary: string; kept: number }
  /** The last answer is dropped from history, to be made again. */
  | { type: 'retracted' }
  /** The server's filter refused the messages since the last answer, so a placeholder replaces them. */
  | { type: 'withheld' }
  | ({ type: 'turn-end' } & Omit<TurnResult, 'text'>)
  | { type: 'plugin'; name: string; data: Json }

/** `seq` is the line's position after the header, from 0, and `at` its time in milliseconds. */
export type SessionRecord = SessionEntry & { seq: number; at: number }

/** What happens on the way to a record, and is not stored. */
export type LiveEvent =
  | { type: 'turn-start' }
  | { type: 'text-delta' | 'reasoning-delta'; text: string }
  /** The deltas since the last record are void: the step will be sent again. */
  | ({ type: 'retry' } & RetryNotice)
  | { type: 'call-start'; callId: string; name: string; arguments: JsonObject; card?: CallCard }
  | { type: 'call-progress'; callId: string; progress: Progress }
  | { type: 'notice'; message: string }

/**
 * The one stream that every interface reads. A record is emitted once it is in the log.
 * A `turn-end` that could not be logged is emitted all the same, with a `seq` of -1.
 */
export type AgentEvent = SessionRecord | LiveEvent
