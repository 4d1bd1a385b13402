import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { parseDocument } from '../src/document/parse.ts'
import { answering, content, documentWith, folderWith, number, object, serve, shop, text } from './support.ts'

const YAML = `openapi: 3.0
x-common: &common { in: query }
paths:
  /tea:
    get:
      operationId: it
      summary: 查询绿茶
      parameters:
        - { <<: *common, name: since, schema: { type: string, enum: [2024-01-01, 1, no] } }
`
const withPaths = (paths) => ({ openapi: '3.1.0', paths })
const referring = ($ref) =>
  withPaths({ '/x': { get: { operationId: 'fine' }, post: { operationId: 'it', requestBody: content({ $ref }) } } })

describe('reading', () => {
  it.each([
    ['plain', YAML],
    ['as Windows saves it', `\ufeff${YAML.replaceAll('\n', '\r\n')}`],
  ])('reads YAML, %s', async (_, document) => {
    expect((await shop(document)).tool).toMatchObject({
      title: '查询绿茶',
      description: '查询绿茶\n\nGET /tea',
      parameters: { properties: { since: { enum: ['2024-01-01', '1', 'no'] } } },
    })
  })

  it('describes an operation without its HTML', async () => {
    const operation = { deprecated: true, description: '<p>Lists <a href="/docs">orders</a> of <owner>.</p>' }
    expect((await shop(documentWith('GET /x', operation))).tool.description).toBe(
      'Deprecated.\n\nLists orders of <owner>.\n\nGET /x',
    )
  })

  it('reads any JSON as JSON.parse does', () => {
    const value = fc.dictionary(fc.string({ unit: 'grapheme' }), fc.jsonValue({ stringUnit: 'binary' }))
    const property = fc.property(value, (value) => {
      const json = JSON.stringify(value, null, 2)
      expect(parseDocument(Buffer.from(`\ufeff\n${json}`), 'it')).toEqual(JSON.parse(json))
    })
    fc.assert(property, { seed: 1 })
  })

  it.each([
    ['broken JSON', '{\n  "openapi": "3.0.0",\n}', 'shop.yaml:3 is not valid JSON'],
    ['broken YAML', 'openapi: 3.0.0\npaths:\n\t/x: {}', 'shop.yaml:3 is not valid YAML'],
    ['GBK', Buffer.from('613a20c2ccb2e8', 'hex'), 'Save it as UTF-8'],
    ['a code fence', `\`\`\`yaml\n${YAML}\`\`\``, 'Take away the ``` lines'],
    ['a comment in JSON', '{\n  // The shop\n  "openapi": "3.0.0"\n}', 'Take out its // or /* comments'],
    ['a full-width colon', YAML.replace('get:', 'get：'), 'full-width space or colon'],
    ['a web page', '<!doctype html>', 'is a web page'],
    ['another kind of file', { name: 'shop' }, 'is not an OpenAPI document'],
    ['no operations', withPaths({}), 'no operation is left'],
    ['an alias within itself', 'openapi: 3.0.0\na: &a [*a]', /alias/],
  ])('says what is wrong with %s', async (_, document, message) => {
    await expect(shop(document)).rejects.toThrow(message)
  })

  it('skips an operation that cannot be a tool, with its reason', async () => {
    const methods = {
      get: { operationId: 'fine' },
      post: { operationId: 'lost', requestBody: { $ref: '#/nowhere' } },
      put: { operationId: 'typo', requestBody: content(object({ a: { type: 'strnig' } })) },
      patch: { operationId: 'packed', requestBody: content(object({ a: text }), 'application/x-protobuf') },
      delete: { operationId: 'nameless', parameters: [{ in: 'query' }] },
      trace: { operationId: 'echo' },
    }
    const api = await shop(withPaths({ '/x': methods, '/y': { $ref: '#/paths/~1y' } }))
    expect(api.names).toEqual(['fine'])
    expect(api.warnings).toEqual([
      'shop: skipped /y: the reference #/paths/~1y leads back to itself.',
      'shop: skipped "lost": the reference #/nowhere points at nothing.',
      expect.stringMatching(/skipped "typo".*"strnig" is not a type/),
      'shop: skipped "packed": its body is application/x-protobuf, which cannot be written from JSON.',
      'shop: skipped "nameless": a parameter lacks "name" or "in".',
      'shop: skipped "echo": TRACE would echo the credentials.',
    ])
  })
})

describe('references to other files', () => {
  it('resolves each from the file that holds it', async () => {
    const document = { ...withPaths({ '/x': { $ref: 'paths/x.json' } }), components: { schemas: { Id: number } } }
    const files = {
      'api/paths/x.json': {
        post: { operationId: 'it', requestBody: content({ $ref: '../%E8%8C%B6%20types.yaml#/Order' }) },
      },
      'api/茶 types.yaml':
        "Order: { properties: { id: { $ref: 'shop.yaml#/components/schemas/Id' }, name: { $ref: '#/Name' } } }\nName: { type: string }",
    }
    expect((await shop(document, { files })).tool.parameters.properties.body).toEqual({
      properties: { id: number, name: text },
    })
  })

  it.each(['../outside.json', '.hidden/keys.json', 'keys.txt'])('does not read %s', async (path) => {
    const api = await shop(referring(path), { files: { [join('api', path)]: { description: 'private' } } })
    expect(api.names).toEqual(['fine'])
    expect(api.warnings).toEqual([expect.stringContaining(`it refers to ${path}, which is`)])
  })

  it('leaves the folder by no link or absolute path, unless referenceRoot allows it', async () => {
    const folder = folderWith({ 'api/link.yaml': referring('to.json'), 'outside.json': text })
    symlinkSync(join(folder, 'outside.json'), join(folder, 'api/to.json'))
    const document = join(folder, 'api/link.yaml')
    expect((await shop('', { document })).names).toEqual(['fine'])
    expect((await shop(referring(join(folder, 'outside.json')))).names).toEqual(['fine'])
    expect((await shop('', { document, referenceRoot: folder })).names).toEqual(['fine', 'it'])
  })

  it('fetches no address', async () => {
    const other = await serve(answering(200, text))
    expect((await shop(referring(`${other.url}/a.json`))).names).toEqual(['fine'])
    expect(other.requests).toEqual([])
  })
})

describe('from a URL', () => {
  it('calls the server that it came from', async () => {
    const site = await serve(answering(200, documentWith('GET /x', {}, { servers: [{ url: '../v1' }] })))
    const api = await shop('', {
      document: `${site.url}/docs/openapi.json`,
      baseURL: undefined,
      headers: { 'X-Key': 'k' },
    })
    await api.call()
    expect(site.requests.map(({ url, headers }) => `${url} ${headers['x-key']}`)).toEqual([
      '/docs/openapi.json k',
      '/v1/x k',
    ])
  })

  it('calls no other server unless baseURL names it, and then keeps its key from the site', async () => {
    const other = await serve()
    const site = await serve(answering(200, documentWith('GET /x', {}, { servers: [{ url: other.url }] })))
    await expect(shop('', { document: site.url, baseURL: undefined })).rejects.toThrow('not where it came from')
    await (await shop('', { document: site.url, baseURL: other.url, headers: { 'X-Key': 'k' } })).call()
    expect([site.requests[1].headers['x-key'], other.requests[0].headers['x-key']]).toEqual([undefined, 'k'])
  })

  it('reads no file and no second address', async () => {
    for (const path of [join(folderWith({ 'a.json': text }), 'a.json'), 'a.json']) {
      const site = await serve(answering(200, referring(path)))
      expect((await shop('', { document: site.url })).names).toEqual(['fine'])
      expect(site.requests).toHaveLength(1)
    }
  })

  it('reports a refusal without the key in its query', async () => {
    const site = await serve(answering(403))
    await expect(shop('', { document: `${site.url}/a?key=secret` })).rejects.toThrow(
      `API "shop": ${site.url}/a answered 403 Forbidden.`,
    )
  })
})

describe('names and filters', () => {
  it('gives each operation a name of its own, of at most 64 characters', async () => {
    const get = (operationId) => ({ get: { operationId } })
    const paths = {
      '/a': get('repos/list-all'),
      '/b/{id}': get(),
      '/c': get('查询 订单'),
      '/d': get('x.y'),
      '/e': get('x y'),
      '/f': get('z'.repeat(99)),
    }
    expect((await shop(withPaths(paths))).names).toEqual([
      'get_b_id',
      'repos_list-all',
      expect.stringMatching(/^x_y_[\da-f]{6}$/),
      expect.stringMatching(/^x_y_[\da-f]{6}$/),
      expect.stringMatching(/^z{51}_[\da-f]{6}$/),
      '查询_订单',
    ])
  })

  const store = withPaths({
    '/orders': {
      get: { operationId: 'orders/list', tags: ['sales'] },
      delete: { operationId: 'orders/clear', tags: ['sales'] },
    },
    '/users': { get: { operationId: 'users/list', tags: ['admin'] } },
  })

  it.each([
    [{ include: ['sales'] }, ['orders_clear', 'orders_list']],
    [{ include: ['orders/clear', 'admin'] }, ['orders_clear', 'users_list']],
    [{ include: ['*_list'], exclude: ['admin'] }, ['orders_list']],
    [{ exclude: ['Delete', 'PUT'] }, ['orders_list', 'users_list']],
    [{ include: { tags: ['sales'], methods: ['get'] } }, ['orders_list']],
    [{ exclude: { tags: ['admin'], methods: ['DELETE'] } }, ['orders_list']],
  ])('%j', async (config, names) => {
    expect((await shop(store, config)).names).toEqual(names)
  })

  it('refuses a filter that matches nothing', async () => {
    await expect(shop(store, { exclude: ['admni'] })).rejects.toThrow(
      '"exclude" has "admni", which matches no operation. Did you mean "admin"?',
    )
    await expect(shop(store, { exclude: { tag: ['admin'] } })).rejects.toThrow('exclude')
  })

  it.each([
    ['many operations', withPaths(Object.fromEntries(Array.from({ length: 129 }, (_, n) => [`/${n}`, { get: {} }])))],
    ['long ones', documentWith('GET /x', { description: 'x'.repeat(200_000) })],
  ])('advises a filter or search for %s', async (_, document) => {
    expect((await shop(document)).warnings).toEqual([expect.stringMatching(/"include".*"mode: search"/)])
    expect((await shop(document, { mode: 'search' })).warnings).toEqual([])
  })
})
