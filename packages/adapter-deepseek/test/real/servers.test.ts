import { join } from 'node:path'
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { repository, workspace } from '../../../../test/cli.ts'
import { probe } from '../../src/probe.ts'
import { adapterFor, ask, assistant, call, result, text, tool, user } from '../support.ts'
import { llamaServer, ollama, startLlamaCpp, startOllama } from './servers.ts'

const [ROOMY, SMALL] = [16_384, 2048]
const GREET = join(repository, 'examples/greet.ts')
const PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=='

const object = (properties, rest) => ({ type: 'object', properties, ...rest })
const string = (rest) => ({ type: 'string', ...rest })
const greet = (who = string(), others = {}) => tool('greet', object({ who, ...others }, { required: ['who'] }))
const greeting = (...tools) => ({ messages: [user('Greet Ada')], tools })
const greeted = ({ blocks }) =>
  blocks.flatMap((block) => (block.type === 'tool-call' ? JSON.parse(block.arguments).who : []))

/** Each of these was refused, or turned off llama.cpp's grammar, as it is written here. */
const AWKWARD = {
  link: string({ pattern: '^https://' }),
  digits: string({ pattern: '^\\d+\\-\\w\\/\\S$' }),
  hello: string({ pattern: '^你好+$' }),
  essay: string({ maxLength: 2000 }),
  rows: { type: 'array', items: true, maxItems: 1999 },
  pair: { type: 'array', prefixItems: [string()], items: false },
  anything: true,
  nothing: false,
  either: { anyOf: [true, string()] },
  huge: { type: 'integer', maximum: 1e30 },
  again: { $ref: '#' },
}

let bundled: Promise<unknown[]> | undefined
/** The tools of every mode and every plugin that comes with dsh. */
function bundledTools() {
  const listIn = async (mode) => {
    const { dsh } = workspace({ 'cordis.yml': `- { id: tools, config: { mode: ${mode} } }` })
    const wechat = join(repository, 'packages/plugin-wechat-publisher')
    return JSON.parse((await dsh(['tools', '--json', '--patch', 'cordis.yml', '--plugin', wechat])).stdout)
  }
  bundled ??= Promise.all(['code', 'search'].map(listIn)).then((lists) => lists.flat())
  return bundled
}

describe.for([
  {
    name: 'llama.cpp',
    program: llamaServer,
    start: startLlamaCpp,
    model: 'tiny.gguf',
    advice: '--ctx-size',
    ended: /stop processing/,
  },
  {
    name: 'Ollama',
    program: ollama,
    start: startOllama,
    model: 'tiny:latest',
    advice: 'OLLAMA_CONTEXT_LENGTH',
    ended: /POST +"\/v1\/chat/,
  },
])('$name', ({ name, program, start, model, advice, ended }) => {
  describe.skipIf(!program)('with room', () => {
    let server = { url: '', log: '' }
    beforeAll(async () => {
      server = await start(ROOMY)
      return server.stop
    })
    const adapter = (config) => adapterFor(server, { model: undefined, maxRetries: 0, ...config })

    test('dsh run needs the URL and nothing else', async () => {
      const run = await workspace().dsh(['run', 'Greet Ada', '--plugin', GREET], {
        env: { DEEPSEEK_BASE_URL: server.url },
      })
      expect(run).toMatchObject({ status: 0, stdout: 'All done.\n', stderr: expect.stringContaining('Ada 你好') })
    })

    test('a session that outgrows the window is compacted, and goes on', async () => {
      const { dsh } = workspace()
      const say = (task) => dsh(['run', task, '--session', 'long'], { env: { DEEPSEEK_BASE_URL: server.url } })
      expect(await say('a'.repeat(ROOMY * 0.45))).toMatchObject({
        stdout: 'Noted.\n',
        stderr: expect.not.stringContaining('Compacting'),
      })
      expect(await say('b'.repeat(ROOMY * 0.45))).toMatchObject({
        stdout: 'Noted.\n',
        stderr: expect.stringContaining('Compacting'),
      })
    })

    test('reasoning that is passed back reaches the prompt', async () => {
      const promptSize = async (thought) => {
        const step = assistant({ type: 'reasoning', text: thought }, call('c1', 'greet'))
        const messages = [user('Hi'), step, result('c1', text('Hello'))]
        return (await ask(adapter(), { messages, tools: [greet()] })).usage.inputTokens
      }
      expect((await promptSize('x'.repeat(101))) - (await promptSize('x'))).toBe(100)
    })

    test('reasoning, a call and usage stream, and the window is learned', async () => {
      const learning = adapter()
      const answer = await ask(learning, greeting(greet()))
      expect(answer.blocks[0]).toEqual({ type: 'reasoning', text: expect.stringContaining('I should greet.') })
      expect([greeted(answer), answer.kind, answer.usage.inputTokens > 0]).toEqual([['Ada 你好'], 'tool-calls', true])
      expect([learning.defaults.model, learning.contextWindow]).toEqual([model, ROOMY * 0.75])
    })

    test('a call that is cut off is no call to run', async () => {
      const { kind, blocks } = await ask(adapter(), { ...greeting(greet()), maxTokens: 6 })
      expect(kind).toBe('max-tokens')
      expect(JSON.stringify(blocks)).not.toContain('Ada')
    })

    test.each([
      ['found in its list', {}],
      ['told by its first answer', { model, apiKey: 'unused' }],
    ])('awkward schemas work once the server is %s', async (_, config) => {
      const from = server.log.length
      expect(greeted(await ask(adapter(config), greeting(greet({}, AWKWARD))))).toEqual(['Ada 你好'])
      expect(server.log.slice(from)).not.toContain('error parsing grammar')
    })

    test('it takes the schemas of every bundled tool and mode', async () => {
      const tools = (await bundledTools()).map((each) => ({ ...each, description: '' }))
      const from = server.log.length
      expect(tools.map((each) => each.name)).toEqual(
        expect.arrayContaining(['run_code', 'search_tools', 'preview_article']),
      )
      expect(greeted(await ask(adapter(), greeting(greet(), ...tools)))).toEqual(['Ada 你好'])
      expect(server.log.slice(from)).not.toContain('error parsing grammar')
    })

    test('an image becomes a placeholder, with a notice and no retry', async () => {
      const messages = [{ role: 'user', content: [{ type: 'image', mediaType: 'image/png', data: PNG }] }]
      expect(await ask(adapter(), { messages })).toMatchObject({
        kind: 'stop',
        retries: [],
        notices: [expect.stringContaining('placeholder')],
      })
    })
  })

  // On a server of its own, since Ollama sometimes serves no more after a client hangs up on a model this fast.
  test.skipIf(!program)('cancelling ends an endless answer on the server too', async () => {
    const server = await start(ROOMY)
    onTestFinished(server.stop)
    const controller = new AbortController()
    const rambling = { messages: [user('Ramble')], signal: controller.signal }
    const { kind } = await ask(adapterFor(server, { model: undefined }), rambling, () => controller.abort())
    expect(kind).toBe('aborted')
    await vi.waitFor(() => expect(server.log).toMatch(ended), { timeout: 30_000 })
  })

  describe.skipIf(!program)('with a small window', () => {
    let server = { url: '' }
    beforeAll(async () => {
      server = await start(SMALL)
      return server.stop
    })
    const long = 'x'.repeat(SMALL)

    test.each([
      ['a long message', { messages: [user(long)] }],
      ['a long history', { messages: [user(long), assistant(text('Noted.')), user('Hi')] }],
      ['a long system prompt', { system: long }],
    ])('%s is an overflow that gives the window, and no answer', async (_, request) => {
      expect(await ask(adapterFor(server, { model }), request)).toMatchObject({
        blocks: [],
        error: { code: 'CONTEXT_OVERFLOW', contextWindow: SMALL, message: expect.stringContaining(advice) },
      })
    })

    test('a prompt that only just fits is answered', async () => {
      expect((await ask(adapterFor(server, { model }), { messages: [user(long.slice(100))] })).kind).toBe('stop')
    })

    test('an answer that outgrows the window is not taken as whole', async () => {
      const request = { system: long.slice(100), messages: [user('Ramble')], maxTokens: 200 }
      const { kind, error } = await ask(adapterFor(server, { model }), request)
      expect(error?.code ?? kind).toBe(name === 'Ollama' ? 'CONTEXT_OVERFLOW' : 'max-tokens')
    })

    test('dsh run fails with advice when the tools alone do not fit', async () => {
      const run = await workspace().dsh(['run', 'Hi'], { env: { DEEPSEEK_BASE_URL: server.url } })
      expect(run).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining(advice) })
    })
  })
})

test.skipIf(!llamaServer)('llama.cpp with a key lists its model for anyone, and chats only with the key', async () => {
  const server = await startLlamaCpp(SMALL, '--api-key', 'sk-right')
  onTestFinished(server.stop)
  const baseURL = server.url
  expect(await probe({ baseURL, apiKey: 'sk-wrong' })).toMatchObject({ ok: false, code: 'AUTH', models: ['tiny.gguf'] })
  expect(await probe({ baseURL, apiKey: 'sk-right' })).toMatchObject({ ok: true, model: 'tiny.gguf' })
  expect((await ask(adapterFor(server, { model: undefined, apiKey: 'sk-right' }))).blocks).toEqual([text('Noted.')])
})
