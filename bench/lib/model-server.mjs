// A model that answers at once, on loopback. The base URL says how:
//   /text/N          N deltas of text
//   /argument/N      one call, with N bytes of text in its arguments
//   /steps/N/RUN     N steps of one call each, then the size of the last request
//   /once/NAME/JSON  that call, then whatever it returned
import { createServer } from 'node:http'

const USAGE = {
  prompt_tokens: 20,
  completion_tokens: 5,
  total_tokens: 25,
  prompt_cache_hit_tokens: 0,
  prompt_cache_miss_tokens: 20,
}
let serial = 0

function stream(deltas, finish) {
  const head = {
    id: `5f0c1e52-77aa-4d0e-9b1c-${String(++serial).padStart(12, '0')}`,
    object: 'chat.completion.chunk',
    created: 1798900000,
    model: 'deepseek-flash',
    system_fingerprint: 'fp_0000000000_bench',
  }
  const line = (delta, finish_reason = null, usage) =>
    `data: ${JSON.stringify({ ...head, choices: [{ index: 0, delta, logprobs: null, finish_reason }], usage })}\n\n`
  const lines = [{ role: 'assistant', content: '' }, ...deltas].map((delta) => line(delta))
  return [...lines, line({ content: '' }, finish, USAGE), 'data: [DONE]\n\n'].map((event) => Buffer.from(event))
}

const saying = (...parts) =>
  stream(
    parts.map((content) => ({ content })),
    'stop',
  )

function calling(name, args) {
  const opening = { index: 0, id: `call_${serial}`, type: 'function', function: { name, arguments: '' } }
  const parts = JSON.stringify(args)
    .match(/.{1,20}/g)
    .map((part) => ({ index: 0, function: { arguments: part } }))
  return stream(
    [opening, ...parts].map((call) => ({ tool_calls: [call] })),
    'tool_calls',
  )
}

const made = new Map()
const stepsTaken = new Map()
const kept = (key, make) => made.get(key) ?? made.set(key, make()).get(key)

const routes = {
  text: ([count]) =>
    kept(`text ${count}`, () => saying(...Array.from({ length: Number(count) }, (_, n) => ` ${100 + (n % 900)}`))),
  argument: ([size]) => kept(`argument ${size}`, () => calling('save', { body: 'abcdefghi '.repeat(size / 10) })),
  steps([count, run], chunks) {
    const page = stepsTaken.set(run, (stepsTaken.get(run) ?? 0) + 1).get(run)
    if (page <= Number(count)) return calling('search', { query: 'green tea', page, exact: true })
    return saying(String(chunks.reduce((size, chunk) => size + chunk.length, 0)))
  },
  once([name, json], chunks) {
    const { messages, tools } = JSON.parse(Buffer.concat(chunks))
    const result = messages.findLast(({ role }) => role === 'tool')
    return result || !tools
      ? saying(result?.content ?? 'A title')
      : calling(name, JSON.parse(Buffer.from(json, 'base64url')))
  },
}

const server = createServer({ keepAliveTimeout: 600_000 }, async (request, response) => {
  if (request.method === 'GET') return response.writeHead(404).end()
  const [, route, ...rest] = request.url.split('/')
  const chunks = await request.toArray()
  // A compaction's request is no step.
  const isSummary = route === 'steps' && chunks[0]?.includes('Summarise this transcript')
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  // As real servers do, each event goes in an HTTP chunk of its own.
  for (const event of isSummary ? saying('A summary.') : routes[route](rest, chunks)) response.write(event)
  response.end()
})
server.listen({ port: 0, host: '127.0.0.1', backlog: 1024 }, () => process.send(server.address().port))
process.on('disconnect', () => process.exit())
