import { join } from 'node:path'
import fs from '@x/fs'
import { describe, expect, it } from 'vitest'
import { binary, content, documentWith, integer, list, number, object, serve, shop, text } from './support.ts'

const FORM = 'application/x-www-form-urlencoded'
const colours = ['blue', 'black']
const rgb = { R: 100, G: 200 }

describe('parameter styles', () => {
  it.each([
    ['path', 'simple', false, colours, '/x/blue,black'],
    ['path', 'simple', false, rgb, '/x/R,100,G,200'],
    ['path', 'simple', true, rgb, '/x/R=100,G=200'],
    ['path', 'label', false, colours, '/x/.blue,black'],
    ['path', 'label', true, rgb, '/x/.R=100.G=200'],
    ['path', 'matrix', false, 'blue', '/x/;c=blue'],
    ['path', 'matrix', false, '', '/x/;c'],
    ['path', 'matrix', false, rgb, '/x/;c=R,100,G,200'],
    ['path', 'matrix', true, colours, '/x/;c=blue;c=black'],
    ['path', 'matrix', true, rgb, '/x/;R=100;G=200'],
    ['path', undefined, undefined, '绿茶 a/b?#', '/x/%E7%BB%BF%E8%8C%B6%20a%2Fb%3F%23'],
    ['query', undefined, undefined, colours, '/x?c=blue&c=black'],
    ['query', undefined, undefined, rgb, '/x?R=100&G=200'],
    ['query', undefined, undefined, false, '/x?c=false'],
    ['query', undefined, undefined, '', '/x?c='],
    ['query', undefined, undefined, null, '/x'],
    ['query', undefined, undefined, 'a+b&c=d#e', '/x?c=a%2Bb%26c%3Dd%23e'],
    ['query', 'form', false, ['a,b', 'c'], '/x?c=a%2Cb,c'],
    ['query', 'form', false, rgb, '/x?c=R,100,G,200'],
    ['query', 'spaceDelimited', undefined, colours, '/x?c=blue%20black'],
    ['query', 'pipeDelimited', undefined, colours, '/x?c=blue%7Cblack'],
    ['query', 'deepObject', true, rgb, '/x?c%5BR%5D=100&c%5BG%5D=200'],
    ['query', 'deepObject', true, { a: [{ b: 1 }] }, '/x?c%5Ba%5D%5B0%5D%5Bb%5D=1'],
    ['query', 'deepObject', true, 7, '/x?c=7'],
  ])('%s, %s, explode %s: %j', async (place, style, explode, value, url) => {
    const parameters = [{ name: 'c', in: place, style, explode, schema: {} }]
    const api = await shop(documentWith(place === 'path' ? 'GET /x/{c}' : 'GET /x', { parameters }))
    expect((await api.send({ c: value })).url).toBe(url)
  })

  it('writes headers, cookies, JSON parameters and reserved characters', async () => {
    const parameters = [
      { name: 'X-Colours', in: 'header', schema: list(text) },
      { name: 'a', in: 'cookie', schema: text },
      { name: 'b', in: 'cookie', schema: integer },
      { name: 'where', in: 'query', ...content(object({})) },
      { name: 'next', in: 'query', allowReserved: true, schema: text },
    ]
    const api = await shop(documentWith('GET /x', { parameters }))
    expect(
      await api.send({ 'X-Colours': colours, a: 'x; admin=1', b: 2, where: { n: 1 }, next: '/a:b?c&d' }),
    ).toMatchObject({
      url: '/x?where=%7B%22n%22%3A1%7D&next=/a:b?c%26d',
      headers: { 'x-colours': 'blue,black', cookie: 'a=x%3B%20admin%3D1; b=2' },
    })
  })

  it('keeps apart parameters that share a name, and the fields of the body', async () => {
    const parameters = ['header', 'query', 'path'].map((place) => ({ name: 'id', in: place, schema: text }))
    parameters.push({ name: 'body', in: 'query', schema: text })
    const api = await shop(documentWith('PUT /x/{id}', { parameters, requestBody: content(object({ id: text })) }))
    expect(
      await api.send({ id: 'p', query_id: 'q', header_id: 'h', query_body: 'b', body: { id: 'j' } }),
    ).toMatchObject({
      url: '/x/p?id=q&body=b',
      headers: { id: 'h' },
      body: '{"id":"j"}',
    })
  })

  it("inherits a path's parameters, and takes an undeclared placeholder as text", async () => {
    const document = documentWith('GET /x/{id}.json?v=2#first', {
      parameters: [{ name: 'n', in: 'query', schema: number }],
    })
    Object.values(document.paths)[0].parameters = ['n', 'constructor'].map((name) => ({
      name,
      in: 'query',
      schema: text,
    }))
    const api = await shop(document)
    expect(api.tool.parameters).toMatchObject({
      properties: { id: text, n: number, constructor: text },
      required: ['id'],
    })
    expect((await api.send({ id: 'a', n: 1 })).url).toBe('/x/a.json?v=2&n=1')
  })
})

describe('bodies', () => {
  it('prefers JSON, under the type that the document gives it', async () => {
    const types = { 'application/xml': {}, [FORM]: {}, 'application/merge-patch+json': { schema: object({}) } }
    const api = await shop(documentWith('PATCH /x', { requestBody: { content: types } }))
    expect(await api.send({ body: { name: '绿茶', note: null } })).toMatchObject({
      body: '{"name":"绿茶","note":null}',
      headers: { 'content-type': 'application/merge-patch+json', 'content-length': '29' },
    })
    expect((await api.send({})).headers).not.toHaveProperty('content-type')
  })

  it('sends no default that was not asked for, except for a required parameter', async () => {
    const parameters = [
      { name: 'page', in: 'query', schema: { ...integer, default: 1 } },
      { name: 'v', in: 'query', required: true, schema: { ...text, default: '2024' } },
    ]
    const requestBody = content(object({ name: text, private: { type: 'boolean', default: false } }))
    const api = await shop(documentWith('PATCH /x', { parameters, requestBody }))
    expect(await api.send({ body: { name: 'a' } })).toMatchObject({ url: '/x?v=2024', body: '{"name":"a"}' })
    expect(api.tool.parameters.properties.page.description).toBe('Default: 1')
  })

  it('sends a form as a form, nested where the document says so', async () => {
    const encoding = { items: { style: 'deepObject' }, metadata: { style: 'deepObject' }, ids: { explode: false } }
    const api = await shop(documentWith('POST /x', { requestBody: content(object({}), FORM, encoding) }))
    const body = {
      name: 'a b&c',
      items: [{ price: 'p', n: 2 }],
      metadata: {},
      ids: [1, 2],
      tags: colours,
      address: { city: 'X' },
    }
    const request = await api.send({ body })
    expect(request.headers['content-type']).toBe(FORM)
    expect([...new URLSearchParams(request.body)]).toEqual([
      ['name', 'a b&c'],
      ['items[0][price]', 'p'],
      ['items[0][n]', '2'],
      ['ids', '1,2'],
      ['tags', 'blue'],
      ['tags', 'black'],
      ['address', '{"city":"X"}'],
    ])
  })

  it('sends text as it is, and the body of a GET or DELETE', async () => {
    for (const method of ['POST', 'GET', 'DELETE']) {
      const api = await shop(documentWith(`${method} /x`, { requestBody: content(object({}), 'application/xml') }))
      expect(await api.send({ body: '<茶/>' })).toMatchObject({
        method,
        body: '<茶/>',
        headers: { 'content-type': 'application/xml; charset=utf-8' },
      })
    }
  })

  it('keeps digits as text where text is a choice', async () => {
    const api = await shop(documentWith('PUT /x', { requestBody: content({ anyOf: [integer, text] }) }))
    expect((await api.send({ body: '1234567890123456789' })).body).toBe('"1234567890123456789"')
  })

  it.each([
    ['as Spring declares them', { type: 'integer', format: 'int64' }],
    ['with no format, as FastAPI and swag do', { type: 'integer' }],
    ['that may be null', { type: ['integer', 'null'], format: 'int64' }],
  ])('carries 64-bit integers exactly, %s', async (_, long) => {
    const id = '1234567890123456789'
    const operation = {
      parameters: [{ name: 'id', in: 'path', schema: long }],
      requestBody: content(object({ ids: list(long), code: text })),
    }
    const api = await shop(documentWith('PUT /x/{id}', operation))
    expect(await api.send({ id, body: { ids: [7, id], code: id } })).toMatchObject({
      url: `/x/${id}`,
      body: `{"ids":[7,${id}],"code":"${id}"}`,
    })
    expect(await api.send({ id: '7', body: { ids: ['7'] } })).toMatchObject({ url: '/x/7', body: '{"ids":[7]}' })
    expect((await api.call({ id: 'seven' })).error.code).toBe('INVALID_ARGS')
  })
})

describe('uploads', () => {
  const photo = Buffer.from([0x89, 0x50, 0, 0xff, 13, 10])
  const files = { 'work/茶 "1".png': photo, 'work/a.txt': 'A', 'secret.txt': 'key' }

  async function uploading(requestBody, config) {
    const api = await shop(documentWith('POST /x', { requestBody }), { files, ...config })
    await api.tools.ctx.plugin(fs, { roots: [join(api.folder, 'work')] })
    return api
  }

  it('writes files, text, JSON and nested fields as parts', async () => {
    const schema = object({
      photo: { anyOf: [binary, { type: 'null' }] },
      more: list({ ...text, contentMediaType: 'text/plain' }),
    })
    const api = await uploading(content(schema, 'multipart/form-data', { link: { style: 'deepObject' } }))
    const body = {
      photo: 'work/茶 "1".png',
      more: ['work/a.txt'],
      'n"\r\n': 'a\nb',
      meta: { a: 1 },
      link: { create: true },
    }
    const { bytes, headers } = await api.send({ body }, { caller: 'model' })
    const boundary = headers['content-type'].replace('multipart/form-data; boundary=', '--')
    const part = (head, data) => [`${boundary}\r\nContent-Disposition: form-data; ${head}\r\n\r\n`, data, '\r\n']
    const parts = [
      part('name="photo"; filename="茶 %221%22.png"\r\nContent-Type: image/png', photo),
      part('name="more"; filename="a.txt"\r\nContent-Type: text/plain', 'A'),
      part('name="n%22%0D%0A"', 'a\nb'),
      part('name="meta"\r\nContent-Type: application/json', '{"a":1}'),
      part('name="link[create]"', 'true'),
    ]
    expect(bytes).toEqual(Buffer.concat([...parts.flat(), `${boundary}--\r\n`].map((chunk) => Buffer.from(chunk))))
  })

  it.each([
    ['application/octet-stream', 'application/octet-stream'],
    ['image/*', 'image/png'],
  ])('sends a file as a whole body of %s', async (declared, sent) => {
    const api = await uploading(content(binary, declared))
    expect(await api.send({ body: 'work/茶 "1".png' })).toMatchObject({
      bytes: photo,
      headers: { 'content-type': sent },
    })
  })

  it.each([
    ['a file outside the workspace', 'secret.txt', 'DENIED'],
    ['a folder', 'work', 'INVALID_ARGS'],
    ['a file over the limit', 'work/茶 "1".png', 'LIMIT'],
  ])('sends nothing for %s', async (_, file, code) => {
    const api = await uploading(content(object({ file: binary }), 'multipart/form-data'), { maxUploadBytes: 5 })
    expect((await api.call({ body: { file } }, { caller: 'model' })).error.code).toBe(code)
    expect(api.requests).toEqual([])
  })
})

describe('servers', () => {
  it('fills in variables, from the config or their defaults', async () => {
    const server = await serve()
    const servers = [{ url: 'http://127.0.0.1:{port}/{version}/', variables: { version: { default: 'v1' } } }]
    const variables = { port: new URL(server.url).port }
    await (await shop(documentWith('GET /x', {}, { servers }), { baseURL: undefined, variables })).call()
    expect(server.requests[0].url).toBe('/v1/x')
    await expect(shop(documentWith('GET /x', {}, { servers }), { baseURL: undefined })).rejects.toThrow(
      'a value for {port}',
    )
  })

  it("uses an operation's own server, unless baseURL is set", async () => {
    const uploads = await serve()
    const document = documentWith('GET /x', { servers: [{ url: uploads.url }] })
    expect((await (await shop(document)).send()).url).toBe('/x')
    expect(uploads.requests).toHaveLength(0)
    await (await shop(document, { baseURL: undefined })).call()
    expect(uploads.requests).toHaveLength(1)
  })

  it('asks for an address where the document has none', async () => {
    await expect(shop(documentWith('GET /x'), { baseURL: undefined })).rejects.toThrow('Give the address in "baseURL"')
  })
})

describe('Swagger 2.0', () => {
  const swagger = (route, operation, rest) =>
    documentWith(route, operation, { openapi: undefined, swagger: '2.0', ...rest })

  it.each([
    [undefined, 'c=a,b'],
    ['ssv', 'c=a%20b'],
    ['tsv', 'c=a%09b'],
    ['pipes', 'c=a%7Cb'],
    ['multi', 'c=a&c=b'],
  ])('writes the collection format %s, in a query and in a form', async (collectionFormat, expected) => {
    const field = { name: 'c', ...list(text), collectionFormat }
    const parameters = [{ ...field, in: 'query' }, { $ref: '#/parameters/c' }]
    const api = await shop(swagger('POST /x', { parameters }, { parameters: { c: { ...field, in: 'formData' } } }))
    expect(await api.send({ c: ['a', 'b'], body: { c: ['a', 'b'] } })).toMatchObject({
      url: `/x?${expected}`,
      body: expected,
    })
  })

  it('reads the host, the body, the response and the security definitions', async () => {
    const server = await serve()
    const pet = { $ref: '#/definitions/Pet' }
    const operation = {
      parameters: [{ name: 'pet', in: 'body', required: true, schema: pet }],
      responses: { 200: { schema: pet } },
    }
    const rest = {
      host: new URL(server.url).host,
      basePath: '/v2',
      schemes: ['http'],
      definitions: { Pet: object({ name: { ...text, 'x-nullable': true } }) },
      securityDefinitions: { login: { type: 'basic' } },
    }
    const api = await shop(swagger('POST /pets', operation, rest), {
      baseURL: undefined,
      credentials: { login: 'a:b' },
    })
    await api.call({ body: { name: null } })
    expect(server.requests).toMatchObject([
      { url: '/v2/pets', body: '{"name":null}', headers: { authorization: 'Basic YTpi' } },
    ])
    expect(api.tool.output.schema).toEqual(object({ name: { type: ['string', 'null'] } }))
  })

  it('takes a file as an upload', async () => {
    const api = await shop(swagger('POST /x', { parameters: [{ name: 'file', in: 'formData', type: 'file' }] }), {
      files: { 'a.txt': 'A' },
    })
    await api.tools.ctx.plugin(fs, { roots: [api.folder] })
    expect((await api.send({ body: { file: 'a.txt' } })).body).toContain(
      'filename="a.txt"\r\nContent-Type: text/plain\r\n\r\nA\r\n',
    )
  })
})
