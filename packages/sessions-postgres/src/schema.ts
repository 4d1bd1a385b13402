import { SessionError } from '@x/sessions'

export type Query = <Row = Record<string, unknown>>(text: string, values?: unknown[]) => Promise<Row[]>

// JSON is kept as text, since `jsonb` refuses NUL and lone surrogates, and reorders keys that must be resent as they were.
const MIGRATIONS = [
  `CREATE TABLE dsh_sessions (
     id text PRIMARY KEY, user_id text, header text NOT NULL, title text NOT NULL,
     length integer NOT NULL DEFAULT 0,
     updated_at timestamptz NOT NULL DEFAULT clock_timestamp());
   CREATE INDEX ON dsh_sessions (user_id);
   CREATE TABLE dsh_records (
     session_id text REFERENCES dsh_sessions ON DELETE CASCADE, seq integer, record text NOT NULL,
     PRIMARY KEY (session_id, seq));
   CREATE TABLE dsh_results (
     session_id text REFERENCES dsh_sessions ON DELETE CASCADE, key text, result text NOT NULL,
     PRIMARY KEY (session_id, key));
   CREATE TABLE dsh_asks (
     session_id text REFERENCES dsh_sessions ON DELETE CASCADE, id text, user_id text, ask text NOT NULL,
     seq integer NOT NULL, asked_at bigint NOT NULL, expires_at bigint NOT NULL,
     PRIMARY KEY (session_id, id));
   CREATE INDEX ON dsh_asks (id);
   CREATE INDEX ON dsh_asks (user_id);
   CREATE INDEX ON dsh_asks (asked_at, seq);
   CREATE TABLE dsh_leases (id text PRIMARY KEY, token uuid NOT NULL, expires_at timestamptz NOT NULL);`,
]

const LOCK_KEY = 0x647368

/** Creates or upgrades the tables. When they are up to date it only reads, so the role needs no right to create. */
export async function migrate(query: Query): Promise<void> {
  const [table] = await query<{ found: boolean }>(`SELECT to_regclass('dsh_migrations') IS NOT NULL AS found`)
  const [latest] = table?.found
    ? await query<{ version: number }>('SELECT max(version) AS version FROM dsh_migrations')
    : []
  const version = latest?.version ?? 0
  if (version > MIGRATIONS.length) {
    const problem = `The session tables have version ${version}, and this release reads up to version ${MIGRATIONS.length}.`
    throw new SessionError('SESSION_DAMAGED', `${problem} Upgrade @x/sessions-postgres. Nothing was changed.`)
  }
  if (version === MIGRATIONS.length) return
  const steps = MIGRATIONS.map(
    (sql, index) => `IF NOT EXISTS (SELECT FROM dsh_migrations WHERE version = ${index + 1}) THEN
      ${sql} INSERT INTO dsh_migrations VALUES (${index + 1}); END IF;`,
  )
  // One statement, with a lock that ends with it: processes that start together take turns, also through a pooler.
  await query(`DO $$ BEGIN
    PERFORM pg_advisory_xact_lock(${LOCK_KEY});
    CREATE TABLE IF NOT EXISTS dsh_migrations (version integer PRIMARY KEY);
    ${steps.join('\n')}
  END $$`)
}

/** Any string as `text` can hold it. An ordinary id is unchanged, and no two strings become the same. */
export const escaped = (text: string | undefined): string | null =>
  text === undefined ? null : JSON.stringify(text).slice(1, -1)

export const unescaped = (text: string): string => JSON.parse(`"${text}"`)
