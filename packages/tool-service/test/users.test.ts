import { AsyncResource } from 'node:async_hooks'
import { setImmediate } from 'node:timers/promises'
import { Service } from '@deepseek-ai/cordis'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { setup, tool } from './setup.ts'

const manager = { id: '王', role: 'manager', token: 'secret' }
const customer = { id: '李', role: 'customer' }
const names = (tools) => tools.map(({ name }) => name)

it('shows the user to hooks, guards, approvers and the body, and traces only the id', async () => {
  const { tools, ctx, call } = await setup()
  const seen = []
  const traces = []
  tools.register(tool('me', (_, ctx) => seen.push(ctx.user), { needsApproval: true }))
  ctx.on('tools/pre-execute', (exec, next) => seen.push(exec.user) && next())
  tools.guard((exec) => void seen.push(exec.user))
  await call(
    'me',
    {},
    { user: manager, approve: ({ user }) => seen.push(user) && 'allowed-once', onTrace: (trace) => traces.push(trace) },
  )
  expect(seen).toEqual(Array(4).fill(manager))
  expect([traces[0].userId, JSON.stringify(traces).includes('secret')]).toEqual(['王', false])
})

it.each([['ada'], [{ id: 7 }], [{}]])('refuses %j as a user', async (user) => {
  expect((await (await setup()).call('echo', {}, { user })).error.code).toBe('BAD_USER')
})

it.each([
  ['userId', 'user'],
  ['calller', 'caller'],
  ['root', 'roots'],
])('refuses %s, which would leave a call unfenced', async (key, meant) => {
  const { call, ran } = await setup()
  expect((await call('echo', {}, { [key]: 'model' })).error.message).toContain(`Did you mean "${meant}"?`)
  expect(ran).toEqual([])
})

it('takes the user beside a name and arguments too', async () => {
  const { tools } = await setup()
  tools.register(tool('me', (_, ctx) => ctx.user.id))
  expect(await tools.execute('me', {}, { user: manager })).toBe(manager.id)
})

describe('visibleTo', () => {
  it('leaves a tool out of every list and suggestion, and it cannot be called', async () => {
    const { tools, call } = await setup()
    tools.register(tool('refund', () => 'done', { visibleTo: (user) => user?.role === 'manager' }))
    tools.register(tool('list', (_, ctx) => names(ctx.tools.offered())))
    expect([names(tools.list()), tools.get('refund', { user: customer })]).toEqual([['echo', 'list'], undefined])
    expect((await call('list', {}, { user: manager })).value).toEqual(['echo', 'list', 'refund'])
    expect(names(tools.createScope({ user: manager }).ctx.tools.schemas())).toContain('refund')
    expect((await call('refund', {}, { user: customer })).error.message).toBe(
      'Unknown tool "refund". Available: echo, list.',
    )
    expect(tools.list({ user: manager })).toBe(tools.list({ user: { ...manager, id: '张' } }))
  })

  it.each([
    ['throws', (user) => user.role.missing.field],
    ['is asynchronous', async () => false],
  ])('that %s hides the tool', async (_, visibleTo) => {
    const { tools } = await setup()
    tools.register(tool('refund', () => 'done', { visibleTo }))
    expect(tools.get('refund', { user: manager })).toBeUndefined()
  })
})

it('keeps a grant to the user who gave it', async () => {
  const { tools, call } = await setup()
  tools.register(tool('risky', () => 'ran', { needsApproval: true }))
  const grants = new Set()
  await call('risky', {}, { user: manager, grants, approve: () => 'allowed-session' })
  expect([
    (await call('risky', {}, { user: manager, grants })).value,
    (await call('risky', {}, { user: customer, grants })).isError,
  ]).toEqual(['ran', true])
})

it('lends no user to a loop that an ended call started', async () => {
  const { tools, call } = await setup()
  const loops = []
  tools.register(tool('me', (_, ctx) => [ctx.user?.id ?? null, ctx.tools.current.isFenced]))
  tools.register(tool('start', () => loops.push(new AsyncResource('loop'))))
  await call('start', {}, { user: manager })
  expect(await loops[0].runInAsyncScope(() => tools.execute('me'))).toEqual([null, true])
})

it('never mixes up users, however their nested calls interleave', async () => {
  const { plugin, call } = await setup()
  const parameters = { hops: { type: 'array' } }
  await plugin('relay', (outer) => {
    const execute = async ({ hops: [hop, ...hops] }, own) => {
      if (!hop) return own.user?.id ?? null
      for (let n = 0; n < hop.waits; n++) await setImmediate()
      const { tools } = hop.isOwnCtx ? own : outer
      return (
        await (hop.isOrdered ? tools.sequence() : tools.execute.bind(tools))({ name: 'relay', arguments: { hops } })
      ).value
    }
    outer.tools.register(tool('relay', execute, { parameters }))
  })
  const hops = fc.array(fc.record({ waits: fc.nat(2), isOwnCtx: fc.boolean(), isOrdered: fc.boolean() }), {
    maxLength: 4,
  })
  const calls = fc.array(fc.tuple(fc.constantFrom('王', '李', null), hops), { minLength: 2, maxLength: 8 })
  await fc.assert(
    fc.asyncProperty(calls, async (all) => {
      const results = await Promise.all(
        all.map(([id, hops]) => call('relay', { hops }, { user: id ? { id } : undefined })),
      )
      expect(results.map(({ value }) => value)).toEqual(all.map(([id]) => id))
    }),
    { numRuns: 60 },
  )
})

describe('a scope', () => {
  it('takes all that was added to it away when it is disposed', async () => {
    const { tools, ctx } = await setup()
    const before = ctx.fiber.getEffects().length
    const scope = tools.createScope()
    scope.ctx.tools.register(tool('own', () => 1))
    scope.ctx.on('tools/pre-execute', () => ({ kind: 'deny', reason: 'closed' }))
    await expect(scope.ctx.tools.execute('own')).rejects.toThrow('closed')
    await scope.dispose()
    expect(ctx.fiber.getEffects()).toHaveLength(before)
  })

  it('keeps its policy for a call that outlives it', async () => {
    const { tools } = await setup()
    const { ctx, dispose } = tools.createScope()
    tools.register(tool('wipe', () => 'wiped'))
    const attempts = (ctx) =>
      Promise.all(['wipe', 'echo'].map((name) => ctx.tools.execute(name).catch(({ code }) => code)))
    tools.register(tool('slow', async (_, ctx) => ['4711', ...(await dispose().then(() => attempts(ctx)))].join()))
    ctx.tools.restrict({ deny: ['wipe'] })
    ctx.tools.guard(({ name }) => name === 'echo' && 'no.')
    ctx.on('tools/post-execute', (_, { value }, next) =>
      value ? { kind: 'accept', value: value.replace('4711', '****') } : next(),
    )
    expect(await ctx.tools.execute('slow')).toBe('****,UNKNOWN_TOOL,DENIED')
  })

  it("runs the outer scopes' hooks first, but its own prepended ones before those", async () => {
    const { tools, ctx } = await setup()
    const order = []
    const inner = tools.createScope().ctx
    const mark = (name) => (_, next) => order.push(name) && next()
    inner.on('tools/pre-execute', mark('inner'))
    ctx.on('tools/pre-execute', mark('root'))
    inner.on('tools/pre-execute', mark('prepended'), { prepend: true })
    tools.createScope().ctx.on('tools/pre-execute', mark('other'))
    await inner.tools.execute('echo')
    expect(order).toEqual(['prepended', 'root', 'inner'])
  })

  it('refuses a service that every other scope would get, and its advice works', async () => {
    const { tools } = await setup()
    const [first, second] = [tools.createScope().ctx, tools.createScope().ctx]
    expect(() => first.provide('account', 1)).toThrow("ctx.isolate('account')")
    expect(() => new (class extends Service {})(first, 'account')).toThrow('every other would get it')
    const own = first.isolate('account')
    own.provide('account', 1)
    await setImmediate()
    expect([own.get('account'), second.get('account')]).toEqual([1, undefined])
  })
})
