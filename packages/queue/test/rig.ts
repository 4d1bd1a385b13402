import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { defineTool } from '@x/dsh-tools'
import { createTestKit } from '@x/testing'
import { Redis } from 'ioredis'
import { onTestFinished, vi } from 'vitest'
import { freePort } from '../../../test/free-port.mjs'
import { findProgram } from '../../../test/programs.ts'
import queue from '../src/index.ts'

export const redisServer = findProgram('redis-server')

export const until = (condition) => vi.waitUntil(condition, { timeout: 30_000, interval: 10 })

/** A Redis of this test's own, which can be stopped and started again on the same port and files. */
export async function startRedis(...flags) {
  const dir = mkdtempSync(join(tmpdir(), 'dsh-redis-'))
  const port = await freePort()
  const redis = {
    port,
    url: `redis://127.0.0.1:${port}`,
    async start(more = flags) {
      const where = ['--port', String(port), '--bind', '127.0.0.1', '--dir', dir, '--save', '']
      redis.child = spawn(redisServer, [...where, ...more])
      redis.exited = once(redis.child, 'exit')
      let log = ''
      redis.child.stdout.on('data', (text) => {
        log += text
      })
      await until(() => log.includes('Ready to accept connections'))
    },
    async kill() {
      redis.child.kill('SIGKILL')
      await redis.exited
    },
    async command(...words) {
      const client = new Redis(redis.url)
      return client.call(...words).finally(() => client.disconnect())
    },
    /** The keys that belong to single calls or jobs. */
    leftovers: async () => (await redis.command('KEYS', '*')).filter((key) => /[0-9a-f]{8}-[0-9a-f]{4}-/.test(key)),
  }
  onTestFinished(async () => {
    await redis.kill()
    rmSync(dir, { recursive: true, force: true })
  })
  await redis.start()
  return redis
}

/** A host or a worker in this process. `logs` has what its plugins logged. */
export async function node(redis, config, subjects = [], options = {}) {
  const kit = await createTestKit(subjects, options)
  const logs = []
  kit.ctx.logger.exporter({ levels: { default: 3 }, export: ({ args }) => logs.push(args.join(' ')) })
  onTestFinished(() => kit.dispose())
  const plugin = await kit.ctx.plugin(queue, { redis: redis.url, graceMs: 1000, ...config })
  return { ...kit, logs, plugin }
}

export async function startWorker(redis, tools, { plugins = [], config, ...options } = {}) {
  const names = tools.map(({ name }) => name)
  return node(redis, { role: 'worker', tools: names, ...config }, [...tools, ...plugins], options)
}

export async function startHost(redis, awaited = [], { plugins = [], config, ...options } = {}) {
  const host = await node(redis, { role: 'host', ...config }, plugins, options)
  await until(() => awaited.every(({ name }) => host.tools.get(name)))
  return host
}

/** A Redis, a worker that offers `tools`, and a host that has them. */
export async function pair(tools, options = {}) {
  const redis = await startRedis()
  const worker = await startWorker(redis, tools, options.worker)
  return { redis, worker, host: await startHost(redis, tools, options.host) }
}

export const tool = (name, rest) => defineTool({ name, description: `The ${name} tool.`, ...rest })

export const plugin = (name, apply) => ({ name, inject: ['tools'], apply })

/** A tool whose calls stay open until `release` is called or they are cancelled. */
export function gate(name, traits) {
  const calls = []
  const execute = ({ label }, ctx) =>
    new Promise((release, reject) => {
      calls.push({ label, ctx, release })
      ctx.signal.addEventListener('abort', () => reject(new Error('stopped')))
    })
  return { calls, tool: tool(name, { parameters: { label: { type: 'string' } }, execute, ...traits }) }
}
