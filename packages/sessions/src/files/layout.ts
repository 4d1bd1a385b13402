import { createHash } from 'node:crypto'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { SessionError } from '../errors.ts'

const isPlain = (text: string): boolean => /^[\p{L}\p{N}_][\p{L}\p{N}_.-]{0,47}$/u.test(text)

/** Any text as part of a file's name: itself where that is short and safe, or else its hash. */
export const fileName = (text: string): string =>
  isPlain(text) ? text : `~${createHash('sha256').update(text, 'utf16le').digest('hex').slice(0, 40)}`

/** Where one session's files are. */
export interface Layout {
  name: string
  log: string
  /** Its large results and its title. */
  side: string
  /** Shared by all sessions: a file for each lease, and one for each open ask. */
  locks: string
  asks: string
}

export const layoutOf = (folder: string, name: string): Layout => ({
  name,
  log: join(folder, `${name}.jsonl`),
  side: join(folder, `${name}.files`),
  locks: join(folder, '.locks'),
  asks: join(folder, '.asks'),
})

export const resultFile = ({ side }: Layout, key: string): string => join(side, `${fileName(key)}.txt`)

export const isMissing = (error: unknown): boolean => (error as NodeJS.ErrnoException).code === 'ENOENT'

export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder)
  } catch (error) {
    if (isMissing(error)) return []
    throw error
  }
}

/** Runs a write to a session's files, and words its failure for the user. */
export async function writing<T>(file: string, write: () => T | Promise<T>): Promise<T> {
  try {
    return await write()
  } catch (error) {
    if (error instanceof SessionError) throw error
    const { code, message } = error as NodeJS.ErrnoException
    const cause = /^(ENOSPC|EDQUOT|EFBIG)$/.test(String(code)) ? `there is no space left for it (${code})` : message
    const mend = 'All that was saved before is intact. Mend the cause, then resume the session.'
    throw new SessionError('SESSION_WRITE_FAILED', `Cannot write the session log ${file}: ${cause}. ${mend}`)
  }
}
