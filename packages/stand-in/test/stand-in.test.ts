import { expect, onTestFinished, test } from 'vitest'
import { startStandIn } from '../src/index.ts'

const hi = { role: 'user', content: 'Hi' }
const calling = (id, json = '{}') => ({
  role: 'assistant',
  content: '',
  reasoning_content: '',
  tool_calls: [{ id, type: 'function', function: { name: 'add', arguments: json } }],
})
const answer = (id) => ({ role: 'tool', tool_call_id: id, content: '3' })
const tool = (fields) => ({ type: 'function', function: { name: 'add', parameters: { type: 'object' }, ...fields } })
const taking = (value, strict) => ({
  tools: [
    tool({
      strict,
      parameters: { type: 'object', properties: { value }, required: ['value'], additionalProperties: false },
    }),
  ],
})

async function start(script, options) {
  const model = await startStandIn(script, options)
  onTestFinished(model.close)
  const post = (fields, headers) =>
    fetch(`${model.url}/v1/chat/completions`, {
      method: 'POST',
      headers,
      body: JSON.stringify({ model: 'deepseek-flash', messages: [hi], ...fields }),
    })
  return { model, post }
}

test.each([
  ['Model Not Exist', { model: 'deepseek-reasoner' }],
  ['Empty input', { messages: [] }],
  ['unknown variant `developer`', { messages: [{ role: 'developer', content: '' }] }],
  ['must be followed by tool messages', { messages: [hi, calling('a')] }],
  ['must be followed by tool messages', { messages: [hi, calling('a'), hi, answer('a')] }],
  ['must be a response', { messages: [hi, answer('a')] }],
  ['content or tool_calls', { messages: [hi, { role: 'assistant', content: null }] }],
  ['Duplicate value', { messages: [hi, calling('a'), answer('a'), calling('a'), answer('a')] }],
  ['empty array', { messages: [hi, { ...calling('a'), tool_calls: [] }] }],
  ['invalid tool call arguments', { messages: [hi, calling('a', '{"a":'), answer('a')] }],
  ['hex escape', { messages: [{ role: 'user', content: '\ud83d' }] }],
  ['must be passed back', { tools: [tool()], messages: [hi, { role: 'assistant', content: 'Hello' }, hi] }],
  ['must be passed back', { messages: [hi, { ...calling('a'), reasoning_content: undefined }, answer('a')] }],
  ['empty array', { tools: [] }],
  ['does not match', { tools: [tool({ name: 'notes.search' })] }],
  ['must be unique', { tools: [tool(), tool()] }],
  ["got 'type: null'", { tools: [tool({ parameters: { anyOf: [] } })] }],
  ['is not a "regex"', taking({ type: 'string', pattern: '^[^\\0]*$' })],
  ['does not exist', taking({ $ref: '#/$defs/Colour' })],
  ['`minLength`', taking({ type: 'string', minLength: 1 }, true)],
  ['format `uri`', taking({ type: 'string', format: 'uri' }, true)],
  ['`type`', taking({}, true)],
  [
    'Required properties',
    taking({ type: 'object', properties: { a: { type: 'string' } }, additionalProperties: false }, true),
  ],
  ['every function', { tools: [tool({ name: 'other' }), tool({ strict: true })] }],
  ['does not support this tool_choice', { tools: [tool()], tool_choice: 'required' }],
  ['stream_options', { stream_options: { include_usage: true } }],
  ['response_format', { response_format: { type: 'json_schema' } }],
  ['maximum context length is 500', { max_tokens: 499 }],
])('refuses with "%s": %#', async (message, fields) => {
  const { model, post } = await start(['Hello'], { contextWindow: 500 })
  const response = await post(fields)
  expect([response.status, (await response.json()).error.message]).toEqual([400, expect.stringContaining(message)])
  expect([model.requests.length, model.refused.length]).toEqual([0, 1])
})

test.each([
  {
    messages: [{ role: 'user', content: '😀 \\ud83d' }, calling('a'), answer('a')],
    ...taking({ type: 'string', format: 'email' }, true),
  },
  {
    thinking: { type: 'disabled' },
    tools: [tool()],
    tool_choice: 'required',
    messages: [hi, { role: 'assistant', content: '' }],
  },
])('accepts and records a valid request: %#', async (fields) => {
  const { model, post } = await start(['Hello'])
  expect((await (await post(fields)).json()).choices[0].message.content).toBe('Hello')
  expect(model.requests).toMatchObject([fields])
  expect(model.bodies.map((body) => JSON.parse(body))).toEqual(model.requests)
})

test('checks the key, and refuses to go past the end of its script', async () => {
  const { model, post } = await start(['Hello'], { apiKey: 'sk-right', record: false })
  const key = { authorization: `Bearer ${model.env.DEEPSEEK_API_KEY}` }
  expect([(await post()).status, (await post({}, key)).status, (await post({}, key)).status]).toEqual([401, 200, 400])
  expect([model.requests, model.refused[1]]).toEqual([[], 'The script has no reply for request 1.'])
})

test('counts cache hits from the prefix shared with the previous request', async () => {
  const { post } = await start(() => 'Hello')
  const long = { role: 'user', content: 'x'.repeat(4000) }
  const usages = []
  for (const messages of [[long], [long, hi], [hi, long]]) usages.push((await (await post({ messages })).json()).usage)
  expect(usages.map((usage) => usage.prompt_cache_hit_tokens)).toEqual([0, usages[0].prompt_tokens, 8])
})

test('streams a reply, or breaks it off as scripted', async () => {
  const { post } = await start((_, index) => ({
    text: 'Hello',
    fault: [undefined, 'no-done', 'error-event', 'drop'][index],
  }))
  const stream = async () => (await post({ stream: true })).text()
  expect(await stream()).toMatch(/"Hello".*"finish_reason":"stop".*\[DONE\]\n\n$/s)
  expect(await stream()).not.toMatch(/"stop"|DONE/)
  expect(await stream()).toMatch(/"choices":\[\],"error".*\n\n$/)
  await expect(stream()).rejects.toThrow()
})
