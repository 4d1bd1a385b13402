import { describe, expect, it } from 'vitest'
import { gate, node, pair, redisServer, startHost, startRedis, startWorker, tool, until } from './rig.ts'

const ping = tool('ping', { execute: () => 'pong' })
const local = tool('local', { execute: () => 'here' })
const answers = async (host) => (await host.call('ping')).value === 'pong'

it('refuses a wrong config without quoting the password', async () => {
  const urls = ['localhost:1', 'http://:hunter2@127.0.0.1:1', 'redis://:hunter2#x@127.0.0.1:1', 'redis://a:1/hunter2@b']
  for (const url of urls) await expect(node({ url }, { role: 'host' })).rejects.toThrow(/^config.redis must be[^2]*$/)
  await expect(node({ url: 'redis://127.0.0.1:1' }, { role: 'worker' })).rejects.toThrow('needs config.tools')
})

describe.skipIf(!redisServer)('when Redis fails', () => {
  it('calls fail clearly, local tools work, and all recovers though Redis comes back empty', async () => {
    const slow = gate('slow')
    const { host, redis } = await pair([ping, slow.tool], { host: { plugins: [local] } })
    const running = host.call('slow')
    await until(() => slow.calls.length)
    await redis.kill()
    expect((await running).error.code).toBe('OUTCOME_UNKNOWN')
    expect((await host.call('ping')).error).toMatchObject({
      code: 'QUEUE_UNAVAILABLE',
      message: expect.stringContaining(`ping was not run: Redis at 127.0.0.1:${redis.port} is not available`),
    })
    expect(await host.execute('local')).toBe('here')
    await redis.start()
    await until(() => answers(host))
    await until(() => slow.calls[0].ctx.signal.aborted)
  })

  it.skipIf(process.platform === 'win32')('a Redis that hangs counts as down', async () => {
    const { host, redis } = await pair([ping])
    await host.execute('ping')
    redis.child.kill('SIGSTOP')
    expect((await host.call('ping')).error.message).toContain('it does not answer')
    redis.child.kill('SIGCONT')
    await until(() => answers(host))
  })

  it('a refused password is named but never logged, and is tried again', async () => {
    const redis = await startRedis('--requirepass', 'other')
    const config = { redis: `redis://:${encodeURIComponent('hunter2/#@')}@127.0.0.1:${redis.port}` }
    const worker = await startWorker(redis, [ping], { config })
    const host = await startHost(redis, [], { config, plugins: [local] })
    expect(await host.execute('local')).toBe('here')
    for (const { logs } of [host, worker]) expect(logs.join('\n')).toContain('WRONGPASS')
    await redis.kill()
    await redis.start(['--requirepass', 'hunter2/#@'])
    await until(() => answers(host))
    expect([...host.logs, ...worker.logs].join('\n')).not.toContain('hunter2')
  })

  it('a full Redis refuses the call, which does not run', async () => {
    const { host, redis } = await pair([ping])
    await redis.command('CONFIG', 'SET', 'maxmemory', '1')
    expect((await host.call('ping')).error).toMatchObject({
      code: 'QUEUE_UNAVAILABLE',
      message: expect.stringContaining('OOM'),
    })
    await redis.command('CONFIG', 'SET', 'maxmemory', '0')
    await until(() => answers(host))
  })

  it('a Redis that comes back from an old snapshot makes nothing run twice, or after it was cancelled', async () => {
    const { tool: slow, calls } = gate('slow')
    const config = { graceMs: 3000, concurrency: 1 }
    const { host, redis } = await pair([slow], { worker: { config }, host: { config } })
    const canceller = new AbortController()
    const results = ['a', 'b', 'c', 'd'].map((label) =>
      host.call('slow', { label }, { signal: label === 'c' ? canceller.signal : undefined }),
    )
    await until(async () => calls.length && (await redis.command('LLEN', 'dsh:v1:tool-slow:wait')) === 3)
    await redis.command('SAVE')
    canceller.abort()
    for (const index of [0, 1]) (await until(() => calls[index])).release('done')
    await until(() => calls[2])
    await redis.kill()
    await redis.start()
    calls[2].release('done')
    expect((await Promise.all(results)).map(({ value, error }) => value ?? error.code)).toEqual([
      'done',
      'done',
      'ABORTED',
      'done',
    ])
    const last = host.call('slow', { label: 'last' })
    ;(await until(() => calls[3])).release('done')
    await last
    expect(calls.map(({ label }) => label)).toEqual(['a', 'b', 'd', 'last'])
  })
})
