// Servers as they are found in the field.

import { setTimeout as sleep } from 'node:timers/promises'
import { Server } from '@modelcontextprotocol/sdk/server/index.js'
import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js'
import { ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js'
import { createAgents } from '@x/agent'
import { textOf } from '@x/dsh-tools'
import { createTools } from '@x/tool-service'
import { describe, expect, onTestFinished, test } from 'vitest'
import mcp from '../src/index.ts'
import { limitedFetch } from '../src/remote/limited-fetch.ts'
import { mcpHandler } from '../src/server.ts'
import { connectTo, fixture, serveFetch, serveNode, serveOlder, tool } from './support.ts'

const scripted = (env = {}, tools = [{ name: 'reply' }]) => ({
  command: process.execPath,
  args: [fixture('scripted-server.mjs'), JSON.stringify({ first: { tools } })],
  env,
  trust: true,
})

test.each(['exit', 'silence'])('an older server that meets the probe with %s is still used', async (ON_PROBE) => {
  const { names, warnings } = await connectTo({ s: scripted({ ON_PROBE }) })
  expect([names(), warnings]).toEqual([['s__reply'], []])
})

test('a server of the older HTTP transport needs no type', async () => {
  const server = new Server({ name: 'older', version: '1' }, { capabilities: { tools: {} } })
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: [{ name: 'look', inputSchema: { type: 'object' } }],
  }))
  const origin = await serveNode((request, response) => {
    if (request.method === 'GET') return server.connect(new SSEServerTransport('/messages', response))
    return request.url === '/sse'
      ? response.writeHead(405).end()
      : server.transport.handlePostMessage(request, response)
  })
  expect((await connectTo({ s: { url: `${origin}/sse` } })).names()).toEqual(['s__look'])
})

test('null for an empty keyword costs no tool, and a tool that only runs as a task is left out', async () => {
  const inputSchema = {
    type: 'object',
    required: null,
    properties: { q: { type: 'string', enum: null, default: null } },
  }
  const listed = [
    { name: 'go', inputSchema },
    { name: 'research', execution: { taskSupport: 'required' } },
  ]
  const { tools, names, warnings } = await connectTo({ s: scripted({}, listed) })
  expect(names()).toEqual(['s__go'])
  expect(tools.get('s__go').parameters.properties.q).toEqual({ type: 'string', default: null })
  expect(warnings).toEqual([expect.stringMatching(/"research".*task/)])
})

test.each([
  ['text/plain', Buffer.from('周五补货'), '周五补货'],
  ['application/ld+json', Buffer.from('{"a":1}'), '{"a":1}'],
  ['text/plain', Buffer.from([0xff, 0xfe]), '2 bytes, not shown'],
])('a %s blob is read where it is UTF-8 (%#)', async (mimeType, bytes, expected) => {
  const { call } = await connectTo({ s: scripted() })
  const resource = { uri: 'notes:plan', mimeType, blob: bytes.toString('base64') }
  const { content } = await call('s__reply', { result: { content: [{ type: 'resource', resource }] } })
  expect(textOf(content)).toContain(expected)
})

test("another host's placeholder for a variable is pointed out", async () => {
  // biome-ignore lint/suspicious/noTemplateCurlyInString: that is how other hosts write it.
  const { warnings } = await connectTo({ s: scripted({ SHOP: '${MY_SHOP}' }) })
  expect(warnings).toEqual([expect.stringContaining('SHOP: !env MY_SHOP')])
})

test("only a trusted server's instructions reach a prompt, and only with its tools", async () => {
  const servers = {
    a: scripted({ INSTRUCTIONS: 'In kroner.' }),
    b: { ...scripted({ INSTRUCTIONS: 'In yen.' }), trust: ['reply'] },
  }
  const agents = await createAgents({
    model: { async *stream() {} },
    plugins: [[mcp, { servers, startupWaitMs: 50_000 }]],
  })
  onTestFinished(() => agents.ctx.fiber.dispose())
  const promptOf = async (options) =>
    JSON.stringify(await agents.ctx.get('systemPrompt').assemble(agents.create(options)))
  expect(await promptOf({})).toContain('In kroner.')
  expect(await promptOf({})).not.toContain('In yen.')
  expect(await promptOf({ tools: ['b__*'] })).not.toContain('In kroner.')
})

test("a slow answer outlasts the time limits of Node's fetch", async () => {
  const origin = await serveFetch(async ({ url }) => {
    if (url.endsWith('slow')) await sleep(2500)
    return new Response('here')
  })
  await fetch(origin)
  const key = Symbol.for('undici.globalDispatcher.1')
  const standard = globalThis[key]
  globalThis[key] = new standard.constructor({ headersTimeout: 1 })
  onTestFinished(() => void Reflect.set(globalThis, key, standard))
  expect(await (await limitedFetch(100, () => {})(`${origin}/slow`)).text()).toBe('here')
})

describe.each([
  ['with sessions', serveOlder],
  ['with none', serveFetch],
])('headers as a function of the user, to a server %s', (_, serve) => {
  async function shop(headers) {
    const tools = await createTools()
    tools.register(tool('whoami', (_, { user }) => user.id, { readOnly: true }))
    const handle = mcpHandler(tools, {
      authenticate: ({ headers }) => headers.has('x-key') && { id: headers.get('x-key') },
    })
    onTestFinished(handle.close)
    const connected = await connectTo({ shop: { url: await serve(handle), trust: true, headers } })
    return { ...connected, callAs: (user) => connected.call('shop__whoami', {}, { user }) }
  }

  test("each call carries its own user's, however they overlap", async () => {
    const { callAs } = await shop(async (user) => ({ 'x-key': user ? user.key : 'catalog' }))
    const users = [{ id: 'a', key: 'ada' }, { id: 'g', key: 'grace' }, { id: 'a', key: 'ada-renewed' }, undefined]
    const results = await Promise.all([...users, ...users].map(callAs))
    expect(results.map(({ value }) => value)).toEqual(Array(2).fill(['ada', 'grace', 'ada-renewed', 'catalog']).flat())

    expect((await callAs({ id: 'keyless' })).error.message).toContain('401. Check "headers"')
    expect((await callAs(users[0])).value).toBe('ada')
  })

  test('a function that needs a user is told of the listing', async () => {
    const { warnings } = await shop((user) => ({ 'x-key': user.key }))
    expect(warnings).toEqual([expect.stringContaining('called with no user to list the tools')])
  })
})
