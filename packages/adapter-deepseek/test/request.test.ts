import fc from 'fast-check'
import { describe, expect, test, vi } from 'vitest'
import { DeepSeekAdapter } from '../src/index.ts'
import { adapterFor, ask, assistant, call, result, sent, standIn, text, tool, user } from './support.ts'

const tools = [tool('add'), tool('sub')]
const bodyOf = (config, request) =>
  JSON.parse(new DeepSeekAdapter({ apiKey: 'sk-test', ...config }).serialize({ messages: [user('Hi')], ...request }))

describe('options', () => {
  test('a plain request leaves the defaults to the server', async () => {
    expect(await sent({ system: 'Be brief.', tools: [], toolChoice: 'auto' })).toEqual({
      model: 'deepseek-flash',
      stream: true,
      stream_options: { include_usage: true },
      messages: [
        { role: 'system', content: 'Be brief.' },
        { role: 'user', content: 'Hi' },
      ],
    })
  })

  test("a request's options override the adapter's", async () => {
    const body = await sent(
      { temperature: 0, maxTokens: 1e6, responseFormat: 'json_object' },
      { temperature: 1, model: 'deepseek-v4-pro' },
    )
    expect(body).toMatchObject({
      model: 'deepseek-v4-pro',
      temperature: 0,
      max_tokens: 393_216,
      response_format: { type: 'json_object' },
    })
  })

  test.each([
    ['deepseek', { reasoningEffort: 'max' }, { thinking: { type: 'enabled' }, reasoning_effort: 'max' }],
    ['deepseek', { reasoningEffort: 'none' }, { thinking: { type: 'disabled' } }],
    ['deepseek', { thinking: false, reasoningEffort: 'high' }, { thinking: { type: 'disabled' } }],
    ['vllm', { thinking: true }, { chat_template_kwargs: { thinking: true, enable_thinking: true } }],
    [
      'vllm',
      { reasoningEffort: 'max' },
      { chat_template_kwargs: { thinking: true, enable_thinking: true }, reasoning_effort: 'max' },
    ],
    ['openai', { reasoningEffort: 'none' }, { reasoning_effort: 'none' }],
    ['openai', { reasoningEffort: 'xhigh', maxTokens: 50 }, { reasoning_effort: 'xhigh', max_completion_tokens: 50 }],
    ['ollama', { thinking: false }, { reasoning_effort: 'none' }],
    ['ollama', { reasoningEffort: 'max' }, { reasoning_effort: 'high' }],
    ['openrouter', { reasoningEffort: 'low' }, { reasoning: { effort: 'low' } }],
    ['siliconflow', { thinking: false }, { enable_thinking: false }],
  ])('%s spells %j its own way', (dialect, options, fields) => {
    expect(bodyOf({ dialect }, options)).toEqual({ ...bodyOf({}), ...fields })
  })

  test.each(['required', { name: 'add' }])('toolChoice %j turns thinking off', async (toolChoice) => {
    const body = await sent({ tools, toolChoice, thinking: true })
    expect(body.thinking).toEqual({ type: 'disabled' })
    expect(body.tool_choice.function?.name ?? body.tool_choice).toBe(toolChoice.name ?? toolChoice)
  })

  test.each([
    [{ dialect: 'llama.cpp' }, { name: 'sub' }, ['sub'], 'required'],
    [{ baseURL: 'http://localhost:11434/v1' }, { name: 'sub' }, ['sub'], undefined],
    [{ dialect: 'ollama' }, 'none', undefined, undefined],
  ])('%j gets toolChoice %j by being offered fewer tools', (config, toolChoice, names, choice) => {
    const body = bodyOf(config, { tools, toolChoice })
    expect([body.tools?.map((one) => one.function.name), body.tool_choice]).toEqual([names, choice])
  })

  test('a choice of a tool that is not offered fails without a request', async () => {
    const model = await standIn([])
    expect((await ask(adapterFor(model), { tools, toolChoice: { name: 'mul' } })).error).toMatchObject({
      code: 'BAD_REQUEST',
    })
    expect(model.refused).toEqual([])
  })

  test.each([
    [{}, 934_464],
    [{ contextWindow: 8000 }, 6000],
    [{ contextWindow: 8000, maxTokens: 3000 }, 5000],
  ])('%j leaves a prompt %i tokens', (config, room) => {
    expect(new DeepSeekAdapter(config).contextWindow).toBe(room)
  })
})

describe('history', () => {
  test('reasoning goes back on every assistant turn, empty where there was none', async () => {
    const messages = [
      user('a'),
      assistant({ type: 'reasoning', text: 'Hm' }, text('b')),
      user('c'),
      assistant(call('c1')),
      result('c1', text('3')),
    ]
    const body = await sent({ messages, tools })
    expect(body.messages.map((message) => message.reasoning_content)).toEqual([
      undefined,
      'Hm',
      undefined,
      '',
      undefined,
    ])
    expect(bodyOf({ baseURL: 'https://openrouter.ai/api/v1' }, { messages }).messages[1]).toEqual({
      role: 'assistant',
      content: 'b',
      reasoning: 'Hm',
    })
  })

  test('a reused id is made unique, and keeps its own result', async () => {
    const step = (answer) => [assistant(call('call_0')), result('call_0', text(answer))]
    const { messages } = await sent({ messages: [user('go'), ...step('one'), ...step('two')] })
    expect(messages.slice(1).map((one) => one.tool_calls?.[0].id ?? `${one.tool_call_id} ${one.content}`)).toEqual([
      'call_0',
      'call_0 one',
      'call_0_1',
      'call_0_1 two',
    ])
  })

  test('an unanswered call gets a result, and a stray result becomes a note', async () => {
    const history = [
      user('go'),
      assistant(call('a'), call('b')),
      result('z', text('stray')),
      result('b', text('B')),
      user('next'),
    ]
    expect((await sent({ messages: history })).messages.slice(2)).toEqual([
      { role: 'tool', tool_call_id: 'b', content: 'B' },
      { role: 'tool', tool_call_id: 'a', content: expect.stringContaining('outcome is unknown') },
      { role: 'user', content: 'Output of the earlier tool call z:\nstray' },
      { role: 'user', content: 'next' },
    ])
  })

  test.each([
    ['{ "a": 1.0 }', '{ "a": 1.0 }'],
    ['', '{}'],
    ['{"a":', '{"invalid_arguments":"{\\"a\\":"}'],
    ['[1]', '{"invalid_arguments":"[1]"}'],
    ['{"a":"\\ud83d \\ud83d\\ude00 \\\\ud83d"}', '{"a":"\uFFFD \\ud83d\\ude00 \\\\ud83d"}'],
  ])('arguments %j are replayed as %j', async (given, replayed) => {
    const { messages } = await sent({ messages: [user('go'), assistant(call('c', 'add', given))] })
    expect(messages[1].tool_calls[0].function.arguments).toBe(replayed)
  })

  test('lone surrogates are replaced in all outgoing text', async () => {
    const half = 'ab😀'.slice(0, 3)
    const body = await sent({
      system: half,
      messages: [user(`${half}😀`)],
      tools: [{ ...tool('add'), description: half }],
    })
    expect([...body.messages.map((one) => one.content), body.tools[0].function.description]).toEqual([
      'ab\uFFFD',
      'ab\uFFFD😀',
      'ab\uFFFD',
    ])
  })

  test('a frozen message is read once, and one that is not is read afresh', () => {
    const adapter = new DeepSeekAdapter({ apiKey: 'sk-test' })
    const content = vi.fn(() => [text('first')])
    const frozen = Object.freeze(Object.defineProperty({ role: 'user' }, 'content', { get: content }))
    const draft = user('draft')
    adapter.serialize({ messages: [frozen] })
    adapter.serialize({ messages: [frozen, draft] })
    expect(content).toHaveBeenCalledOnce()
    draft.content = [text('final')]
    expect(adapter.serialize({ messages: [frozen, draft] })).toContain('final')
  })

  const string = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 4 }),
    fc.constantFrom('', '\ud83d', '\\ud83d', '{"a":1}', '{"a":"\\udc00"}'),
  )
  const id = fc.constantFrom('', ' ', 'a', 'b', 'a_1', 'call_0', '\ud800', '\ud801')
  const leaf = fc.oneof(string.map(text), fc.constant({ type: 'image', mediaType: 'image/png', data: 'AA==' }))
  const block = fc.oneof(
    leaf,
    string.map((value) => ({ type: 'reasoning', text: value })),
    fc.tuple(id, string, string).map((fields) => call(...fields)),
    fc.tuple(id, leaf).map((fields) => result(...fields).content[0]),
  )
  const message = fc.record({
    role: fc.constantFrom('system', 'user', 'assistant', 'assistant', 'tool'),
    content: fc.array(block, { maxLength: 4 }),
  })

  test('any history is accepted, and is the same bytes whether built step by step or at once', async () => {
    const model = await standIn(() => 'Done.')
    await fc.assert(
      fc.asyncProperty(fc.array(message.map(Object.freeze)), fc.boolean(), async (messages, images) => {
        const adapter = adapterFor(model, { images })
        for (const index of messages.keys()) adapter.serialize({ messages: messages.slice(0, index), tools })
        expect((await ask(adapter, { messages, tools })).error).toBeUndefined()
        expect(model.bodies.at(-1)).toBe(adapter.serialize({ messages: structuredClone(messages), tools }))
      }),
      { numRuns: 300 },
    )
  }, 30_000)

  test('each step extends the last byte for byte, and a fork shares nothing wrongly', async () => {
    const model = await standIn(() => 'Done.')
    const adapter = adapterFor(model)
    const messages = [Object.freeze(user('go'))]
    for (let step = 0; step < 5; step++) {
      messages.push(Object.freeze(assistant(call('same'))), Object.freeze(result('same', text('好'.repeat(500)))))
      const { usage } = await ask(adapter, { system: 'Be brief.', messages, tools })
      if (step)
        expect(model.bodies[step].startsWith(model.bodies[step - 1].slice(0, -2)) && usage.cacheReadTokens > 0).toBe(
          true,
        )
    }
    await ask(adapter, { messages: [messages[0], user('fork')] })
    expect(model.requests.at(-1).messages.map((one) => one.content)).toEqual(['go', 'fork'])
  })
})

describe('images', () => {
  const messages = [
    user('go'),
    assistant(call('a'), call('b')),
    result('a', { type: 'image', mediaType: 'image/png', data: 'QUJD' }),
    result('b', text('B')),
  ]

  test("follow the results as image parts, for Flash on DeepSeek's API", () => {
    expect(bodyOf({}, { messages }).messages.slice(2)).toMatchObject([
      { role: 'tool', content: '[image follows]' },
      { role: 'tool', content: 'B' },
      {
        role: 'user',
        content: [{ type: 'text' }, { type: 'image_url', image_url: { url: 'data:image/png;base64,QUJD' } }],
      },
    ])
  })

  test.each([{ model: 'deepseek-v4-pro' }, { baseURL: 'http://localhost:8000', images: false }])(
    'are placeholders with %j',
    (config) => {
      expect(bodyOf(config, { messages }).messages[2].content).toBe('[image (image/png) not shown]')
    },
  )
})
