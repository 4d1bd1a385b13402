import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'

const usage = { input_tokens: 10, cache_read_input_tokens: 90, cache_creation_input_tokens: 5, output_tokens: 7 }

function* eventsOf({ content, stop_reason, ...message }) {
  yield { type: 'message_start', message }
  for (const [index, block] of content.entries()) {
    const { text, thinking, signature, input } = block
    const empty = { text: { text: '' }, thinking: { thinking: '', signature: '' }, tool_use: { input: {} } }[block.type]
    yield { type: 'content_block_start', index, content_block: { ...block, ...empty } }
    const deltas = [
      text && { type: 'text_delta', text },
      thinking && { type: 'thinking_delta', thinking },
      signature && { type: 'signature_delta', signature },
      input && { type: 'input_json_delta', partial_json: JSON.stringify(input) },
    ]
    for (const delta of deltas.filter(Boolean)) yield { type: 'content_block_delta', index, delta }
    yield { type: 'content_block_stop', index }
  }
  yield { type: 'message_delta', delta: { stop_reason }, usage }
  yield { type: 'message_stop' }
}

/** Anthropic's Messages API on a loopback port. A reply is a list of blocks, or `{ status, error, headers }`. */
export async function anthropicServer(replies) {
  const requests = []
  const url = await loopback(async (incoming, response) => {
    const request = await json(incoming)
    const reply = replies[requests.push(request) - 1]
    const send = (status, body, headers = {}) =>
      response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body))
    if (reply.status) return send(reply.status, { type: 'error', error: reply.error }, reply.headers)
    const content = reply.filter(({ type }) => type !== 'error')
    const stop_reason = content.some(({ type }) => type === 'tool_use') ? 'tool_use' : 'end_turn'
    const message = { id: 'msg_1', type: 'message', role: 'assistant', model: request.model, usage }
    if (!request.stream) return send(200, { ...message, content, stop_reason })
    const events = [...eventsOf({ ...message, content, stop_reason })]
    if (content.length < reply.length) events.splice(-2, 2, reply.at(-1))
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''))
  })
  return { url, requests }
}

export async function loopback(listener) {
  const server = createServer(listener)
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  return `http://127.0.0.1:${server.address().port}`
}

export const says = (text) => [{ type: 'text', text }]
export const uses = (name, input = {}) => [{ type: 'tool_use', id: 'toolu_1', name, input }]
