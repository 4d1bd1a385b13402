import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { startStandIn } from '@x/stand-in'
import { describe, expect, it, onTestFinished } from 'vitest'
import { workspace } from '../../../test/cli.ts'
import { redisServer, startHost, startRedis, until } from './rig.ts'

const TOOLS = `
import { appendFileSync, existsSync } from 'node:fs'
import { setTimeout } from 'node:timers/promises'
import { defineTool } from '@x/dsh-tools'

const counted = (name, traits) => defineTool({
  name,
  description: 'Notes its start, and waits for a file if it is given one.',
  parameters: { n: { type: 'integer', default: 0 }, until: { type: 'string' }, blocks: { type: 'boolean' } },
  ...traits,
  async execute({ n, until, blocks }, ctx) {
    appendFileSync('starts', [name, n, process.pid].join(' ') + '\\n')
    ctx.progress('working')
    while (blocks && !existsSync(until));
    do await setTimeout(5)
    while (until && !existsSync(until))
    return n * 2
  },
})
export default [counted('once'), counted('again', { idempotent: true }), counted('long', { background: true })]
`
const NAMES = ['once', 'again', 'long']

/** A Redis, and a folder from which to run real workers and hosts on it. */
async function deployment({ flags = [], concurrency = 8 } = {}) {
  const redis = await startRedis(...flags)
  const row = (config) =>
    JSON.stringify([{ insert: [{ id: 'queue', name: '@x/queue', config: { redis: redis.url, ...config } }] }])
  const space = workspace({
    'tools.mjs': TOOLS,
    'host.yml': row({ role: 'host' }),
    'worker.yml': row({ role: 'worker', tools: NAMES, concurrency, graceMs: 800 }),
  })
  const file = join(space.dir, 'starts')
  return {
    ...space,
    redis,
    starts: () =>
      (existsSync(file) ? readFileSync(file, 'utf8').split('\n').slice(0, -1) : []).map((line) => line.split(' ')),
    host: (graceMs = 1000) => startHost(redis, [{ name: 'once' }], { config: { graceMs } }),
    async worker() {
      const run = space.start(['serve', '--plugin', './tools.mjs', '--patch', 'worker.yml'])
      await until(() => run.stderr.includes('offers once') && run.stderr.includes('dsh is ready'))
      return run
    },
  }
}

describe.skipIf(!redisServer)('worker processes', () => {
  it('settle 2,000 calls once each, though one of three is killed and Redis is restarted', async () => {
    const site = await deployment({ flags: ['--appendonly', 'yes'] })
    const workers = await Promise.all([site.worker(), site.worker(), site.worker()])
    const host = await site.host(20_000)
    const settled = []
    host.ctx.on('tools/result', ({ arguments: args }) => settled.push(args.n))
    // Every hundredth call is held, so that both faults are sure to strike calls that are running.
    const calls = Array.from({ length: 2000 }, (_, n) => [
      n % 4 === 3 ? 'again' : 'once',
      { n, until: n % 100 === 0 || n % 200 === 3 ? 'go' : undefined },
    ])
    const all = Promise.all(calls.map(([name, args]) => host.call(name, args)))

    const held = await until(() => site.starts().find(([, n]) => n === '200'))
    const victim = workers.find(({ child }) => String(child.pid) === held[2])
    victim.child.kill('SIGKILL')
    await until(() => settled.length > 600)
    await site.redis.kill()
    expect(settled.length).toBeLessThan(2000)
    await site.redis.start()
    site.write('go', '')
    const results = await all

    expect(settled.toSorted((a, b) => a - b)).toEqual(calls.map((_, n) => n))
    const once = site.starts().filter(([name]) => name === 'once')
    expect(new Set(once.map(([, n]) => n)).size).toBe(once.length)
    const failed = results.flatMap((result, n) => (result.value === n * 2 ? [] : [[calls[n][0], result.error?.code]]))
    expect(results[200].error.code).toBe('OUTCOME_UNKNOWN')
    expect(failed).toEqual(failed.map(() => ['once', 'OUTCOME_UNKNOWN']))
    expect(failed.length).toBeLessThanOrEqual(8)
    await until(async () => !(await site.redis.leftovers()).length)
  })

  it('leave an idempotent call to another when they die, and fail the rest when the last one does', async () => {
    const site = await deployment({ concurrency: 1 })
    const first = await site.worker()
    const host = await site.host()
    const retried = host.call('again', { n: 21, until: 'go' })
    await until(() => site.starts().length)
    const second = await site.worker()
    first.child.kill('SIGKILL')
    await until(() => site.starts().length === 2)
    site.write('go', '')
    expect((await retried).value).toBe(42)

    const lost = ['once', 'once', 'again'].map((name) => host.call(name, { until: 'never' }))
    await until(() => site.starts().length === 4)
    second.child.kill('SIGKILL')
    expect((await Promise.all(lost)).map(({ error }) => error.code)).toEqual([
      'OUTCOME_UNKNOWN',
      'NO_WORKER',
      'OUTCOME_UNKNOWN',
    ])
    expect(host.tools.get('once')).toBeUndefined()
  })

  it('are known to have died even when the others have no room', async () => {
    const site = await deployment({ concurrency: 1 })
    const workers = await Promise.all([site.worker(), site.worker()])
    const host = await site.host()
    const results = [1, 2].map((n) => host.call('once', { n, until: 'go' }))
    await until(() => site.starts().length === 2)
    workers[0].child.kill('SIGKILL')
    expect((await Promise.race(results)).error.code).toBe('OUTCOME_UNKNOWN')
    site.write('go', '')
    expect((await Promise.all(results)).filter(({ isError }) => !isError)).toHaveLength(1)
  })

  it('are not taken for dead while a tool blocks the event loop', async () => {
    const site = await deployment()
    await Promise.all([site.worker(), site.worker()])
    const result = (await site.host()).call('once', { n: 1, until: 'go', blocks: true })
    await until(() => site.redis.command('ZCARD', 'dsh:v1:tool-once:delayed'))
    site.write('go', '')
    expect([(await result).value, site.starts().length]).toEqual([2, 1])
  })

  it.skipIf(process.platform === 'win32')('finish their calls at SIGTERM, and leave those that wait', async () => {
    const site = await deployment({ concurrency: 1 })
    const old = await site.worker()
    const host = await site.host(30_000)
    const results = [1, 2].map((n) => host.call('once', { n, until: 'go' }))
    await until(() => site.starts().length)
    old.child.kill('SIGTERM')
    await until(() => old.stderr.includes('finishing'))
    site.write('go', '')
    expect((await old.done).status).toBe(0)
    expect(site.starts()).toHaveLength(1)
    await site.worker()
    expect((await Promise.all(results)).map(({ value }) => value)).toEqual([2, 4])
  })

  it('serve one-shot commands, which still start when Redis is down', async () => {
    const site = await deployment()
    const worker = await site.worker()
    const call = await site.dsh(['call', 'long', 'n=4', '--trace', '--patch', 'host.yml'])
    expect(call).toMatchObject({ status: 0, stdout: '8\n' })
    expect(call.stderr).toMatch(new RegExp(`working.*ran on worker \\S+-${worker.child.pid}-`, 's'))

    await site.redis.kill()
    const { status, stdout, stderr } = await site.dsh(['tools', '--patch', 'host.yml'])
    expect([status, stdout.includes('file_count'), stdout.includes('again')]).toEqual([0, true, false])
    expect(stderr).toContain(`Redis at 127.0.0.1:${site.redis.port} is not available`)
    worker.child.kill('SIGTERM')
    await worker.done
  })

  it("finish a job whose hosts were stopped and killed, and the resumed session's model hears of it once", async () => {
    const site = await deployment()
    await site.worker()
    const model = await startStandIn((_, index) =>
      index ? 'Noted.' : { calls: [{ name: 'long', arguments: { n: 617, until: 'go' } }] },
    )
    onTestFinished(() => model.close())
    const run = (task) => site.start(['run', task, '--session', 's', '--patch', 'host.yml'], { env: model.env })
    const first = run('Start it.')
    await until(() => first.stdout.includes('Noted.') && site.starts().length)
    first.child.kill('SIGTERM')
    await first.done
    const second = run('Is it running?')
    await until(() => second.stdout.includes('Noted.'))
    second.child.kill('SIGKILL')
    await second.done
    site.write('go', '')

    for (const task of ['Any news?', 'And now?']) expect((await run(task).done).status).toBe(0)
    expect(model.bodies.at(-1).match(/ended: completed\. The tool's output follows\.(\\n)*1234/g)).toHaveLength(1)
    expect([site.starts().length, await site.redis.leftovers()]).toEqual([1, []])
  })
})
