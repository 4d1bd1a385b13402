import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { request } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Hono } from 'hono'
import { streamSSE } from 'hono/streaming'
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { openDoor } from '../src/index.ts'

let folder = ''
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'door-'))
  vi.stubEnv('DSH_DATA_DIR', folder)
  vi.stubEnv('DSH_TOKEN', '')
  return () => rmSync(folder, { recursive: true })
})

const app = new Hono()
  .get('/', (c) => c.html('home'))
  .get('/api/tools', (c) => c.json([]))
  .post('/api/size', async (c) => c.json((await c.req.text()).length))

async function open(options = {}) {
  const door = await openDoor({ port: 0, app, ...options })
  onTestFinished(door.close)
  return door
}

const bearer = (door) => ({ authorization: `Bearer ${door.token}` })

// Unlike fetch, node:http lets a test set Host, and chunks a body of no stated length.
const send = (url, headers = {}, body = undefined) =>
  new Promise((resolve, reject) => {
    const outgoing = request(url, { headers, method: body ? 'POST' : 'GET', agent: false }, async (response) => {
      const text = Buffer.concat(await response.toArray()).toString()
      resolve({ status: response.statusCode, headers: response.headers, text })
    }).on('error', reject)
    if (body) outgoing.write(body)
    outgoing.end()
  })

test('the link sets a cookie that opens the bare address, also after a restart', async () => {
  const door = await open()
  const { status, headers } = await send(door.link)
  expect([status, headers.location]).toEqual([302, `${door.url}/`])
  expect(headers['set-cookie'][0]).toMatch(/Max-Age=\d+.*HttpOnly.*SameSite/)
  await door.close()

  await open({ port: door.port })
  const cookie = headers['set-cookie'][0].split(';')[0]
  expect((await send(door.url, { cookie })).text).toBe('home')
  expect((await send(`${door.url}/api/tools`, { cookie })).text).toBe('[]')
})

test.skipIf(process.platform === 'win32')('only its owner can read the kept token', async () => {
  await open()
  expect(statSync(join(folder, 'token.json')).mode & 0o777).toBe(0o600)
})

test('a token file without a token is an error', async () => {
  writeFileSync(join(folder, 'token.json'), '{"version":1,"token":""}')
  await expect(open()).rejects.toThrow('holds no token')
})

test('DSH_TOKEN fixes the token, whatever punctuation it has', async () => {
  vi.stubEnv('DSH_TOKEN', 'a+b; c=%41&"d"')
  const door = await open()
  const cookie = (await send(door.link)).headers['set-cookie'][0].split(';')[0]
  expect((await send(door.url, { cookie })).status).toBe(200)
  expect((await send(door.url, { authorization: 'Bearer a+b; c=%41&"d"' })).status).toBe(200)
})

test('a DSH_TOKEN that no header can carry is an error', async () => {
  vi.stubEnv('DSH_TOKEN', '口令')
  await expect(open()).rejects.toThrow('printable ASCII')
})

test('API routes answer 401 without the right token', async () => {
  const door = await open()
  const tools = `${door.url}/api/tools`
  for (const headers of [{}, { authorization: 'Bearer wrong' }, { cookie: `dsh-${door.port}=` }]) {
    const { status, text } = await send(tools, headers)
    expect([status, JSON.parse(text).error.message]).toEqual([401, expect.stringContaining('Bearer')])
  }
  expect((await send(`${tools}?token=${door.token}`)).status).toBe(401)
  expect((await send(tools, bearer(door))).status).toBe(200)
})

test('a page without the cookie says where to find the link, in both languages', async () => {
  const { status, headers, text } = await send(`${(await open()).url}/?token=wrong`)
  expect([status, headers['set-cookie']]).toEqual([401, undefined])
  expect(text).toMatch(/link from your terminal.*终端里的链接/s)
  expect((await send((await open({ lockedPage: 'shut' })).url)).text).toBe('shut')
})

test('a foreign Host or Origin gets 403, even with the token', async () => {
  const door = await open()
  const statusWith = async (headers) => (await send(`${door.url}/api/tools`, { ...bearer(door), ...headers })).status
  for (const headers of [
    { host: `other.example:${door.port}` },
    { host: `localhost.other.example:${door.port}` },
    { host: 'localhost:1' },
    { origin: 'https://other.example' },
    { origin: 'http://127.0.0.1:1' },
    { origin: 'null' },
    { 'sec-fetch-site': 'same-site', 'sec-fetch-dest': 'image' },
  ]) {
    expect(await statusWith(headers), JSON.stringify(headers)).toBe(403)
  }
  expect(await statusWith({ host: `localhost:${door.port}`, origin: `http://localhost:${door.port}` })).toBe(200)
  expect(await statusWith({ 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'document' })).toBe(200)
})

test.each(['declared', 'chunked'])('a %s body is limited', async (kind) => {
  const door = await open({ maxBodyBytes: 1000 })
  const post = (size) =>
    send(
      `${door.url}/api/size`,
      { ...bearer(door), ...(kind === 'declared' && { 'content-length': size }) },
      'x'.repeat(size),
    )
  expect((await post(1000)).text).toBe('1000')
  expect((await post(1001)).status).toBe(413)
})

test('the default limit admits the largest arguments', async () => {
  const door = await open()
  const size = 16 * 1024 * 1024 + 1000
  expect((await send(`${door.url}/api/size`, bearer(door), 'x'.repeat(size))).text).toBe(String(size))
})

test('a busy or impossible port gives a clear message', async () => {
  const { port } = await open()
  await expect(open({ port })).rejects.toThrow(`Port ${port} is already in use`)
  await expect(open({ port: 70000 })).rejects.toThrow('from 0 to 65535')
})

test('close ends open streams', async () => {
  const ended = vi.fn()
  const endless = new Hono().get('/api/events', (c) =>
    streamSSE(c, async (stream) => {
      stream.onAbort(ended)
      await stream.writeSSE({ data: 'hello' })
      await new Promise(() => {})
    }),
  )
  const door = await open({ app: endless })
  const response = await fetch(`${door.url}/api/events`, { headers: bearer(door) })
  const cutOff = expect(response.text()).rejects.toThrow()
  await door.close()
  await cutOff
  await expect.poll(() => ended).toHaveBeenCalled()
})
