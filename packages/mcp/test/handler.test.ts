import { randomUUID } from 'node:crypto'
import {
  Client,
  discoverOAuthProtectedResourceMetadata,
  extractWWWAuthenticateParams,
  StreamableHTTPClientTransport,
} from '@modelcontextprotocol/client'
import { Client as V1Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StreamableHTTPClientTransport as V1Transport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { createTools } from '@x/tool-service'
import express from 'express'
import { Hono } from 'hono'
import { generateKeyPair, jwtVerify, SignJWT } from 'jose'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { z } from 'zod'
import { mcpHandler } from '../src/server.ts'
import { program as nginx, reverseProxy } from './nginx.ts'
import { asListener, eventually, gate, serveFetch, serveNode, tool } from './support.ts'

const ISSUER = 'https://login.example'
const { privateKey, publicKey } = await generateKeyPair('ES256')
const tokenOf = (id, role = 'customer', expires = '1h') =>
  new SignJWT({ role }).setProtectedHeader({ alg: 'ES256' }).setSubject(id).setExpirationTime(expires).sign(privateKey)
const [ada, grace] = [await tokenOf('ada'), await tokenOf('格蕾丝', 'manager')]

async function authenticate(request) {
  const token = request.headers.get('authorization')?.replace('Bearer ', '')
  if (!token) return undefined
  const { payload } = await jwtVerify(token, publicKey)
  return { id: payload.sub, role: payload.role }
}

/** One process of an app, as a Hono app on loopback. */
async function startApp(definitions = [], options = {}) {
  const tools = await createTools()
  tools.register(tool('whoami', (_, { user }) => `${user.id} the ${user.role}`))
  tools.register(tool('refund', () => 'refunded', { visibleTo: (user) => user?.role === 'manager' }))
  for (const definition of definitions) tools.register(definition)
  const handle = mcpHandler(tools, { authenticate, authorizationServer: ISSUER, ...options })
  onTestFinished(handle.close)
  const app = new Hono().on('ALL', ['/mcp', '/.well-known/oauth-protected-resource/mcp'], (c) => handle(c.req.raw))
  return { tools, handle, origin: await serveFetch(app.fetch) }
}

async function connect(kind, origin, token, answer = undefined) {
  const [url, identity] = [new URL('/mcp', origin), { name: 'test', version: '1' }]
  const options = { requestInit: { headers: { authorization: `Bearer ${token}` } } }
  const capabilities = answer ? { elicitation: {} } : {}
  const mode = kind === 'v2 at 2026-07-28' ? { pin: '2026-07-28' } : 'legacy'
  const client =
    kind === 'v1' ? new V1Client(identity) : new Client(identity, { capabilities, versionNegotiation: { mode } })
  const transport = new (kind === 'v1' ? V1Transport : StreamableHTTPClientTransport)(url, options)
  if (answer) client.setRequestHandler('elicitation/create', ({ params }) => answer(params))
  await client.connect(transport)
  onTestFinished(() => client.close())
  const call = async (name, args = {}, more = undefined) => {
    const result = await client.callTool({ name, arguments: args }, ...(kind === 'v1' ? [undefined, more] : [more]))
    return result.content[0].text
  }
  const names = async () => (await client.listTools()).tools.map(({ name }) => name)
  return { client, call, names, session: transport.sessionId }
}

const post = (origin, headers, message = { id: 1, method: 'tools/call', params: { name: 'whoami' } }) =>
  fetch(new URL('/mcp', origin), {
    method: 'POST',
    headers: { 'content-type': 'application/json', accept: 'application/json, text/event-stream', ...headers },
    body: JSON.stringify({ jsonrpc: '2.0', ...message }),
  })

const yes = () => vi.fn(() => ({ action: 'accept', content: {} }))

describe.skipIf(!nginx)('through nginx', () => {
  test.each(['v1', 'v2 at 2025-11-25', 'v2 at 2026-07-28'])(
    'two users share a server with the %s client',
    async (kind) => {
      const released = gate()
      const slow = tool('slow', async (_, ctx) => {
        ctx.progress('started')
        await released.opened
        return 'done'
      })
      const proxy = await reverseProxy([(await startApp([slow])).origin])
      const [customer, manager] = [await connect(kind, proxy, ada), await connect(kind, proxy, grace)]

      expect(await customer.names()).toEqual(['slow', 'whoami'])
      expect(await manager.names()).toEqual(['refund', 'slow', 'whoami'])
      expect(await customer.call('refund')).toMatch(/Unknown tool/)
      expect(await customer.call('refun')).not.toContain('refund')
      expect(await customer.call('whoami')).toBe('ada the customer')

      // Progress must get past the proxy's buffer while the call runs.
      const started = gate()
      const waiting = customer.call('slow', {}, { onprogress: started.open })
      await started.opened
      expect([await manager.call('whoami'), await manager.call('refund')]).toEqual(['格蕾丝 the manager', 'refunded'])
      released.open()
      expect(await waiting).toBe('done')
    },
  )

  test('a host finds the authorization server from a 401, under the address that it used', async () => {
    const proxy = await reverseProxy([(await startApp([], { scopes: ['tools'] })).origin])
    const refusal = await post(proxy, {})
    const { resourceMetadataUrl, scope } = extractWWWAuthenticateParams(refusal)
    expect([refusal.status, scope]).toEqual([401, 'tools'])
    expect(resourceMetadataUrl.href).toBe(`${proxy}/.well-known/oauth-protected-resource/mcp`)
    expect(await discoverOAuthProtectedResourceMetadata(`${proxy}/mcp`, { resourceMetadataUrl })).toMatchObject({
      resource: `${proxy}/mcp`,
      authorization_servers: [ISSUER],
    })
  })

  test.each([
    ['with no secret', {}, {}],
    ['with a computed default', { secret: 'shared' }, { schema: z.object({ key: z.string().default(randomUUID) }) }],
  ])('one process asks and another takes the answer, %s', async (_, options, more) => {
    const bodies = [0, 1].map(() => vi.fn(({ key = 'Allow send?' }) => key))
    const apps = bodies.map((body) =>
      startApp([tool('send', body, { needsApproval: true, ...more })], { askClient: true, ...options }),
    )
    const proxy = await reverseProxy((await Promise.all(apps)).map(({ origin }) => origin))
    const answer = yes()
    const { call } = await connect('v2 at 2026-07-28', proxy, ada, answer)

    const ran = await call('send')
    expect(answer.mock.calls.map(([{ message }]) => message)).toEqual([expect.stringContaining(ran)])
    expect(bodies.flatMap((body) => body.mock.calls)).toHaveLength(1)
  })
})

describe('a session', () => {
  test("is unknown to other users, and each request has its own token's user", async () => {
    const { origin } = await startApp()
    const { session } = await connect('v1', origin, ada)
    const as = (token) => ({ authorization: `Bearer ${token}`, 'mcp-session-id': session })

    expect((await post(origin, as(grace))).status).toBe(404)
    expect((await fetch(`${origin}/mcp`, { method: 'DELETE', headers: as(grace) })).status).toBe(404)
    expect(await (await post(origin, as(await tokenOf('ada', 'manager')))).text()).toContain('ada the manager')
  })

  test("is not pushed out by another user's many", async () => {
    const { handle, origin } = await startApp([], { authenticate: ({ headers }) => ({ id: headers.get('x-user') }) })
    const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '1' } }
    const begin = async (user) => {
      const headers = {
        'x-user': user,
        'content-type': 'application/json',
        accept: 'application/json, text/event-stream',
      }
      const body = JSON.stringify({ jsonrpc: '2.0', id: 0, method: 'initialize', params })
      const response = await handle(new Request(origin, { method: 'POST', headers, body }))
      await response.text()
      return { 'x-user': user, 'mcp-session-id': response.headers.get('mcp-session-id') }
    }
    const [quiet, first] = [await begin('quiet'), await begin('busy')]
    for (let count = 0; count < 256; count++) await begin('busy')
    expect([(await post(origin, quiet)).status, (await post(origin, first)).status]).toEqual([200, 404])
  })
})

describe.each(['v2 at 2025-11-25', 'v2 at 2026-07-28'])('approval, with the %s client', (kind) => {
  const send = () =>
    tool('send', ({ to }) => `sent to ${to}`, { needsApproval: true, parameters: { to: { type: 'string' } } })

  test("is not the client's to give, by default", async () => {
    const { origin, tools } = await startApp([send()])
    const answer = yes()
    const { call } = await connect(kind, origin, ada, answer)
    expect(await call('send')).toContain('denied')
    tools.ctx.on('approval/request', ({ user }) => (user.id === 'ada' ? 'allowed-once' : 'rejected'))
    expect(await call('send', { to: 'Bo' })).toBe('sent to Bo')
    expect(answer).not.toHaveBeenCalled()
  })

  test('with askClient, lets calls that were made together all run', async () => {
    const { call } = await connect(kind, (await startApp([send()], { askClient: true })).origin, ada, yes())
    const results = await Promise.all([call('send', { to: 'Bo' }), call('whoami'), call('send', { to: 'Cy' })])
    expect(results).toEqual(['sent to Bo', 'ada the customer', 'sent to Cy'])
  })
})

test('an answer with no session counts only for the call and the user that were asked', async () => {
  const body = vi.fn(() => 'sent')
  const schema = z.object({ to: z.string(), key: z.string().default(randomUUID) })
  const { origin } = await startApp([tool('send', body, { needsApproval: true, schema })], { askClient: true })
  const sendAs = async (token, to, requestState = undefined) => {
    const { client } = await connect('v2 at 2026-07-28', origin, token, yes())
    const answer = requestState && { requestState, inputResponses: { approval: { action: 'accept' } } }
    return client.callTool({ name: 'send', arguments: { to }, ...answer }, { allowInputRequired: true })
  }
  const { requestState } = await sendAs(ada, 'Bo')

  expect((await sendAs(ada, 'Cy', requestState)).resultType).toBe('input_required')
  expect((await sendAs(grace, 'Bo', requestState)).resultType).toBe('input_required')
  expect((await sendAs(ada, 'Bo', `${requestState}x`)).resultType).toBe('input_required')
  await expect(sendAs(ada, 'Bo', 'asked.damaged')).rejects.toThrow('damaged')
  const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 6 * 60_000)
  const late = await sendAs(ada, 'Bo', requestState).finally(() => clock.mockRestore())
  expect(late.resultType).toBe('input_required')
  expect(body).not.toHaveBeenCalled()
  expect((await sendAs(ada, 'Bo', requestState)).content[0].text).toBe('sent')
})

describe('with no session, an answer', () => {
  const ACCEPT = { approval: { action: 'accept' } }
  async function sender(origin, token) {
    const { client } = await connect('v2 at 2026-07-28', origin, token, yes())
    return ({ requestState } = {}) =>
      client.callTool(
        { name: 'send', ...(requestState && { requestState, inputResponses: ACCEPT }) },
        { allowInputRequired: true },
      )
  }

  test('runs its call once, however often and late it is sent', async () => {
    const body = vi.fn(() => 'sent')
    const { origin } = await startApp([tool('send', body, { needsApproval: true })], { askClient: true })
    const send = await sender(origin, ada)
    const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now())
    onTestFinished(() => clock.mockRestore())
    const [first, alike, late] = [await send(), await send(), await send()]

    await send(first)
    await expect(send(first)).rejects.toThrow('already used')
    expect(body).toHaveBeenCalledOnce()
    await send(alike)
    clock.mockReturnValue(Date.now() + 6 * 60_000)
    expect((await send(late)).resultType).toBe('input_required')
    expect(body).toHaveBeenCalledTimes(2)
  })

  async function twoProcesses(options) {
    const body = vi.fn((_, { callId }) => callId)
    const start = () => startApp([tool('send', body, { needsApproval: true })], { askClient: true, ...options })
    return { body, senders: await Promise.all([start(), start()].map(async (app) => sender((await app).origin, ada))) }
  }

  test('runs its call once among processes that share their claims', async () => {
    const claims = new Set()
    const { body, senders } = await twoProcesses({ claimAnswer: async (id) => !claims.has(id) && !!claims.add(id) })
    const question = await senders[0]()
    const outcomes = await Promise.allSettled(senders.map((send) => send(question)))
    expect(outcomes.flatMap(({ reason }) => reason?.message ?? [])).toEqual([expect.stringContaining('already used')])
    expect(body).toHaveBeenCalledOnce()
  })

  test('runs nothing while the claims cannot be reached', async () => {
    const { body, senders } = await twoProcesses({ claimAnswer: () => Promise.reject(new Error('Redis is down.')) })
    await expect(senders[1](await senders[0]())).rejects.toThrow()
    expect(body).not.toHaveBeenCalled()
  })

  test('gives the body the same callId in every process, and another for a call that is alike', async () => {
    const [one, other] = (await twoProcesses()).senders
    const [question, alike] = [await one(), await one()]
    const ids = [await one(question), await other(question), await one(alike)].map(({ content }) => content[0].text)
    expect([ids[0] === ids[1], ids[0] === ids[2]]).toEqual([true, false])
  })

  test('from another user does not end a call that waits in its body', async () => {
    const outer = tool('send', (_, ctx) => ctx.tools.execute('inner', {}))
    const { origin } = await startApp([outer, tool('inner', () => 'sent', { needsApproval: true })], {
      askClient: true,
    })
    const [own, other] = [await sender(origin, ada), await sender(origin, grace)]
    const question = await own()
    await expect(other(question)).rejects.toThrow('for another call')
    expect((await own(question)).content[0].text).toBe('sent')
  })
})

test.each(['v1', 'v2 at 2025-11-25', 'v2 at 2026-07-28'])(
  'closing fails the open call of the %s client',
  async (kind) => {
    const started = gate()
    const { origin, handle } = await startApp([
      tool('hang', (_, { signal }) => new Promise(() => started.open(signal))),
    ])
    const { call } = await connect(kind, origin, ada)
    const outcome = call('hang').catch((error) => error.message)
    const signal = await started.opened
    await handle.close()
    expect([await outcome, signal.aborted]).toEqual([expect.stringContaining('The server is stopping'), true])
  },
)

test('a client that goes away cancels its call', async () => {
  const started = gate()
  const { origin } = await startApp([tool('hang', (_, { signal }) => new Promise(() => started.open(signal)))])
  const { call, client } = await connect('v2 at 2026-07-28', origin, ada)
  call('hang').catch(() => {})
  const signal = await started.opened
  await client.close()
  await eventually(() => signal.aborted).toBe(true)
})

describe('a request is refused', () => {
  test('with 401 for an expired token, so that the host refreshes it', async () => {
    const response = await post((await startApp()).origin, {
      authorization: `Bearer ${await tokenOf('ada', 'customer', '-1h')}`,
    })
    expect([response.status, extractWWWAuthenticateParams(response).error]).toEqual([401, 'invalid_token'])
  })

  test('with 500 where authenticate gives a user with no id', async () => {
    const { origin } = await startApp([], { authenticate: () => ({ name: 'Ada' }) })
    expect((await post(origin, {})).status).toBe(500)
  })

  test('with 403 from a web page that is not listed', async () => {
    const { origin } = await startApp([], { url: 'https://tools.example/mcp', origins: ['https://app.example'] })
    const from = async (page) => (await post(origin, { origin: page })).status
    const pages = ['https://other.example', origin, 'https://tools.example', 'https://app.example']
    expect(await Promise.all(pages.map(from))).toEqual([403, 403, 401, 401])
  })
})

test('a handler needs authenticate', async () => {
  const tools = await createTools()
  expect(() => mcpHandler(tools, {})).toThrow('needs { authenticate }')
  expect(() => mcpHandler(tools.ctx, { authenticate })).toThrow('tool service first')
  expect(() => mcpHandler(tools, { authenticate, url: '/mcp' })).toThrow('"url" must start with http')
})

test('it mounts in Express, and explains a body parser in its way', async () => {
  const listener = asListener((await startApp()).handle)
  const origin = await serveNode(express().all('/mcp', listener))
  expect(await (await connect('v1', origin, ada)).call('whoami')).toBe('ada the customer')

  const parsing = await serveNode(express().use(express.json()).all('/mcp', listener))
  expect(await (await post(parsing, { authorization: `Bearer ${ada}` })).text()).toContain('express.json()')
})
