import type { PendingAsk, PendingFilter } from './asks.ts'
import type { SessionHeader, SessionRecord } from './records.ts'

declare module '@deepseek-ai/cordis' {
  interface Context {
    sessions: SessionStore
  }
}

export interface SessionSummary {
  id: string
  userId?: string
  title: string
  cwd: string
  createdAt: number
  updatedAt: number
}

/** A key that is present must match, so `{ userId: undefined }` selects the sessions of no user, not everyone's. */
export interface SessionFilter {
  userId?: string | undefined
  limit?: number
}

export interface SessionLog {
  header: SessionHeader
  records: SessionRecord[]
}

/** The right to write one session. Once it is released or lost, every write fails with `LEASE_LOST`. */
export interface Lease {
  /** What the person should be told about a repair that taking the lease made. */
  readonly notice?: string | undefined
  /** For a lease that can run out: whether it may have, as far as this process can tell without asking. */
  hasExpired?(): boolean
  /** Begins a session that does not exist. */
  create(header: SessionHeader): Promise<void>
  /** Adds all of the records or none. The first one's `seq` must be the number of records so far. */
  append(records: readonly SessionRecord[]): Promise<void>
  /** Keeps the whole text of a result that was too large for its record. */
  putResult(key: string, text: string): Promise<void>
  /** Removes the session with its results and asks. */
  erase(): Promise<void>
  release(): Promise<void>
}

/**
 * `ctx.sessions`. It trusts its caller: it is the agent that keeps one user out of another's session.
 * To write a provider, extend this and pass `sessionStoreSuite` from `@x/testing`.
 */
export abstract class SessionStore {
  /** The header and the records from `from` on, or nothing if there is no such session. */
  abstract read(id: string, from?: number): Promise<SessionLog | undefined>
  /** `read`, for a provider that need not wait. It lets `session.events` be whole before the first turn. */
  readNow?(id: string, from?: number): SessionLog | undefined
  abstract readResult(id: string, key: string): Promise<string | undefined>
  abstract info(id: string): Promise<SessionSummary | undefined>
  /** The most recently used first. */
  abstract list(filter?: SessionFilter): Promise<SessionSummary[]>
  /** The asks that are neither answered nor expired, oldest first. */
  abstract pending(filter?: PendingFilter): Promise<PendingAsk[]>
  /** Works during a turn too. Does nothing if there is no such session. */
  abstract rename(id: string, title: string): Promise<void>
  /** Fails with `SESSION_BUSY` while another holds the lease. A lease must not outlive its process for long. */
  abstract acquire(id: string): Promise<Lease>
  abstract isBusy(id: string): Promise<boolean>

  /** Refuses a session that is in the middle of a turn. */
  async delete(id: string): Promise<void> {
    const lease = await this.acquire(id)
    try {
      await lease.erase()
    } finally {
      await lease.release()
    }
  }
}
