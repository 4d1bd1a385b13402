// The session file: JSON Lines, a header and then records, only ever appended to.
import {
  closeSync,
  fdatasyncSync,
  fstatSync,
  ftruncateSync,
  mkdirSync,
  openSync,
  readSync,
  writeFileSync,
} from 'node:fs'
import { dirname } from 'node:path'
import type { SessionRecord } from '../events.ts'
import { SessionError, writing } from './errors.ts'

export const FORMAT_VERSION = 1
const NEWLINE = 0x0a
const MAX_HEADER_BYTES = 16_384

export interface SessionHeader {
  type: 'session'
  version: number
  id: string
  cwd: string
  createdAt: number
  /** The start of the first message. */
  title: string
}

/** Up to `limit` bytes from `offset`. A file that does not exist is empty. */
function readFrom(file: string, offset: number, limit = Number.POSITIVE_INFINITY): Buffer {
  let fd: number
  try {
    fd = openSync(file, 'r')
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT' && offset === 0) return Buffer.alloc(0)
    throw error
  }
  try {
    const bytes = Buffer.allocUnsafe(Math.min(limit, Math.max(0, fstatSync(fd).size - offset)))
    return bytes.subarray(0, readSync(fd, bytes, 0, bytes.length, offset))
  } finally {
    closeSync(fd)
  }
}

function parseLine(text: string): SessionHeader | SessionRecord | undefined {
  try {
    const parsed = JSON.parse(text)
    return typeof parsed?.type === 'string' ? parsed : undefined
  } catch {
    return undefined
  }
}

export function readHeader(file: string): SessionHeader | undefined {
  const header = parseLine(new TextDecoder().decode(readFrom(file, 0, MAX_HEADER_BYTES)).split('\n', 1)[0] as string)
  return header?.type === 'session' ? header : undefined
}

export class SessionLog {
  header: SessionHeader | undefined
  /** How many records have been read or written. */
  length = 0
  /** The bytes of the file that they take. */
  private size = 0
  private lines = 0
  private lacksNewline = false
  private fd: number | undefined

  constructor(readonly file: string) {}

  /** The records added since the last look. A torn last line was never acknowledged, and is passed over. */
  *readOn(): Generator<SessionRecord> {
    const bytes = readFrom(this.file, this.size)
    const decoder = new TextDecoder()
    for (let start = 0; start < bytes.length; ) {
      const newline = bytes.indexOf(NEWLINE, start)
      const end = newline < 0 ? bytes.length : newline + 1
      const text = decoder.decode(bytes.subarray(start, end))
      const entry = parseLine(text)
      if (!entry && newline < 0) return
      if (text.trim()) this.check(entry)
      this.size += end - start
      this.lines += newline < 0 ? 0 : 1
      this.lacksNewline = newline < 0
      start = end
      if (entry?.type === 'session') this.header = entry
      else if (entry) yield Object.assign(entry, { seq: this.length++ })
    }
  }

  /** Call with the lock held, and after `readOn`. Returns how many bytes of a torn last line it dropped. */
  openForWriting(): number {
    return writing(this.file, () => {
      mkdirSync(dirname(this.file), { recursive: true, mode: 0o700 })
      this.fd = openSync(this.file, 'a', 0o600)
      const torn = fstatSync(this.fd).size - this.size
      if (torn > 0) this.truncate()
      return torn
    })
  }

  /** Once this returns, the line survives the death of the process. If it throws, the file is as it was. */
  append(entry: SessionHeader | SessionRecord): void {
    const line = Buffer.from(`${this.lacksNewline ? '\n' : ''}${JSON.stringify(entry)}\n`)
    writing(this.file, () => {
      try {
        writeFileSync(this.fd as number, line)
      } catch (error) {
        this.truncate()
        throw error
      }
    })
    this.size += line.length
    this.lines++
    this.lacksNewline = false
    if (entry.type === 'session') this.header = entry
    else this.length++
  }

  /** Once this returns, the lines also survive a loss of power. */
  close(): void {
    const { fd } = this
    if (fd === undefined) return
    this.fd = undefined
    try {
      writing(this.file, () => fdatasyncSync(fd))
    } finally {
      closeSync(fd)
    }
  }

  private truncate(): void {
    // Windows refuses to truncate through a handle that was opened for appending.
    const fd = openSync(this.file, 'r+')
    try {
      ftruncateSync(fd, this.size)
    } finally {
      closeSync(fd)
    }
  }

  private check(entry: SessionHeader | SessionRecord | undefined): void {
    const refuse = (problem: string): never => {
      throw new SessionError('SESSION_DAMAGED', `${this.file}:${this.lines + 1}: ${problem} The file was not changed.`)
    }
    if (!entry) refuse('this line is not a session record. Mend or remove it.')
    else if (entry.type !== 'session') this.header ?? refuse('the header line is missing.')
    else if (entry.version !== FORMAT_VERSION) {
      refuse(`the session has format version ${entry.version}, and this release reads version ${FORMAT_VERSION}.`)
    }
  }
}
