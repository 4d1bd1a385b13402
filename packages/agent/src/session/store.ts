import { existsSync, readdirSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import type { LlmRequest } from '@x/llm'
import { readStored, writeStored } from '@x/storage'
import type { SessionRecord } from '../events.ts'
import { SessionError } from './errors.ts'
import { History } from './history.ts'
import { lockSession } from './lock.ts'
import { readHeader, SessionLog } from './log.ts'

export interface SessionSummary {
  id: string
  title: string
  cwd: string
  createdAt: number
  updatedAt: number
}

const VALID_ID = /^[\p{L}\p{N}_][\p{L}\p{N}_.-]{0,47}$/u
const TITLE_VERSION = 1

/** The folder of sessions: `ID.jsonl` is a log, and `ID.files/` holds its large results and its title. */
export class SessionStore {
  constructor(readonly folder: string) {}

  logFile(id: string): string {
    return `${this.base(id)}.jsonl`
  }

  sideFile(id: string, name: string): string {
    return join(`${this.base(id)}.files`, name)
  }

  lock(id: string): () => void {
    return lockSession(join(this.folder, '.locks'), id)
  }

  has(id: string): boolean {
    return existsSync(this.logFile(id))
  }

  /** The most recently used first. Only each log's first line is read. */
  list(): SessionSummary[] {
    const names = new Set(existsSync(this.folder) ? readdirSync(this.folder) : [])
    const summaries = [...names].flatMap((name) => {
      const id = name.slice(0, -'.jsonl'.length)
      const isLog = name.endsWith('.jsonl') && VALID_ID.test(id)
      const stats = isLog ? statSync(this.logFile(id), { throwIfNoEntry: false }) : undefined
      if (!stats?.size) return []
      const { title = '', cwd = '', createdAt = stats.mtimeMs } = readHeader(this.logFile(id)) ?? {}
      const renamed =
        names.has(`${id}.files`) && readStored<{ title: string }>(this.sideFile(id, 'title.json'), TITLE_VERSION)
      return { id, title: renamed ? renamed.title : title, cwd, createdAt, updatedAt: stats.mtimeMs }
    })
    return summaries.sort((a, b) => b.updatedAt - a.updatedAt)
  }

  /** Every record of a session, also those from before a compaction. */
  read(id: string): SessionRecord[] {
    return [...new SessionLog(this.logFile(id)).readOn()]
  }

  /** The request that the record at `seq` answered. `adapter.serialize` turns it into the bytes that were sent. */
  requestBefore(id: string, seq: number): LlmRequest {
    const history = new History()
    for (const record of new SessionLog(this.logFile(id)).readOn()) {
      if (record.seq >= seq) break
      history.apply(record)
    }
    return history.request()
  }

  rename(id: string, title: string): void {
    writeStored(this.sideFile(id, 'title.json'), TITLE_VERSION, { title })
  }

  /** Refuses a session that is in the middle of a turn. */
  delete(id: string): void {
    const files = [this.logFile(id), this.sideFile(id, '')]
    const release = this.lock(id)
    try {
      for (const file of files) rmSync(file, { recursive: true, force: true })
    } finally {
      release()
    }
  }

  private base(id: string): string {
    if (VALID_ID.test(id)) return join(this.folder, id)
    throw new SessionError(
      'BAD_SESSION_ID',
      `"${id}" is not a session id. Use up to 48 letters, digits, "_", "-" and ".".`,
    )
  }
}
