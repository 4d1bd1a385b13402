import { execFileSync } from 'node:child_process'
import { existsSync, mkdtempSync } from 'node:fs'
import { join } from 'node:path'
import codeMode from '@x/code-mode'
import { defineTool } from '@x/dsh-tools'
import { buildSync } from 'esbuild'
import { expect, it } from 'vitest'
import { z } from 'zod'
import { createAgents } from '../src/index.ts'
import { calls } from './setup.ts'
import { ada, defer, shop } from './shop.ts'

const Tree = z.array(z.union([z.number(), z.lazy(() => Tree)]))

it.each([
  ['a map of properties', { total: { type: 'number', required: true } }, { total: 40 }, { total: 40 }],
  ['a map with a property named type', { type: { type: 'string', required: true } }, { type: 'a' }, { type: 'a' }],
  [
    'a JSON Schema',
    { type: 'object', properties: { total: { type: 'number' } }, required: ['total'] },
    { total: 40 },
    { total: 40 },
  ],
  ['a builder', (s) => ({ total: s.number().required() }), { total: 40 }, { total: 40 }],
  [
    'Zod, with its transforms',
    z.object({ at: z.string().transform((text) => new Date(text)) }),
    { at: '2027-01-02' },
    { at: new Date('2027-01-02') },
  ],
  ['a JSON Schema of a list', { type: 'array', items: { type: 'string' } }, { value: ['茶'] }, ['茶']],
  ['a Zod text', z.string().trim(), { value: ' yes ' }, 'yes'],
  ['a recursive Zod list', Tree, { value: [1, [2, [3]]] }, [1, [2, [3]]]],
])('gives the value of an output written as %s, once the model has it right', async (_, output, given, value) => {
  const { agents, server, lastRead } = await shop([
    calls(['final_answer', {}]),
    calls(['final_answer', given]),
    'Hello.',
  ])
  const agent = agents.create()
  expect(await agent.run('Add it up', { output })).toMatchObject({ reason: 'stop', steps: 2, value })
  expect(lastRead().at(-1)).toMatch(/Invalid arguments for final_answer/)
  expect(await agent.run('Thanks')).not.toHaveProperty('value')
  expect(JSON.stringify(server.requests[2].tools)).not.toContain('final_answer')
})

it('does not take a final answer that was written before a call beside it was rejected', async () => {
  const { agents, lastRead } = await shop([
    calls(['refund', { order: 7 }], ['final_answer', { value: true }]),
    calls(['final_answer', { value: false }]),
  ])
  const agent = agents.create({ approve: defer })
  const output = z.boolean().describe('Whether the order was refunded')
  const { pending } = await agent.run('Refund order 7', { output })
  expect(await agent.answer(pending[0].id, 'rejected', { output })).toMatchObject({ reason: 'stop', value: false })
  expect(lastRead().at(-1)).toContain('Your final answer was not used')
})

it('takes a final answer that was written beside a call which succeeded', async () => {
  const { agents } = await shop([calls(['look'], ['final_answer', {}], ['final_answer', { value: 40 }])])
  expect(await agents.create().run('Add it up', { output: z.number() })).toMatchObject({ steps: 1, value: 40 })
})

it.each([
  ['bytes in place of base64', { type: 'image', mediaType: 'image/png', data: Buffer.from('a') }, 'not base64'],
  ['a data URL', { type: 'image', mediaType: 'image/png', data: 'data:image/png;base64,YQ==' }, 'not base64'],
  ['an image of no type', { type: 'image', data: 'YQ==' }, 'mediaType'],
  ['text under another name', { type: 'text', content: '你好' }, 'is not text'],
])('refuses %s before it can spoil the session', async (_, block, message) => {
  const { agents } = await shop([])
  expect(() => agents.create().run({ content: [block] })).toThrow(message)
})

it('offers final_answer beside run_code in Code Mode', async () => {
  const { agents, server } = await shop([calls(['final_answer', { value: 40 }])], {
    plugins: [codeMode],
    toolsConfig: { mode: 'code' },
  })
  expect((await agents.create().run('Add it up', { output: z.number() })).value).toBe(40)
  expect(server.requests[0].tools.map((tool) => tool.function.name)).toContain('final_answer')
})

it('reminds a model that answers in text, and then gives up', async () => {
  const { agents, lastRead } = await shop(() => 'Forty.')
  const turn = await agents.create({ tools: [] }).run('Add it up', { output: z.object({ total: z.number() }) })
  expect(turn).toMatchObject({ reason: 'error', error: { code: 'NO_FINAL_ANSWER' }, steps: 3, text: 'Forty.' })
  expect(lastRead().at(-1)).toContain('final_answer')
})

it('takes images, names no folder, and is disposed of by await using', async () => {
  const seen = []
  const model = {
    async *stream(request) {
      seen.push(request)
      yield { type: 'finish', reason: { kind: 'stop' } }
    },
  }
  const agents = await createAgents({ model })
  const content = [
    { type: 'text', text: 'What is this?' },
    { type: 'image', mediaType: 'image/png', data: 'AAAA' },
  ]
  const agent = agents.create()
  await agent.run({ content })
  await agent[Symbol.asyncDispose]()
  expect([seen[0].messages[0].content, seen[0].system.includes('folder'), agents.list()]).toEqual([content, false, []])
  expect(existsSync(join(process.env.DSH_DATA_DIR, 'sessions'))).toBe(false)
})

it.each([
  ['no model', {}, 'needs a model'],
  ["a model's name", { model: 'deepseek-flash' }, 'must be an adapter'],
  ['tools under another name', { tools: [] }, 'has no option "tools"'],
])('says what is wrong when createAgents is given %s', async (_, options, message) => {
  await expect(createAgents(options)).rejects.toThrow(message)
})

const researchTool = defineTool({
  name: 'research',
  description: 'Hands a task to another agent.',
  async execute(_, ctx) {
    const helper = ctx.agents.create({ instructions: 'You are the helper.' })
    const { text, reason } = await helper.run('Look it up').finally(helper.dispose)
    return `${reason}: ${text}`
  },
})
const research = { inject: ['agents'], default: researchTool }
const isHelper = ({ messages }) => messages[0].content === 'You are the helper.'
const hasResult = ({ messages }) => messages.at(-1).role === 'tool'

it("gives a sub-agent its parent's user and folders", async () => {
  const where = defineTool({
    name: 'where',
    description: 'Where.',
    execute: (_, ctx) => `${ctx.user.id} in ${ctx.tools.current.roots}`,
  })
  const { agents } = await shop(
    (request) =>
      hasResult(request) ? request.messages.at(-1).content : calls([isHelper(request) ? 'where' : 'research']),
    { plugins: [research, where] },
  )
  const roots = [process.env.DSH_DATA_DIR]
  const { text } = await agents.create({ user: ada, roots, tools: ['research'] }).run('go')
  expect(text).toBe(`stop: ada in ${roots}`)
  expect(await agents.sessions.list({ userId: 'ada' })).toHaveLength(2)
})

it("denies a sub-agent's call that its parent would defer", async () => {
  const script = (request) =>
    hasResult(request) ? request.messages.at(-1).content : calls([isHelper(request) ? 'refund' : 'research'])
  const { agents, ran } = await shop(script, { plugins: [research] })
  const { text } = await agents.create({ approve: () => 'deferred' }).run('go')
  expect([text, ran, await agents.pending()]).toEqual([expect.stringContaining('put off until later'), [], []])
})

it('cancels a sub-agent with its parent', async () => {
  const { agents } = await shop(
    (request) => (isHelper(request) ? { text: 'Hm', fault: 'hang' } : calls(['research'])),
    { plugins: [research] },
  )
  const parent = agents.create()
  const helperEnded = new Promise((resolve) =>
    agents.ctx.on('agent/event', (event, agent) => {
      if (event.type === 'text-delta') parent.cancel()
      if (event.type === 'turn-end' && agent !== parent) resolve(event.reason)
    }),
  )
  expect([(await parent.run('go')).reason, await helperEnded]).toEqual(['aborted', 'aborted'])
})

it('stops sub-agents that make sub-agents for ever', async () => {
  const { agents } = await shop(
    (request) => (hasResult(request) ? request.messages.at(-1).content : calls(['research'])),
    { plugins: [research] },
  )
  expect((await agents.create().run('go')).text).toMatch(/^(stop: )+.*(deep|nest)/)
})

it.each(['esm', 'cjs'])('works when esbuild bundles it as %s, with no node_modules', (format) => {
  const contents = `
    import { createAgents } from '../dist/index.js'
    import { defineTool } from '@x/dsh-tools'
    const refund = defineTool({ name: 'refund', description: 'Refund.', parameters: { order: { type: 'integer' } }, needsApproval: true, execute: () => 'Refunded.' })
    const model = { async *stream({ messages }) {
      const [last] = messages.at(-1).content
      yield { type: 'block-end', index: 0, block: last.content?.[0] ?? { type: 'tool-call', id: 'a', name: 'refund', arguments: '{"order":7}' } }
      yield { type: 'finish', reason: { kind: 'stop' } }
    } }
    createAgents({ model, plugins: [refund] }).then(async (agents) => {
      const agent = agents.create({ approve: () => 'deferred' })
      const { pending } = await agent.run('go')
      console.log((await agent.answer(pending[0].id, 'allowed-once')).text)
    })`
  const outfile = join(mkdtempSync(join(process.env.DSH_DATA_DIR, 'bundle-')), format === 'esm' ? 'app.mjs' : 'app.cjs')
  buildSync({
    stdin: { contents, resolveDir: import.meta.dirname },
    bundle: true,
    platform: 'node',
    format,
    outfile,
    logLevel: 'error',
  })
  expect(execFileSync(process.execPath, [outfile], { encoding: 'utf8' })).toBe('Refunded.\n')
})
