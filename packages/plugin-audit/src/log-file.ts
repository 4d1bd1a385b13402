import { closeSync, fchmodSync, fstatSync, mkdirSync, openSync, readSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, resolve } from 'node:path'
import { messageOf } from '@x/dsh-tools'
import { dataPath } from '@x/storage'

const OWNER_ONLY = 0o600

export const logPath = (file?: string): string =>
  file ? resolve(file.replace(/^~(?=[/\\])/, homedir)) : dataPath('audit.jsonl')

/**
 * A JSON Lines file that only its owner can read. Writes are synchronous, so none is pending when the process ends,
 * and each opens the file anew, so it can be rotated at any time.
 */
export class LogFile {
  private readonly path: string

  /** Throws at once if the file cannot be written. */
  constructor(file?: string) {
    this.path = logPath(file)
    this.write('')
  }

  append(record: object): void {
    this.write(`${JSON.stringify(record)}\n`)
  }

  private write(text: string): void {
    let fd: number | undefined
    try {
      mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 })
      fd = openSync(this.path, 'a+', OWNER_ONLY)
      const stats = fstatSync(fd)
      if (stats.isFile() && stats.mode & 0o077) fchmodSync(fd, OWNER_ONLY)
      // A line that a full disk cut short must not swallow the next one.
      const isTorn = stats.isFile() && stats.size > 0 && charAt(fd, stats.size - 1) !== '\n'
      writeFileSync(fd, isTorn ? `\n${text}` : text)
    } catch (error) {
      throw new Error(`Cannot write the audit log ${this.path}: ${messageOf(error)}`)
    } finally {
      if (fd !== undefined) closeSync(fd)
    }
  }
}

function charAt(fd: number, position: number): string {
  const byte = Buffer.alloc(1)
  readSync(fd, byte, 0, 1, position)
  return byte.toString()
}
