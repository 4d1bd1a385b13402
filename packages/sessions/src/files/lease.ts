import { closeSync, fdatasync, fstatSync, openSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { writePrivateFile } from '@x/storage'
import { answeredIn } from '../asks.ts'
import { SessionError } from '../errors.ts'
import type { SessionHeader, SessionRecord } from '../records.ts'
import type { Lease } from '../store.ts'
import { fileName, type Layout, namesIn, resultFile, writing } from './layout.ts'
import type { LogEnd } from './log.ts'

const flush = promisify(fdatasync)

/** Writes one session's files, for as long as this process holds its lock. */
export class FileLease implements Lease {
  readonly notice: string | undefined
  private fd: number | undefined
  private isReleased = false

  /** `end` is moved on with each write. */
  constructor(
    private readonly id: string,
    private readonly layout: Layout,
    private readonly end: LogEnd,
    private readonly unlock: () => void,
  ) {
    if ((statSync(layout.log, { throwIfNoEntry: false })?.size ?? 0) <= end.size) return
    truncateSync(layout.log, end.size)
    this.notice = 'The last line of the session log was incomplete (torn), and was dropped.'
  }

  create(header: SessionHeader): Promise<void> {
    return this.write(!this.end.header, () => {
      this.addLines([header])
      this.end.header = header
    })
  }

  append(records: readonly SessionRecord[]): Promise<void> {
    const { end, layout } = this
    return this.write(!!end.header && records[0]?.seq === end.length, async () => {
      // A marker only says which log to look in, so it comes before its ask and goes after the answer.
      for (const ask of records.filter((record) => record.type === 'ask'))
        writePrivateFile(join(layout.asks, `${layout.name}@${ask.expiresAt}@${fileName(ask.id)}`), '')
      const fd = this.addLines(records)
      end.length += records.length
      const answered = answeredIn(records).map(fileName)
      if (!answered.length) return
      // An answer that a loss of power undid could be given again, and its call would run twice.
      await flush(fd)
      this.removeMarkers((ask) => answered.includes(ask))
    })
  }

  putResult(key: string, text: string): Promise<void> {
    return this.write(!!this.end.header, () => writePrivateFile(resultFile(this.layout, key), text))
  }

  erase(): Promise<void> {
    return this.write(true, () => {
      for (const path of [this.layout.log, this.layout.side]) rmSync(path, { recursive: true, force: true })
      this.removeMarkers(() => true)
    })
  }

  /** Once this resolves, the lines also survive a loss of power. */
  async release(): Promise<void> {
    const { fd } = this
    if (this.isReleased) return
    this.isReleased = true
    try {
      if (fd !== undefined) await writing(this.layout.log, () => flush(fd).finally(() => closeSync(fd)))
    } finally {
      this.unlock()
    }
  }

  private write(isAsExpected: boolean, change: () => void | Promise<void>): Promise<void> {
    if (this.isReleased || !isAsExpected) return Promise.reject(SessionError.leaseLost(this.id))
    return writing(this.layout.log, change)
  }

  /** Once this returns, the lines survive the death of the process. If it throws, the file is as it was. */
  private addLines(entries: readonly object[]): number {
    const { end, layout } = this
    let text = end.lacksNewline ? '\n' : ''
    for (const entry of entries) text += `${JSON.stringify(entry)}\n`
    this.fd ??= openSync(layout.log, 'a', 0o600)
    // The lock cannot see a writer in another container, but the file's size can.
    if (fstatSync(this.fd).size !== end.size) throw SessionError.leaseLost(this.id)
    try {
      writeFileSync(this.fd, text)
    } catch (error) {
      // By its path, since Windows refuses to truncate through a handle that was opened for appending.
      truncateSync(layout.log, end.size)
      throw error
    }
    end.size += Buffer.byteLength(text)
    end.lacksNewline = false
    return this.fd
  }

  private removeMarkers(isClosed: (ask: string) => boolean): void {
    const { asks, name } = this.layout
    for (const marker of namesIn(asks)) {
      const [session, , ask = ''] = marker.split('@')
      if (session === name && isClosed(ask)) rmSync(join(asks, marker), { force: true })
    }
  }
}
