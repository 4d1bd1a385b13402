import type { ContentBlock, ToolSchema } from '@x/dsh-tools'
import type { RetryPolicy } from './retry.ts'

/** A frozen message never changes, so an adapter may keep its serialised form. */
export interface Message {
  /** `tool-result` blocks come in `tool` or `user` messages. */
  readonly role: 'system' | 'user' | 'assistant' | 'tool'
  readonly content: readonly ContentBlock[]
}

export interface Usage {
  /** The whole prompt, cache hits included. */
  inputTokens: number
  outputTokens: number
  cacheReadTokens: number
  reasoningTokens?: number
}

export type LlmErrorCode =
  | 'NOT_CONFIGURED'
  | 'AUTH'
  | 'BALANCE'
  | 'RATE_LIMIT'
  | 'CONTEXT_OVERFLOW'
  | 'CONTENT_FILTER'
  | 'BAD_REQUEST'
  | 'SERVER'
  | 'NETWORK'
  | 'TIMEOUT'
  | 'INTERRUPTED'
  | 'EMPTY_RESPONSE'
  | 'BAD_RESPONSE'

export interface LlmFailure {
  code: LlmErrorCode
  message: string
  status?: number
  /** Whether the caller should send the request again. False once the adapter's own retries are used up. */
  retryable: boolean
  retryAfterMs?: number
  /** With `CONTEXT_OVERFLOW`: the model's whole window in tokens, if the server told it. */
  contextWindow?: number
}

export type FinishReason =
  { kind: 'stop' | 'tool-calls' | 'max-tokens' | 'aborted' } | { kind: 'error'; error: LlmFailure }

/**
 * Every block that starts ends, `usage` precedes `finish`, and `finish` is last.
 * `block-end` has the last word: its block may lack markup or repeats that the deltas held.
 */
export type StreamChunk =
  | { type: 'block-start'; index: number; blockType: 'text' | 'reasoning' | 'tool-call' }
  | { type: 'text-delta'; index: number; text: string }
  | { type: 'reasoning-delta'; index: number; text: string }
  | { type: 'tool-call-delta'; index: number; id: string; name?: string; argumentsDelta: string }
  | { type: 'block-end'; index: number; block: ContentBlock }
  | { type: 'usage'; usage: Usage }
  | { type: 'finish'; reason: FinishReason }

export interface ModelOptions {
  model?: string
  thinking?: boolean
  reasoningEffort?: 'none' | 'minimal' | 'low' | 'medium' | 'high' | 'xhigh' | 'max'
  maxTokens?: number
  temperature?: number
  /** Asks the server to hold the model to each tool's schema. */
  strict?: boolean
  toolChoice?: 'auto' | 'none' | 'required' | { name: string }
  responseFormat?: 'text' | 'json_object'
}

export interface RetryNotice {
  attempt: number
  delayMs: number
  error: LlmFailure
}

export interface LlmRequest extends ModelOptions {
  /** A registered adapter's name. Default: the one registered last. */
  provider?: string
  system?: string
  messages: readonly Message[]
  tools?: readonly ToolSchema[]
  signal?: AbortSignal
  /** Called before the adapter waits to try again. */
  onRetry?(notice: RetryNotice): void
  /** Called with what the person should know though the request goes on, such as an image that was left out. */
  onNotice?(message: string): void
}

export interface LlmAdapter {
  /** Reports failure and cancellation in the `finish` chunk, and does not throw. */
  stream(request: LlmRequest): AsyncIterable<StreamChunk>
  /** Who serves the model, such as `deepseek` or `anthropic`. */
  readonly providerName?: string
  /** What applies where a request is silent. */
  readonly defaults?: ModelOptions
  /** Tokens that a prompt may take, with room left for the answer. Read it at each step: an adapter may learn it. */
  readonly contextWindow?: number
  /** False if the default model is known to get a placeholder for each image. */
  readonly takesImages?: boolean | undefined
  /** Also governs the caller's retries of a stream that broke after it had begun. */
  readonly retryPolicy?: RetryPolicy
  /** How to configure the adapter, for as long as it cannot be used. */
  readonly setupAdvice?: string | undefined
  /** The body that `stream` sends for this request. */
  serialize?(request: LlmRequest): string
}
