import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { workspace } from '../../../test/cli.ts'
import queue from '../src/index.ts'
import { gate, pair, plugin, redisServer, startHost, tool, until } from './rig.ts'

/** Starts a job as an agent of the session `main` would. */
async function startJob(host, label) {
  const agent = { id: 'main', cwd: host.cwd, ctx: host.ctx }
  return host.call('slow', { label }, { agent, background: true })
}

describe.skipIf(!redisServer)('a job on a worker', () => {
  it('passes approval once, reports progress, and leaves Redis when it has been reported', async () => {
    const traits = { background: ({ label }) => label === 'long', needsApproval: ({ label }) => label === 'long' }
    const { tool: slow, calls } = gate('slow', traits)
    const { host, redis } = await pair([slow], { host: { approvals: [true] } })
    const { jobs } = host.ctx
    const { jobId } = await startJob(host, 'long')
    const { ctx, release } = await until(() => calls[0])
    ctx.progress('half')
    await until(() => jobs.get(jobId).progress?.message === 'half')
    release('done')
    expect(await jobs.wait(jobId)).toMatchObject({ status: 'completed', isDurable: true, result: { value: 'done' } })
    expect(host.asked).toHaveLength(1)
    expect(await redis.leftovers()).not.toEqual([])
    jobs.markReported(jobId)
    await until(async () => !(await redis.leftovers()).length)

    const short = startJob(host, 'short')
    ;(await until(() => calls[1])).release('at once')
    expect(await short).toMatchObject({ value: 'at once' })
  })

  it("outlives its host, and the next one's hooks see the result though the tool is now local", async () => {
    const { tool: slow, calls } = gate('slow', { background: true })
    const { host, redis, worker } = await pair([slow])
    const { jobId } = await startJob(host)
    await until(() => calls.length)
    await host.dispose()
    calls[0].release('the key is hunter2')
    await worker.plugin.dispose()

    const seen = []
    const redact = plugin('redact', (ctx) => {
      ctx.on('tools/post-execute', (_, { value }) => ({ kind: 'accept', value: value.replace('hunter2', '***') }))
      ctx.on('tools/result', ({ name, caller }, { value }) => seen.push([name, caller, value]))
    })
    const own = tool('slow', { execute: () => 'run again' })
    const next = await startHost(redis, [], { plugins: [redact, own] })
    expect(await next.ctx.jobs.wait(jobId)).toMatchObject({ owner: 'main', result: { value: 'the key is ***' } })
    expect(seen).toEqual([['slow', 'model', 'the key is ***']])
    expect(await next.execute('slow')).toBe('run again')
  })

  it('can be waited for across a reload of the plugin, and cancelled after it', async () => {
    const { tool: slow, calls } = gate('slow', { background: true })
    const { host, redis } = await pair([slow])
    const { jobId } = await startJob(host)
    const waiting = host.ctx.jobs.wait(jobId)
    await until(() => calls.length)
    await host.plugin.dispose()
    await host.ctx.plugin(queue, { redis: redis.url, role: 'host' })
    expect(host.ctx.jobs.list()).toMatchObject([{ id: jobId, status: 'running' }])
    expect(calls[0].ctx.signal.aborted).toBe(false)
    await host.ctx.jobs.cancel(jobId)
    expect((await waiting).status).toBe('cancelled')
    await until(() => calls[0].ctx.signal.aborted)
  })

  it('reaches a host that was already running, when its session is opened there', async () => {
    const { tool: slow, calls } = gate('slow', { background: true })
    const { host, redis } = await pair([slow])
    const other = await startHost(redis)
    const { jobId } = await startJob(host)
    await host.dispose()
    other.ctx.agents.create({ session: 'main' })
    await until(() => other.ctx.jobs.get(jobId) && calls.length)
    await other.ctx.jobs.cancel(jobId)
    await until(() => calls[0].ctx.signal.aborted)
  })

  it('is not seen by a host with another data folder', async () => {
    const { tool: slow, calls } = gate('slow', { background: true })
    const { host, redis } = await pair([slow])
    const { jobId } = await startJob(host)
    vi.stubEnv('DSH_DATA_DIR', workspace().dataDir)
    onTestFinished(() => void vi.unstubAllEnvs())
    const { jobId: otherId } = await startJob(await startHost(redis, [slow]))
    const other = await startHost(redis, [slow])
    expect(other.ctx.jobs.list('main').map(({ id }) => id)).toEqual([otherId])
    for (const { release } of await until(() => calls.length === 2 && calls)) release('done')
    expect((await host.ctx.jobs.wait(jobId)).status).toBe('completed')
    expect((await other.ctx.jobs.wait(otherId)).status).toBe('completed')
  })

  it('never starts after its deadline, even with no host to say so', async () => {
    const { tool: slow, calls } = gate('slow', { background: true })
    const { host, redis } = await pair([slow], { worker: { config: { concurrency: 1 } } })
    await startJob(host, 'first')
    await until(() => calls.length)
    const hasty = await startHost(redis, [slow], { jobTimeoutMs: 500 })
    const { jobId } = await startJob(hasty, 'late')
    const deadline = Date.now() + 500
    await hasty.dispose()
    await until(() => Date.now() > deadline)
    calls[0].release('')
    await until(async () => !(await redis.command('EXISTS', 'dsh:v1:tool-slow:wait', 'dsh:v1:tool-slow:active')))
    expect((await (await startHost(redis)).ctx.jobs.wait(jobId)).result.error.code).toBe('TIMEOUT')
    expect(calls).toHaveLength(1)
  })

  it('goes on through an outage that is longer than its lock', async () => {
    const { tool: slow, calls } = gate('slow', { background: true })
    const { host, redis } = await pair([slow])
    const { jobId } = await startJob(host)
    await until(() => calls.length)
    await redis.command('SAVE')
    await redis.kill()
    await until(async () => (await host.call('slow')).error.code === 'QUEUE_UNAVAILABLE')
    expect((await startJob(host)).error.code).toBe('QUEUE_UNAVAILABLE')
    await redis.start()
    await until(() => redis.command('ZCARD', 'dsh:v1:tool-slow:delayed'))
    calls[0].release('done')
    expect((await host.ctx.jobs.wait(jobId)).result.value).toBe('done')
    expect(calls).toHaveLength(1)
  })
})
