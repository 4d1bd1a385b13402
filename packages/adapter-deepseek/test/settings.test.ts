import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Context } from '@deepseek-ai/cordis'
import LlmService from '@x/llm'
import { beforeEach, expect, test, vi } from 'vitest'
import deepseek, { DeepSeekAdapter } from '../src/index.ts'
import { ask, listen, refusal, serve, sse, standIn } from './support.ts'

let file = ''
beforeEach(() => {
  const folder = mkdtempSync(join(tmpdir(), 'dsh-设置-'))
  file = join(folder, 'settings.json')
  setEnv({ DSH_DATA_DIR: folder, DEEPSEEK_API_KEY: '', DEEPSEEK_BASE_URL: ' ', DSH_MODEL: '' })
  return () => {
    vi.unstubAllEnvs()
    rmSync(folder, { recursive: true })
  }
})

function setEnv(env) {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value)
}

async function start(config) {
  const ctx = new Context()
  await ctx.plugin(LlmService)
  const fiber = await ctx.plugin(deepseek, config)
  return { ctx, fiber, settings: ctx.modelSettings, adapter: ctx.llm.adapter() }
}

const keysSeenBy = (model) => model.headers.map((headers) => headers.authorization)

test('with nothing configured, every way in gives the same advice', async () => {
  const { settings, adapter } = await start()
  const advice = adapter.setupAdvice
  expect(advice).toMatch(/DEEPSEEK_API_KEY.*DEEPSEEK_BASE_URL.*dsh web/)
  expect(settings.view()).toEqual({
    ready: false,
    baseURL: 'https://api.deepseek.com',
    model: 'deepseek-flash',
    hasKey: false,
    source: 'none',
    advice,
  })
  expect((await ask(adapter)).error).toEqual({ code: 'NOT_CONFIGURED', message: advice, retryable: false })
  expect(await settings.test({})).toEqual({
    ok: false,
    code: 'NO_KEY',
    message: advice,
    baseURL: 'https://api.deepseek.com',
  })
})

test('config comes before the environment, and that before what was saved', async () => {
  ;(await start()).settings.save({ baseURL: 'http://localhost:1', model: 'saved' })
  expect((await start()).settings.view()).toMatchObject({
    source: 'saved',
    baseURL: 'http://localhost:1',
    model: 'saved',
    ready: true,
  })
  setEnv({ DEEPSEEK_BASE_URL: 'http://localhost:2', DSH_MODEL: 'env' })
  expect((await start()).settings.view()).toMatchObject({
    source: 'environment',
    baseURL: 'http://localhost:2',
    model: 'env',
  })
  expect(new DeepSeekAdapter().defaults).toEqual({ model: 'env' })
  const { settings, adapter } = await start({ baseURL: 'http://localhost:3', model: 'config', thinking: false })
  expect(settings.view()).toMatchObject({ source: 'config', baseURL: 'http://localhost:3' })
  expect(adapter.defaults).toEqual({ model: 'config', thinking: false })
})

test('saving takes effect at once and lasts, privately', async () => {
  const model = await standIn(['a', 'b'], { apiKey: 'sk-saved' })
  const { settings, adapter } = await start()
  settings.save({ baseURL: `${model.url}/`, apiKey: 'sk-saved', model: 'deepseek-v4-pro' })
  expect([adapter.setupAdvice, (await ask(adapter)).kind, (await ask((await start()).adapter)).kind]).toEqual([
    undefined,
    'stop',
    'stop',
  ])
  expect(settings.view()).toEqual({
    ready: true,
    baseURL: model.url,
    model: 'deepseek-v4-pro',
    hasKey: true,
    source: 'saved',
  })
  expect(JSON.parse(readFileSync(file, 'utf8')).version).toBe(1)
  if (process.platform !== 'win32') expect(statSync(file).mode & 0o777).toBe(0o600)
})

test('a saved key goes to its own URL only, and is still there on return', async () => {
  const [home, other] = [await standIn(() => 'a'), await standIn(() => 'b')]
  const { settings, adapter } = await start()
  settings.save({ baseURL: home.url, apiKey: 'sk-saved' })
  await settings.test({ baseURL: other.url, model: 'unlisted' })
  await ask((await start({ baseURL: other.url })).adapter)
  settings.save({ baseURL: other.url })
  await ask(adapter)
  settings.save({ baseURL: home.url, apiKey: '' })
  await ask(adapter)
  expect([keysSeenBy(other), keysSeenBy(home)]).toEqual([[undefined, undefined, undefined], ['Bearer sk-saved']])
})

test.each(['config', 'environment'])(
  'a key from %s never goes to a typed or saved URL, and is never stored',
  async (source) => {
    const other = await standIn(() => 'a')
    const config = source === 'config' ? { apiKey: 'sk-given' } : setEnv({ DEEPSEEK_API_KEY: 'sk-given' })
    const { settings, adapter } = await start(config)
    settings.save({ model: 'deepseek-v4-pro' })
    await settings.test({ baseURL: other.url, model: 'unlisted' })
    settings.save({ baseURL: other.url })
    await ask(adapter)
    await ask((await start(config)).adapter)
    expect(keysSeenBy(other)).toEqual([undefined, undefined, undefined])
    expect(readFileSync(file, 'utf8')).not.toContain('sk-given')
  },
)

test('secrets in a URL are not shown, and survive the form', async () => {
  const model = await standIn(['a'])
  const { settings, adapter } = await start()
  settings.save({ baseURL: `${model.url.replace('//', '//me:pw@')}?key=secret` })
  expect(settings.view().baseURL).toBe(model.url)
  settings.save({ baseURL: model.url, model: 'other' })
  await ask(adapter)
  expect(keysSeenBy(model)).toEqual(['Basic bWU6cHc='])
})

test('input that cannot work is refused, and changes nothing', async () => {
  const { settings } = await start()
  expect(() => settings.save({ baseURL: 'ftp://host' })).toThrow(/http/)
  expect(() => settings.save({})).toThrow(
    expect.objectContaining({ code: 'NO_KEY', message: 'DeepSeek needs an API key.' }),
  )
  expect(() => settings.save({ apiKey: 'two words' })).toThrow(/space/)
  expect(settings.view().source).toBe('none')
})

test.each(['{"version":1,"servers":{"a":{"apiKey":"sk-kept', '{"version":2}', '{"version":1,"baseURL":5}'])(
  'the damaged file %s is reported and kept',
  async (content) => {
    writeFileSync(file, content)
    const { settings } = await start()
    expect(settings.view().advice).toContain(file)
    expect(() => settings.save({ apiKey: 'sk-new' })).toThrow(file)
    expect(readFileSync(file, 'utf8')).toBe(content)
    expect((await start({ baseURL: 'http://localhost:1' })).settings.view().ready).toBe(true)
  },
)

test('a connection test lists models, spends no tokens and saves nothing', async () => {
  const model = await standIn([], { apiKey: 'sk-right' })
  const { settings } = await start()
  expect(await settings.test({ baseURL: model.url, apiKey: 'sk-right' })).toMatchObject({
    ok: true,
    models: ['deepseek-flash', 'deepseek-v4-pro'],
  })
  expect(await settings.test({ baseURL: model.url, apiKey: 'sk-wrong' })).toMatchObject({
    ok: false,
    message: expect.stringContaining('401'),
  })
  expect(await settings.test({ baseURL: model.url, apiKey: 'sk-right', model: 'deepseek-chat' })).toMatchObject({
    ok: false,
    code: 'UNKNOWN_MODEL',
    message: expect.stringContaining('Model Not Exist'),
  })
  expect([model.requests, settings.view().source]).toEqual([[], 'none'])
})

test('a connection test asks for a token where there is no list of models', async () => {
  const server = await listen(({ url }, response) =>
    url === '/v1/chat/completions' ? response.end(sse([], 'length')) : response.writeHead(404).end(),
  )
  const { settings } = await start()
  expect((await settings.test({ baseURL: `${server.url}/v1` })).ok).toBe(true)
  expect(await settings.test({ baseURL: `${server.url}/api` })).toMatchObject({
    ok: false,
    message: expect.stringContaining('/v1'),
  })
})

test.each([
  ['a wrong key', { apiKey: 'sk-wrong', model: 'qwen' }, { ok: false, code: 'AUTH' }],
  ['no key', { model: 'qwen' }, { ok: false, code: 'AUTH' }],
  ['the right key', { apiKey: 'sk-right', model: 'qwen' }, { ok: true, code: 'CONNECTED', model: 'qwen' }],
  ['no model', { apiKey: 'sk-right' }, { ok: false, code: 'CHOOSE_MODEL', models: ['qwen', 'gemma'] }],
])('a connection test with %s, where anyone may list the models', async (_, input, result) => {
  const server = await serve(({ route, headers }) => {
    if (route === 'GET /models') return { json: { data: [{ id: 'qwen' }, { id: 'gemma' }] } }
    return headers.authorization === 'Bearer sk-right' ? sse([], 'length') : refusal(401, 'Invalid API Key')
  })
  expect(await (await start()).settings.test({ baseURL: server.url, ...input })).toMatchObject(result)
})

test("the row's fetch makes its requests, and its window follows the server's", async () => {
  const fetch = async () => Response.json({ error: { message: 'maximum context length is 8000' } }, { status: 400 })
  const { adapter } = await start({ baseURL: 'http://127.0.0.1:1', model: 'qwen', fetch })
  await ask(adapter)
  expect(adapter.contextWindow).toBe(6000)
})

test('unloading takes the adapter and the settings away', async () => {
  const { ctx, fiber } = await start({ apiKey: 'sk-test' })
  await fiber.dispose()
  expect([ctx.get('modelSettings'), ctx.llm.adapter().setupAdvice]).toEqual([
    undefined,
    expect.stringContaining('No model adapter'),
  ])
})

test('forgetting removes a saved key from the disk and from use', async () => {
  const [saved, given] = [await standIn([]), await standIn(['Yes'])]
  const { settings, adapter } = await start({ baseURL: given.url })
  settings.save({ baseURL: saved.url, apiKey: 'sk-saved' })
  settings.forget()
  expect(existsSync(file)).toBe(false)
  expect(settings.view()).toMatchObject({ baseURL: given.url, hasKey: false, source: 'config' })
  await ask(adapter)
  expect(keysSeenBy(given)).toEqual([undefined])
})
