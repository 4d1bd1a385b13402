// Sessions and refunds are in PostgreSQL if DATABASE_URL is set, and otherwise in files.
import { mkdir, readdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { Pluggable } from '@x/agent'
import fileSessions from '@x/sessions'
import postgresSessions from '@x/sessions-postgres'
import pg from 'pg'

interface Storage {
  sessions: Pluggable
  refundedOrders(): Promise<number[]>
  /** False if the order already had a refund. */
  addRefund(order: number): Promise<boolean>
}

async function inPostgres(connectionString: string): Promise<Storage> {
  const pool = new pg.Pool({ connectionString }).on('error', console.error)
  // The lock lets several servers start at once.
  await pool.query('SELECT pg_advisory_xact_lock(1); CREATE TABLE IF NOT EXISTS refunds (id integer PRIMARY KEY)')
  return {
    sessions: [postgresSessions, { pool }],
    refundedOrders: async () => (await pool.query('SELECT id FROM refunds')).rows.map(({ id }) => id),
    addRefund: async (id) =>
      (await pool.query('INSERT INTO refunds VALUES ($1) ON CONFLICT DO NOTHING', [id])).rowCount === 1,
  }
}

async function inFiles(folder: string): Promise<Storage> {
  const refunds = join(folder, 'refunds')
  await mkdir(refunds, { recursive: true })
  return {
    sessions: [fileSessions, { dir: join(folder, 'sessions') }],
    refundedOrders: async () => (await readdir(refunds)).map(Number),
    addRefund: (id) =>
      writeFile(join(refunds, String(id)), '', { flag: 'wx' }).then(
        () => true,
        (error) => (error.code === 'EEXIST' ? false : Promise.reject(error)),
      ),
  }
}

const { DATABASE_URL, DATA_DIR = 'data' } = process.env

export const storage = await (DATABASE_URL ? inPostgres(DATABASE_URL) : inFiles(DATA_DIR))
