import { createRequire } from 'node:module'
import { Agent, Runner, tool, Usage, webSearchTool } from '@openai/agents'
import { fromOpenAIAgents, toOpenAIAgents } from '@x/bridges/openai-agents'
import { createTools } from '@x/tool-service'
import { describe, expect, it, vi } from 'vitest'
import { z } from 'zod'
import { FRAMEWORKS } from './frameworks.ts'
import { calling, PIXEL, shop, standIn } from './shop.ts'

it('shows the model an image', async () => {
  const { tools } = await shop()
  const output = [{ type: 'function_call', callId: 'c1', name: 'photo', arguments: '{}' }]
  const model = { getResponse: async () => ({ usage: new Usage(), output }) }
  const agent = new Agent({ name: 'Test', model, tools: toOpenAIAgents(tools), toolUseBehavior: 'stop_on_first_tool' })
  expect((await new Runner().run(agent, 'Go.')).history.at(-1).output).toEqual([
    { type: 'input_text', text: 'The parcel.' },
    { type: 'input_image', image: `data:image/png;base64,${PIXEL}` },
  ])
})

it('takes alwaysApprove as a yes, except to an ask that must be put each time', async () => {
  const { tools, add } = await shop()
  add({ name: 'wipe', needsApproval: { always: true }, execute: () => 'Wiped.' })
  const refund = calling('refund', { id: 7, amount: 40 })
  const { url } = await standIn([refund, refund, calling('wipe'), 'Done.'])
  const first = await FRAMEWORKS['OpenAI Agents']({ tools, url })
  const second = await first.answer(true, { alwaysApprove: true })
  expect([second.values, second.asks]).toEqual([['Refund 1 is made.', 'Refund 2 is made.'], ['wipe']])
  expect((await second.answer(true, { alwaysApprove: true })).codes).toEqual(['DENIED'])
})

it.each(['', '{"n":', JSON.stringify('{"n":1}')])(
  'does not pause at the arguments %j where nothing asks',
  async (text) => {
    const tools = await createTools()
    tools.register({ name: 'count', description: 'Count.', parameters: { n: { type: 'integer' } }, execute: () => 1 })
    const done = { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'Done.' }] }
    const outputs = [{ type: 'function_call', callId: 'c1', name: 'count', arguments: text }, done]
    const model = { getResponse: async () => ({ usage: new Usage(), output: [outputs.shift()] }) }
    const result = await new Runner().run(new Agent({ name: 'Test', model, tools: toOpenAIAgents(tools) }), 'Go.')
    expect([result.interruptions, result.finalOutput]).toEqual([[], 'Done.'])
  },
)

describe('their tools here', () => {
  async function importing(options, importOptions = undefined) {
    const { tools } = await shop()
    const own = tool({ name: 'pay', description: 'Pay.', parameters: z.object({ amount: z.number() }), ...options })
    for (const each of fromOpenAIAgents([own], importOptions)) tools.register(each)
    return (amount, more = {}) => tools.execute({ name: 'pay', arguments: { amount }, user: { id: 'ada' }, ...more })
  }
  const execute = () => 'Paid.'
  const rejecting = [
    { name: 'limit', run: async () => ({ behavior: { type: 'rejectContent', message: 'Too much.' } }) },
  ]

  it('repairs the input, and passes the context and the call id', async () => {
    const call = await importing(
      { execute: ({ amount }, run, { toolCall }) => ({ amount, from: run.context.account, id: toolCall.callId }) },
      { context: ({ user }) => ({ account: user.id }) },
    )
    expect((await call('5', { callId: 'c1' })).value).toEqual({ amount: 5, from: 'ada', id: 'c1' })
  })

  it('asks where needsApproval says so', async () => {
    const call = await importing({ execute, needsApproval: async (_, { amount }) => amount > 10 })
    expect((await call(5)).value).toBe('Paid.')
    expect((await call(50)).error.code).toBe('DENIED')
    expect((await call(50, { approve: () => 'allowed-once' })).value).toBe('Paid.')
  })

  it.each([
    ['a throw', { execute: () => Promise.reject(new Error('No funds.')) }, 'TOOL_FAILED', 'An error occurred'],
    [
      'a throw with no errorFunction',
      { errorFunction: null, execute: () => Promise.reject(new Error('No funds.')) },
      'TOOL_FAILED',
      'No funds.',
    ],
    [
      'isEnabled',
      { execute, isEnabled: ({ runContext }) => runContext.context.user.id === 'bob' },
      'DENIED',
      'not enabled',
    ],
    ['an input guardrail', { execute, inputGuardrails: rejecting }, 'DENIED', 'pay was denied: Too much.'],
    ['an output guardrail', { execute, outputGuardrails: rejecting }, 'DENIED', 'pay did run'],
  ])('fails the call for %s', async (_case, options, code, message) => {
    expect((await (await importing(options))(5)).error).toMatchObject({
      code,
      message: expect.stringContaining(message),
    })
  })

  it.each([
    ['ESM', tool],
    ['CommonJS', createRequire(import.meta.url)('@openai/agents').tool],
  ])('shows approval and guards what the body gets, parsed once, for a tool from %s', async (_build, make) => {
    const { tools } = await shop()
    const seen = {}
    const saw = (who, answer) => (args) => Object.assign(seen, { [who]: args }) && answer
    let serial = 0
    const own = make({
      name: 'pay',
      description: 'Pay.',
      parameters: z.object({ to: z.string().trim(), amount: z.number().overwrite((yuan) => yuan * 100 + ++serial) }),
      needsApproval: async (_, args) => saw('needsApproval', true)(args),
      inputGuardrails: [
        { name: 'look', run: async ({ toolCall }) => saw('guardrail', {})(JSON.parse(toolCall.arguments)) },
      ],
      execute: saw('body', 'Paid.'),
    })
    tools.register(fromOpenAIAgents([own])[0])
    tools.guard((exec) => saw('guard', undefined)(exec.arguments))
    const sent = { to: ' 小明 ', amount: 2 }
    const approve = (request) => saw('ask', 'allowed-once')(request.exec.arguments)
    expect((await tools.execute({ name: 'pay', arguments: sent, approve })).value).toBe('Paid.')
    const parsed = { to: '小明', amount: 201 }
    expect(seen).toEqual({ needsApproval: parsed, ask: parsed, guard: parsed, guardrail: sent, body: parsed })
  })

  it('tells the model of a refinement before anyone is asked', async () => {
    const parameters = z.object({ amount: z.number().refine((n) => n % 2 === 0, 'must be even') })
    const approve = vi.fn()
    const call = await importing({ execute, parameters, needsApproval: true })
    expect((await call(5, { approve })).error).toMatchObject({
      code: 'INVALID_ARGS',
      message: expect.stringContaining('amount: must be even'),
    })
    expect(approve).not.toHaveBeenCalled()
  })

  it('checks the arguments of a tool with plain JSON Schema', async () => {
    const parameters = { type: 'object', properties: { amount: { type: 'number' } }, additionalProperties: true }
    const call = await importing({ parameters, strict: false, execute: ({ amount }) => amount })
    expect([(await call('5')).value, (await call('five')).error.code]).toEqual([5, 'INVALID_ARGS'])
  })

  it('refuses a tool whose schema it cannot reach', () => {
    const own = tool({ name: 'pay', description: 'Pay.', parameters: z.object({}), execute })
    expect(() => fromOpenAIAgents([{ ...own, invoke: (...all) => own.invoke(...all) }])).toThrow('cannot be reached')
  })

  it('passes on an image', async () => {
    const image = { data: Buffer.from(PIXEL, 'base64'), mediaType: 'image/png' }
    const call = await importing({ execute: () => ({ type: 'image', image }) })
    expect((await call(5)).content).toEqual([{ type: 'image', mediaType: 'image/png', data: PIXEL }])
  })

  it('refuses a hosted tool', () => {
    expect(() => fromOpenAIAgents([webSearchTool()])).toThrow('"web_search" is not a function tool')
  })
})
