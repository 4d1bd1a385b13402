// Starts PostgreSQL, and PgBouncer in front of it, on loopback.
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import pg from 'pg'
import { freePort } from '../../../test/free-port.mjs'

const DEBIAN = '/usr/lib/postgresql'
const folders = [
  ...(existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, 'bin')) : []),
  '/usr/sbin',
]
const PATH = [process.env.PATH, ...folders].join(':')

// Neither program will run as root.
const idOfNobody = (flag) => Number(execFileSync('id', [flag, 'nobody']))
const account = process.getuid?.() === 0 ? { uid: idOfNobody('-u'), gid: idOfNobody('-g') } : {}

export async function sql(url, text, values) {
  const client = new pg.Client(url).on('error', () => {})
  await client.connect()
  return (await client.query(text, values).finally(() => client.end())).rows
}

/** `durable` leaves commits waiting for the disk, as they do in production. */
export async function startPostgres({ durable = false } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'dsh-postgres-'))
  if (account.uid) chownSync(folder, account.uid, account.gid)
  const options = { ...account, cwd: folder, env: { PATH }, stdio: 'ignore' }
  execFileSync('initdb', ['-D', 'data', '-U', 'dsh', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync'], options)
  const urlOf = (port, database) => `postgres://dsh@127.0.0.1:${port}/${database}`
  const stoppers = []

  async function serve(program, args, port, signal) {
    const child = spawn(program, args, options)
    const ended = once(child, 'close')
    const stop = async () => {
      child.kill(signal)
      await ended
    }
    stoppers.unshift(stop)
    while (!(await sql(urlOf(port, 'postgres'), 'SELECT 1').catch(() => false))) {
      if (child.exitCode !== null) throw new Error(`${program} did not start.`)
      await setTimeout(50)
    }
    return stop
  }

  const port = await freePort()
  const settings = ['-D', 'data', '-h', '127.0.0.1', '-p', String(port), '-k', '', '-c', `fsync=${durable}`]
  const start = () => serve('postgres', settings, port, 'SIGINT')
  let stop = await start()
  let databases = 0
  return {
    /** The URL of a new, empty database. */
    async newDatabase() {
      const name = `db${++databases}`
      await sql(urlOf(port, 'postgres'), `CREATE DATABASE ${name}`)
      return urlOf(port, name)
    },
    /** The same database through a pooler that has two connections, and lends them a transaction at a time. */
    async pooled(url) {
      const own = await freePort()
      const config = `[databases]\n* = host=127.0.0.1 port=${port} user=dsh\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = ${own}\nunix_socket_dir =\nauth_type = any\npool_mode = transaction\ndefault_pool_size = 2\n`
      writeFileSync(join(folder, 'pooler.ini'), config)
      await serve('pgbouncer', ['pooler.ini'], own, 'SIGQUIT')
      return url.replace(`:${port}/`, `:${own}/`)
    },
    goDown: () => stop(),
    async comeBack() {
      stop = await start()
    },
    async close() {
      for (const each of stoppers) await each()
      rmSync(folder, { recursive: true, force: true })
    },
  }
}
