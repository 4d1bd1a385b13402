import { setTimeout } from 'node:timers/promises'
import { type Json, textOf } from '@x/dsh-tools'
import {
  FORMAT_VERSION,
  type Lease,
  type PendingAsk,
  type SessionEntry,
  SessionError,
  type SessionHeader,
  type SessionLog,
  type SessionRecord,
  type SessionStore,
  toPendingAsk,
} from '@x/sessions'
import type { AgentEvent } from '../events.ts'
import { History } from './history.ts'
import { Ledger, type PluginEvent } from './ledger.ts'

const BUSY_RETRY_MS = 200

export interface SessionInput {
  id: string
  userId: string | undefined
  cwd: string
  /** Asked at each use, since the provider may be reloaded. */
  store(): SessionStore
  emit(event: AgentEvent): void
  /** Hears of a failed write that nobody may be waiting for. */
  onError(error: unknown): void
}

/** One conversation, as one user sees it: its stored records, and the history and ledger that follow from them. */
export class Session {
  readonly id: string
  history = new History()
  ledger = new Ledger()
  /** Entries from `post` that are not in the log yet. They go ahead of whatever is written next. */
  readonly unsaved: SessionEntry[] = []
  private stored: SessionHeader | undefined
  private length = 0
  private isLoaded = false
  private lease: Lease | undefined
  /** After a failed write the log's state is in doubt, so nothing more is written under that lease. */
  private failure: unknown
  private lastTask: Promise<unknown> = Promise.resolve()
  private lastPost: Promise<void> = Promise.resolve()
  private readonly createdAt = Date.now()

  constructor(private readonly input: SessionInput) {
    this.id = input.id
  }

  /** `cwd` is the present one, which a resumed session's may not be. */
  get header(): SessionHeader {
    this.loadIfImmediate()
    const { id, userId, cwd } = this.input
    return {
      type: 'session',
      version: FORMAT_VERSION,
      id,
      userId,
      createdAt: this.createdAt,
      title: '',
      ...this.stored,
      cwd,
    }
  }

  get store(): SessionStore {
    return this.input.store()
  }

  /** What plugins have stored with `append`. In a database, earlier ones appear at the first turn or `load()`. */
  get events(): PluginEvent[] {
    this.loadIfImmediate()
    const unsaved = this.unsaved.flatMap((entry, index) =>
      entry.type === 'plugin' ? { seq: this.length + index, time: Date.now(), type: entry.name, data: entry.data } : [],
    )
    return [...this.ledger.events, ...unsaved]
  }

  get pending(): PendingAsk[] {
    const open = this.ledger.asking.filter(({ ask }) => ask.expiresAt > Date.now())
    return open.map(({ ask }) => toPendingAsk(this.input, ask))
  }

  get hasBegun(): boolean {
    return this.stored !== undefined
  }

  /** Whether a turn is under way here that another process may have taken over. */
  get hasLostLease(): boolean {
    return this.lease?.hasExpired?.() === true
  }

  /** Stores a plugin's own event with the session. The model never sees it. */
  append(type: string, data: Json): Promise<void> {
    return this.post({ type: 'plugin', name: type, data: JSON.parse(JSON.stringify(data ?? null)) })
  }

  /** Reads what has been stored since the last look. */
  load(): Promise<void> {
    return this.inOrder(() => this.catchUp())
  }

  /** The whole log, to show the conversation again. Like `load`, it rejects for anyone but the owner. */
  async records(): Promise<readonly SessionRecord[]> {
    const log = await this.input.store().read(this.id)
    this.checkOwner(log)
    return log?.records ?? []
  }

  /** Stores entries from inside or outside a turn. If another turn has the session, it waits for that to end. */
  post(...entries: SessionEntry[]): Promise<void> {
    this.unsaved.push(...entries)
    const saved = this.save()
    this.lastPost = saved.catch(this.input.onError)
    return saved
  }

  /** Becomes the only writer, until `close`. */
  open(): Promise<void> {
    return this.inOrder(() => this.acquire())
  }

  /** Writes all of the entries or none, and only then tells of them, so that nobody hears what a crash could lose. */
  record(...entries: SessionEntry[]): Promise<void> {
    return this.inOrder(async () => {
      for (const record of await this.write(entries)) this.input.emit(record)
    })
  }

  /** Lets go of the session, even if the last write fails. That write is told of once others can have the session. */
  close(...last: SessionEntry[]): Promise<void> {
    return this.inOrder(() => this.release(last))
  }

  async putResult(key: string, text: string): Promise<void> {
    await this.held().putResult(key, text)
  }

  async readResult(key: string): Promise<string | undefined> {
    if (!this.lease) await this.load()
    return this.input.store().readResult(this.id, key)
  }

  /** Resolves when the reads and writes under way have ended. */
  async settled(): Promise<void> {
    await this.lastTask
  }

  /** Resolves when all that was posted is stored, or has failed. That may wait for another agent's turn. */
  posted(): Promise<void> {
    return this.lastPost
  }

  private inOrder(task: () => Promise<void>): Promise<void> {
    const done = this.lastTask.then(task)
    this.lastTask = done.catch(() => {})
    return done
  }

  private async save(): Promise<void> {
    for (;;) {
      try {
        return await this.inOrder(async () => {
          if (!this.unsaved.length) return
          if (this.lease) for (const record of await this.write([])) this.input.emit(record)
          else await this.acquire().then(() => this.release([]))
        })
      } catch (error) {
        if ((error as SessionError).code !== 'SESSION_BUSY') throw error
        await setTimeout(BUSY_RETRY_MS)
      }
    }
  }

  private async acquire(): Promise<void> {
    // The owner is checked first, so that a stranger can neither hold the session up nor learn that it is busy.
    if (!this.stored) await this.catchUp()
    const lease = await this.input.store().acquire(this.id)
    try {
      await this.catchUp()
    } catch (error) {
      await lease.release()
      throw error
    }
    this.lease = lease
    this.failure = undefined
    if (lease.notice) this.input.emit({ type: 'notice', message: lease.notice })
  }

  private async release(last: SessionEntry[]): Promise<void> {
    const { lease } = this
    const records = await this.write(last).finally(() => {
      this.lease = undefined
      return lease?.release()
    })
    for (const record of records) this.input.emit(record)
  }

  private held(): Lease {
    if (this.failure || !this.lease) throw this.failure ?? SessionError.leaseLost(this.id)
    return this.lease
  }

  private async write(given: SessionEntry[]): Promise<SessionRecord[]> {
    const posted = this.unsaved.length
    const at = Date.now()
    const records = [...this.unsaved, ...given].map((entry, index) => ({ seq: this.length + index, at, ...entry }))
    if (!records.length) return records
    const lease = this.held()
    try {
      if (!this.stored) {
        const header = { ...this.header, createdAt: at, title: titleOf(records) }
        await lease.create(header)
        this.stored = header
      }
      await lease.append(records)
    } catch (error) {
      this.failure = error
      throw error
    }
    this.unsaved.splice(0, posted)
    for (const record of records) this.apply(record)
    return records
  }

  private async catchUp(): Promise<void> {
    const store = this.input.store()
    // From one record back, so that a log which has been deleted, replaced or cut is noticed.
    const from = Math.max(0, this.length - 1)
    const log = await store.read(this.id, from)
    const isSame = log?.header.createdAt === this.stored?.createdAt && from + (log?.records.length ?? 0) >= this.length
    if (isSame || !this.stored) return this.takeIn(log)
    Object.assign(this, { history: new History(), ledger: new Ledger(), stored: undefined, length: 0, isLoaded: false })
    // What was meant for a deleted session must not bring it back.
    this.unsaved.length = 0
    return this.catchUp()
  }

  private loadIfImmediate(): void {
    try {
      const store = this.isLoaded ? undefined : this.input.store()
      if (store?.readNow) this.takeIn(store.readNow(this.id))
    } catch {
      // The first turn meets the same fault, and reports it.
    }
  }

  private checkOwner(log: SessionLog | undefined): void {
    if (log && log.header.userId !== this.input.userId)
      throw new SessionError('SESSION_FORBIDDEN', `Session "${this.id}" is not this user's to open.`)
  }

  private takeIn(log: SessionLog | undefined): void {
    this.checkOwner(log)
    const isNews = this.isLoaded
    this.isLoaded = true
    this.stored = log?.header
    for (const record of log?.records ?? []) {
      if (record.seq < this.length) continue
      this.apply(record)
      if (isNews) this.input.emit(record)
    }
  }

  private apply(record: SessionRecord): void {
    this.length++
    this.history.apply(record)
    this.ledger.apply(record)
  }
}

function titleOf(entries: readonly SessionEntry[]): string {
  const first = entries.find((entry) => entry.type === 'user' || entry.type === 'queued')
  return textOf(first?.content.filter(({ type }) => type === 'text') ?? [])
    .slice(0, 400)
    .trim()
    .replace(/\s+/g, ' ')
    .slice(0, 80)
    .toWellFormed()
}
