import { PassThrough } from 'node:stream'
import { LATEST_PROTOCOL_VERSION } from '@modelcontextprotocol/server'
import { createTools } from '@x/tool-service'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { serveStdio } from '../src/server.ts'
import { gate, listen, tool } from './support.ts'

const request = (id, method, params) => ({ jsonrpc: '2.0', id, method, params })
const HELLO = request(0, 'initialize', {
  protocolVersion: '2025-06-18',
  capabilities: {},
  clientInfo: { name: 'test', version: '1' },
})
const echo = (id, text) => request(id, 'tools/call', { name: 'echo', arguments: { text } })

async function toolsWithEcho(config = {}) {
  const tools = await createTools(config)
  tools.register(tool('echo', async ({ text }) => text, { parameters: { text: { type: 'string' } } }))
  return tools
}

describe('stdio', () => {
  /** Writes the lines in pieces, ends the input, and gives the answers by id. */
  async function exchange(tools, lines, pieceSize = 65536) {
    const [input, output] = [new PassThrough(), new PassThrough()]
    const written = output.toArray()
    const { closed } = serveStdio(tools.ctx, input, output)
    const bytes = Buffer.from(
      lines.map((line) => (typeof line === 'string' ? line : JSON.stringify(line))).join('\r\n'),
    )
    for (let at = 0; at < bytes.length; at += pieceSize) input.write(bytes.subarray(at, at + pieceSize))
    input.end()
    await closed
    output.end()
    const answers = Buffer.concat(await written)
      .toString()
      .trim()
      .split('\n')
    return Object.fromEntries(answers.map((line) => JSON.parse(line)).map((answer) => [answer.id, answer]))
  }

  test('text survives however the bytes are split, with a BOM and CRLF', async () => {
    const tools = await toolsWithEcho()
    const property = fc.asyncProperty(
      fc.string({ unit: 'binary' }),
      fc.integer({ min: 1, max: 50 }),
      async (text, size) => {
        const answers = await exchange(tools, [`\ufeff${JSON.stringify(HELLO)}`, echo(1, text)], size)
        expect(answers[1].result.content).toEqual([{ type: 'text', text }])
      },
    )
    await fc.assert(property, { numRuns: 30 })
  })

  test('a broken or oversized message fails alone', async () => {
    const long = 'x'.repeat(2_000_000)
    const { id, ...rest } = echo('last', long)
    const answers = await exchange(await toolsWithEcho({ maxArgumentBytes: 1000 }), [
      HELLO,
      'not json',
      request(1, 'tools/call', []),
      echo(2, long),
      { ...rest, id },
      echo(3, 'x'.repeat(2000)),
      echo(4, 'fine'),
    ])
    expect(answers).toMatchObject({
      null: { error: { code: -32700 } },
      1: { error: { message: 'The request is not valid JSON-RPC.' } },
      2: { error: { message: expect.stringContaining('larger than the limit') } },
      last: { error: { message: expect.stringContaining('larger than the limit') } },
      3: { result: { isError: true } },
      4: { result: { content: [{ text: 'fine' }] } },
    })
  })

  test('a request that breaks the protocol gets the error that the spec names', async () => {
    const at = (revision, capabilities = {}) => ({
      _meta: {
        'io.modelcontextprotocol/protocolVersion': revision,
        'io.modelcontextprotocol/clientCapabilities': capabilities,
      },
    })
    const answers = await exchange(await toolsWithEcho(), [
      request(1, 'server/discover', at('2099-01-01')),
      request(2, 'tools/list', at('2026-07-28', null)),
      request(3, 'ping', at('2026-07-28')),
      request(4, 'initialize', { ...HELLO.params, protocolVersion: '2020-01-01' }),
      request(5, 'resources/list'),
      request(6, 'tools/call', { arguments: {} }),
    ])
    expect(answers).toMatchObject({
      1: { error: { code: -32022, data: { supported: ['2026-07-28'], requested: '2099-01-01' } } },
      2: { error: { code: -32602 } },
      3: { error: { code: -32601 } },
      4: { result: { protocolVersion: LATEST_PROTOCOL_VERSION } },
      5: { error: { code: -32601 } },
      6: { error: { code: -32602 } },
    })
  })

  test('a call still running after the client has gone is cancelled', async () => {
    const tools = await createTools()
    const started = gate()
    tools.register(tool('hang', (_, { signal }) => new Promise(() => started.open(signal))))
    await exchange(tools, [HELLO, request(1, 'tools/call', { name: 'hang' })])
    expect((await started.opened).aborted).toBe(true)
  })
})

describe('HTTP', () => {
  async function open(tools = undefined) {
    const { url, headers } = await listen(tools ?? (await toolsWithEcho()))
    const post = (body, more = {}) =>
      fetch(url, {
        method: 'POST',
        headers: {
          ...headers,
          'content-type': 'application/json',
          accept: 'application/json, text/event-stream',
          ...more,
        },
        body: typeof body === 'string' ? body : JSON.stringify(body),
      })
    const begin = async () => {
      const response = await post(HELLO)
      await response.text()
      return { 'mcp-session-id': response.headers.get('mcp-session-id') }
    }
    return { post, begin }
  }

  test('refuses what it should, each with its own status', async () => {
    const { post } = await open()
    expect((await post(HELLO, { authorization: 'Bearer wrong' })).status).toBe(401)
    expect((await post(HELLO, { origin: 'https://other.example' })).status).toBe(403)
    expect((await post('{"jsonrpc":')).status).toBe(400)
    expect((await post(echo(1, 'no session'))).status).toBe(400)
    expect((await post(echo(1, 'old session'), { 'mcp-session-id': 'gone' })).status).toBe(404)
  })

  test('takes arguments up to the limit of a call', async () => {
    const { post, begin } = await open()
    const text = 'x'.repeat(15 * 2 ** 20)
    expect((await (await post(echo(1, text), await begin())).text()).length).toBeGreaterThan(text.length)
  })

  test('ends idle sessions to make room, never a busy one, and ends the stream of a cancelled call', async () => {
    const tools = await toolsWithEcho()
    tools.register(tool('hang', () => new Promise(() => {})))
    const { post, begin } = await open(tools)
    const [busy, idle] = [await begin(), await begin()]
    const hanging = await post(request(1, 'tools/call', { name: 'hang' }), busy)
    for (let count = 0; count < 256; count++) await begin()

    expect((await post(request(2, 'ping'), idle)).status).toBe(404)
    expect((await post(request(undefined, 'notifications/cancelled', { requestId: 1 }), busy)).status).toBe(202)
    expect(await hanging.text()).not.toContain('result')
  })
})
