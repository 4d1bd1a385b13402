import { FORMAT_VERSION } from './records.ts'

export type SessionErrorCode =
  | 'BAD_SESSION_ID'
  | 'SESSION_BUSY'
  | 'SESSION_FORBIDDEN'
  | 'SESSION_DAMAGED'
  | 'SESSION_WRITE_FAILED'
  | 'SESSION_STORE_FAILED'
  | 'LEASE_LOST'
  | 'UNKNOWN_ASK'
  | 'ALREADY_ANSWERED'
  | 'ASK_EXPIRED'

export class SessionError extends Error {
  override name = 'SessionError'

  constructor(
    readonly code: SessionErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options)
  }

  static busy(id: string, holder = 'another turn'): SessionError {
    const advice = 'Wait for its turn to end, or use another session.'
    return new SessionError('SESSION_BUSY', `Session "${id}" is in use by ${holder}. ${advice}`)
  }

  static leaseLost(id: string): SessionError {
    const cause = 'its lease ran out, or something else has written to it'
    return new SessionError('LEASE_LOST', `This turn may no longer write to session "${id}": ${cause}.`)
  }
}

/** Why this release cannot read a session of that version, if it cannot. */
export const versionProblem = (version: number): string | undefined =>
  version >= 1 && version <= FORMAT_VERSION
    ? undefined
    : `the session has format version ${version}, and this release reads up to version ${FORMAT_VERSION}.`
