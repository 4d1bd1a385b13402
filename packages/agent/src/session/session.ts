import { type Json, textOf } from '@x/dsh-tools'
import type { AgentEvent, SessionEntry, SessionRecord } from '../events.ts'
import { writing } from './errors.ts'
import { History } from './history.ts'
import { FORMAT_VERSION, type SessionHeader, SessionLog } from './log.ts'
import type { SessionStore } from './store.ts'

export interface PluginEvent {
  seq: number
  time: number
  type: string
  data: Json
}

/** One conversation: its log on disk, and the history that follows from it. The file is made at the first record. */
export class Session {
  readonly history = new History()
  /** What plugins have stored with `append`. */
  readonly events: PluginEvent[] = []
  private readonly log: SessionLog
  private readonly createdAt = Date.now()
  private unlock: (() => void) | undefined

  constructor(
    readonly store: SessionStore,
    readonly id: string,
    private readonly cwd: string,
    private readonly emit: (event: AgentEvent) => void,
  ) {
    this.log = new SessionLog(store.logFile(id))
    for (const record of this.log.readOn()) this.apply(record)
  }

  /** `cwd` is the present one, which a resumed session's may not be. */
  get header(): SessionHeader {
    const { id, cwd, createdAt } = this
    return { type: 'session', version: FORMAT_VERSION, id, createdAt, title: '', ...this.log.header, cwd }
  }

  /** Stores a plugin's own event with the session. The model never sees it. */
  append(type: string, data: Json): void {
    const write = (): void =>
      this.record({ type: 'plugin', name: type, data: JSON.parse(JSON.stringify(data ?? null)) })
    if (this.unlock) write()
    else {
      this.open()
      this.closeAfter(write)
    }
  }

  /** Becomes the only writer, and catches up with what other processes wrote. */
  open(): void {
    this.unlock = writing(this.log.file, () => this.store.lock(this.id))
    try {
      for (const record of this.log.readOn()) {
        this.apply(record)
        this.emit(record)
      }
      if (this.log.openForWriting() > 0) {
        this.emit({
          type: 'notice',
          message: 'The last line of the session log was incomplete (torn), and was dropped.',
        })
      }
    } catch (error) {
      this.closeAfter()
      throw error
    }
  }

  /** Makes a last write, and lets go of the session whether or not that works. */
  closeAfter(write?: () => void): void {
    const { unlock } = this
    try {
      write?.()
    } finally {
      this.unlock = undefined
      try {
        this.log.close()
      } finally {
        unlock?.()
      }
    }
  }

  /** Writes to the log first, so that nobody hears of something that a crash could lose. */
  record(entry: SessionEntry): void {
    if (!this.log.header) {
      const title = entry.type === 'user' ? textOf(entry.content).slice(0, 400).trim().replace(/\s+/g, ' ') : ''
      this.log.append({ ...this.header, title: title.slice(0, 80).toWellFormed() })
    }
    const record = { seq: this.log.length, at: Date.now(), ...entry }
    this.log.append(record)
    this.apply(record)
    this.emit(record)
  }

  private apply(record: SessionRecord): void {
    this.history.apply(record)
    if (record.type === 'plugin')
      this.events.push({ seq: record.seq, time: record.at, type: record.name, data: record.data })
  }
}
