import { expect, test } from 'vitest'
import { adapterFor, ask, assistant, part, serve, sse, text, tool, user } from './support.ts'

const SIGNED = { google: { thought_signature: 'c2lnbmVk' } }
const signedCall = { tool_calls: [{ ...part(0, 'c1', 'add', '{}').tool_calls[0], extra_content: SIGNED }] }

/** The assistant message that goes back after these deltas, once it has been stored as JSON. */
async function replayed(deltas, nextURL) {
  const server = await serve(() => sse(deltas))
  const { blocks } = await ask(adapterFor(server), { tools: [tool('add')] })
  const messages = [user('go'), assistant(...JSON.parse(JSON.stringify(blocks)))]
  return JSON.parse(adapterFor({ url: nextURL ?? server.url }).serialize({ messages })).messages[1]
}

test("a call's signature goes back on that call", async () => {
  const { tool_calls: calls } = await replayed([signedCall, part(1, 'c2', 'add', '{}')])
  expect(calls.map((call) => call.extra_content)).toEqual([SIGNED, undefined])
})

test('a signature may come by itself, for a call or for the text', async () => {
  const late = { tool_calls: [{ index: 0, extra_content: SIGNED }] }
  expect((await replayed([part(0, 'c1', 'add', '{}'), late])).tool_calls[0].extra_content).toEqual(SIGNED)
  expect((await replayed([{ content: 'Yes' }, { extra_content: SIGNED }])).extra_content).toEqual(SIGNED)
})

test('details of reasoning go back whole and in order', async () => {
  const thought = { type: 'reasoning.text', index: 0, format: 'anthropic-claude-v1' }
  const sealed = (data) => ({ type: 'reasoning.encrypted', index: 0, data })
  const details = [
    { ...thought, text: '想' },
    { ...thought, text: '一想' },
    { ...thought, signature: 'c2ln' },
    sealed('YQ=='),
    sealed('Yg=='),
  ]
  const message = await replayed([...details.map((detail) => ({ reasoning_details: [detail] })), { content: 'Yes' }])
  expect(message.reasoning_details).toEqual([
    { ...thought, text: '想一想', signature: 'c2ln' },
    sealed('YQ=='),
    sealed('Yg=='),
  ])
})

test('nothing goes to another host', async () => {
  const deltas = [{ reasoning_details: [{ type: 'reasoning.encrypted', data: 'c2VhbGVk' }] }, signedCall]
  expect(JSON.stringify(await replayed(deltas, 'http://localhost:1'))).not.toMatch(/c2VhbGVk|c2lnbmVk/)
})

test("another adapter's data is not sent", () => {
  const block = { ...text('Yes'), providerData: { other: { host: 'localhost', message: { secret: 1 } } } }
  expect(adapterFor({ url: 'http://localhost:1' }).serialize({ messages: [assistant(block)] })).not.toContain('secret')
})
