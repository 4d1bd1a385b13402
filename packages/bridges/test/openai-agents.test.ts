import { Agent, Runner, tool, Usage, webSearchTool } from '@openai/agents'
import { fromOpenAIAgents, toOpenAIAgents } from '@x/bridges/openai-agents'
import { describe, expect, it } from 'vitest'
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

  it('passes on an image', async () => {
    const image = { data: Buffer.from(PIXEL, 'base64'), mediaType: 'image/png' }
    const call = await importing({ execute: () => ({ type: 'image', image }) })
    expect((await call(5)).content).toEqual([{ type: 'image', mediaType: 'image/png', data: PIXEL }])
  })

  it('refuses a hosted tool', () => {
    expect(() => fromOpenAIAgents([webSearchTool()])).toThrow('"web_search" is not a function tool')
  })
})
