import {
  type Lease,
  type PendingAsk,
  type PendingFilter,
  SessionError,
  type SessionFilter,
  type SessionLog,
  SessionStore,
  type SessionSummary,
  summarise,
  versionProblem,
} from '@x/sessions'
import { acquire } from './lease.ts'
import { escaped, migrate, type Query, unescaped } from './schema.ts'

/** What is needed of a `pg.Pool`. */
export interface Pool {
  query(text: string, values?: unknown[]): Promise<{ rows: unknown[] }>
}

export const DEFAULT_LEASE_MS = 30_000

type Columns = Record<string, string>

/** Sessions in PostgreSQL, which any number of processes and machines may share. */
export class PostgresSessions extends SessionStore {
  private migrated: Promise<void> | undefined
  private readonly held = new Set<Lease>()
  private readonly abandoned = new Map<string, string>()
  private onIdle: (() => void) | undefined

  constructor(
    private readonly pool: Pool,
    private readonly leaseMs: number = DEFAULT_LEASE_MS,
  ) {
    super()
  }

  async read(id: string, from = 0): Promise<SessionLog | undefined> {
    // One statement, so that the header and the records are of the same moment.
    const [first, ...rest] = await this.query<{ line: string }>(
      `SELECT -1 AS seq, header AS line FROM dsh_sessions WHERE id = $1
       UNION ALL SELECT seq, record FROM dsh_records WHERE session_id = $1 AND seq >= $2 ORDER BY seq`,
      [escaped(id), from],
    )
    if (!first) return undefined
    const header = JSON.parse(first.line)
    const problem = versionProblem(header.version)
    if (problem) throw new SessionError('SESSION_DAMAGED', `Cannot open session "${id}": ${problem}`)
    return { header, records: rest.map(({ line }) => JSON.parse(line)) }
  }

  async readResult(id: string, key: string): Promise<string | undefined> {
    const sql = 'SELECT result FROM dsh_results WHERE session_id = $1 AND key = $2'
    const [row] = await this.query<{ result: string }>(sql, [escaped(id), escaped(key)])
    return row && JSON.parse(row.result)
  }

  async info(id: string): Promise<SessionSummary | undefined> {
    return (await this.summaries({ id }, { id: 'id' }))[0]
  }

  list(filter: SessionFilter = {}): Promise<SessionSummary[]> {
    return this.summaries(filter, { userId: 'user_id' })
  }

  async pending(filter: PendingFilter = {}): Promise<PendingAsk[]> {
    const { where, values } = conditions(filter, { id: 'id', session: 'session_id', userId: 'user_id' })
    const rows = await this.query<{ ask: string; user_id: string | null }>(
      `SELECT ask, user_id FROM dsh_asks WHERE ${where} AND expires_at > $${values.length + 1}
       ORDER BY asked_at, seq LIMIT $1`,
      [...values, Date.now()],
    )
    return rows.map(({ ask, user_id }) => ({
      ...JSON.parse(ask),
      ...(user_id !== null && { userId: unescaped(user_id) }),
    }))
  }

  async rename(id: string, title: string): Promise<void> {
    await this.query('UPDATE dsh_sessions SET title = $2 WHERE id = $1', [escaped(id), JSON.stringify(title)])
  }

  async acquire(id: string): Promise<Lease> {
    const { leaseMs, abandoned, held } = this
    const lease = await acquire(this.query, {
      id,
      leaseMs,
      abandoned: abandoned.get(id),
      onRelease: (token) => {
        if (token) abandoned.set(id, token)
        if (held.delete(lease) && !held.size) this.onIdle?.()
      },
    })
    abandoned.delete(id)
    held.add(lease)
    return lease
  }

  /** Calls `close` now, or once the last lease is released, so that a cancelled turn can still log how it ended. */
  whenIdle(close: () => Promise<void>): Promise<void> | undefined {
    if (!this.held.size) return close()
    this.onIdle = () => void close().catch(() => {})
    return undefined
  }

  async isBusy(id: string): Promise<boolean> {
    const sql = 'SELECT FROM dsh_leases WHERE id = $1 AND expires_at > clock_timestamp()'
    return (await this.query(sql, [escaped(id)])).length > 0
  }

  private async summaries(filter: PendingFilter, columns: Columns): Promise<SessionSummary[]> {
    const { where, values } = conditions(filter, columns)
    const rows = await this.query<{ header: string; title: string; at: string }>(
      `SELECT header, title, (extract(epoch FROM updated_at) * 1000)::text AS at FROM dsh_sessions WHERE ${where}
       ORDER BY updated_at DESC LIMIT $1`,
      values,
    )
    return rows.map(({ header, title, at }) =>
      summarise({ ...JSON.parse(header), title: JSON.parse(title) }, Number(at)),
    )
  }

  /** The tables are made at first use, so a process can start while the database is down. */
  private readonly query: Query = async (text, values) => {
    this.migrated ??= migrate(this.send).catch((error) => {
      this.migrated = undefined
      throw error
    })
    await this.migrated
    return this.send(text, values)
  }

  private readonly send: Query = async <Row>(text: string, values?: unknown[]) => {
    try {
      return (await this.pool.query(text, values)).rows as Row[]
    } catch (cause) {
      // A refused connection to a name with several addresses has a code and no message.
      const { message, code } = cause as NodeJS.ErrnoException
      throw new SessionError('SESSION_STORE_FAILED', `Cannot use the sessions in PostgreSQL: ${message || code}.`, {
        cause,
      })
    }
  }
}

/** `$1` is the limit. A key that is not known matches nothing, so a misspelt filter cannot list everyone's. */
function conditions({ limit, ...wanted }: PendingFilter, columns: Columns): { where: string; values: unknown[] } {
  const values: unknown[] = [limit ?? null]
  const tests = Object.entries(wanted).map(([key, value]) => {
    if (!Object.hasOwn(columns, key)) return 'false'
    return value === undefined ? `${columns[key]} IS NULL` : `${columns[key]} = $${values.push(escaped(value))}`
  })
  return { where: tests.join(' AND ') || 'true', values }
}
