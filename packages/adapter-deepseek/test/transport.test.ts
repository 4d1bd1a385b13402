import { text as bodyOf } from 'node:stream/consumers'
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { Endpoint } from '../src/http/endpoint.ts'
import { routeTo } from '../src/http/route.ts'
import { adapterFor, ask, listen, sse, standIn } from './support.ts'

const YES = sse([{ content: 'Yes' }])

test.each([
  ['http://localhost:8000', false, 'http://localhost:8000/chat/completions'],
  ['http://localhost:8000/v1/', true, 'http://localhost:8000/v1/chat/completions'],
  ['http://[::1]:8000/v1/chat/completions?v=2', false, 'http://[::1]:8000/v1/chat/completions?v=2'],
  [undefined, false, 'https://api.deepseek.com/chat/completions'],
  ['https://api.deepseek.com/v1', true, 'https://api.deepseek.com/beta/chat/completions'],
])('base %s with strict %s posts to %s', (base, strict, url) => {
  expect(new Endpoint(base, 'sk-test').urlOf('chat/completions', strict).href).toBe(url)
})

test('the key is a trimmed bearer token, and optional', async () => {
  const model = await standIn(['a', 'b'])
  await ask(adapterFor(model, { apiKey: ' sk-test\r\n' }))
  await ask(adapterFor(model))
  expect(model.headers.map((headers) => headers.authorization)).toEqual(['Bearer sk-test', undefined])
})

test('a connection is kept, and quietly replaced when the server has closed it', async () => {
  const ports = []
  const server = await listen((request, response) => {
    if (ports.push(request.socket.remotePort) === 3) request.socket.destroy()
    else request.resume().on('end', () => response.end(YES))
  })
  for (let step = 0; step < 3; step++) {
    expect(await ask(adapterFor(server))).toMatchObject({ kind: 'stop', retries: [] })
    await new Promise(setImmediate)
  }
  expect(ports.map((port) => port === ports[0])).toEqual([true, true, true, false])
})

describe('a fetch of your own', () => {
  test('makes the request, with a login in the URL as a header', async () => {
    const model = await standIn(['好的'])
    const spy = vi.fn(fetch)
    const { blocks } = await ask(adapterFor({ url: model.url.replace('//', '//me:pw@') }, { fetch: spy }))
    expect(blocks).toEqual([{ type: 'text', text: '好的' }])
    expect([spy.mock.calls.length, model.headers[0].authorization]).toEqual([1, 'Basic bWU6cHc='])
  })

  test.each([
    ['a refusal', { status: 402 }, {}, 'BALANCE'],
    ['a redirect', { status: 307, headers: { location: '/elsewhere' } }, {}, 'BAD_RESPONSE'],
    ['a dropped connection', { fault: 'drop' }, {}, 'NETWORK'],
    ['silence', { fault: 'hang' }, { idleTimeoutMs: 50 }, 'TIMEOUT'],
  ])('reports %s', async (_, reply, config, code) => {
    const adapter = adapterFor(await standIn([reply]), { fetch, maxRetries: 0, ...config })
    expect((await ask(adapter)).error.code).toBe(code)
  })

  test('is cancelled even if it ignores the signal', async () => {
    const controller = new AbortController()
    const stuck = () => new Promise(() => controller.abort())
    const adapter = adapterFor({ url: 'http://127.0.0.1:1' }, { fetch: stuck })
    expect((await ask(adapter, { signal: controller.signal })).kind).toBe('aborted')
  })
})

describe('proxies', () => {
  beforeEach(() => {
    for (const name of Object.keys(process.env)) if (/proxy$/i.test(name)) vi.stubEnv(name, '')
  })
  afterEach(() => vi.unstubAllEnvs())

  test('HTTP_PROXY carries plain requests', async () => {
    const seen = []
    const proxy = await listen(async (request, response) => {
      seen.push([request.url, request.headers['proxy-authorization'], JSON.parse(await bodyOf(request)).model])
      response.end(YES)
    })
    vi.stubEnv('HTTP_PROXY', proxy.url.replace('//', '//me:pw@'))
    const adapter = adapterFor({ url: 'http://model.test/v1' })
    expect([(await ask(adapter)).kind, (await ask(adapter)).kind]).toEqual(['stop', 'stop'])
    expect(seen).toEqual(Array(2).fill(['http://model.test/v1/chat/completions', 'Basic bWU6cHc=', 'deepseek-flash']))
  })

  test('HTTPS_PROXY is asked for a tunnel, and never sees the key', async () => {
    const proxy = await listen()
    const seen = []
    proxy.on('connect', (request, socket) => {
      seen.push([request.url, request.headers.authorization])
      socket.end('HTTP/1.1 407 Proxy Authentication Required\r\ncontent-length: 0\r\n\r\n')
    })
    vi.stubEnv('HTTPS_PROXY', proxy.url)
    const { error } = await ask(adapterFor({ url: 'https://model.test' }, { apiKey: 'sk-test' }))
    expect(error).toMatchObject({ code: 'AUTH', message: expect.stringContaining('HTTPS_PROXY') })
    expect(seen).toEqual([['model.test:443', undefined]])
  })

  test('the connection to a proxy that never answers is closed', async () => {
    const proxy = await listen()
    const closed = new Promise((resolve) => {
      proxy.on('connect', (_, socket) => socket.resume().on('end', () => resolve(socket.destroy())))
    })
    vi.stubEnv('HTTPS_PROXY', proxy.url)
    const cancel = new AbortController()
    proxy.on('connect', () => cancel.abort())
    expect((await ask(adapterFor({ url: 'https://model.test' }), { signal: cancel.signal })).kind).toBe('aborted')
    await closed
  })

  test.each([
    ['https://api.model.test', 'Agent'],
    ['https://localhost:8443', 'Agent'],
    ['https://other.test', 'TunnelAgent'],
  ])('with NO_PROXY, %s is routed by %s', async (url, agent) => {
    vi.stubEnv('HTTPS_PROXY', 'http://127.0.0.1:1')
    vi.stubEnv('NO_PROXY', 'example.test, .model.test')
    expect((await routeTo(new URL(url))).agent.constructor.name).toBe(agent)
  })

  test('a SOCKS proxy is refused rather than bypassed', async () => {
    vi.stubEnv('HTTPS_PROXY', 'socks5://127.0.0.1:1')
    await expect(routeTo(new URL('https://model.test'))).rejects.toThrow(/Set HTTPS_PROXY/)
  })
})
