import { existsSync, type Stats, statSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { dataPath, readStored, writeStored } from '@x/storage'
import { openAsks, type PendingAsk, type PendingFilter } from '../asks.ts'
import { SessionError } from '../errors.ts'
import type { SessionHeader } from '../records.ts'
import { selectAsks, selectSessions, summarise } from '../select.ts'
import { type Lease, type SessionFilter, type SessionLog, SessionStore, type SessionSummary } from '../store.ts'
import { fileName, isMissing, type Layout, layoutOf, namesIn, resultFile, writing } from './layout.ts'
import { FileLease } from './lease.ts'
import { liveClaim, lockSession } from './lock.ts'
import { type LogEnd, readHeader, readLog } from './log.ts'

const TITLE_VERSION = 1
const REMEMBERED_ENDS = 1000

/** Sessions in a folder, which the processes of one machine may share. */
export class FileSessions extends SessionStore {
  readonly folder: string
  /** Where recently used logs end, so that each turn of a long session need not read it all again. */
  private readonly ends = new Map<string, { stamp: string; end: LogEnd }>()

  constructor(folder: string = dataPath('sessions')) {
    super()
    this.folder = resolve(folder)
  }

  logFile(id: string): string {
    return this.layout(id).log
  }

  override readNow(id: string, from = 0): SessionLog | undefined {
    const { end, records } = this.scan(this.logFile(id), from)
    return end.header && { header: end.header, records }
  }

  async read(id: string, from?: number): Promise<SessionLog | undefined> {
    return this.readNow(id, from)
  }

  readResult(id: string, key: string): Promise<string | undefined> {
    const file = resultFile(this.layout(id), key)
    return readFile(file, 'utf8').catch((error) => (isMissing(error) ? undefined : Promise.reject(error)))
  }

  async info(id: string): Promise<SessionSummary | undefined> {
    return summaryAt(this.layout(id))
  }

  /** Only each log's first line is read. */
  async list(filter?: SessionFilter): Promise<SessionSummary[]> {
    const names = namesIn(this.folder).flatMap((file) => /^([^.].*)\.jsonl$/.exec(file)?.[1] ?? [])
    return selectSessions(
      names.flatMap((name) => summaryAt(layoutOf(this.folder, name)) ?? []),
      filter,
    )
  }

  async pending(filter: PendingFilter = {}): Promise<PendingAsk[]> {
    const names = filter.session === undefined ? this.namesWithAsks() : [fileName(filter.session)]
    const asks = names.flatMap((name) => {
      try {
        const { end, records } = this.scan(layoutOf(this.folder, name).log, 0)
        return end.header ? openAsks({ ...end.header, id: idOf(name, end.header) }, records) : []
      } catch (error) {
        // Nobody could answer the asks of a damaged log, and it must not hide everyone else's.
        if (error instanceof SessionError && filter.session === undefined) return []
        throw error
      }
    })
    return selectAsks(asks, filter)
  }

  async rename(id: string, title: string): Promise<void> {
    const layout = this.layout(id)
    if (existsSync(layout.log)) writeStored(titleFile(layout), TITLE_VERSION, { title })
  }

  async isBusy(id: string): Promise<boolean> {
    return liveClaim(this.layout(id)) !== undefined
  }

  acquire(id: string): Promise<Lease> {
    return this.lease(id, (log) => ({ ...this.scan(log, Number.POSITIVE_INFINITY).end }))
  }

  /** Does not read the log, so that a damaged one can be deleted. */
  override async delete(id: string): Promise<void> {
    const unread = { header: undefined, length: 0, size: Number.POSITIVE_INFINITY, lacksNewline: false }
    const lease = await this.lease(id, () => unread)
    await lease.erase().finally(() => lease.release())
  }

  private lease(id: string, endOf: (log: string) => LogEnd): Promise<Lease> {
    const layout = this.layout(id)
    return writing(layout.log, async () => {
      const unlock = await lockSession(layout, id)
      try {
        const end = endOf(layout.log)
        return new FileLease(id, layout, end, () => {
          unlock()
          const stats = statSync(layout.log, { throwIfNoEntry: false })
          if (stats?.size === end.size) this.remember(layout.log, stampOf(stats), end)
        })
      } catch (error) {
        unlock()
        throw error
      }
    })
  }

  private scan(file: string, from: number): ReturnType<typeof readLog> {
    const stamp = stampOf(statSync(file, { throwIfNoEntry: false }))
    const known = this.ends.get(file)
    if (known?.stamp === stamp && from >= known.end.length) return { end: known.end, records: [] }
    const { end, records } = readLog(file)
    this.remember(file, stamp, end)
    return { end, records: records.slice(from) }
  }

  private remember(file: string, stamp: string, end: LogEnd): void {
    if (this.ends.size >= REMEMBERED_ENDS) this.ends.clear()
    this.ends.set(file, { stamp, end })
  }

  private namesWithAsks(): string[] {
    const markers = namesIn(this.layout('any').asks).map((marker) => marker.split('@'))
    return [...new Set(markers.flatMap(([name = '', expiresAt]) => (Number(expiresAt) > Date.now() ? name : [])))]
  }

  private layout(id: string): Layout {
    return layoutOf(this.folder, fileName(id))
  }
}

const stampOf = (stats?: Stats): string => `${stats?.ino} ${stats?.size} ${stats?.mtimeMs}`

const titleFile = ({ side }: Layout): string => join(side, 'title.json')

/** The file's name is the id, so a copied log is a new session. Only a hashed name needs the header. */
const idOf = (name: string, header?: SessionHeader): string => (name.startsWith('~') && header ? header.id : name)

/** A log with a damaged header is listed too, so that it can be found and deleted. */
function summaryAt(layout: Layout): SessionSummary | undefined {
  const stats = statSync(layout.log, { throwIfNoEntry: false })
  if (!stats?.size) return undefined
  const header = readHeader(layout.log)
  const id = idOf(layout.name, header)
  if (fileName(id) !== layout.name) return undefined
  const { userId, title = '', cwd = '', createdAt = stats.mtimeMs } = header ?? {}
  const renamed = existsSync(layout.side) && readStored<{ title: string }>(titleFile(layout), TITLE_VERSION)
  return summarise({ id, userId, title: renamed ? renamed.title : title, cwd, createdAt }, stats.mtimeMs)
}
