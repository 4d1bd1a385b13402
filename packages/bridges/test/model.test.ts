import { json } from 'node:stream/consumers'
import { createAnthropic } from '@ai-sdk/anthropic'
import { createOpenAI } from '@ai-sdk/openai'
import { aiSdkModel } from '@x/bridges/ai-sdk'
import { textContent } from '@x/dsh-tools'
import { createAnthropic as createAnthropic7 } from 'ai-7-anthropic'
import { createOpenAI as createOpenAI7 } from 'ai-7-openai'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { anthropicServer, loopback, says, uses } from './anthropic-server.ts'
import { connection, fromAsync } from './frameworks.ts'
import { agentsOn, calling, PIXEL, standIn } from './shop.ts'

const hello = { messages: [{ role: 'user', content: textContent('Hello.') }] }
const failureOf = async (adapter) => (await fromAsync(adapter.stream(hello))).at(-1).reason.error

describe.each([
  ['AI SDK 6', createAnthropic, createOpenAI],
  ['AI SDK 7', createAnthropic7, createOpenAI7],
])('a provider for %s', (_name, anthropic, openai) => {
  async function claude(replies, options = {}) {
    const { url, requests } = await anthropicServer(replies)
    const model = anthropic({ baseURL: url, apiKey: 'test' })('claude-sonnet-4-5')
    return { requests, adapter: aiSdkModel(model, { retryDelayMs: 1, ...options }) }
  }
  const chat = (baseURL) => aiSdkModel(openai(connection(baseURL)).chat('deepseek-flash'), { retryDelayMs: 1 })

  it('gets its signed and its redacted thinking back, also from the log, and reports usage', async () => {
    const thinking = [
      { type: 'thinking', thinking: '先查订单。', signature: 'sig-1' },
      { type: 'redacted_thinking', data: 'opaque' },
    ]
    const first = [...thinking, ...uses('get_order', { id: 7 })]
    const { adapter, requests } = await claude([first, says('It costs 40.'), says('Bye.')])
    const { agents } = await agentsOn(adapter)
    const agent = agents.create({ session: 's1' })
    expect(await agent.run('Order 7?')).toMatchObject({
      text: 'It costs 40.',
      usage: { inputTokens: 210, cacheReadTokens: 180, outputTokens: 14 },
    })
    await agent.dispose()
    await agents.create({ session: 's1' }).run('Thanks.')
    expect(requests[1].messages[1].content).toEqual(first)
    expect(requests[2].messages[1].content).toEqual(first)
  })

  it("gets its encrypted reasoning back on OpenAI's Responses API", async () => {
    const reasoning = { type: 'reasoning', id: 'rs_1', encrypted_content: 'opaque', summary: [] }
    const call = {
      type: 'function_call',
      id: 'fc_1',
      call_id: 'c1',
      name: 'get_order',
      arguments: '{"id":7}',
      status: 'completed',
    }
    const events = [reasoning, call].flatMap((item, output_index) =>
      ['added', 'done'].map((stage) => ({ type: `response.output_item.${stage}`, output_index, item })),
    )
    const completed = { type: 'response.completed', response: { usage: { input_tokens: 9, output_tokens: 2 } } }
    const requests = []
    const baseURL = await loopback(async (incoming, response) => {
      requests.push(await json(incoming))
      response.end([...events, completed].map((event) => `data: ${JSON.stringify(event)}\n\n`).join(''))
    })
    const model = aiSdkModel(openai({ baseURL, apiKey: 'test' })('gpt-5'), {
      providerOptions: { openai: { store: false } },
    })
    await (await agentsOn(model)).agents.create({ maxSteps: 2 }).run('Order 7?')
    expect(requests[1].input.slice(-3)).toMatchObject([
      { type: 'reasoning', encrypted_content: 'opaque' },
      { type: 'function_call', call_id: 'c1' },
      { type: 'function_call_output', call_id: 'c1', output: '订单 7 costs 40.' },
    ])
  })

  it("marks the prompt for Anthropic's cache, unless told not to", async () => {
    for (const cache of [undefined, false]) {
      const { adapter, requests } = await claude([says('Hi.')], { cache })
      await fromAsync(adapter.stream({ ...hello, system: 'Be kind.' }))
      const marks = [requests[0].system[0], requests[0].messages[0].content[0]].map((block) => block.cache_control)
      expect(marks).toEqual(Array(2).fill(cache === false ? undefined : { type: 'ephemeral' }))
    }
  })

  it("sends a tool's image as an image, after the results", async () => {
    const model = await standIn([calling('photo'), 'Nice.'])
    await (await agentsOn(chat(model.url))).agents.create().run('Show me.')
    expect(model.told()).toEqual(['The parcel.\n[The image follows.]'])
    expect(model.requests[1].messages.at(-1).content[1].image_url.url).toBe(`data:image/png;base64,${PIXEL}`)
  })

  it('maps names both ways, and lets the pipeline judge broken arguments', async () => {
    const name = ({ tools }) => tools.find(({ function: { name } }) => name.startsWith('notes')).function.name
    const model = await standIn(
      (request, step) => [calling(name(request), '{"q":'), calling(name(request)), 'Done.'][step],
    )
    const { agents, add } = await agentsOn(chat(model.url))
    add({ name: 'notes.search', execute: () => 'Found.' })
    await agents.create().run('Find it.')
    expect(model.told()).toEqual([expect.stringContaining('not valid JSON'), 'Found.'])
    expect(model.refused).toEqual([])
  })

  it.each(['drop', 'no-done', 'error-event'])(
    'asks again after a stream that ends by %s, and runs nothing from it',
    async (fault) => {
      const model = await standIn([{ ...calling('refund', { id: 7, amount: 5 }), fault }, 'Whole.'])
      const { agents, refunds } = await agentsOn(chat(model.url))
      expect(await agents.create().run('Go.')).toMatchObject({ reason: 'stop', text: 'Whole.' })
      expect(refunds).toEqual([])
    },
  )

  it('asks again when the server is overloaded, before or during its answer', async () => {
    const error = { type: 'overloaded_error', message: 'Overloaded' }
    const { adapter } = await claude([
      { status: 529, error },
      [...says('Ha'), { type: 'error', error }],
      says('Hello.'),
    ])
    expect((await (await agentsOn(adapter)).agents.create().run('Go.')).text).toBe('Hello.')
  })

  it.each([
    [401, 'invalid x-api-key', { code: 'AUTH', retryable: false }],
    [400, 'Your credit balance is too low to access the API.', { code: 'BALANCE', retryable: false }],
    [400, 'prompt is too long: 210000 tokens > 200000 maximum', { code: 'CONTEXT_OVERFLOW', contextWindow: 200000 }],
    [429, 'Too many requests.', { code: 'RATE_LIMIT', retryable: true, retryAfterMs: 3000 }],
  ])('has our code for %i "%s"', async (status, message, expected) => {
    const { adapter } = await claude([{ status, error: { type: 'error', message }, headers: { 'retry-after': '3' } }])
    expect(await failureOf(adapter)).toMatchObject({ ...expected, status, message: expect.stringContaining(message) })
  })

  it('has our codes for a server that is down, a missing key, an empty answer and a filtered one', async () => {
    const model = await standIn([{ text: '' }, { text: 'No', finish: 'content_filter' }])
    expect((await failureOf(chat(model.url))).code).toBe('EMPTY_RESPONSE')
    expect((await failureOf(chat(model.url))).code).toBe('CONTENT_FILTER')
    vi.stubEnv('ANTHROPIC_API_KEY', undefined)
    onTestFinished(() => vi.unstubAllEnvs())
    const keyless = anthropic({ baseURL: model.url })('claude-sonnet-4-5')
    expect((await failureOf(aiSdkModel(keyless))).code).toBe('NOT_CONFIGURED')
    await model.close()
    expect(await failureOf(chat(model.url))).toMatchObject({ code: 'NETWORK', retryable: true })
  })

  it('ends its blocks when it is cancelled', async () => {
    const model = await standIn([{ text: 'Once upon', fault: 'hang' }])
    const controller = new AbortController()
    const chunks = []
    for await (const chunk of chat(model.url).stream({ ...hello, signal: controller.signal })) {
      if (chunk.type === 'text-delta') controller.abort()
      chunks.push(chunk)
    }
    expect(chunks.slice(-2)).toMatchObject([{ type: 'block-end' }, { type: 'finish', reason: { kind: 'aborted' } }])
  })

  it("passes on a request's options", async () => {
    const { adapter, requests } = await claude([uses('a')], { maxTokens: 500 })
    const tools = [{ name: 'a', description: 'A.', parameters: { type: 'object' } }]
    await fromAsync(adapter.stream({ ...hello, tools, toolChoice: { name: 'a' }, temperature: 0 }))
    expect(requests[0]).toMatchObject({ max_tokens: 500, temperature: 0, tool_choice: { type: 'tool', name: 'a' } })
  })
})

it('reads the flat usage and finish of a provider for AI SDK 5', async () => {
  const usage = { inputTokens: 9, outputTokens: 2, cachedInputTokens: 4 }
  const parts = [
    { type: 'text-delta', id: '0', delta: 'Hi' },
    { type: 'finish', finishReason: 'length', usage },
  ]
  const doStream = async () => ({ stream: ReadableStream.from(parts) })
  const chunks = await fromAsync(aiSdkModel({ specificationVersion: 'v2', modelId: 'old', doStream }).stream(hello))
  expect(chunks.slice(-2)).toEqual([
    { type: 'usage', usage: { inputTokens: 9, outputTokens: 2, cacheReadTokens: 4 } },
    { type: 'finish', reason: { kind: 'max-tokens' } },
  ])
})

it("says that a model's id is not a model", () => {
  expect(() => aiSdkModel('openai/gpt-5')).toThrow('but got the id "openai/gpt-5"')
})
