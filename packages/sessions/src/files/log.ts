// Reads a session's file: JSON Lines, a header and then records.
import { closeSync, fstatSync, openSync, readSync } from 'node:fs'
import { SessionError, versionProblem } from '../errors.ts'
import type { SessionHeader, SessionRecord } from '../records.ts'
import { isMissing } from './layout.ts'

const NEWLINE = 0x0a
const MAX_HEADER_BYTES = 16_384

/** How far a file's whole lines reach. */
export interface LogEnd {
  header: SessionHeader | undefined
  /** In records. */
  length: number
  /** In bytes. */
  size: number
  lacksNewline: boolean
}

/** A file that does not exist is empty. */
function readBytes(file: string, limit = Number.POSITIVE_INFINITY): Buffer {
  let fd: number
  try {
    fd = openSync(file, 'r')
  } catch (error) {
    if (isMissing(error)) return Buffer.alloc(0)
    throw error
  }
  try {
    const bytes = Buffer.allocUnsafe(Math.min(limit, fstatSync(fd).size))
    return bytes.subarray(0, readSync(fd, bytes, 0, bytes.length, 0))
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
  const header = parseLine(new TextDecoder().decode(readBytes(file, MAX_HEADER_BYTES)).split('\n', 1)[0] as string)
  return header?.type === 'session' ? header : undefined
}

/** A torn last line was never acknowledged, and is passed over. */
export function readLog(file: string): { end: LogEnd; records: SessionRecord[] } {
  const bytes = readBytes(file)
  const decoder = new TextDecoder()
  const records: SessionRecord[] = []
  let header: SessionHeader | undefined
  let size = 0
  for (let line = 1; size < bytes.length; line++) {
    const newline = bytes.indexOf(NEWLINE, size)
    const next = newline < 0 ? bytes.length : newline + 1
    const text = decoder.decode(bytes.subarray(size, next))
    const entry = parseLine(text)
    if (!entry && newline < 0) break
    const problem = text.trim() && problemWith(entry, header)
    if (problem) throw new SessionError('SESSION_DAMAGED', `${file}:${line}: ${problem} The file was not changed.`)
    if (entry?.type === 'session') header = entry
    else if (entry) records.push(Object.assign(entry, { seq: records.length }))
    size = next
  }
  const lacksNewline = size > 0 && bytes[size - 1] !== NEWLINE
  return { end: { header, length: records.length, size, lacksNewline }, records }
}

function problemWith(entry: SessionHeader | SessionRecord | undefined, header?: SessionHeader): string | undefined {
  if (!entry) return 'this line is not a session record. Mend or remove it.'
  if (entry.type === 'session') return versionProblem(entry.version)
  return header ? undefined : 'the header line is missing.'
}
