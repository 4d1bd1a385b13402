import { readFileSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { defineTool } from '@x/dsh-tools'
import { scriptedModel } from '@x/testing'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { evaluate } from '../src/index.ts'
import { call, knownCases, knownModel, modelWith, openShop } from './shop.ts'

async function recorded(shop = {}, options = {}) {
  const { ctx, cwd } = await openShop(shop)
  const file = join(cwd, 'evals', 'replies.json')
  const report = await evaluate(ctx, { cases: knownCases, model: knownModel(shop.mode), record: file, ...options })
  return { ctx, cwd, file, report }
}

describe('a replay', () => {
  it.each(['native', 'search', 'code'])(
    'gives the same report in another folder, with no model, in the mode %s',
    async (mode) => {
      const { file, report } = await recorded({ mode }, { repeat: 2 })
      expect(await evaluate((await openShop({ mode })).ctx, { cases: knownCases, replay: file })).toEqual(report)
    },
  )

  it("fits a prompt that names the session, or has Windows' line ends", async () => {
    const prompt = (end) => ({
      inject: ['systemPrompt'],
      apply: (ctx) =>
        void ctx.systemPrompt.section({ name: 'own', text: ({ agent }) => `Be kind.${end}This is ${agent.id}.` }),
    })
    const { file } = await recorded({ plugins: [prompt('\n')] })
    const { ctx } = await openShop({ plugins: [prompt('\r\n')] })
    expect((await evaluate(ctx, { cases: knownCases, replay: file })).passed).toBe(6)
  })

  it('takes some of the cases, in any order', async () => {
    const { ctx, file } = await recorded()
    const { cases } = await evaluate(ctx, { cases: [knownCases[10], knownCases[0]], replay: file })
    expect(cases.map(({ passed }) => passed)).toEqual([0, 1])
  })

  it.each([
    ['native', call('get_order', '{"id": 7')],
    ['search', call('call_tool', '{"name": "get_order", "arguments": {"id": 7')],
  ])('still misses a call that the token limit cut short, in the mode %s', async (mode, cut) => {
    const whole = scriptedModel([{ calls: [cut] }])
    const model = {
      async *stream(request) {
        for await (const chunk of whole.stream(request))
          yield chunk.type === 'finish' ? { ...chunk, reason: { kind: 'max-tokens' } } : chunk
      },
    }
    const cases = [{ ...knownCases[0], openEnded: true }]
    const { ctx, file, report } = await recorded({ mode }, { cases, model })
    expect(report.misses['invalid-arguments']).toBe(1)
    expect(await evaluate(ctx, { cases, replay: file })).toEqual(report)
  })

  it('has no path of the data folder', async () => {
    vi.stubEnv('DSH_DATA_DIR', '/srv/dsh-data')
    onTestFinished(() => vi.unstubAllEnvs())
    const { file } = await recorded({}, { cases: [knownCases[3]], model: scriptedModel(['See /srv/dsh-data/skills.']) })
    expect(readFileSync(file, 'utf8')).toContain('See {{dsh:data}}/skills.')
  })

  it('keeps a failed run apart, as it was', async () => {
    const { ctx, file } = await recorded(
      {},
      { cases: [knownCases[3], knownCases[0]], model: scriptedModel(['Bye.']), concurrency: 1 },
    )
    expect(await evaluate(ctx, { cases: [knownCases[3], knownCases[0]], replay: file })).toMatchObject({
      passed: 1,
      total: 1,
      failed: 1,
    })
  })

  it('reads format version 1, and refuses a later one', async () => {
    const { ctx, file } = await recorded()
    const stored = JSON.parse(readFileSync(file, 'utf8'))
    expect(stored.version).toBe(1)
    expect(stored.cases[0]).toEqual({
      ask: 'Where is order 7?',
      results: '4f53cda18c2b',
      runs: [{ replies: [{ calls: [{ name: 'get_order', arguments: '{"id":7}' }] }, { text: 'Anything else?' }] }],
    })
    writeFileSync(file, JSON.stringify({ ...stored, version: 2 }))
    await expect(evaluate(ctx, { cases: knownCases, replay: file })).rejects.toThrow('has format version 2')
  })
})

describe('a recording', () => {
  it("holds no key, prompt or path of this machine, and gets the next one's folder", async () => {
    vi.stubEnv('SHOP_API_KEY', 'sk-0123456789')
    const { ctx, cwd } = await openShop()
    const file = join(cwd, 'replies.json')
    const model = scriptedModel([
      { text: `Using sk-0123456789 from ${homedir()}/.env`, calls: [call('export_orders', { path: `${cwd}/a.csv` })] },
    ])
    const cases = [{ ask: 'Export', calls: [call('export_orders', { path: 'a.csv' })] }]
    await evaluate(ctx, { cases, model, record: file })
    vi.unstubAllEnvs()
    for (const text of [cwd, homedir(), 'sk-0123456789', 'capable assistant'])
      expect(readFileSync(file, 'utf8')).not.toContain(text)

    const other = await openShop()
    const [{ misses }] = (await evaluate(other.ctx, { cases, replay: file })).cases
    expect(misses[0].got.arguments.path).toBe(`${other.cwd.replaceAll('\\', '/')}/a.csv`)
  })

  it('keeps a path that the case itself names', async () => {
    const { ctx, cwd } = await openShop()
    const exported = call('export_orders', { path: `${cwd}/a.csv` })
    const [cases, file] = [[{ ask: 'Export', calls: [exported] }], join(cwd, 'replies.json')]
    await evaluate(ctx, { cases, model: modelWith({ Export: [exported] }), record: file })
    expect((await evaluate((await openShop()).ctx, { cases, replay: file })).rate).toBe(1)
  })

  it('is never written over another file, or when nothing was scored', async () => {
    const { ctx, cwd, file } = await recorded()
    const before = readFileSync(file, 'utf8')
    await evaluate(ctx, { cases: knownCases, model: scriptedModel([]), record: file })
    expect(readFileSync(file, 'utf8')).toBe(before)

    writeFileSync(join(cwd, 'cases.yml'), '- ask: Hi\n')
    const model = knownModel()
    await expect(evaluate(ctx, { cases: knownCases, model, record: join(cwd, 'cases.yml') })).rejects.toThrow(
      'was left alone',
    )
    expect(model.requests).toEqual([])
  })
})

describe('a stale recording says what changed', () => {
  const reworded = {
    inject: ['systemPrompt'],
    apply: (ctx) => void ctx.systemPrompt.section({ name: 'instructions', text: 'Be brief.' }),
  }
  const track = defineTool({ name: 'track', description: 'Tracks.', execute() {} })
  const order7 = call('get_order', { id: 7 })

  it.each([
    [
      'a description',
      { changes: { refund: { description: 'Pays.' } } },
      {},
      'the description of the tool refund changed',
    ],
    [
      'a parameter',
      { changes: { cancel_order: { parameters: { id: { type: 'number', required: true } } } } },
      {},
      'the parameter "id" of the tool cancel_order changed',
    ],
    ['a new tool', { plugins: [track] }, {}, 'the tool track is new'],
    ['the prompt', { plugins: [reworded] }, {}, `the prompt's section "instructions" changed`],
    ['the mode', { mode: 'search' }, {}, 'the mode was native, and is now search'],
    ['a new case', {}, { cases: [{ ask: '新问题', calls: [] }] }, 'the case "新问题" (cases[0]) is new'],
    [
      'a result',
      {},
      { cases: [{ ask: 'Only talks', calls: [{ ...order7, result: 1 }] }] },
      'a result in the case "Only talks" (cases[0]) changed',
    ],
    [
      'a miss that is now expected',
      {},
      { cases: [{ ask: 'Hello', calls: [order7] }] },
      'the case "Hello" (cases[0]) now goes on for longer',
    ],
    ['more repeats', {}, { repeat: 3 }, 'it was made with --repeat 1'],
  ])('%s', async (_what, shop, options, change) => {
    const { file } = await recorded()
    const replaying = evaluate((await openShop(shop)).ctx, { cases: knownCases, replay: file, ...options })
    await expect(replaying).rejects.toMatchObject({ message: expect.stringContaining('is stale'), changes: [change] })
  })

  it('examples, only where search reads them', async () => {
    const changes = { get_order: { examples: [] } }
    const replayIn = async (mode) =>
      evaluate((await openShop({ mode, changes })).ctx, { cases: knownCases, replay: (await recorded({ mode })).file })
    expect((await replayIn('native')).passed).toBe(6)
    await expect(replayIn('search')).rejects.toThrow('the examples of the tool get_order changed')
  })
})
