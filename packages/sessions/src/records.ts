// The format of a session: a header, and records that are only ever appended.
import type { Ask, CallCard, ContentBlock, Failure, Json, JsonObject, ResultCard, ToolSchema } from '@x/dsh-tools'
import type { ModelOptions, Usage } from '@x/llm'

/** Version 2 only adds to version 1, so both are read alike. The number keeps an older release from ignoring an owner. */
export const FORMAT_VERSION = 2

export interface SessionHeader {
  type: 'session'
  version: number
  id: string
  /** The only user who may open it. Absent for a session that was made with no user. */
  userId?: string
  cwd: string
  createdAt: number
  /** The start of the first message. */
  title: string
}

export type TurnReason = 'stop' | 'awaiting-approval' | 'max-steps' | 'max-tokens' | 'repeating' | 'aborted' | 'error'

export interface TurnEnd {
  reason: TurnReason
  steps: number
  usage: Usage
  /** Present when `reason` is `error`. */
  error?: { code: string; message: string }
}

/** What an agent is told and may reach, where its maker has said. */
export interface Confinement {
  /** Takes the place of the opening of the system prompt. */
  instructions?: string | undefined
  /** The only tools that it has, by name. `*` stands for any text. */
  tools?: readonly string[] | undefined
  /** The folders that it reaches without asking, in place of the global ones. */
  roots?: readonly string[] | undefined
  /** Where relative paths start. Default: the first of `roots`. */
  cwd?: string | undefined
}

/** A request for approval that waits for its answer. */
export interface AskEntry {
  type: 'ask'
  id: string
  callId: string
  expiresAt: number
  /** What the pipeline asked, whole. */
  request: Ask & { toolName: string; arguments: JsonObject }
  /** How the agent was confined, so that whoever carries the turn on cannot widen it by leaving these out. */
  agent?: Confinement
}

export type StoredAnswer = 'allowed-once' | 'allowed-session' | 'rejected'

export type SessionEntry =
  /** `source` is absent for what the person typed. `from` is the `seq` of the `queued` record that this delivers. */
  | { type: 'user'; content: readonly ContentBlock[]; source?: 'job' | 'plugin' | 'prompt'; from?: number }
  /** A message that waits for the gap between two steps. */
  | { type: 'queued'; content: readonly ContentBlock[]; source: 'job' | 'plugin'; jobId?: string }
  /** With `tracked`, none of its calls runs without a `started` record. Version 1 wrote neither. */
  | { type: 'assistant'; content: readonly ContentBlock[]; usage?: Usage; tracked?: true }
  | { type: 'started'; callId: string }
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
  | AskEntry
  | { type: 'answer'; id: string; answer: StoredAnswer | 'expired'; by?: string; note?: string }
  /** The conversation went on, so the model is told that this call still waits. Its result will come as a message. */
  | { type: 'waiting'; callId: string; content: readonly ContentBlock[] }
  /** An approval "for this session". */
  | { type: 'grant'; key: string }
  /** A job has begun, or the session has been told how it ended. A `durable` job does not die with its process. */
  | {
      type: 'job'
      id: string
      name: string
      state: 'running' | 'durable' | 'reported'
      status?: 'completed' | 'failed' | 'cancelled' | 'lost'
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
  /** The last answer is dropped from history, for the one that follows. */
  | { type: 'retracted' }
  /** The server's filter refused the messages since the last answer, so a placeholder replaces them. */
  | { type: 'withheld' }
  | ({ type: 'turn-end' } & TurnEnd)
  | { type: 'plugin'; name: string; data: Json }

/** `seq` is the record's position, from 0, and `at` its time in milliseconds. */
export type SessionRecord = SessionEntry & { seq: number; at: number }
