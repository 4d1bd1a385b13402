import fc from 'fast-check'
import { describe, expect, it, vi } from 'vitest'
import { answering, content, documentWith, object, serve, shop, text } from './support.ts'

const KEY = 'sk/test+0123456789'
const securitySchemes = {
  header: { type: 'apiKey', in: 'header', name: 'X-Key' },
  query: { type: 'apiKey', in: 'query', name: 'key' },
  cookie: { type: 'apiKey', in: 'cookie', name: 'sid' },
  basic: { type: 'http', scheme: 'basic' },
  bearer: { type: 'http', scheme: 'Bearer' },
  oauth: { type: 'oauth2' },
}
const secured = (security, operation) =>
  documentWith('GET /x', { security, ...operation }, { components: { securitySchemes } })

describe('approval', () => {
  it.each(['GET', 'HEAD'])('%s runs unasked, and may overlap', async (method) => {
    const api = await shop(documentWith(`${method} /x`), { trust: false })
    expect(api.tool).toMatchObject({ readOnly: true, isConcurrencySafe: true, idempotent: true })
    expect((await api.call({}, { caller: 'model' })).isError).toBe(false)
  })

  it.each(['POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS'])(
    '%s asks, and is not marked as safe to repeat',
    async (method) => {
      const api = await shop(documentWith(`${method} /x`), { trust: false })
      expect((await api.call({}, { caller: 'model' })).error.code).toBe('DENIED')
      expect(api.requests).toEqual([])
      expect([api.tool.idempotent, api.tool.readOnly, api.tool.isConcurrencySafe]).not.toContain(true)
    },
  )

  it('trusts an operation by either of its names, and no other', async () => {
    const methods = { post: { operationId: 'x/add' }, put: { operationId: 'x/set' }, delete: { operationId: 'x/drop' } }
    const api = await shop({ openapi: '3.1.0', paths: { '/x': methods } }, { trust: ['x/add', 'x_set', 'x_dorp'] })
    expect(api.tools.list().flatMap(({ name, needsApproval }) => (needsApproval ? name : []))).toEqual(['shop__x_drop'])
    expect(api.warnings).toEqual(['shop: "trust" has "x_dorp", which matches no operation. Did you mean "x_drop"?'])
  })
})

describe("a model's text stays data", () => {
  it.each(['..', '.', '', 'a/../../admin', '..\\admin', '..;x'])('refuses the path segment %j', async (id) => {
    const api = await shop(documentWith('GET /orders/{id}/items'))
    expect((await api.call({ id })).error.code).toBe('INVALID_ARGS')
    expect(api.requests).toEqual([])
  })

  it('keeps any text within its segment, its query value and its cookie', async () => {
    const parameters = [
      { name: 'q', in: 'query', schema: text },
      { name: 'c', in: 'cookie', schema: text },
    ]
    const api = await shop(documentWith('GET /{id}/items', { parameters }))
    const unit = fc.constantFrom(...'/\\?#&=%;@:+ \r\n\0{}$\'"茶😀', '%2e', '%2F', '//', 'a.b')
    const property = fc.asyncProperty(fc.string({ unit, minLength: 1 }), async (value) => {
      const { url, headers } = await api.send({ id: value, q: value, c: value })
      const [, id, q] = /^\/([\w%.]+)\/items\?q=([\w%.]+)$/.exec(url)
      expect([id, q, /^c=([\w%.]+)$/.exec(headers.cookie)[1]].map(decodeURIComponent)).toEqual([value, value, value])
    })
    await fc.assert(property, { seed: 1, numRuns: 60 })
  })

  it('refuses a second line in a header, and brackets in a nested key', async () => {
    const parameters = [
      { name: 'X-Note', in: 'header', schema: text },
      { name: 'meta', in: 'query', style: 'deepObject', schema: object({}) },
    ]
    const api = await shop(documentWith('GET /x', { parameters }))
    expect((await api.call({ 'X-Note': 'a\r\nX-Admin: 1' })).error.message).toContain('X-Note: a header takes one line')
    expect((await api.call({ meta: { 'a][b': 1 } })).error.message).toContain('may have no brackets')
    expect(api.requests).toEqual([])
  })

  it('offers no argument for a credential, a configured header, or a header that HTTP owns', async () => {
    const headers = [
      'Host',
      'Authorization',
      'Content-Length',
      'X-HTTP-Method-Override',
      'X-Original-URL',
      'x-key',
      'x-tenant',
      'X-Trace',
    ]
    const parameters = [...headers.map((name) => ({ name, in: 'header' })), { name: 'key', in: 'query' }]
    const api = await shop(secured([], { parameters }), { headers: { 'X-Tenant': 7 } })
    expect(Object.keys(api.tool.parameters.properties)).toEqual(['X-Trace'])
    expect((await api.call({ Host: 'other' })).error.code).toBe('INVALID_ARGS')
  })

  it('lets no argument replace a credential or a header of the user', async () => {
    const parameters = [
      { name: 'filter', in: 'query', schema: object({}) },
      { name: 'X-Tenant', in: 'header' },
    ]
    const config = { credentials: { query: 'ours' }, headers: () => ({ 'x-tenant': 'ours' }) }
    const api = await shop(secured([{ query: [] }], { parameters }), config)
    expect(await api.send({ filter: { key: 'theirs', a: 1 }, 'X-Tenant': 'theirs' })).toMatchObject({
      url: '/x?a=1&key=ours',
      headers: { 'x-tenant': 'ours' },
    })
  })

  it("lets no argument fill the user's header when there is no user", async () => {
    const document = documentWith('GET /x', { parameters: [{ name: 'X-Customer', in: 'header' }] })
    const api = await shop(document, { headers: (user) => ({ 'X-Customer': user?.id }) })
    expect((await api.send({ 'X-Customer': 'ada' })).headers).not.toHaveProperty('x-customer')
  })

  it('lets no argument repeat a fixed part of the query', async () => {
    const parameters = [{ name: 'filter', in: 'query', schema: object({}) }]
    const api = await shop(documentWith('GET /x?action=list', { parameters }))
    expect((await api.send({ filter: { action: 'delete', a: 1 } })).url).toBe('/x?action=list&a=1')
  })
})

describe('credentials', () => {
  it.each([
    ['header', `${KEY}\n`, { headers: { 'x-key': KEY } }],
    ['query', KEY, { url: '/x?key=sk%2Ftest%2B0123456789' }],
    ['cookie', KEY, { headers: { cookie: `sid=${KEY}` } }],
    ['basic', '用户:pw', { headers: { authorization: 'Basic 55So5oi3OnB3' } }],
    ['basic', 'key', { headers: { authorization: 'Basic a2V5Og==' } }],
    ['bearer', KEY, { headers: { authorization: `Bearer ${KEY}` } }],
    ['oauth', `Bearer ${KEY}`, { headers: { authorization: `Bearer ${KEY}` } }],
  ])('sends %s', async (name, value, expected) => {
    const api = await shop(secured([{ [name]: [] }]), { credentials: { [name]: value } })
    expect(await api.send()).toMatchObject(expected)
  })

  it('meets the first requirement that it can, and sends nothing to an open operation', async () => {
    const credentials = { header: 'h', query: 'q', bearer: 'b' }
    const either = await shop(secured([{}, { basic: [] }, { header: [], query: [] }, { bearer: [] }]), { credentials })
    const { url, headers } = await either.send()
    expect([url, headers['x-key'], headers.authorization]).toEqual(['/x?key=q', 'h', undefined])
    const open = await (await shop(secured([]), { credentials })).send()
    expect([open.url, open.headers['x-key'], open.headers.authorization]).toEqual(['/x', undefined, undefined])
  })

  it('names a scheme that the document lacks', async () => {
    await expect(shop(secured([]), { credentials: { baerer: KEY } })).rejects.toThrow('Did you mean "bearer"?')
  })

  it("takes headers and credentials from the call's user", async () => {
    const config = { headers: (user) => ({ 'X-User': user.id }), credentials: async (user) => ({ bearer: user.token }) }
    const api = await shop(secured([{ bearer: [] }]), config)
    for (const id of ['ada', 'bob']) {
      const { headers } = await api.send({}, { user: { id, token: `${id}-token` } })
      expect(headers).toMatchObject({ 'x-user': id, authorization: `Bearer ${id}-token` })
    }
  })

  it.each([200, 401])('hides a credential that an answer of %i quotes', async (status) => {
    const answer = ({ url, headers }, response) => {
      const echo = { url, key: KEY, token: headers.authorization.slice(7), version: headers['x-version'] }
      answering(status, JSON.stringify(echo).replaceAll('/', '\\/'), { 'content-type': 'application/json' })(
        null,
        response,
      )
    }
    const headers = { Authorization: 'Bearer abcdefgh12345', 'X-Version': '2022-11-28' }
    const config = { answer, headers, credentials: { query: KEY }, notSecret: ['x-version'] }
    const api = await shop(secured([{ query: [] }]), config)
    const result = await api.call()
    expect(result.content[0].text).toContain(
      '{"url":"/x?key=[hidden query]","key":"[hidden query]","token":"[hidden Authorization]","version":"2022-11-28"}',
    )
    expect(JSON.stringify([result, api.tool])).not.toMatch(/0123456789|abcdefgh/)
  })

  it.each([
    ['as it is', 'a/b+c 0123&', 'a/b+c 0123&'],
    ['in a form', 'a/b+c 0123&', 'a%2fb%2Bc+0123%26'],
    ['in a URL that keeps its slashes', 'a/b+c 0123&', 'a/b%2Bc%200123%26'],
    ['in JSON that is served as text', 'a/b+c 0123&', 'a\\/b\\u002Bc 0123\\u0026'],
    ['in a web page', 'a/b+c 0123&', 'a&#x2F;b&#43;c 0123&amp;'],
  ])('hides a header of any name, quoted %s', async (_, value, quoted) => {
    const answer = answering(200, `got ${quoted} as text/plain`)
    const api = await shop(documentWith('GET /x'), { answer, headers: { 'X-Shop': value, Accept: 'text/plain' } })
    expect((await api.call()).value).toBe('got [hidden X-Shop] as text/plain')
  })

  it("hides a key in the base URL's query, also where it comes back as a number", async () => {
    const { url } = await serve(answering(200, { sent: 123456789012 }))
    const api = await shop(documentWith('GET /x'), { baseURL: `${url}?ak=123456789012` })
    expect((await api.call()).value).toEqual({ sent: '[hidden ak]' })
  })

  it('does not write the mark of a hidden value back', async () => {
    const api = await shop(documentWith('PUT /x', { requestBody: content(object({})) }), { headers: { 'X-Shop': KEY } })
    expect((await api.call({ body: { token: '[hidden X-Shop]' } })).error.code).toBe('INVALID_ARGS')
    expect(api.requests).toEqual([])
  })

  it('sends a header that was read from a file without its line break', async () => {
    const api = await shop(documentWith('GET /x'), { headers: { 'X-Shop': `${KEY}\n` } })
    expect((await api.send()).headers['x-shop']).toBe(KEY)
  })
})

describe('redirects', () => {
  const redirecting = (status, location) => (request, response) =>
    (request.url === '/x' ? answering(status, '', { location }) : answering(200, { at: request.url }))(
      request,
      response,
    )
  const write = documentWith('POST /x', { requestBody: content(object({})) })

  it('follows one within the origin', async () => {
    const api = await shop(documentWith('GET /x'), { answer: redirecting(301, '/y') })
    expect((await api.call()).value).toEqual({ at: '/y' })
  })

  it('sends nothing to another origin, and says where it was pointed', async () => {
    const other = await serve()
    const api = await shop(documentWith('GET /x'), { answer: redirecting(307, `${other.url}/file`) })
    expect((await api.call()).error).toMatchObject({
      code: 'HTTP_307',
      message: expect.stringContaining(`${other.url}/file was not followed`),
    })
    expect(other.requests).toEqual([])
  })

  it('gives up on a loop', async () => {
    const api = await shop(documentWith('GET /x'), { answer: redirecting(302, '/x') })
    expect((await api.call()).error.code).toBe('HTTP_302')
    expect(api.requests).toHaveLength(6)
  })

  it.each([
    [307, { method: 'POST', url: '/y', body: '{"a":1}' }],
    [303, { method: 'GET', url: '/y', body: '' }],
  ])('follows %i after a write', async (status, expected) => {
    const api = await shop(write, { answer: redirecting(status, '/y') })
    expect(await api.send({ body: { a: 1 } })).toMatchObject(expected)
  })

  it('does not call a write refused when the page after it is missing', async () => {
    const answer = (request, response) =>
      answering(request.method === 'POST' ? 303 : 404, '', { location: '/y' })(request, response)
    expect((await (await shop(write, { answer })).call()).error).toMatchObject({
      code: 'OUTCOME_UNKNOWN',
      message: expect.stringContaining('POST /x led to GET /y, which answered 404'),
    })
  })

  it('does not pass off a login page as the result of a write', async () => {
    const api = await shop(write, { answer: redirecting(302, '/login') })
    expect((await api.call()).error.code).toBe('OUTCOME_UNKNOWN')
    expect(api.requests).toHaveLength(1)
  })
})

describe('a write is sent once', () => {
  it.each([
    ['the connection drops', { answer: (_, response) => response.destroy() }],
    ['no answer comes in time', { answer: () => {}, timeoutMs: 1000 }],
    ['a gateway gives up', { answer: answering(504) }],
    ['the server crashes', { answer: answering(500) }],
  ])('and its outcome is unknown when %s', async (_, config) => {
    const api = await shop(documentWith('POST /x'), config)
    expect((await api.call()).error).toMatchObject({
      code: 'OUTCOME_UNKNOWN',
      message: expect.stringContaining('may have been carried out'),
    })
    await vi.waitFor(() => expect(api.requests).toHaveLength(1))
  })

  it.each([421, 429, 503])('even after a %i', async (status) => {
    const api = await shop(documentWith('POST /x'), { answer: answering(status, '', { 'retry-after': '3' }) })
    expect((await api.call()).error).toMatchObject({
      code: `HTTP_${status}`,
      message: expect.stringContaining('Retry-After: 3.'),
    })
    expect(api.requests).toHaveLength(1)
  })

  it('or not at all, when the server is down', async () => {
    const api = await shop(documentWith('POST /x'))
    await api.close()
    expect((await api.call()).error).toMatchObject({
      code: 'NETWORK',
      message: expect.stringContaining('POST /x was not sent'),
    })
  })

  it('and is said to be done when only its answer is lost', async () => {
    const api = await shop(documentWith('POST /x'), { answer: answering(201, 'x'.repeat(11)), maxResponseBytes: 10 })
    expect((await api.call()).error).toMatchObject({
      code: 'LIMIT',
      message: expect.stringContaining('was carried out'),
    })
  })
})
