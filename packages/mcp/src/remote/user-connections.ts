import type { User } from '@x/dsh-tools'
import type { Connection } from './connection.ts'

const IDLE_MS = 10 * 60_000

interface Entry {
  connection: Connection
  ready: Promise<void>
  calls: number
  idle?: NodeJS.Timeout
}

/** Where headers depend on the user, each user has a connection, so that no two ever share a session. */
export class UserConnections {
  private readonly entries = new Map<string, Entry>()

  constructor(private readonly create: (headers: Record<string, string>) => Connection) {}

  /** Lends `work` the connection for these credentials, which may still be opening. */
  async use<T>(
    user: User | undefined,
    headers: Record<string, string>,
    work: (connection: Connection, ready: Promise<void>) => Promise<T>,
  ): Promise<T> {
    const key = JSON.stringify([user?.id, headers])
    const entry = this.entryFor(key, headers)
    clearTimeout(entry.idle)
    entry.calls++
    try {
      return await work(entry.connection, entry.ready)
    } finally {
      if (!--entry.calls) entry.idle = setTimeout(() => this.end(key, entry), IDLE_MS).unref()
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.entries].map(([key, entry]) => this.end(key, entry)))
  }

  private entryFor(key: string, headers: Record<string, string>): Entry {
    const known = this.entries.get(key)
    if (known && !known.connection.endReason) return known
    const connection = this.create(headers)
    const entry = { connection, ready: connection.open(), calls: 0 }
    this.entries.set(key, entry)
    return entry
  }

  private end(key: string, entry: Entry): Promise<void> {
    clearTimeout(entry.idle)
    if (this.entries.get(key) === entry) this.entries.delete(key)
    return entry.connection.close('it was no longer needed')
  }
}
