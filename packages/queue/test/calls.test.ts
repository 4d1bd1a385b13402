import { ToolError } from '@x/dsh-tools'
import { createTestKit } from '@x/testing'
import { holdCalls } from '@x/tool-service/internal'
import { describe, expect, it } from 'vitest'
import { z } from 'zod'
import { gate, pair, plugin, redisServer, startHost, startRedis, startWorker, tool, until } from './rig.ts'

const echo = tool('echo', { parameters: { text: { type: 'string', required: true } }, execute: ({ text }) => text })

describe.skipIf(!redisServer)('a call to a worker', () => {
  it('gives what the same call gives locally', async () => {
    const tools = [
      echo,
      tool('nothing', { execute: () => {} }),
      tool('名字: with/odd {parts}', {
        execute: () => ({ empty: [], none: {}, big: 2 ** 53 - 1, text: '中\u0000\ud800' }),
      }),
      tool('rendered', {
        parameters: { n: { type: 'integer', default: 2 }, broken: { type: 'integer', minimum: 1, default: 0 } },
        isConcurrencySafe: ({ n }) => n > 1,
        output: {
          schema: { args: { type: 'object' } },
          render: ({ n }) => `n is ${n}`,
          presentationMeta: ({ n }) => ({ n }),
        },
        execute: (args) => ({ args }),
      }),
      tool('zod', {
        schema: z.object({
          day: z.iso.date().transform((text) => new Date(text)),
          even: z.number().refine((n) => n % 2 === 0, 'must be even'),
          count: z.coerce.number().default(1),
          note: z.string().min(1).default(''),
        }),
        execute: ({ day, ...rest }) => ({ year: day.getUTCFullYear(), ...rest }),
      }),
      tool('coded', { execute: () => Promise.reject(new ToolError('NOT_FOUND', 'No order 7.')) }),
      tool('bad_output', { output: { schema: { type: 'number' } }, execute: () => 'text' }),
      tool('finalized', {
        parameters: { fail: { type: 'boolean' } },
        finalizeContent: (_, result) => [...result.content, { type: 'text', text: 'Footer.' }],
        execute: ({ fail }) => (fail ? { error: true, message: 'It broke.' } : 'fine'),
      }),
    ]
    const { host, redis } = await pair(tools)
    const local = await createTestKit(tools)
    const calls = [
      ['echo', { text: 'héllo' }],
      ['echo', { text: 'x'.repeat(3_000_000) }],
      ['echo', { txt: 'a' }],
      ['nothing', {}],
      [tools[2].name, {}],
      ['rendered', {}],
      ['rendered', { n: '3' }],
      ['rendered', { n: 'three' }],
      ['zod', { day: '2020-02-02', even: 2, count: '5' }],
      ['zod', { day: '2020-02-02', even: '4', note: 'a' }],
      ['zod', { day: '2020-02-02', even: 3 }],
      ['coded', {}],
      ['bad_output', {}],
      ['finalized', {}],
      ['finalized', { fail: true }],
    ]
    for (const [name, args] of calls) expect(await host.call(name, args), name).toEqual(await local.call(name, args))
    expect(host.tools.schemas()).toEqual(local.tools.schemas())
    await until(async () => !(await redis.leftovers()).length)
  })

  it('carries progress, cards and logs, and names the worker in the trace', async () => {
    const busy = tool('busy', {
      presentCall: () => ({ card: 'generic', title: 'Working' }),
      presentResult: (_, { value }) => ({ card: 'generic', title: `Got ${value}` }),
      execute(_, ctx) {
        for (const current of [1, 2, 3]) ctx.progress({ current, total: 3 })
        ctx.logger.info('half way')
        return 'it'
      },
    })
    const { host } = await pair([busy])
    const seen = { updates: [] }
    const result = await host.call(
      'busy',
      {},
      {
        onStart: (exec) => Object.assign(seen, { exec }),
        onProgress: ({ current }) => seen.updates.push(current),
        onTrace: (trace) => Object.assign(seen, { trace }),
      },
    )
    expect(seen.updates).toEqual([1, 2, 3])
    expect([seen.exec.callCard().title, seen.exec.resultCard(result).title]).toEqual(['Working', 'Got it'])
    expect(seen.trace.notes.map(({ text }) => text)).toEqual([
      expect.stringMatching(`^ran on worker .+-${process.pid}-`),
    ])
    expect(seen.trace.logs).toEqual([{ level: 'info', text: 'half way' }])
  })

  it('thins a flood of progress, and keeps the latest', async () => {
    const slow = gate('slow')
    const { host } = await pair([slow.tool])
    const updates = []
    const result = host.call('slow', {}, { onProgress: ({ current }) => updates.push(current) })
    const { ctx, release } = await until(() => slow.calls[0])
    for (let current = 1; current <= 50_000; current++) ctx.progress({ current })
    await until(() => updates.at(-1) === 50_000)
    release('done')
    expect((await result).text).toBe('done')
    expect(updates.length).toBeLessThan(1000)
  })

  it('overlaps others only where the tool says so of its arguments', async () => {
    const { tool: file, calls } = gate('file', { isConcurrencySafe: ({ label }) => label === 'read' })
    const { host } = await pair([file])
    const inOrder = host.tools.sequence()
    const results = ['read', 'read', 'write'].map((label) => inOrder({ name: 'file', arguments: { label } }))
    await until(() => calls.length === 2)
    calls[0].release('')
    await Promise.race(results)
    expect(calls).toHaveLength(2)
    calls[1].release('')
    ;(await until(() => calls[2])).release('written')
    expect((await results[2]).value).toBe('written')
  })

  it('is stopped when cancelled, and never starts once cancelled or late', async () => {
    const { tool: slow, calls } = gate('slow')
    const hurry = plugin('hurry', (ctx) =>
      ctx.on('tools/execute', (exec, next) => {
        if (exec.arguments.label === 'late') exec.signal = AbortSignal.timeout(50)
        return next()
      }),
    )
    const { host, redis } = await pair([slow], { worker: { config: { concurrency: 1 } }, host: { plugins: [hurry] } })
    const [first, second] = [new AbortController(), new AbortController()]
    const running = host.call('slow', { label: 'first' }, { signal: first.signal })
    await until(() => calls.length)
    const waiting = host.call('slow', { label: 'cancelled' }, { signal: second.signal })
    expect((await host.call('slow', { label: 'late' })).error.code).toBe('TIMEOUT')
    second.abort()
    first.abort()
    expect([(await running).error.code, (await waiting).error.code]).toEqual(['ABORTED', 'ABORTED'])
    await until(() => calls[0].ctx.signal.aborted)

    const last = host.call('slow', { label: 'last' })
    ;(await until(() => calls[1])).release('')
    await last
    expect(calls.map(({ label }) => label)).toEqual(['first', 'last'])
    await until(async () => !(await redis.leftovers()).length)
  })
})

describe.skipIf(!redisServer)('a worker that is reloaded', () => {
  it('still delivers the calls that the reload held', async () => {
    const { tool: slow, calls } = gate('slow')
    const { host, worker } = await pair([slow])
    const result = host.call('slow')
    await until(() => calls.length)
    await holdCalls(worker.tools, () => {
      calls[0].release('done')
      return worker.plugin.dispose()
    })
    expect((await result).value).toBe('done')
  })
})

describe.skipIf(!redisServer)('the tools on offer', () => {
  it('are only those named, on every host, until their last worker goes', async () => {
    const redis = await startRedis()
    const secret = tool('secret', { execute: () => '' })
    const options = { plugins: [secret], config: { tools: ['echo', 'secert', 'job_list'] } }
    const workers = [await startWorker(redis, [echo], options), await startWorker(redis, [echo], options)]
    const hosts = [await startHost(redis, [echo]), await startHost(redis, [echo])]
    const others = [{ prefix: 'other' }, { tools: ['another'] }]
    for (const config of others) expect((await startHost(redis, [], { config })).tools.get('echo')).toBeUndefined()
    expect(hosts[0].tools.get('secret')).toBeUndefined()
    expect(workers[0].logs.join('\n')).toMatch(/secert.*Did you mean "secret"/)

    await workers[0].plugin.dispose()
    for (const host of hosts) expect(await host.execute('echo', { text: 'still' })).toBe('still')
    await workers[1].plugin.dispose()
    await until(() => hosts.every(({ tools }) => !tools.get('echo')))
    expect(await redis.command('KEYS', '*worker*')).toEqual([])
  })

  it("never replace a host's own, whichever comes first", async () => {
    const own = tool('echo', { execute: () => 'local' })
    const { host, redis } = await pair([echo])
    const unregister = host.tools.register(own)
    const early = await startHost(redis, [], { plugins: [own] })
    for (const each of [host, early]) {
      expect(await each.execute('echo')).toBe('local')
      expect(each.logs.join('\n')).toContain("this host's own")
    }
    unregister()
    expect(await host.execute('echo', { text: 'remote' })).toBe('remote')
  })

  it('follow a tool that is replaced on its worker', async () => {
    const { host, worker } = await pair([echo])
    worker.tools.register(tool('echo', { description: 'New.', execute: () => 'new' }))
    await until(() => host.tools.get('echo')?.description === 'New.')
    expect(await host.execute('echo')).toBe('new')
  })
})
