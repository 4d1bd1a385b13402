import { randomUUID } from 'node:crypto'
import { answeredIn, type Lease, SessionError, type SessionHeader, type SessionRecord, toPendingAsk } from '@x/sessions'
import { escaped, type Query } from './schema.ts'

// Each write is one statement that begins by renewing the lease. So no transaction is ever left open for a frozen
// process to block others with, and only the database's clock decides whose turn it is.
const EXPIRY = `clock_timestamp() + $3 * interval '1 millisecond'`
const WITH_LEASE = `WITH lease AS (
  UPDATE dsh_leases SET expires_at = ${EXPIRY} WHERE id = $1 AND token = $2 AND expires_at > clock_timestamp() RETURNING id)`

const ACQUIRE = `INSERT INTO dsh_leases AS held VALUES ($1, $2, ${EXPIRY})
  ON CONFLICT (id) DO UPDATE SET token = $2, expires_at = ${EXPIRY}
  WHERE held.expires_at <= clock_timestamp() OR held.token = $4 RETURNING id`

const CREATE = `INSERT INTO dsh_sessions (id, user_id, header, title) SELECT id, $4, $5, $6 FROM lease
  ON CONFLICT DO NOTHING RETURNING id`

const APPEND = `, session AS (
    UPDATE dsh_sessions SET length = length + $5, updated_at = clock_timestamp()
    WHERE id = $1 AND length = $4 AND EXISTS (SELECT FROM lease) RETURNING id, user_id),
  records AS (
    INSERT INTO dsh_records SELECT id, $4 + position - 1, record
    FROM session, unnest(string_to_array($6, chr(10))) WITH ORDINALITY AS line (record, position))`

const INDEX_ASKS = `, closed AS (
    DELETE FROM dsh_asks WHERE session_id IN (SELECT id FROM session) AND id = ANY ($7)),
  opened AS (
    INSERT INTO dsh_asks SELECT session.id, ask.id, user_id, ask.ask, ask.seq, ask.asked_at, ask.expires_at
    FROM session, json_to_recordset($8) AS ask (id text, ask text, seq integer, asked_at bigint, expires_at bigint))`

const PUT_RESULT = `INSERT INTO dsh_results SELECT id, $4, $5 FROM lease JOIN dsh_sessions USING (id)
  ON CONFLICT (session_id, key) DO UPDATE SET result = $5 RETURNING key`

const ERASE = ', erased AS (DELETE FROM dsh_sessions WHERE id IN (SELECT id FROM lease)) SELECT FROM lease'

export interface LeaseTerms {
  id: string
  leaseMs: number
  /** The token of a lease of this process that could not be given back, which need not be waited out. */
  abandoned: string | undefined
  /** Called at the release, with the token if the database could not be told. */
  onRelease(abandoned: string | undefined): void
}

export async function acquire(query: Query, { id, leaseMs, abandoned, onRelease }: LeaseTerms): Promise<Lease> {
  const token = randomUUID()
  const held = [escaped(id), token, leaseMs]
  let renewedAt = Date.now()
  if (!(await query(ACQUIRE, [...held, abandoned])).length) throw SessionError.busy(id)

  const write = async (statement: string, ...values: unknown[]): Promise<void> => {
    const sentAt = Date.now()
    const rows = await query(`${WITH_LEASE} ${statement}`, [...held, ...values])
    if (!rows.length) throw SessionError.leaseLost(id)
    renewedAt = Math.max(renewedAt, sentAt)
  }
  // If renewals fail for long enough to matter, the next write says so.
  const renewal = setInterval(() => write('SELECT FROM lease').catch(() => {}), leaseMs / 3).unref()

  return {
    hasExpired: () => Date.now() - renewedAt >= leaseMs,
    create: (header: SessionHeader) =>
      write(CREATE, escaped(header.userId), JSON.stringify(header), JSON.stringify(header.title)),
    append(records) {
      const lines = [records[0]?.seq, records.length, records.map((record) => JSON.stringify(record)).join('\n')]
      const answered = answeredIn(records)
      const asks = askRows(id, records, answered)
      if (!answered.length && !asks.length) return write(`${APPEND} SELECT FROM session`, ...lines)
      return write(`${APPEND} ${INDEX_ASKS} SELECT FROM session`, ...lines, answered.map(escaped), JSON.stringify(asks))
    },
    putResult: (key, text) => write(PUT_RESULT, escaped(key), JSON.stringify(text)),
    erase: () => write(ERASE),
    async release() {
      clearInterval(renewal)
      // All that was written is safe, and a lease that cannot be given back runs out.
      await query('DELETE FROM dsh_leases WHERE id = $1 AND token = $2', held.slice(0, 2)).then(
        () => onRelease(undefined),
        () => onRelease(token),
      )
    },
  }
}

/** The owner is left out, and is taken from the session's row. */
const askRows = (session: string, records: readonly SessionRecord[], answered: string[]): object[] =>
  records.flatMap((record) => {
    if (record.type !== 'ask' || answered.includes(record.id)) return []
    const ask = JSON.stringify(toPendingAsk({ id: session }, record))
    return { id: escaped(record.id), ask, seq: record.seq, asked_at: record.at, expires_at: record.expiresAt }
  })
