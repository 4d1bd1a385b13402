import { once } from 'node:events'
import { createServer } from 'node:http'
import { text as bodyOf } from 'node:stream/consumers'
import { startStandIn } from '@x/stand-in'
import { expect, onTestFinished } from 'vitest'
import { DeepSeekAdapter } from '../src/index.ts'

export const text = (value) => ({ type: 'text', text: value })
export const user = (value) => ({ role: 'user', content: [text(value)] })
export const assistant = (...content) => ({ role: 'assistant', content })
export const call = (id, name = 'add', json = '{}') => ({ type: 'tool-call', id, name, arguments: json })
export const result = (toolCallId, ...content) => ({
  role: 'tool',
  content: [{ type: 'tool-result', toolCallId, content }],
})
export const part = (index, id, name, json) => ({ tool_calls: [{ index, id, function: { name, arguments: json } }] })
export const tool = (name, parameters = { type: 'object' }) => ({ name, description: `Does ${name}.`, parameters })

export const event = (delta, finish_reason = null, rest = {}) =>
  `data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }], ...rest })}\n\n`
export const sse = (deltas, finish = 'stop') =>
  `${deltas.map((delta) => event(delta)).join('')}${event({}, finish)}data: [DONE]\n\n`

export async function standIn(script, options) {
  const model = await startStandIn(script, options)
  onTestFinished(model.close)
  return model
}

export async function listen(handler) {
  const server = createServer(handler)
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close().closeAllConnections())
  return Object.assign(server, { url: `http://127.0.0.1:${server.address().port}` })
}

/** A server whose `answer({ route, body, headers })` gives text, `{ status, json, headers }`, or nothing for a 404. */
export async function serve(answer) {
  const requests = []
  const { url } = await listen(async (incoming, response) => {
    const raw = await bodyOf(incoming)
    const request = {
      route: `${incoming.method} ${incoming.url}`,
      body: raw && JSON.parse(raw),
      headers: incoming.headers,
    }
    requests.push(request)
    const reply = answer(request) ?? { status: 404, text: '404 page not found' }
    const {
      status = 200,
      json,
      text = JSON.stringify(json),
      headers,
    } = typeof reply === 'string' ? { text: reply } : reply
    response.writeHead(status, headers).end(text)
  })
  return { url, requests }
}

export const refusal = (status, error) => ({
  status,
  json: { error: typeof error === 'string' ? { message: error } : error },
})

export const adapterFor = ({ url }, config, warn) =>
  new DeepSeekAdapter({ baseURL: url, model: 'deepseek-flash', retryDelayMs: 1, ...config }, warn)

/** Checks what the protocol promises of every stream, and sums the chunks up. A revised block ends unlike its deltas. */
export function summarize(chunks, { isRevised = false } = {}) {
  const open = new Map()
  const blocks = []
  for (const chunk of chunks) {
    if (chunk.type === 'block-start') open.set(chunk.index, '')
    else if ('index' in chunk) expect(open.has(chunk.index)).toBe(true)
    if (chunk.type.endsWith('-delta'))
      open.set(chunk.index, open.get(chunk.index) + (chunk.text ?? chunk.argumentsDelta))
    if (chunk.type !== 'block-end') continue
    const streamed = open.get(chunk.index)
    if (!isRevised && !streamed.includes('DSML')) expect(chunk.block.text ?? chunk.block.arguments).toBe(streamed)
    blocks[chunk.index] = chunk.block
    open.delete(chunk.index)
  }
  expect(open.size).toBe(0)
  expect(chunks.findIndex((chunk) => chunk.type === 'finish')).toBe(chunks.length - 1)
  const { kind, error } = chunks.at(-1).reason
  return { chunks, blocks, kind, error, usage: chunks.at(-2)?.usage }
}

export async function ask(adapter, request, onChunk) {
  const chunks = []
  const retries = []
  const notices = []
  const listeners = { onRetry: (retry) => retries.push(retry), onNotice: (notice) => notices.push(notice) }
  for await (const chunk of adapter.stream({ messages: [user('Hi')], ...listeners, ...request })) {
    chunks.push(chunk)
    await onChunk?.(chunk)
  }
  return { ...summarize(chunks, request), retries, notices }
}

/** What the adapter makes of a response body. */
export async function read(raw, request) {
  return ask(adapterFor(await standIn([{ raw }]), { maxRetries: 0 }), { tools: [tool('add')], ...request })
}

/** The body of a request, once the stand-in has accepted it. */
export async function sent(request, config, warn) {
  const model = await standIn(['Done.'])
  const { error } = await ask(adapterFor(model, config, warn), request)
  expect(error).toBeUndefined()
  return model.requests[0]
}
