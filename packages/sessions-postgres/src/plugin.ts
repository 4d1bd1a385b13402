import type { Context } from '@deepseek-ai/cordis'
import Schema from '@deepseek-ai/schemastery'
import pg from 'pg'
import { DEFAULT_LEASE_MS, type Pool, PostgresSessions } from './store.ts'

export interface PostgresSessionsConfig {
  /** Such as `postgres://user:password@host/database`. */
  url?: string
  /** The app's own `pg.Pool`, in place of `url`. It is left open. */
  pool?: Pool
  /** How long a session stays busy after its process has died or frozen. */
  leaseMs?: number
}

const CONNECT_MS = 10_000
const QUERY_MS = 30_000

/** Provides `ctx.sessions` from PostgreSQL. */
export const postgresSessions = {
  name: 'sessions-postgres',
  Config: Schema.object({
    url: Schema.string(),
    pool: Schema.any(),
    leaseMs: Schema.natural().min(100).default(DEFAULT_LEASE_MS),
  }) as Schema<PostgresSessionsConfig>,
  apply: (ctx: Context, { url, pool, leaseMs }: PostgresSessionsConfig): void => {
    if (!url === !pool) throw new TypeError('Give @x/sessions-postgres either a url or a pool.')
    if (url && !/^(postgres(ql)?:\/\/|socket:|\/)/.test(url))
      throw new TypeError('The url of @x/sessions-postgres must look like postgres://user:password@host/database.')
    const own = url ? openPool(url) : undefined
    const store = new PostgresSessions(own ?? (pool as Pool), leaseMs)
    if (own) ctx.effect(() => () => store.whenIdle(() => own.end()))
    ctx.provide('sessions', store)
  },
}

function openPool(connectionString: string): pg.Pool {
  const pool = new pg.Pool({
    connectionString,
    connectionTimeoutMillis: CONNECT_MS,
    query_timeout: QUERY_MS,
    allowExitOnIdle: true,
  })
  // The pool replaces an idle connection that breaks. With no listener, the error would end the process.
  pool.on('error', () => {})
  return pool
}
