import { once } from 'node:events'
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { format } from 'node:util'
import { createTools } from '@x/tool-service'
import { onTestFinished } from 'vitest'
import openapi from '../src/index.ts'

export const [text, integer, binary] = [{ type: 'string' }, { type: 'integer' }, { type: 'string', format: 'binary' }]
export const number = { type: 'number' }
export const object = (properties, rest = {}) => ({ type: 'object', properties, ...rest })
export const list = (items) => ({ type: 'array', items })
export const ref = (name) => ({ $ref: `#/components/schemas/${name}` })
export const content = (schema, type = 'application/json', encoding) => ({ content: { [type]: { schema, encoding } } })

/** A document with one operation, which becomes the tool `shop__it`. */
export function documentWith(route, operation = {}, rest = {}) {
  const [method, path] = route.split(' ')
  return {
    openapi: '3.0.3',
    paths: { [path]: { [method.toLowerCase()]: { operationId: 'it', ...operation } } },
    ...rest,
  }
}

export const answering =
  (status, body = '', headers = {}) =>
  (_request, response) => {
    const isJson = typeof body !== 'string' && !Buffer.isBuffer(body)
    response.writeHead(status, { ...(isJson && { 'content-type': 'application/json' }), ...headers })
    response.end(isJson ? JSON.stringify(body) : body)
  }

/** A loopback server that keeps what it is sent. */
export async function serve(answer = answering(200, { ok: true })) {
  const requests = []
  const server = createServer(async (request, response) => {
    const bytes = await buffer(request)
    const { method, url, headers } = request
    requests.push({ method, url, headers, bytes, body: bytes.toString() })
    answer(requests.at(-1), response)
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections())
  onTestFinished(close)
  return { url: `http://127.0.0.1:${server.address().port}`, requests, close }
}

export function folderWith(files) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'openapi-')))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  for (const [name, data] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(
      join(folder, name),
      typeof data === 'string' || Buffer.isBuffer(data) ? data : JSON.stringify(data, null, 2),
    )
  }
  return folder
}

/** Loads `document` as the API `shop`, in front of a loopback server. Every operation is trusted unless `config` says otherwise. */
export async function shop(document, { answer, files, mode, ...config } = {}) {
  const server = await serve(answer)
  const folder = folderWith({ 'api/shop.yaml': document, ...files })
  const tools = await createTools({ cwd: folder, mode })
  onTestFinished(() => tools.ctx.fiber.dispose())
  const warnings = []
  tools.ctx.logger.exporter({
    levels: { default: 3 },
    export: ({ type, args }) => type === 'warn' && warnings.push(format(...args)),
  })
  const api = { document: join(folder, 'api/shop.yaml'), baseURL: server.url, trust: true, ...config }
  await tools.ctx.plugin(openapi, { apis: { shop: api } })

  const call = (args = {}, more = {}) => tools.execute({ name: 'shop__it', arguments: args, ...more })
  /** The request that a successful call makes. */
  async function send(args, more) {
    const result = await call(args, more)
    if (result.isError) throw new Error(result.error.message)
    return server.requests.at(-1)
  }
  const names = tools.list().map(({ name }) => name.replace('shop__', ''))
  return { ...server, tools, tool: tools.get('shop__it'), names, folder, warnings, call, send }
}
