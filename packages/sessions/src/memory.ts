import { answeredIn, openAsks, type PendingAsk, type PendingFilter } from './asks.ts'
import { SessionError } from './errors.ts'
import type { SessionHeader } from './records.ts'
import { selectAsks, selectSessions, summarise } from './select.ts'
import { type Lease, type SessionFilter, type SessionLog, SessionStore, type SessionSummary } from './store.ts'

interface Kept {
  header: SessionHeader
  /** As JSON, so that a session behaves as it will once it is stored for real. */
  lines: string[]
  asks: PendingAsk[]
  results: Map<string, string>
  updatedAt: number
}

/** Sessions that end with the process. */
export class MemorySessions extends SessionStore {
  private readonly kept = new Map<string, Kept>()
  private readonly leases = new Map<string, Lease>()

  override readNow(id: string, from = 0): SessionLog | undefined {
    const kept = this.kept.get(id)
    return kept && { header: { ...kept.header }, records: kept.lines.slice(from).map((line) => JSON.parse(line)) }
  }

  async read(id: string, from?: number): Promise<SessionLog | undefined> {
    return this.readNow(id, from)
  }

  async readResult(id: string, key: string): Promise<string | undefined> {
    return this.kept.get(id)?.results.get(key)
  }

  async info(id: string): Promise<SessionSummary | undefined> {
    const kept = this.kept.get(id)
    return kept && summarise(kept.header, kept.updatedAt)
  }

  async list(filter?: SessionFilter): Promise<SessionSummary[]> {
    return selectSessions(
      [...this.kept.values()].map(({ header, updatedAt }) => summarise(header, updatedAt)),
      filter,
    )
  }

  async pending(filter?: PendingFilter): Promise<PendingAsk[]> {
    return structuredClone(
      selectAsks(
        [...this.kept.values()].flatMap(({ asks }) => asks),
        filter,
      ),
    )
  }

  async rename(id: string, title: string): Promise<void> {
    const kept = this.kept.get(id)
    if (kept) kept.header.title = title
  }

  async isBusy(id: string): Promise<boolean> {
    return this.leases.has(id)
  }

  async acquire(id: string): Promise<Lease> {
    if (this.leases.has(id)) throw SessionError.busy(id)
    const check = (isAsExpected: boolean): void => {
      if (!isAsExpected || this.leases.get(id) !== lease) throw SessionError.leaseLost(id)
    }
    const own = (): Kept => {
      check(this.kept.has(id))
      return this.kept.get(id) as Kept
    }
    const lease: Lease = {
      create: async (header) => {
        check(!this.kept.has(id))
        this.kept.set(id, { header: { ...header }, lines: [], asks: [], results: new Map(), updatedAt: Date.now() })
      },
      append: async (records) => {
        const kept = own()
        check(records[0]?.seq === kept.lines.length)
        kept.lines.push(...records.map((record) => JSON.stringify(record)))
        const answered = answeredIn(records)
        kept.asks = [...kept.asks.filter((ask) => !answered.includes(ask.id)), ...openAsks(kept.header, records)]
        kept.updatedAt = Date.now()
      },
      putResult: async (key, text) => void own().results.set(key, text),
      erase: async () => {
        check(true)
        this.kept.delete(id)
      },
      release: async () => {
        if (this.leases.get(id) === lease) this.leases.delete(id)
      },
    }
    this.leases.set(id, lease)
    return lease
  }
}
