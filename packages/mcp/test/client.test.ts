import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { textOf } from '@x/dsh-tools'
import { createTools } from '@x/tool-service'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { mcpHandler } from '../src/server.ts'
import { connectTo, eventually, fixture, gate, listen, scratchFolder, serveOlder, tool } from './support.ts'

const node = (...args) => ({ command: process.execPath, args, trust: true })
const scripted = (pages = undefined) => node(fixture('scripted-server.mjs'), ...(pages ? [JSON.stringify(pages)] : []))
const offering = (...tools) => scripted({ first: { tools } })

describe('trust', () => {
  const hinted = { annotations: { readOnlyHint: true } }

  test('a tool needs approval, and its hints are ignored, unless the config trusts it', async () => {
    const server = offering({ name: 'about', ...hinted }, { name: 'write', ...hinted })
    const { tools, call } = await connectTo({ a: { ...server, trust: undefined }, b: { ...server, trust: ['about'] } })
    for (const name of ['a__about', 'b__write']) {
      expect((await call(name)).error.code).toBe('DENIED')
      expect(tools.get(name).isConcurrencySafe).toBeUndefined()
    }
    expect((await call('a__about', {}, { approve: () => 'allowed-once' })).isError).toBe(false)
    expect((await call('b__about')).isError).toBe(false)
    expect(tools.get('b__about')).toMatchObject({ readOnly: true, isConcurrencySafe: true })
  })

  test('a child gets its own env and none of our secrets', async () => {
    vi.stubEnv('DEEPSEEK_API_KEY', 'secret-value')
    vi.stubEnv('ANYTHING_ELSE', 'secret-value')
    const { call } = await connectTo({ s: { ...scripted(), env: { PORT: 8080 } } })
    const { env } = (await call('s__about')).value
    expect(env.PORT).toBe('8080')
    expect(JSON.stringify(env)).not.toContain('secret-value')
  })

  test('a remote tool never replaces a local one', async () => {
    const { tools, call, names } = await connectTo({ s: scripted() })
    tools.register(tool('s__mine', () => 'local'))
    await call('s__relist', { pages: { first: { tools: [{ name: 'mine' }, { name: 'other' }] } } })
    await eventually(names).toEqual(['s__mine', 's__other'])
    expect((await call('s__mine')).value).toBe('local')
  })
})

describe('listing', () => {
  const page = (name, nextCursor) => ({ tools: name ? [{ name }] : [], nextCursor })

  test.each([
    ['an empty page', { first: page('a', 'p2'), p2: page('', 'p3'), p3: page('b', null) }],
    ['a cursor that comes round', { first: page('a', 'p2'), p2: page('b', 'p3'), p3: page('a', 'p2') }],
    ['an empty cursor that leads on', { first: page('a', ''), '': page('b') }],
    ['an empty cursor that means the end', { first: page('a', 'p2'), p2: page('b', '') }],
  ])('fetches every page, past %s', async (_, pages) => {
    expect((await connectTo({ s: scripted(pages) })).names()).toEqual(['s__a', 's__b'])
  })

  test('one bad tool does not cost the others', async () => {
    const { names, warnings, tools } = await connectTo({
      s: offering(
        null,
        { name: 'bad_input', inputSchema: { properties: { a: { $ref: '#/nowhere' } } } },
        { name: 'bad_output', outputSchema: { type: 'whatever' } },
        { name: 'notes.search', description: null, inputSchema: null },
      ),
    })
    expect(names()).toEqual(['s__bad_output', 's__notes.search'])
    expect(tools.get('s__bad_output').output.schema).toBeUndefined()
    expect(warnings.join('\n')).toMatch(/no name.*skipped "bad_input".*ignored an output schema/s)
  })

  test("patterns are described to the model and left to the server's own dialect", async () => {
    const code = {
      oneOf: [
        { type: 'string', pattern: '(?P<a>a)' },
        { type: 'string', pattern: '^(b+)+$' },
      ],
    }
    const inputSchema = { type: 'object', properties: { code, pattern: { type: 'string' } } }
    const { tools, call } = await connectTo({ s: offering({ name: 'about', inputSchema }) })
    expect(tools.get('s__about').parameters.properties.code.anyOf[0].description).toBe('Must match (?P<a>a)')
    expect((await call('s__about', { code: `${'b'.repeat(60)}!` })).isError).toBe(false)
    expect((await call('s__about', { pattern: {} })).error.code).toBe('INVALID_ARGS')
  })

  test('a change touches only the tools that changed', async () => {
    const { tools, call, names } = await connectTo({
      s: offering({ name: 'relist' }, { name: 'old' }, { name: 'edited' }),
    })
    const unchanged = tools.get('s__relist')
    const listed = [{ name: 'relist' }, { name: 'edited', description: 'New.' }]
    await call('s__relist', { pages: { first: { tools: listed } } })
    await eventually(names).toEqual(['s__edited', 's__relist'])
    expect(tools.get('s__edited').description).toBe('New.')
    expect(tools.get('s__relist')).toBe(unchanged)
  })

  test('a server of the newest revision alone is called and followed', async () => {
    const { call, names } = await connectTo({ s: node(fixture('sessionless-server.mjs')) })
    expect((await call('s__grow')).value).toBe('growing')
    await eventually(names).toEqual(['s__grow', 's__grown'])
  })
})

describe('results', () => {
  const data = 'QUJD'.repeat(100_000)
  const text = (text) => ({ type: 'text', text })
  const image = { type: 'image', mimeType: 'image/png', data }

  test('the model reads everything that it can use, and no base64', async () => {
    const { call } = await connectTo({ s: scripted() })
    const resource = (more) => ({ content: [{ type: 'resource', resource: { uri: 'x://a', ...more } }] })
    for (const [result, read] of [
      [{ content: [], structuredContent: { stock: 4 } }, '{"stock":4}'],
      [{ structuredContent: { stock: 4 } }, '{"stock":4}'],
      [{ content: [text('')], structuredContent: 0 }, '0'],
      [{ content: [text('Found it.')], structuredContent: { stock: 4 } }, 'Found it.\n{"stock":4}'],
      [{ content: [text('Stock is 4.')], structuredContent: { stock: 4 } }, 'Stock is 4.'],
      [{ content: [text('{"a": "\\u8336"}')], structuredContent: { a: '茶' } }, '{"a": "\\u8336"}'],
      [{ isError: true, content: [], structuredContent: { why: 'shut' } }, 'Tool error: {"why":"shut"}'],
      [{ isError: true, content: [text('Shut.'), image] }, 'Tool error: Shut.\n[image (image/png) not shown]'],
      [{ content: [] }, 'The tool ran, and returned nothing.'],
      [{ content: [{ type: 'audio', mimeType: 'audio/wav', data }] }, '[audio audio/wav, 300000 bytes, not shown]'],
      [resource({ blob: data }), '[resource x://a, 300000 bytes, not shown]'],
      [resource({ blob: data, mimeType: 'image/gif' }), '[image (image/gif) not shown]'],
      [resource({ text: 'Hello.' }), '[resource x://a]\nHello.'],
      [{ content: [{ type: 'resource_link', uri: 'x://a' }] }, '{"type":"resource_link","uri":"x://a"}'],
      [{ content: [{ type: 'video', mimeType: 'video/mp4', data }] }, '[video video/mp4, 300000 bytes, not shown]'],
      [
        { structuredContent: { a: `data:image/png;base64,${data}` } },
        expect.stringMatching(/^{"a":"\[binary.{0,30}}$/),
      ],
      [
        { structuredContent: image },
        '{"type":"image","mimeType":"image/png","data":"[binary, 300000 bytes, not shown]"}',
      ],
      [null, 'Tool error: The answer is not valid JSON-RPC.'],
    ]) {
      expect(textOf((await call('s__reply', { result })).content)).toEqual(read)
    }
    const { content, value } = await call('s__reply', { result: { content: [text('Look:'), image] } })
    expect(content).toEqual([text('Look:'), { type: 'image', mediaType: 'image/png', data }])
    expect(value).toEqual({ content: [text('Look:'), image] })
  })

  test('structured content is the value, even where it is off the output schema', async () => {
    const outputSchema = { type: 'object', properties: { stock: { type: 'integer' } } }
    const { call } = await connectTo({ s: offering({ name: 'reply', outputSchema }) })
    const reply = (stock) =>
      call('s__reply', { result: { content: [text(`${stock} left`)], structuredContent: { stock } } })
    expect(await reply(4)).toMatchObject({ value: { stock: 4 }, content: [text('4 left')] })
    expect((await reply('four')).value).toEqual({ stock: 'four' })
  })

  test('progress comes back, and a cancellation goes out', async () => {
    const { call } = await connectTo({ s: scripted() })
    const controller = new AbortController()
    const result = await call('s__wait', {}, { signal: controller.signal, onProgress: () => controller.abort() })
    expect(result.error.code).toBe('ABORTED')
    expect((await call('s__about')).value.cancelled).toHaveLength(1)
  })
})

describe('a server that misbehaves', () => {
  const pidOf = async (call, name = 's') => (await call(`${name}__about`)).value.pid

  test.each(['ready\n', '{"level":"info"}\n', '42\r\n', 'loading...'])('by printing %j is reported', async (output) => {
    const { call, warnings } = await connectTo({ s: scripted() })
    expect((await call('s__write', { output })).value).toBe('written')
    expect(warnings).toEqual([expect.stringContaining(JSON.stringify(output.trim()))])
  })

  test('by printing without end does not flood the log', async () => {
    const { call, warnings } = await connectTo({ s: scripted() })
    expect((await call('s__write', { output: 'noise\n'.repeat(1000) })).value).toBe('written')
    expect(warnings).toHaveLength(20)
  })

  test('by answering at too great a length fails that call alone', async () => {
    const { call } = await connectTo({ s: scripted() })
    const pid = await pidOf(call)
    expect((await call('s__long', { length: 65 * 2 ** 20 })).error.message).toContain('larger than the limit')
    expect(await pidOf(call)).toBe(pid)
  })

  test('by dying fails its own call, and is started again', async () => {
    const { call } = await connectTo({ s: scripted(), other: scripted() })
    const [pid, otherPid] = [await pidOf(call), await pidOf(call, 'other')]
    expect((await call('s__exit')).error.message).toMatch(/"s" got no result.*status 3.*out of ink/)
    expect(await pidOf(call)).not.toBe(pid)
    expect(await pidOf(call, 'other')).toBe(otherPid)
  })

  test('by freezing is replaced, while one that is only slow is kept', async () => {
    const { call } = await connectTo({ s: { ...scripted(), timeoutMs: 1500 } })
    const pid = await pidOf(call)
    expect((await call('s__wait')).error.code).toBe('TIMEOUT')
    expect(await pidOf(call)).toBe(pid)
    expect((await call('s__freeze')).error.code).toBe('TIMEOUT')
    await eventually(async () => ((await call('s__about')).value?.pid ?? pid) !== pid).toBe(true)
  })

  test('by not starting is explained, and costs no other server', async () => {
    const { names, warnings } = await connectTo({
      missing: { command: join(scratchFolder(), 'absent') },
      broken: node('-e', 'console.error("no key"); process.exitCode = 2'),
      good: offering({ name: 'a' }),
    })
    expect(names()).toEqual(['good__a'])
    expect(warnings.toSorted()).toEqual([
      expect.stringMatching(/^broken: .*status 2.*no key/),
      expect.stringMatching(/^missing: .*absent/),
    ])
  })

  test('by never answering does not hold up loading', async () => {
    const { warnings } = await connectTo({ mute: node('-e', 'process.stdin.resume()') }, { startupWaitMs: 50 })
    expect(warnings).toEqual([expect.stringContaining('mute: not ready after 50 ms')])
  })

  test('by dying during a call leaves its outcome unknown', async () => {
    const { call } = await connectTo({ s: scripted() })
    expect((await call('s__exit')).error.code).toBe('OUTCOME_UNKNOWN')
  })

  test('by never answering is ended after an unload, once its last call is given up', async () => {
    const { call, plugin } = await connectTo({ s: scripted() })
    const { pid } = (await call('s__about')).value
    const [started, controller] = [gate(), new AbortController()]
    const pending = call('s__wait', {}, { signal: controller.signal, onProgress: started.open })
    await started.opened
    await plugin.dispose()
    expect(isRunning(pid)).toBe(true)
    controller.abort()
    await pending
    await eventually(() => isRunning(pid)).toBe(false)
  })

  test('by refusing to exit is ended on unload, with what it started', async () => {
    const { call, plugin, names } = await connectTo({ s: scripted() })
    const pids = (await call('s__linger')).value
    await plugin.dispose()
    expect(names()).toEqual([])
    expect(() => process.kill(pids[0], 0)).toThrow()
    await eventually(() => isRunning(pids[1])).toBe(false)
  })
})

describe('over HTTP', () => {
  async function remote(port = 0, definitions = [tool('hello', () => 'hi')]) {
    const tools = await createTools()
    for (const definition of definitions) tools.register(definition)
    const server = await listen(tools, port)
    const config = { url: server.url, headers: server.headers, trust: true }
    return { close: server.close, config, port: Number(new URL(server.url).port) }
  }

  test('a call in flight finishes when the plugin unloads', async () => {
    const [started, released] = [gate(), gate()]
    const { config } = await remote(0, [tool('slow', () => started.open() ?? released.opened)])
    const { call, plugin } = await connectTo({ s: config })
    const pending = call('s__slow')
    await started.opened
    await plugin.dispose()
    released.open('done')
    expect((await pending).value).toBe('done')
  })

  test('a call after a restart finds the new server', async () => {
    const first = await remote()
    const { call } = await connectTo({ s: first.config })
    expect((await call('s__hello')).value).toBe('hi')
    await first.close()
    await remote(first.port, [tool('hello', () => 'hi again')])
    await eventually(async () => (await call('s__hello')).value).toBe('hi again')
  })

  test('a call in flight fails when the server goes, and its tools return with it', async () => {
    const started = gate()
    const first = await remote(0, [tool('hang', () => new Promise(() => started.open()))])
    const { call, names } = await connectTo({ s: first.config })
    const pending = call('s__hang')
    await started.opened
    await first.close()
    expect((await pending).error.message).toContain('may or may not have run')
    await remote(first.port)
    await eventually(names).toEqual(['s__hello'])
  })

  test('an answer of too great a length fails, and the next call works', async () => {
    const { config } = await remote(0, [tool('long', () => 'x'.repeat(65 * 2 ** 20)), tool('hello', () => 'hi')])
    const { call } = await connectTo({ s: config })
    expect((await call('s__long')).error.message).toContain('larger than the limit')
    expect((await call('s__hello')).value).toBe('hi')
  })

  test('a call that meets a forgotten session runs once, in a new one', async () => {
    const body = vi.fn(() => 'hi')
    const tools = await createTools()
    tools.register(tool('hello', body))
    const { call } = await connectTo({
      s: { url: await serveOlder(mcpHandler(tools, { authenticate: () => true })), trust: true },
    })
    const plainFetch = fetch
    const spy = vi.spyOn(globalThis, 'fetch').mockImplementationOnce((url, init) => {
      init.headers.set('mcp-session-id', 'forgotten')
      return plainFetch(url, init)
    })
    onTestFinished(() => spy.mockRestore())
    expect((await call('s__hello')).value).toBe('hi')
    expect(body).toHaveBeenCalledOnce()
    expect(spy.mock.calls.filter(([, init]) => init.body?.includes('"initialize"'))).toHaveLength(1)
  })

  test('a wrong token is explained, and not quoted', async () => {
    const { config } = await remote()
    const { warnings } = await connectTo({ s: { ...config, headers: { authorization: 'Bearer wrong-token' } } })
    expect(warnings).toEqual(['s: unavailable, and will be tried again: it answered HTTP 401. Check "headers".'])
  })
})

test.each([
  [{ s: {} }, 'either "command" or "url"'],
  [{ s: { command: 'a', url: 'http://127.0.0.1' } }, 'either "command" or "url"'],
  [{ s: { url: 'localhost:80' } }, 'must start with http'],
  [{ a__b: { command: 'a' } }, 'no "__"'],
  [{ s: { url: 'http://127.0.0.1', headers: { key: 'a\nb' } } }, 'header "key" has a character'],
])('the config %j is refused', async (servers, message) => {
  await expect(connectTo(servers)).rejects.toThrow(message)
})

/** An orphan that has ended stays listed until something reaps it, which in a container may be never. */
function isRunning(pid) {
  try {
    process.kill(pid, 0)
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'))
  } catch {
    return false
  }
}
