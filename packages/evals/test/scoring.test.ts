import { defineTool } from '@x/dsh-tools'
import { scriptedModel } from '@x/testing'
import { describe, expect, it } from 'vitest'
import { evaluate, formatReport } from '../src/index.ts'
import { call, KNOWN, knownCases, knownModel, modelWith, openShop, toldTo } from './shop.ts'

const order7 = call('get_order', { id: 7 })
const refund40 = call('refund', { id: 7, amount: 40 })

function cacheAll(ctx) {
  const cache = new Map()
  ctx.on('tools/execute', async (exec, next) => {
    const key = JSON.stringify([exec.name, exec.arguments])
    if (!cache.has(key)) cache.set(key, await next())
    return cache.get(key)
  })
  return cache
}

describe.each(['native', 'search', 'code', 'both'])('in the mode %s', (mode) => {
  it('gives a model with known mistakes exactly its score, and runs no body', async () => {
    const { ctx, ran, asked } = await openShop({ mode })
    const report = await evaluate(ctx, { cases: knownCases, model: knownModel(mode) })

    expect(report.cases.map(({ ask, misses }) => [ask, misses[0]?.kind])).toEqual(
      KNOWN.map(([ask, , , kind]) => [ask, kind]),
    )
    expect(report).toMatchObject({ passed: 6, total: 14, rate: 6 / 14, failed: 0, mode, repairs: { repaired: 1 } })
    expect(report.confusion).toContainEqual({ expected: 'refund', got: 'cancel_order', count: 1 })
    expect([ran, asked, await ctx.agents.sessions.list(), ctx.agents.list()]).toEqual([[], [], [], []])
  })

  it('sends what a real agent is sent, with no example in it', async () => {
    const kit = await openShop({ mode })
    const model = scriptedModel(['Hello.'])
    await evaluate(kit.ctx, { cases: [{ ask: 'Hi', calls: [] }], model })
    const sent = ({ system, tools, messages }) => JSON.stringify({ system, tools, messages })
    expect(sent(model.requests[0])).toBe(sent((await kit.run('Hi', ['Hello.'])).requests[0]))
    expect(sent(model.requests[0])).not.toContain('Where is order 7?')
  })

  it('neither fills a cache nor reads from it', async () => {
    const kit = await openShop({ mode })
    const cache = cacheAll(kit.ctx)
    const cases = [{ ask: 'Look', calls: [{ ...order7, result: { total: 40 } }] }]
    const model = modelWith({ Look: [order7] }, mode)
    expect((await evaluate(kit.ctx, { cases, model, repeat: 2, concurrency: 1 })).passed).toBe(2)
    expect(cache.size).toBe(0)

    expect(await kit.execute('get_order', { id: 7 })).toEqual({ total: 99 })
    await evaluate(kit.ctx, { cases, model })
    expect(toldTo(model).at(-1)).toContain('{"total":40}')
  })

  it("leaves no case's result in a cache when the bodies run", async () => {
    const kit = await openShop({ mode })
    const cache = cacheAll(kit.ctx)
    const cases = [{ ask: 'Look', calls: [{ ...order7, result: { total: 40 } }] }]
    const model = modelWith({ Look: [order7] }, mode)
    expect((await evaluate(kit.ctx, { cases, model, repeat: 2, concurrency: 1, runTools: true })).passed).toBe(2)
    expect([...cache.values()].map(({ value }) => value)).toEqual([{ total: 99 }])
  })

  it('spends none of a rate limit, unless the bodies run', async () => {
    const { ctx, tools, ran } = await openShop({ mode })
    let count = 0
    tools.guard(() => ++count && 'too many calls.')
    const options = { cases: [knownCases[1]], model: knownModel(mode) }
    expect([(await evaluate(ctx, options)).rate, count]).toEqual([1, 0])
    await evaluate(ctx, { ...options, runTools: true })
    expect([count > 0, ran]).toEqual([true, []])
  })

  it("tells the model a case's result", async () => {
    const model = modelWith({ Look: [order7] }, mode)
    const cases = [{ ask: 'Look', calls: [{ ...order7, result: { status: '已发货' } }] }]
    await evaluate((await openShop({ mode })).ctx, { cases, model })
    expect(toldTo(model).at(-1)).toContain('"已发货"')
  })
})

describe('arguments', () => {
  const anything = defineTool({
    name: 'put',
    description: 'Stores.',
    parameters: { value: { type: 'json' } },
    execute() {},
  })

  it.each([
    ['more keys, at any depth', { a: { b: 1 } }, { a: { b: 1, c: 2 }, d: 3 }, undefined],
    ['null for a key that is left out', { a: null }, {}, undefined],
    ['another letter case', 'Ada', 'ada', 'value should be "Ada", but is "ada"'],
    ['text for a number', 7, '7', 'value should be 7, but is "7"'],
    ['a missing key', { constructor: 1 }, {}, 'value.constructor should be 1, but is missing'],
    ['a longer list', [1], [1, 2], 'value should be [1], but is [1,2]'],
    ['a wrong item', [{ n: 1 }], [{ n: 2 }], 'value[0].n should be 1, but is 2'],
  ])('with %s', async (_how, expected, got, detail) => {
    const { ctx } = await openShop({ plugins: [anything] })
    const cases = [{ ask: 'Put', calls: [call('put', { value: expected })] }]
    const report = await evaluate(ctx, { cases, model: modelWith({ Put: [call('put', { value: got })] }) })
    expect([report.total, report.cases[0].misses[0]?.detail]).toEqual([1, detail])
  })

  it('may say with null that an optional key must be left out, at any depth', async () => {
    const parameters = {
      id: { type: 'integer' },
      reason: { type: 'string' },
      lines: { type: 'array', items: { type: 'object', properties: { sku: { type: 'string' } } } },
    }
    const { ctx } = await openShop({ changes: { refund: { parameters } } })
    const calls = [call('refund', { id: 7, reason: null, lines: [{ sku: null }] })]
    const model = modelWith({
      Bare: [call('refund', { id: 7, lines: [{}] })],
      Wordy: [call('refund', { id: 7, reason: '破损', lines: [{}] })],
    })
    const { cases } = await evaluate(ctx, { cases: ['Bare', 'Wordy'].map((ask) => ({ ask, calls })), model })
    expect(cases.map(({ misses }) => misses[0]?.detail)).toEqual([undefined, 'reason should be null, but is "破损"'])
  })

  it("are the model's own, whatever a hook makes of them", async () => {
    const { ctx } = await openShop()
    ctx.on('tools/pre-execute', (exec, next) => {
      exec.arguments = { id: 8 }
      return next()
    })
    expect(
      (await evaluate(ctx, { model: modelWith({ 'Where is order 7?': [order7] }), cases: [knownCases[0]] })).rate,
    ).toBe(1)
  })

  it.each([
    ['native', call('get_order', '{"id": 7')],
    ['search', call('call_tool', '{"name": "get_order", "arguments": {"id": 7')],
  ])('are invalid when their JSON is broken, in the mode %s', async (mode, broken) => {
    const model = scriptedModel([{ calls: [broken] }])
    const { misses } = await evaluate((await openShop({ mode })).ctx, { cases: [knownCases[0]], model })
    expect(misses['invalid-arguments']).toBe(1)
  })
})

describe('a run', () => {
  it("takes the tools' examples by default, and ends each at its call", async () => {
    const { ctx } = await openShop()
    const model = modelWith({ 'Where is order 7?': [order7, refund40] })
    const { cases } = await evaluate(ctx, { model })
    expect(cases).toMatchObject([{ ask: 'Where is order 7?', source: 'get_order, example 1', passed: 1 }])
    expect(model.requests).toHaveLength(1)
  })

  it('sends no more requests after a miss', async () => {
    const model = modelWith({ Hello: [order7, order7] })
    await evaluate((await openShop()).ctx, { cases: [{ ask: 'Hello', calls: [] }], model })
    expect(model.requests).toHaveLength(1)
  })

  it('stops a model that only searches', async () => {
    const model = scriptedModel((_, step) => ({ calls: [call('search_tools', { query: `try ${step}` })] }))
    const { cases } = await evaluate((await openShop({ mode: 'search' })).ctx, { cases: [knownCases[0]], model })
    expect(cases[0].misses).toMatchObject([{ kind: 'no-call', detail: 'It was stopped after 13 steps.' }])
  })

  it('does not run a tool that was loaded after it began', async () => {
    const { ctx, tools, ran } = await openShop()
    const model = scriptedModel(() => {
      tools.register({ name: 'late', description: 'New.', execute: () => ran.push('late') })
      return { calls: [call('late')] }
    })
    expect((await evaluate(ctx, { cases: [knownCases[0]], model })).misses['wrong-tool']).toBe(1)
    expect(ran).toEqual([])
  })

  it('offers the tools that its user may see', async () => {
    const { ctx } = await openShop({ changes: { refund: { visibleTo: (user) => user?.id === 'boss' } } })
    const options = { cases: [{ ask: 'Pay', calls: [refund40] }], model: modelWith({ Pay: [refund40] }) }
    expect((await evaluate(ctx, { ...options, user: { id: 'boss' } })).rate).toBe(1)
    await expect(evaluate(ctx, options)).rejects.toThrow('cases[0].calls[0].name: there is no tool "refund"')
  })

  it('leaves the real tools as they were', async () => {
    const kit = await openShop()
    await evaluate(kit.ctx, { cases: knownCases, model: knownModel() })
    expect(await kit.execute('get_order', { id: 1 })).toEqual({ total: 99 })
  })

  it('can be cancelled', async () => {
    const { ctx } = await openShop()
    const controller = new AbortController()
    const model = scriptedModel(() => {
      controller.abort(new Error('Enough.'))
      return 'Hello.'
    })
    await expect(
      evaluate(ctx, { cases: knownCases, model, concurrency: 1, signal: controller.signal }),
    ).rejects.toThrow('Enough.')
    expect([model.requests.length, ctx.agents.list()]).toEqual([1, []])
  })
})

describe('runTools', () => {
  it('runs the expected calls alone, and asks for approval as usual', async () => {
    const { ctx, ran, asked } = await openShop({ approvals: [true] })
    const cases = ['Right', 'Wrong'].map((ask) => ({ ask, calls: [refund40] }))
    const model = modelWith({ Right: [refund40], Wrong: [call('refund', { id: 7, amount: 400 })] })
    expect((await evaluate(ctx, { cases, model, runTools: true })).passed).toBe(1)
    expect([ran, asked.length]).toEqual([[['refund', { id: 7, amount: 40 }]], 1])
  })

  it("tells the model the real result, or the case's if it has one", async () => {
    const model = modelWith({ Twice: [order7, order7] })
    const cases = [{ ask: 'Twice', calls: [order7, { ...order7, result: { total: 40 } }] }]
    await evaluate((await openShop()).ctx, { cases, model, runTools: true })
    expect(toldTo(model)).toEqual(['{"total":99}', '{"total":40}'])
  })

  it("lets a cache keep the real result, and not the case's", async () => {
    const kit = await openShop()
    cacheAll(kit.ctx)
    const cases = [{ ask: 'Look', calls: [{ ...order7, result: { total: 40 } }] }]
    await evaluate(kit.ctx, { cases, model: modelWith({ Look: [order7] }), runTools: true })
    expect([await kit.execute('get_order', { id: 7 }), kit.ran.length]).toEqual([{ total: 99 }, 1])
  })

  it('scores neither the calls that a body makes, nor a look at a job', async () => {
    const execute = (_, ctx) => ctx.tools.execute('get_order', { id: 1 })
    const { ctx, ran } = await openShop({ changes: { cancel_order: { execute } } })
    const cancel = call('cancel_order', { id: 7 })
    const model = modelWith({ Cancel: [cancel, call('job_list')] })
    expect((await evaluate(ctx, { cases: [{ ask: 'Cancel', calls: [cancel] }], model, runTools: true })).rate).toBe(1)
    expect([ran.length, await ctx.agents.sessions.list()]).toEqual([1, []])
  })

  it('leaves no session of an agent that a body makes', async () => {
    const answers = []
    const execute = async (_, ctx) =>
      answers.push(
        (
          await ctx
            .get('agents')
            .create({ adapter: scriptedModel(['Done.']) })
            .run('Help')
        ).text,
      )
    const { ctx } = await openShop({ changes: { export_orders: { execute } } })
    const cases = [{ ask: 'Export', calls: [call('export_orders')] }]
    await evaluate(ctx, { cases, model: modelWith({ Export: [call('export_orders')] }), runTools: true })
    expect([answers, await ctx.agents.sessions.list()]).toEqual([['Done.'], []])
  })
})

describe('the report', () => {
  it('shows expected beside got, the confused tools, repairs and tokens', async () => {
    const cases = [knownCases[4], knownCases[6], knownCases[10], knownCases[13]]
    const report = await evaluate((await openShop()).ctx, { cases, model: knownModel() })
    expect(formatReport(report)).toBe(`✗ Only talks (cases[1])
  no call: Anything else?
    expected  get_order {"id":7}
    got       no call

✗ Mixes two up (cases[2])
  wrong tool
    expected  refund {"id":7,"amount":40}
    got       cancel_order {"id":7}

✗ Pays too much (cases[3])
  wrong values at call 2: amount should be 40, but is 400
    expected  refund {"id":7,"amount":40}
    got       refund {"id":7,"amount":400}

Confused tools (expected → got):
  refund → cancel_order

Misses: no call 1, wrong tool 1, wrong values 1.
Repair was needed in 1 of 4 calls. Tokens: 0 in (0 cached), 0 out. Mode: native.
Passed 1 of 4 (25%).`)
  })

  it("counts each repeat, and gives Wilson's interval", async () => {
    const model = scriptedModel((_, step) => (step < 8 ? { calls: [order7] } : 'No idea.'))
    const report = await evaluate((await openShop()).ctx, {
      cases: [{ ...knownCases[0], openEnded: true }],
      model,
      repeat: 10,
    })
    expect(report).toMatchObject({
      passed: 8,
      total: 10,
      interval: [0.4902, 0.9433],
      cases: [{ misses: [{ count: 2 }] }],
    })
    expect(formatReport(report)).toContain('Passed 8 of 10 (80%; 95% confidence interval 49% to 94.3%).')
  })

  it('calls a case neither gone nor new because the server failed it', async () => {
    const { ctx } = await openShop()
    const run = (script, baseline) => evaluate(ctx, { cases: [knownCases[3]], model: scriptedModel(script), baseline })
    const failed = await run([], await run(['Bye.']))
    const unchanged = { better: [], worse: [], added: [], removed: [] }
    expect(failed).toMatchObject({ failed: 1, baseline: unchanged })
    expect((await run(['Bye.'], failed)).baseline).toMatchObject(unchanged)
  })

  it('names what got better and worse since a baseline', async () => {
    const { ctx } = await openShop()
    const casesOf = (...asks) => asks.map((ask) => ({ ask, calls: [order7] }))
    const before = modelWith({ Up: [], Down: [order7], Same: [], Gone: [] })
    const baseline = await evaluate(ctx, { cases: casesOf('Up', 'Down', 'Same', 'Gone'), model: before, repeat: 5 })
    const model = modelWith({ Up: [order7], Down: [], Same: [], New: [order7] })
    const report = await evaluate(ctx, { cases: casesOf('New', 'Same', 'Down', 'Up'), model, repeat: 5, baseline })
    expect(formatReport(report)).toContain(`Against the baseline: 25% → 50%, with 1 better and 1 worse.
  better 0/5 → 5/5  Up
  worse  5/5 → 0/5  Down
  new    New
  gone   Gone`)
  })
})
