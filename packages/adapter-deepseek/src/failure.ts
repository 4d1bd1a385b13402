import { type LlmErrorCode, type LlmFailure, llmFailure } from '@x/llm'

/** Carries a failure to the `finish` chunk. */
export class ModelError extends Error {
  readonly failure: LlmFailure

  constructor(code: LlmErrorCode, message: string, details?: Partial<LlmFailure>) {
    super(message)
    this.failure = llmFailure(code, message, details)
  }
}

/** Transport and parsing throw `ModelError`, so anything else comes from a request of the wrong shape. */
export const failureOf = (error: unknown): LlmFailure =>
  (error instanceof ModelError ? error : new ModelError('BAD_REQUEST', `The request cannot be sent: ${error}`)).failure
