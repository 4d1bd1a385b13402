import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeEach, expect, test, vi } from 'vitest'
import { mcpServers } from '../src/index.ts'
import { protectedServer } from './authorization-server.ts'
import { connectTo, scratchFolder, serveFetch } from './support.ts'

let folder = ''
beforeEach(() => {
  vi.stubEnv('DSH_DATA_DIR', scratchFolder())
  folder = join(process.env.DSH_DATA_DIR, 'mcp-logins')
})

const storedFiles = () => readdirSync(folder).map((name) => join(folder, name))
const browser = (url) => void fetch(url)

async function use(url, more = {}) {
  const used = await connectTo({ wiki: { url, trust: true, ...more } })
  return { ...used, server: mcpServers(used.tools.ctx)[0] }
}

async function loggedIn(more = {}) {
  const remote = await protectedServer()
  const used = await use(remote.url, more)
  await used.server.login({ open: browser })
  return { ...remote, ...used }
}

test('a 401 names the command, a login brings the tools, and a logout ends it', async () => {
  const { url, state } = await protectedServer()
  const { server, warnings, names, call } = await use(url)
  expect(warnings).toEqual([expect.stringContaining('dsh mcp login wiki')])
  expect(server.status()).toMatchObject({ state: 'needs-login', isLoggedIn: false })
  expect(state.seen).toEqual([])

  await server.login({ open: browser })
  expect(server.status()).toMatchObject({ state: 'connected', isLoggedIn: true })
  expect([names(), (await call('wiki__search')).value]).toEqual([['wiki__search'], 'found'])

  await server.logout()
  expect((await call('wiki__search')).error).toMatchObject({
    code: 'LOGIN_REQUIRED',
    message: expect.stringContaining('dsh mcp login wiki'),
  })
  expect(
    storedFiles()
      .map((file) => readFileSync(file, 'utf8'))
      .join(),
  ).not.toMatch(/access-|refresh-/)
})

test('tokens are stored for their owner alone, with a version, and with no secret from the config', async () => {
  await loggedIn({ oauth: { clientId: 'mine', clientSecret: 'from-the-config' } })
  const [file] = storedFiles()
  const text = readFileSync(file, 'utf8')
  expect(JSON.parse(text)).toMatchObject({ version: 1, tokens: { access_token: 'access-1' } })
  expect(text).not.toContain('from-the-config')
  if (process.platform !== 'win32')
    expect([file, folder].map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o700])
})

test('calls that race, in two runtimes, refresh once', async () => {
  const first = await loggedIn()
  const second = await use(first.url)
  first.state.isExpired = true
  const results = await Promise.all([first, second, first, second, first].map(({ call }) => call('wiki__search')))
  expect(results.map(({ value }) => value)).toEqual(Array(5).fill('found'))
  expect(first.state.grants).toEqual(['authorization_code', 'refresh_token'])
})

test('a revoked login asks for another, and the call is known not to have run', async () => {
  const { state, call, server } = await loggedIn()
  Object.assign(state, { isExpired: true, isRevoked: true })
  expect((await call('wiki__search')).error.code).toBe('LOGIN_REQUIRED')
  expect(server.status().isLoggedIn).toBe(false)
})

test('a login outlasts an authorization server that is down', async () => {
  const { state, call } = await loggedIn()
  Object.assign(state, { isExpired: true, isDown: true })
  expect((await call('wiki__search')).error.message).toContain('could not be renewed')
  state.isDown = false
  await expect.poll(async () => (await call('wiki__search')).value, { timeout: 30_000 }).toBe('found')
})

test('a token endpoint that fails is named as the cause', async () => {
  const { state, call, server } = await loggedIn()
  Object.assign(state, { isExpired: true, failsTokens: true })
  expect((await call('wiki__search')).error.message).toContain('the authorization server may be down')
  expect(server.status().isLoggedIn).toBe(true)
})

test('tokens go to no other address, and headers go to no authorization server', async () => {
  const { state } = await loggedIn({ headers: { 'x-api-key': 'for-the-wiki' } })
  expect(state.seen.join()).not.toMatch(/for-the-wiki|access-1/)

  const seen = []
  const moved = await serveFetch(({ headers }) => {
    seen.push(headers.get('authorization'))
    return new Response(null, { status: 401 })
  })
  await use(`${moved}/mcp`)
  expect(new Set(seen)).toEqual(new Set([null]))
})

test('a client of our own is kept from any other authorization server', async () => {
  const { url, state } = await protectedServer()
  const { server } = await use(url, { oauth: { clientId: 'mine', clientSecret: 's', issuer: 'https://login.example' } })
  await expect(server.login({ open: browser })).rejects.toThrow('"oauth" is for https://login.example')
  expect(state.grants).toEqual([])
})

test('a refused login says so, also in the browser, and the earlier one stays', async () => {
  const { state, server, call } = await loggedIn()
  state.refuses = true
  const open = vi.fn((url) => fetch(url).then((page) => page.text()))
  await expect(server.login({ open: (url) => void open(url) })).rejects.toThrow('refused with "access_denied"')
  expect(await open.mock.results[0].value).toContain('failed')
  expect((await call('wiki__search')).value).toBe('found')
})

test('a return with another state is turned away, and the login can be given up', async () => {
  const { server } = await use((await protectedServer()).url)
  const controller = new AbortController()
  let status = 0
  const open = async (url) => {
    status = (await fetch(`${new URL(url).searchParams.get('redirect_uri')}?code=the-code&state=other`)).status
    controller.abort()
  }
  await expect(server.login({ open, signal: controller.signal })).rejects.toThrow('aborted')
  expect([status, server.status().isLoggedIn]).toEqual([400, false])
})

test('a damaged file is named, and a logout removes it', async () => {
  const { call, server } = await loggedIn()
  writeFileSync(storedFiles()[0], '{"tokens')
  expect((await call('wiki__search')).error).toMatchObject({
    code: 'LOGIN_REQUIRED',
    message: expect.stringContaining('not valid JSON'),
  })
  expect(server.status().name).toBe('wiki')
  await server.logout()
  await server.login({ open: browser })
  expect((await call('wiki__search')).value).toBe('found')
})
