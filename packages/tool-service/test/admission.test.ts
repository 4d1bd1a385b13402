import { AsyncLocalStorage } from 'node:async_hooks'
import { setImmediate } from 'node:timers/promises'
import { describe, expect, it } from 'vitest'
import { z } from 'zod'
import { deferred, setup, tool } from './setup.ts'

const zodTool = (name, schema, execute, more) => tool(name, execute, { parameters: undefined, schema, ...more })

describe('with a schema library', () => {
  it('hooks see the input, and approval and guards see what the body gets', async () => {
    const { tools, ctx, call } = await setup()
    const seen = {}
    let serial = 0
    const schema = z.object({
      table: z.string().trim().toLowerCase(),
      at: z.coerce.date(),
      id: z.number().default(() => ++serial),
    })
    tools.register(zodTool('query', schema, (args, ctx) => [args, ctx.arguments], { needsApproval: true }))
    ctx.on('tools/pre-execute', (exec, next) => {
      seen.hook = exec.arguments
      return next()
    })
    tools.guard((exec) => void Object.assign(seen, { guard: exec.arguments }))
    const approve = (request) => Object.assign(seen, { approver: request.arguments }) && 'allowed-once'
    const sent = { table: ' Salaries', at: '2031-05-04' }
    const { value } = await call('query', sent, { approve })
    const parsed = { table: 'salaries', at: '2031-05-04T00:00:00.000Z', id: value[0].id }
    expect([seen, value]).toEqual([{ hook: sent, approver: parsed, guard: parsed }, [parsed, parsed]])
  })

  it('a retry gets a fresh copy of what was parsed once', async () => {
    const { tools, ctx, call } = await setup()
    const got = []
    let parses = 0
    const schema = z.object({ list: z.string().transform((text) => [text, ++parses]) })
    tools.register(zodTool('spoil', schema, ({ list }) => got.push(list.splice(0))))
    ctx.on('tools/execute', (_, next) => next().then(next))
    await call('spoil', { list: 'a' })
    expect(got).toEqual([
      ['a', 1],
      ['a', 1],
    ])
  })
})

it('notes a rewrite only where something changed, with both sides', async () => {
  const { plugin, call } = await setup()
  for (const text of ['old', 'new']) {
    await plugin(text, (ctx) =>
      ctx.on('tools/pre-execute', (exec, next) => Object.assign(exec, { arguments: { text } }) && next()),
    )
  }
  const traces = []
  await call('echo', { text: 'old' }, { onTrace: (trace) => traces.push(trace) })
  expect(traces[0].notes).toMatchObject([
    { plugin: 'new', change: { before: { text: 'old' }, after: { text: 'new' } } },
  ])
})

it('asks the rules, then the caller, then a person, and says who refused', async () => {
  const { tools, ctx, plugin, call } = await setup()
  tools.register(tool('risky', () => 'ran', { needsApproval: true }))
  ctx.approval.answerWith(() => 'rejected')
  await plugin('hours', (ctx) =>
    ctx.on('approval/request', (request, next) => (request.arguments.text === 'late' ? 'rejected' : next())),
  )
  const approve = () => 'allowed-once'
  expect((await call('risky', { text: 'late' }, { approve })).error).toMatchObject({
    message: 'risky was denied: a rule of plugin "hours" rejected it.',
    plugin: 'hours',
  })
  expect((await call('risky', {}, { approve })).value).toBe('ran')
  expect((await call('risky')).error.message).toBe('risky was denied: the user rejected it.')
})

it('runs the body only once onAdmitted has resolved, and not if it throws', async () => {
  const { call, ran } = await setup()
  const gate = deferred()
  const result = call('echo', { text: 'a' }, { onAdmitted: () => gate.promise })
  await setImmediate()
  expect(ran).toEqual([])
  gate.resolve()
  await result
  expect((await call('echo', { text: 'b' }, { onAdmitted: () => Promise.reject(new Error('no log')) })).isError).toBe(
    true,
  )
  expect(ran).toEqual(['a'])
})

it('asks the guards only once beforeGuards has resolved', async () => {
  const { call, ctx } = await setup()
  let isOpen = true
  ctx.tools.guard(() => !isOpen && 'the shop has closed.')
  const gate = deferred()
  const result = call('echo', { text: 'a' }, { beforeGuards: () => gate.promise })
  await setImmediate()
  isOpen = false
  gate.resolve()
  expect((await result).error.message).toBe('echo was denied: the shop has closed.')
})

it('runs a call once within tools/around, whatever its listeners do', async () => {
  const { call, ctx, ran } = await setup()
  const place = new AsyncLocalStorage()
  const seen = []
  ctx.on('tools/around', () => Promise.reject(new Error('broken')))
  ctx.on('tools/around', (_, next) => place.run('inside', () => [next(), next()]))
  ctx.tools.guard(() => void seen.push(place.getStore()))
  expect((await call('echo', { text: 'a' })).isError).toBe(false)
  expect([ran, seen]).toEqual([['a'], ['inside']])
})

describe('a deferred ask', () => {
  async function deferring(schema = z.object({ amount: z.number() })) {
    const kit = await setup()
    const asks = []
    kit.tools.register(
      zodTool('refund', schema, (args) => kit.ran.push(args) && args, { needsApproval: { reason: 'Money.' } }),
    )
    const input = { approve: () => 'deferred', onDefer: (ask) => asks.push(JSON.parse(JSON.stringify(ask))) }
    const refund = (more) => kit.call('refund', { amount: 40 }, { ...input, ...more })
    return { ...kit, asks, input, refund }
  }

  it('ends the call unrun, and its yes runs it with the defaults that were shown', async () => {
    let day = 1
    const schema = z.object({
      amount: z.number(),
      id: z.string().default(() => crypto.randomUUID()),
      at: z.coerce.date().default(() => new Date(2031, 0, day++)),
    })
    const { refund, asks, ran } = await deferring(schema)
    expect([(await refund()).error.code, ran]).toEqual(['AWAITING_APPROVAL', []])
    expect((await refund({ approved: asks })).value).toEqual(asks[0].arguments)
    expect([asks.length, ran[0].at instanceof Date]).toEqual([1, true])
  })

  it('is asked again if the final arguments have changed, and guards still apply', async () => {
    const { refund, asks, ran, ctx, tools } = await deferring()
    await refund()
    const stop = ctx.on(
      'tools/pre-execute',
      (exec, next) => Object.assign(exec, { arguments: { amount: 400 } }) && next(),
    )
    await refund({ approved: asks.slice() })
    expect(asks.map((ask) => ask.arguments.amount)).toEqual([40, 400])
    stop()
    tools.guard(() => 'closed.')
    expect([(await refund({ approved: asks })).error.code, ran]).toEqual(['DENIED', []])
  })

  it('holds back the calls that are ordered after it', async () => {
    const { tools, input, asks, ran } = await deferring()
    const calls = [
      ['echo', { text: 'before' }],
      ['refund', { amount: 1 }],
      ['echo', { text: 'after' }],
    ]
    const results = await Promise.all(
      calls.map(([name, args]) => ({ name, arguments: args, ...input })).map(tools.sequence()),
    )
    expect(results.map(({ error }) => error?.code)).toEqual([undefined, 'AWAITING_APPROVAL', 'AWAITING_APPROVAL'])
    expect([asks.length, ran]).toEqual([1, ['before']])
  })

  it('is a denial that says why, inside a body', async () => {
    const { tools, call, input, asks } = await deferring()
    tools.register(tool('outer', (_, ctx) => ctx.tools.execute('refund', { amount: 1 })))
    expect((await call('outer', {}, input)).error).toMatchObject({
      code: 'DENIED',
      message: expect.stringContaining('put off until later'),
    })
    expect(asks).toEqual([])
  })
})

describe('policy that goes away with a service', () => {
  const policies = {
    guard: (ctx) => ctx.tools.guard(() => undefined),
    hook: (ctx) => ctx.on('tools/pre-execute', (_, next) => next()),
    restriction: (ctx) => ctx.tools.restrict({ deny: ['other'] }),
    "child's guard": (ctx) => ctx.inject(['tools'], (child) => void child.tools.guard(() => undefined)),
  }

  it.each(Object.entries(policies))('denies calls until the %s is back, or its plugin is unloaded', async (_, add) => {
    const { ctx, call } = await setup()
    const code = async () => (await setImmediate().then(() => call('echo'))).error?.code
    let withdraw = ctx.provide('acl', {})
    const fiber = await ctx.plugin({ name: 'gate', inject: ['tools', 'acl'], apply: (ctx) => void add(ctx) })
    expect(await code()).toBeUndefined()
    await withdraw()
    expect((await call('echo')).error).toMatchObject({ code: 'DENIED', plugin: 'gate' })
    withdraw = ctx.provide('acl', {})
    expect(await code()).toBeUndefined()
    await withdraw()
    await fiber.dispose()
    expect(await code()).toBeUndefined()
  })

  it('withholds the result of a call in flight that a lost hook would have reviewed', async () => {
    const { tools, ctx, call } = await setup()
    const withdraw = ctx.provide('acl', {})
    await ctx.plugin({
      inject: ['acl'],
      apply: (ctx) => void ctx.on('tools/post-execute', () => ({ kind: 'accept', value: '***' })),
    })
    tools.register(tool('key', () => withdraw().then(() => 'hunter2')))
    const result = await call('key')
    expect([result.error.code, JSON.stringify(result).includes('hunter2')]).toEqual(['DENIED', false])
  })

  it('is none where the plugin never started, or only watched', async () => {
    const { ctx, call } = await setup()
    ctx.inject(['tools', 'absent'], (child) => void child.tools.guard(() => 'no'))
    const withdraw = ctx.provide('log', {})
    await ctx.plugin({ inject: ['log'], apply: (ctx) => void ctx.on('tools/result', () => {}) })
    await withdraw()
    expect((await call('echo')).isError).toBe(false)
  })
})

describe('"for this session"', () => {
  it('withdraws and allows the same asks that already wait, and no others', async () => {
    const { tools, call } = await setup()
    for (const name of ['send', 'wipe']) tools.register(tool(name, () => 'ran', { needsApproval: true }))
    const asks = []
    const approve = (request) => new Promise((answer) => asks.push({ request, answer }))
    const grants = new Set()
    const same = [call('send', {}, { grants, approve }), call('send', {}, { grants, approve })]
    const others = [call('wipe', {}, { grants, approve }), call('send', {}, { grants: new Set(), approve })]
    while (asks.length < 4) await setImmediate()
    asks[0].answer('allowed-session')
    expect(await Promise.all(same)).toMatchObject([{ value: 'ran' }, { value: 'ran' }])
    expect(asks.slice(1).map(({ request }) => request.signal.aborted)).toEqual([true, false, false])
    for (const { answer } of asks) answer('rejected')
    expect(await Promise.all(others)).toMatchObject([{ isError: true }, { isError: true }])
  })
})

it('does not put an answer that it cannot read down to the user', async () => {
  const { tools, call, logs } = await setup()
  tools.register(tool('risky', () => 'ran', { needsApproval: true }))
  const { error } = await call('risky', {}, { approve: () => true })
  expect(error).toMatchObject({ code: 'DENIED', message: expect.not.stringContaining('rejected') })
  expect(logs.join()).toContain("An ask was answered with true. Answer 'allowed-once' or 'rejected'.")
})
