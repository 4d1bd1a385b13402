import type { LlmFailure } from './protocol.ts'

export interface RetryPolicy {
  maxRetries: number
  baseDelayMs: number
  /** A server that asks for a longer wait than this is not retried. */
  maxDelayMs: number
}

export const defaultRetryPolicy: RetryPolicy = { maxRetries: 5, baseDelayMs: 500, maxDelayMs: 120_000 }

/** How long to wait before retry number `attempt` (from 1), or `undefined` to give up. */
export function retryDelay(error: LlmFailure, attempt: number, policy = defaultRetryPolicy): number | undefined {
  const { retryable, retryAfterMs = 0 } = error
  if (!retryable || attempt > policy.maxRetries || retryAfterMs > policy.maxDelayMs) return undefined
  const ceiling = Math.min(policy.baseDelayMs * 2 ** (attempt - 1), policy.maxDelayMs)
  return Math.max(retryAfterMs, Math.round(ceiling * (0.5 + Math.random() / 2)))
}
