import type { CallCard, JsonObject, Progress } from '@x/dsh-tools'
import type { RetryNotice } from '@x/llm'
import type { PendingAsk, SessionRecord, TurnEnd } from '@x/sessions'

export interface TurnResult<Value = unknown> extends TurnEnd {
  /** The model's last words in this turn. */
  text: string
  /** The session's asks that still wait for an answer. */
  pending: PendingAsk[]
  /** With `output`, the model's final answer. Present when `reason` is `stop`. */
  value?: Value
}

/** What happens on the way to a record, and is not stored. */
export type LiveEvent =
  | { type: 'turn-start' }
  /** The deltas that follow are meant to replace the last answer. It stays unless a `retracted` record comes. */
  | { type: 'replacing' }
  | { type: 'text-delta' | 'reasoning-delta'; text: string }
  /** The deltas since the last record are void: the step will be sent again. */
  | ({ type: 'retry' } & RetryNotice)
  | { type: 'call-start'; callId: string; name: string; arguments: JsonObject; card?: CallCard }
  | { type: 'call-progress'; callId: string; progress: Progress }
  | { type: 'notice'; message: string }

/**
 * The one stream that every interface reads. A record is emitted once it is in the log.
 * A `turn-end` that was not logged is emitted all the same, with a `seq` of -1.
 */
export type AgentEvent = SessionRecord | LiveEvent
