import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { z } from 'zod'
import { pair, plugin, redisServer, startHost, startRedis, startWorker, tool, until } from './rig.ts'

const path = { type: 'string', required: true }

function remover(needsApproval) {
  const removed = []
  const execute = (args) => `removed ${removed.push(args.path)}`
  return { removed, tool: tool('remove', { parameters: { path }, needsApproval, execute }) }
}

const onPre = (decide) => plugin('policy', (ctx) => ctx.on('tools/pre-execute', (exec, next) => decide(exec) ?? next()))

describe.skipIf(!redisServer)('policy across machines', () => {
  it("queues nothing that the host's validation, hooks, approval or guards refuse", async () => {
    const { tool: remove, removed } = remover(true)
    const plugins = [
      onPre(({ arguments: args }) => (args.path === 'hook' ? { kind: 'deny', reason: 'no' } : undefined)),
      plugin('guard', (ctx) => ctx.tools.guard(({ arguments: args }) => args.path === 'guard' && 'no')),
    ]
    const { host, redis } = await pair([remove], { host: { plugins, approvals: [false, true, true] } })
    const stages = []
    for (const path of [[], 'hook', 'person', 'guard']) stages.push((await host.call('remove', { path })).error.stage)
    expect(stages).toEqual(['validate', 'pre-execute', 'approval', 'guard'])
    expect(await redis.command('KEYS', '*tool-remove:id')).toEqual([])
    expect((await host.call('remove', { path: 'fine' })).text).toBe('removed 1')
    expect([removed, host.asked.length]).toEqual([['fine'], 3])
  })

  it('asks exactly when the tool would, with its reason, about the arguments that run', async () => {
    const { tool: remove, removed } = remover(async ({ path }) => path !== 'tmp' && { reason: `Lose ${path}?` })
    const rewrite = onPre((exec) => {
      if (exec.arguments.path === 'alias') exec.arguments = { path: 'home' }
    })
    const { host } = await pair([remove], { host: { plugins: [rewrite], approvals: [false, true] } })
    for (const path of ['tmp', 'etc', 'alias']) await host.call('remove', { path })
    expect(host.asked.map(({ reason }) => reason)).toEqual(['Lose etc?', 'Lose home?'])
    expect(removed).toEqual(['tmp', 'home'])
  })

  it('asks when no worker says in time whether that is needed', async () => {
    let checks = 0
    const { tool: remove, removed } = remover(() => (checks++ ? true : new Promise(() => {})))
    const { host } = await pair([remove], { host: { approvals: [true] } })
    await host.call('remove', { path: 'etc' })
    expect([removed, host.asked.length]).toEqual([['etc'], 1])
  })

  it("does not take the host's yes for the worker's", async () => {
    const { tool: remove, removed } = remover(true)
    const plugins = [
      onPre((exec) => {
        if (exec.arguments.path === 'alias') exec.arguments = { path: 'home' }
        return exec.arguments.path === 'hook' ? { kind: 'ask' } : undefined
      }),
      plugin('guard', (ctx) => ctx.tools.guard(({ arguments: args }) => args.path === 'guard' && 'not here')),
    ]
    const { host } = await pair([remove], { worker: { plugins }, host: { approvals: [true, true, true, false] } })
    expect((await host.call('remove', { path: 'hook' })).error).toMatchObject({ code: 'DENIED', plugin: 'policy' })
    expect((await host.call('remove', { path: 'guard' })).error).toMatchObject({ stage: 'guard', plugin: 'guard' })
    expect((await host.call('remove', { path: 'alias' })).error.code).toBe('DENIED')
    expect(host.asked.map((request) => request.arguments.path)).toEqual(['hook', 'guard', 'alias', 'home'])
    expect(removed).toEqual([])
  })

  it("keeps a model inside the worker's file fence", async () => {
    const read = tool('read', {
      parameters: { path },
      needsApproval: true,
      execute: (args, ctx) => ctx.fs.readText(args.path),
    })
    const { host, worker } = await pair([read], {
      worker: { files: { 'in.txt': 'inside' } },
      host: { approvals: [true, true, true, true] },
    })
    writeFileSync(join(worker.cwd, '../out.txt'), 'outside')
    expect((await host.call('read', { path: 'in.txt' })).text).toBe('inside')
    expect((await host.call('read', { path: '../out.txt' })).error.code).toBe('DENIED')
    expect(await host.execute('read', { path: '../out.txt' })).toBe('outside')
    expect(host.asked).toHaveLength(3)
  })

  it('brings the questions of a body and of its nested calls to the host', async () => {
    const { tool: remove, removed } = remover(true)
    const tidy = tool('tidy', {
      needsApproval: true,
      async execute(_, ctx) {
        const answer = await ctx.approval.request({ toolName: 'tidy', reason: 'Overwrite the draft?' })
        return [answer, await ctx.tools.execute('remove', { path: 'old' })]
      },
    })
    const { host } = await pair([tidy], { worker: { plugins: [remove] }, host: { approvals: [true, false, true] } })
    expect((await host.call('tidy')).value).toEqual(['rejected', 'removed 1'])
    expect(host.asked.map(({ toolName, reason, arguments: args }) => [toolName, reason, args])).toEqual([
      ['tidy', undefined, {}],
      ['tidy', 'Overwrite the draft?', {}],
      ['remove', undefined, { path: 'old' }],
    ])
    expect(removed).toEqual(['old'])
  })

  it('keeps a fixed trait fixed, though the worker is asked about others', async () => {
    const traits = { isConcurrencySafe: true, presentCall: () => ({ card: 'generic', title: 'Peek' }) }
    const { host } = await pair([tool('peek', { ...traits, execute: () => 1 })])
    expect(host.tools.get('peek').isConcurrencySafe).toBe(true)
  })

  it("tells the host of what the worker's hooks took out of the content", async () => {
    const mask = plugin('mask', (ctx) =>
      ctx.on('tools/post-execute', () => ({ kind: 'accept', content: '{"key":"***"}' })),
    )
    const { host } = await pair([tool('key', { execute: () => ({ key: 'hunter2' }) })], { worker: { plugins: [mask] } })
    expect((await host.call('key')).value).toEqual({ key: '***' })
  })

  it("lets both sides' hooks shape the result, and shows nothing that the host's took out", async () => {
    const key = tool('key', {
      parameters: { fail: { type: 'boolean' } },
      output: { render: (_, value) => `The key is ${value}.` },
      finalizeContent: (_, { content }) => [...content, { type: 'text', text: 'hunter2' }],
      execute: ({ fail }) => (fail ? { error: true, message: 'bad' } : 'hunter2'),
    })
    const additionalContexts = [{ content: [{ type: 'text', text: 'Mind the quota.' }] }]
    const onPost = (decide) => plugin('post', (ctx) => ctx.on('tools/post-execute', (_, result) => decide(result)))
    const hide = onPost(({ isError }) => ({ kind: 'accept', ...(isError ? { content: 'Hidden.' } : { value: '***' }) }))
    const { host } = await pair([key], {
      worker: { plugins: [onPost(() => ({ kind: 'accept', additionalContexts }))] },
    })
    expect(await host.call('key')).toMatchObject({ text: 'The key is hunter2.\nhunter2', additionalContexts })
    await host.ctx.plugin(hide)
    expect((await host.call('key')).text).toBe('***')
    expect((await host.call('key', { fail: true })).text).toBe('Hidden.')
  })
})

describe.skipIf(!redisServer)("a worker's schema library", () => {
  it("sees nothing that the host's guards deny, and they see what its transforms give the body", async () => {
    const refined = []
    const table = z
      .string()
      .refine((name) => refined.push(name))
      .transform((name) => name.toLowerCase())
    const query = tool('query', { schema: z.object({ table }), execute: (args) => args.table })
    const guard = plugin('guard', (ctx) => ctx.tools.guard((exec) => exec.arguments.table === 'salaries' && 'private.'))
    const { host } = await pair([query], { host: { plugins: [guard] } })
    expect([(await host.call('query', { table: 'salaries' })).error.code, refined]).toEqual(['DENIED', []])
    expect((await host.call('query', { table: 'Salaries' })).error.code).toBe('DENIED')
    expect((await host.call('query', { table: 'Orders' })).value).toBe('orders')
  })

  it('computes a default anew for each call, and the body gets the one that was approved', async () => {
    const schema = z.object({ id: z.string().default(() => crypto.randomUUID()) })
    const create = tool('create', { schema, needsApproval: true, execute: ({ id }) => id })
    const { host } = await pair([create], { host: { approvals: [true, true] } })
    const ids = [(await host.call('create')).value, (await host.call('create')).value]
    expect(host.asked.map((ask) => ask.arguments.id)).toEqual(ids)
    expect(new Set([...ids, create.parameters.properties.id.default]).size).toBe(3)
  })
})

it.skipIf(!redisServer)('hands the whole user to a worker, which judges who may call its tool', async () => {
  const visibleTo = (user) => user?.role === 'manager'
  const refund = tool('refund', { visibleTo, needsApproval: true, execute: (_, ctx) => ctx.user })
  const redis = await startRedis()
  await startWorker(redis, [refund])
  const host = await startHost(redis, [], { config: { visibleTo }, approvals: [true] })
  const [manager, customer] = [
    { id: '王', role: 'manager' },
    { id: '李', role: 'customer' },
  ]
  await until(() => host.tools.get('refund', { user: manager }))
  expect(host.tools.get('refund', { user: customer })).toBeUndefined()
  expect([(await host.call('refund', {}, { user: customer })).error.code, host.asked]).toEqual(['UNKNOWN_TOOL', []])
  expect((await host.call('refund', {}, { user: manager })).value).toEqual(manager)
})
