import { AsyncLocalStorage } from 'node:async_hooks'
import { getEventListeners } from 'node:events'
import { setImmediate, setTimeout } from 'node:timers/promises'
import { describe, expect, it, vi } from 'vitest'
import { holdCalls } from '../src/internal.ts'
import { deferred, never, setup, tool } from './setup.ts'

describe('deadlines and cancellation', () => {
  it('settles a body that ignores its signal, and aborts that signal', async () => {
    const { tools, call } = await setup({ timeoutMs: 20 })
    const contexts = []
    tools.register(tool('hang', (_, ctx) => contexts.push(ctx) && never()))
    expect((await call('hang')).error).toMatchObject({ code: 'TIMEOUT', message: expect.stringContaining('20 ms') })
    expect(contexts[0].signal.aborted).toBe(true)
  })

  it('settles a hook that hangs, and never runs the body afterwards', async () => {
    const { ctx, call, ran } = await setup({ timeoutMs: 20 })
    const gate = deferred()
    const results = []
    ctx.on('tools/pre-execute', (_exec, next) => gate.promise.then(next))
    ctx.on('tools/result', (_exec, result) => void results.push(result))
    expect((await call('echo')).error).toMatchObject({ code: 'TIMEOUT', stage: 'pre-execute' })
    gate.resolve()
    await setImmediate()
    expect([ran, results.length]).toEqual([[], 1])
  })

  it('does not count the wait for a person, in the call or its parents', async () => {
    const { tools, ctx, call } = await setup({ timeoutMs: 200 })
    tools.register(tool('risky', () => 'ran', { needsApproval: true }))
    tools.register(tool('outer', (_, ctx) => ctx.tools.execute('risky')))
    ctx.on('approval/request', () => setTimeout(450, 'allowed-once'))
    expect((await call('outer')).value).toBe('ran')
  })

  it('cancels before, during, and while a person is asked', async () => {
    const { tools, ctx, call, ran } = await setup()
    tools.register(tool('hang', never))
    tools.register(tool('risky', () => ran.push('risky'), { needsApproval: true }))
    ctx.on('approval/request', never)
    expect((await call('echo', {}, { signal: AbortSignal.abort() })).error.code).toBe('ABORTED')
    for (const name of ['hang', 'risky']) {
      for (const wait of [() => {}, setImmediate]) {
        const controller = new AbortController()
        const result = call(name, {}, { signal: controller.signal })
        await wait()
        controller.abort()
        expect((await result).error.code).toBe('ABORTED')
      }
    }
    expect(ran).toEqual([])
  })

  it("stops a body at a wrapper's own signal", async () => {
    const { tools, ctx, call } = await setup()
    tools.register(tool('hang', never))
    const controller = new AbortController()
    ctx.on('tools/execute', (exec, next) => {
      exec.signal = controller.signal
      return next()
    })
    const result = call('hang')
    controller.abort()
    expect((await result).error.code).toBe('ABORTED')
  })

  it("leaves no listener on the caller's signal", async () => {
    const { tools, call } = await setup()
    tools.register(tool('slow', () => setTimeout(5, 1)))
    const { signal } = new AbortController()
    await Promise.all(Array.from({ length: 30 }, () => call('slow', {}, { signal })))
    expect(getEventListeners(signal, 'abort')).toEqual([])
  })
})

describe.each([
  ["the body's ctx", (own) => own],
  ["the plugin's ctx", (_, outer) => outer],
])('a nested call through %s', (_, pick) => {
  it('inherits the caller and the signal', async () => {
    const { plugin, ctx, call } = await setup()
    const seen = []
    const started = deferred()
    await plugin('nest', (outer) => {
      outer.tools.register(tool('hang', () => started.resolve() ?? never()))
      outer.tools.register(tool('outer', (_, own) => setImmediate().then(() => pick(own, outer).tools.execute('hang'))))
    })
    ctx.on(
      'tools/result',
      (exec, result) => void seen.push([exec.name, exec.caller, exec.rootCallId, result.error.code]),
    )
    const controller = new AbortController()
    const result = call('outer', {}, { signal: controller.signal, caller: 'client', callId: 'c1' })
    await started.promise
    controller.abort()
    await result
    await vi.waitFor(() =>
      expect(seen).toEqual([
        ['outer', 'client', 'c1', 'ABORTED'],
        ['hang', 'client', 'c1', 'ABORTED'],
      ]),
    )
  })

  it('ends a circle at the limit', async () => {
    const { plugin, call } = await setup()
    let depth = -1
    await plugin('nest', (outer) =>
      outer.tools.register(tool('circle', (_, own) => ++depth + 1 && pick(own, outer).tools.execute('circle'))),
    )
    expect((await call('circle')).error).toMatchObject({
      code: 'LIMIT',
      message: expect.stringContaining('16 nested calls'),
    })
    expect(depth).toBe(16)
  })

  it("keeps to the caller's scope", async () => {
    const { plugin, ctx, ran } = await setup()
    await plugin('nest', (outer) =>
      outer.tools.register(tool('outer', (_, own) => pick(own, outer).tools.execute('echo'))),
    )
    const scope = ctx.isolate('tools')
    scope.tools.restrict({ deny: ['echo'] })
    await expect(scope.tools.execute('outer')).rejects.toMatchObject({
      code: 'TOOL_FAILED',
      message: expect.stringContaining('Unknown tool "echo"'),
    })
    expect(ran).toEqual([])
  })
})

describe('a sequence', () => {
  async function runAll(calls, prepare) {
    const { tools, ctx } = await setup()
    const log = []
    const body = async ({ text }) => {
      log.push(`+${text}`)
      await setTimeout(text.endsWith('1') ? 60 : 1)
      log.push(`-${text}`)
      return text
    }
    tools.register(tool('file', body, { isConcurrencySafe: ({ text }) => text.startsWith('r') }))
    prepare?.(ctx)
    const results = await Promise.all(
      calls.map((text) => ({ name: 'file', arguments: { text } })).map(tools.sequence()),
    )
    return { log: log.join(' '), values: results.map(({ value }) => value) }
  }

  it('overlaps only safe calls, and reports in order', async () => {
    const calls = ['r1', 'r2', 'w1', 'w2', 'r3']
    expect(await runAll(calls)).toEqual({ log: '+r1 +r2 -r2 -r1 +w1 -w1 +w2 -w2 +r3 -r3', values: calls })
  })

  it('judges safety by the arguments that run', async () => {
    const { log } = await runAll(['r1', 'r2', 'r3'], (ctx) =>
      ctx.on('tools/pre-execute', (exec, next) => {
        if (exec.arguments.text === 'r2') exec.arguments = { text: 'w2' }
        return next()
      }),
    )
    expect(log).toBe('+r1 -r1 +w2 -w2 +r3 -r3')
  })
})

it('holds calls while plugins are swapped, but not those of the swap itself', async () => {
  const { tools, call, ran } = await setup()
  const gate = deferred()
  const swap = holdCalls(tools, async () => {
    await tools.execute('echo', { text: 'loading' })
    await gate.promise
    tools.guard(() => 'the new policy')
  })
  const held = call('echo', { text: 'held' })
  await setImmediate()
  gate.resolve()
  await swap
  expect([(await held).error.code, ran]).toEqual(['DENIED', ['loading']])
})

it("gives a call that starts during a reload its own tool's deadline, which the wait does not use up", async () => {
  const { tools, call } = await setup({ timeoutMs: 10 })
  const swap = holdCalls(tools, async () => {
    await setTimeout(40)
    tools.register(tool('slow', () => setTimeout(40, 'done'), { timeoutMs: 30_000 }))
    tools.register(tool('hang', never, { timeoutMs: 25 }))
  })
  const [slow, hang] = await Promise.all([call('slow'), call('hang'), swap])
  expect([slow.value, hang.error.message]).toEqual(['done', expect.stringContaining('25 ms')])
})

it('lets a held call be cancelled, and the nested calls of the swap itself go on', async () => {
  const { tools, call, ran } = await setup()
  const gate = deferred()
  tools.register(tool('outer', (_, ctx) => ctx.tools.execute('echo', { text: 'nested' })))
  const swap = holdCalls(tools, () => tools.execute('outer').then(() => gate.promise))
  expect((await call('echo', {}, { signal: AbortSignal.timeout(5) })).error.code).toBe('ABORTED')
  gate.resolve()
  await swap
  expect(ran).toEqual(['nested'])
})

it('keeps its deadlines after a call under fake timers', async () => {
  const { tools, call } = await setup({ timeoutMs: 20 })
  tools.register(tool('quick', async () => 1))
  tools.register(tool('hang', never))
  await setImmediate()
  vi.useFakeTimers()
  await call('quick').finally(vi.useRealTimers)
  expect((await call('hang')).error.code).toBe('TIMEOUT')
})

it("tells observers of a timeout in the caller's own async context", async () => {
  const { tools, ctx, call } = await setup({ timeoutMs: 10 })
  const who = new AsyncLocalStorage()
  const seen = []
  tools.register(tool('hang', never))
  ctx.on('tools/result', (exec) => void seen.push([exec.callId, who.getStore()]))
  await Promise.all(['a', 'b'].map((callId) => who.run(callId, () => call('hang', {}, { callId }))))
  expect(seen.toSorted()).toEqual([
    ['a', 'a'],
    ['b', 'b'],
  ])
})
