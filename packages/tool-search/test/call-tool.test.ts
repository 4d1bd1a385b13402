import { setTimeout } from 'node:timers/promises'
import { ToolError } from '@x/dsh-tools'
import { createTools } from '@x/tool-service'
import { startJobsWith } from '@x/tool-service/internal'
import { expect, it } from 'vitest'
import ToolSearch from '../src/index.ts'

async function setUp(inner, config) {
  const tools = await createTools({ mode: 'search', ...config })
  await tools.ctx.plugin(ToolSearch)
  tools.register({ name: 'inner', description: '', parameters: { n: { type: 'number', default: 1 } }, ...inner })
  const request = (args, input) => ({ name: 'call_tool', arguments: { name: 'inner', arguments: args }, ...input })
  return { tools, request, call: (args, input) => tools.execute(request(args, input)) }
}

/** A body that returns how many calls were running when it began. */
function overlapCounter() {
  let active = 0
  return async () => {
    const seen = ++active
    await new Promise(setImmediate)
    active--
    return seen
  }
}

const image = [{ type: 'image', mediaType: 'image/png', data: 'AAAA' }]

it.each([
  ['rendered content', { execute: ({ n }) => ({ n }), output: { render: () => image } }],
  ['lack of a value', { execute() {} }],
  ['error code', { execute: () => Promise.reject(new ToolError('NOT_FOUND', 'Gone.')) }],
  ['edited failure', { execute: () => Promise.reject(new Error('key sk-123')), finalizeContent: () => 'key ***' }],
  ['refusal of arguments', { execute() {} }, { n: 'many' }],
  ['denial', { execute() {}, needsApproval: true }],
  ['timeout', { execute: () => new Promise(() => {}), timeoutMs: 5 }],
  [
    'declared error value',
    {
      execute: () => ({ error: true, message: 'data' }),
      output: { schema: { error: { type: 'boolean' }, message: { type: 'string' } } },
    },
  ],
])("keeps the inner tool's %s", async (_what, inner, args = undefined) => {
  const { tools, call } = await setUp(inner)
  const direct = await tools.execute({ name: 'inner', arguments: args })
  expect(await call(args)).toMatchObject(direct)
})

it('outlasts the usual deadline for a tool with a longer one', async () => {
  const { call } = await setUp({ execute: () => setTimeout(60, 'done'), timeoutMs: 60_000 }, { timeoutMs: 10 })
  expect((await call()).value).toBe('done')
})

it('shows the real tool to approval and guards', async () => {
  const { tools, call } = await setUp({ execute: () => 'ran', needsApproval: true })
  tools.guard((exec) => exec.name === 'inner' && exec.arguments.n > 5 && 'too many')
  const asked = []
  const approve = (request) => asked.push([request.toolName, request.arguments]) && 'allowed-once'
  expect((await call({}, { approve })).value).toBe('ran')
  expect(asked).toEqual([['inner', { n: 1 }]])
  expect((await call({ n: 6 }, { approve })).error).toMatchObject({ code: 'DENIED', stage: 'guard' })
})

it('passes on progress and the result card', async () => {
  const card = { card: 'terminal', output: 'ok' }
  const { call } = await setUp({ execute: (_, ctx) => ctx.progress('half'), presentResult: () => card })
  const seen = []
  const result = await call({}, { onStart: (exec) => seen.push(exec), onProgress: (update) => seen.push(update) })
  expect([seen[0].resultCard(result), seen[1]]).toEqual([card, { message: 'half' }])
})

it("overlaps as the tool in the caller's scope allows, and cannot reach a hidden one", async () => {
  const execute = overlapCounter()
  const { tools, request, call } = await setUp({ execute, isConcurrencySafe: ({ n }) => n === 1 })
  const overlap = async (args, input) => {
    const results = await Promise.all([request(args, input), request(args, input)].map(tools.sequence()))
    return results[1].value
  }
  expect([await overlap({}), await overlap({ n: 2 })]).toEqual([2, 1])

  const agent = { id: 'a', cwd: '.', ctx: tools.ctx.isolate('tools') }
  agent.ctx.tools.register({ name: 'inner', description: '', execute })
  expect(await overlap({}, { agent })).toBe(1)
  agent.ctx.tools.restrict({ deny: ['inner'] })
  expect((await call({}, { agent })).error.code).toBe('UNKNOWN_TOOL')
})

it('does not overlap calls that a hook rewrites into unsafe ones', async () => {
  const execute = overlapCounter()
  const { tools, request } = await setUp({ execute, isConcurrencySafe: ({ n }) => n === 1 })
  tools.ctx.on('tools/pre-execute', (exec, next) => {
    if (exec.name === 'inner') exec.arguments = { n: 2 }
    return next()
  })
  const results = await Promise.all([request({}), request({})].map(tools.sequence()))
  expect(results.map(({ value }) => value)).toEqual([1, 1])
})

it('passes on that a result was redacted', async () => {
  const { call } = await setUp({ execute: () => 'key sk-123', finalizeContent: () => 'key ***' })
  expect((await call()).value).toBe('key ***')
})

it('keeps the meta, and has a footer added once', async () => {
  const { tools, call } = await setUp({
    execute: () => 'done',
    output: { schema: {}, presentationMeta: () => ({ rows: 3 }) },
  })
  tools.ctx.on('tools/post-execute', (_exec, { content }) => ({
    kind: 'accept',
    content: [...content, { type: 'text', text: 'footer' }],
    additionalContexts: [{ content: 'noted' }],
  }))
  expect(await call()).toEqual({
    isError: false,
    value: 'done',
    meta: { rows: 3 },
    content: ['done', 'footer'].map((text) => ({ type: 'text', text })),
    additionalContexts: [{ content: [{ type: 'text', text: 'noted' }] }],
  })
})

it("gives the handle of the inner tool's job", async () => {
  const { tools, call } = await setUp({ execute: () => 'done', background: true })
  startJobsWith(tools, () => ({ isError: false, jobId: 'job_1', value: null, content: [] }))
  expect((await call({}, { background: true })).jobId).toBe('job_1')
})

it("defers the inner tool's ask, with the calls after it, and runs it once it is approved", async () => {
  const admitted = []
  const asks = []
  const { tools, request, call } = await setUp({
    execute: ({ n }) => n,
    needsApproval: ({ n }) => n === 1,
    isConcurrencySafe: true,
  })
  const input = {
    approve: () => 'deferred',
    onDefer: (ask) => asks.push(ask),
    onAdmitted: ({ name }) => admitted.push(name),
  }
  const results = await Promise.all([request({ n: 1 }, input), request({ n: 2 }, input)].map(tools.sequence()))
  expect(results.map(({ error }) => error.code)).toEqual(['AWAITING_APPROVAL', 'AWAITING_APPROVAL'])
  expect([asks, admitted]).toEqual([[{ toolName: 'inner', arguments: { n: 1 } }], []])
  expect((await call({ n: 1 }, { ...input, approved: asks })).value).toBe(1)
  expect(admitted).toEqual(['inner'])
})

it('finds and calls only what the user may see', async () => {
  const { tools, call } = await setUp({ execute: (_, ctx) => ctx.user.id, visibleTo: (user) => user?.id === 'ada' })
  const search = async (id) =>
    (await tools.execute({ name: 'search_tools', arguments: { query: 'inner' }, user: { id } })).value
  expect([(await search('ada')).length, (await search('bob')).length]).toEqual([1, 0])
  expect((await call({}, { user: { id: 'ada' } })).value).toBe('ada')
  expect((await call({}, { user: { id: 'bob' } })).error.message).toBe(
    'Unknown tool "inner". Available: call_tool, search_tools.',
  )
})
