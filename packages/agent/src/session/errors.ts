export type SessionErrorCode = 'BAD_SESSION_ID' | 'SESSION_BUSY' | 'SESSION_DAMAGED' | 'SESSION_WRITE_FAILED'

export class SessionError extends Error {
  override name = 'SessionError'

  constructor(
    readonly code: SessionErrorCode,
    message: string,
  ) {
    super(message)
  }
}

/** Runs a write to a session's files, and words its failure for the user. */
export function writing<T>(file: string, write: () => T): T {
  try {
    return write()
  } catch (error) {
    if (error instanceof SessionError) throw error
    const { code, message } = error as NodeJS.ErrnoException
    const cause = /^(ENOSPC|EDQUOT|EFBIG)$/.test(String(code)) ? `there is no space left for it (${code})` : message
    const mend = 'All that was saved before is intact. Mend the cause, then resume the session.'
    throw new SessionError('SESSION_WRITE_FAILED', `Cannot write the session log ${file}: ${cause}. ${mend}`)
  }
}
