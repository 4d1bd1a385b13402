import type { LlmErrorCode, LlmFailure } from '@x/llm'

const TRANSIENT: readonly LlmErrorCode[] = [
  'RATE_LIMIT',
  'SERVER',
  'NETWORK',
  'TIMEOUT',
  'INTERRUPTED',
  'EMPTY_RESPONSE',
]

/** Carries a failure to the `finish` chunk. */
export class ModelError extends Error {
  readonly failure: LlmFailure

  constructor(code: LlmErrorCode, message: string, details?: Partial<LlmFailure>) {
    super(message)
    this.failure = { retryable: TRANSIENT.includes(code), ...details, code, message }
  }
}

/** Transport and parsing throw `ModelError`, so anything else comes from a request of the wrong shape. */
export const failureOf = (error: unknown): LlmFailure =>
  (error instanceof ModelError ? error : new ModelError('BAD_REQUEST', `The request cannot be sent: ${error}`)).failure
