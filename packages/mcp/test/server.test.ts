import { randomUUID } from 'node:crypto'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { PassThrough } from 'node:stream'
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio'
import LocalFileSystem from '@x/fs'
import { createTools } from '@x/tool-service'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { z } from 'zod'
import { serveStdio } from '../src/server.ts'
import { eventually, gate, listen, scratchFolder, tool } from './support.ts'

const textOf = (result) => result.content.map((block) => block.text).join('\n')
const WHO = { parameters: { who: { type: 'string', required: true } } }

describe.each([
  ['stdio', '2025-11-25'],
  ['stdio', '2026-07-28'],
  ['http', '2025-11-25'],
  ['http', '2026-07-28'],
])('the official client over %s, at revision %s', (wire, revision) => {
  const isModern = revision === '2026-07-28'
  const hasSession = wire === 'stdio' || !isModern

  async function serve(definitions, config = {}) {
    const tools = await createTools(config)
    for (const definition of definitions) tools.register(definition)
    const http = wire === 'http' && (await listen(tools))
    const transport = () => {
      if (http) return new StreamableHTTPClientTransport(new URL(http.url), { requestInit: { headers: http.headers } })
      const [up, down] = [new PassThrough(), new PassThrough()]
      onTestFinished(serveStdio(tools.ctx, up, down).close)
      // The SDK's one transport over given streams, which serves either side.
      return new StdioServerTransport(down, up)
    }
    const connect = async (answer = undefined, { name = 'test', ...options } = {}) => {
      const client = new Client(
        { name, version: '1' },
        {
          capabilities: answer ? { elicitation: {} } : {},
          versionNegotiation: { mode: isModern ? { pin: revision } : 'legacy' },
          ...options,
        },
      )
      if (answer) client.setRequestHandler('elicitation/create', ({ params }) => answer(params))
      await client.connect(transport())
      onTestFinished(() => client.close())
      expect(client.getNegotiatedProtocolVersion()).toBe(revision)
      return { client, call: (name, args = {}, more = {}) => client.callTool({ name, arguments: args }, more) }
    }
    return { tools, connect }
  }

  test('lists schemas and annotations, and gets structured content', async () => {
    const stock = tool('stock', () => ({ left: 4 }), {
      title: 'Stock',
      readOnly: true,
      idempotent: true,
      parameters: { type: 'object', properties: { anything: true } },
      output: { schema: { left: { type: 'integer', required: true } }, render: (_, { left }) => `${left} left` },
    })
    const sizes = tool('sizes', () => [1, 2], { output: { schema: { type: 'array', items: { type: 'number' } } } })
    const { client, call } = await (await serve([stock, sizes, tool('plain', () => ({ a: 1 }))])).connect()

    expect((await client.listTools()).tools.at(-1)).toMatchObject({
      name: 'stock',
      inputSchema: { type: 'object', properties: { anything: {} } },
      outputSchema: { type: 'object', required: ['left'] },
      annotations: { title: 'Stock', readOnlyHint: true, idempotentHint: true },
    })
    expect(await call('stock')).toMatchObject({ content: [{ text: '4 left' }], structuredContent: { left: 4 } })
    expect((await call('sizes')).structuredContent).toEqual(isModern ? [1, 2] : { result: [1, 2] })
    const plain = await call('plain')
    expect([textOf(plain), plain.structuredContent]).toEqual(['{"a":1}', undefined])
  })

  test('lists names and schemas that hosts take, and calls reach the tools as written', async () => {
    const parameters = { anyOf: [{ type: 'object', properties: { tags: { type: 'array' } }, required: ['tags'] }] }
    const definitions = ['发布文章', 'a/b:c', 'notes.search'].map((name) => tool(name, () => name, { parameters }))
    const { client, call } = await (await serve(definitions)).connect()
    const { tools: listed } = await client.listTools()

    expect(listed.map(({ title, name }) => title ?? name)).toEqual(['a/b:c', 'notes.search', '发布文章'])
    for (const { name, title = name, inputSchema } of listed) {
      expect(name).toMatch(/^[\w.-]{1,128}$/)
      expect(inputSchema).toMatchObject({ type: 'object', properties: { tags: { items: {} } } })
      expect(inputSchema.anyOf).toBeUndefined()
      expect(textOf(await call(name, { tags: [] }))).toBe(title)
      expect(textOf(await call(title, { tags: [] }))).toBe(title)
      expect((await call(name)).isError).toBe(true)
    }
  })

  test('a list whose schema refers to itself fits that schema', async () => {
    const schema = { type: 'array', items: { anyOf: [{ type: 'number' }, { $ref: '#' }] } }
    const { client, call } = await (await serve([tool('tree', () => [1, [2]], { output: { schema } })])).connect()
    await client.listTools()
    expect((await call('tree')).structuredContent).toEqual(isModern ? [1, [2]] : { result: [1, [2]] })
  })

  test('a value that is off a schema which is not enforced still arrives', async () => {
    const output = { schema: { left: { type: 'integer', required: true } }, enforce: false }
    const { client, call } = await (await serve([tool('stock', () => ({ left: 'few' }), { output })])).connect()
    await client.listTools()
    expect((await call('stock')).structuredContent).toEqual({ left: 'few' })
  })

  test.each(['claude-code', 'codex-mcp-client', 'Visual Studio Code'])(
    '%s, which would show its model the value, gets the content alone',
    async (name) => {
      const output = { schema: { html: { type: 'string', required: true } }, render: () => 'Rendered.' }
      const { connect } = await serve([tool('preview', () => ({ html: 'x'.repeat(100_000) }), { output })])
      const { client, call } = await connect(undefined, { name })
      expect((await client.listTools()).tools[0].outputSchema).toBeUndefined()
      const result = await call('preview')
      expect([textOf(result), result.structuredContent]).toEqual(['Rendered.', undefined])
    },
  )

  describe('a login code in progress', () => {
    async function serveLogin() {
      const scanned = gate()
      const body = vi.fn(async (_, ctx) => {
        ctx.progress({ message: '请扫码', textImage: '█▀█', image: 'data:image/png;base64,AAAA' })
        await scanned.opened
        return 'Logged in.'
      })
      return { ...(await serve([tool('login', body)])), body, scan: scanned.open }
    }

    test('is shown in a form', async () => {
      const { connect, scan } = await serveLogin()
      const answer = vi.fn(() => {
        scan()
        return { action: 'accept', content: {} }
      })
      expect(textOf(await (await connect(answer)).call('login'))).toBe('Logged in.')
      expect(answer.mock.calls[0][0].message).toContain('请扫码\n\n█▀█')
    })

    test('answers the request of a host that declines forms, and the same call then gets the result', async () => {
      const { connect, scan, body } = await serveLogin()
      const { call } = await connect(() => ({ action: 'decline' }), { name: 'codex-mcp-client' })
      expect(await call('login', {}, { onprogress() {} })).toMatchObject({
        isError: true,
        content: [{ text: expect.stringMatching(/still running.*█▀█/s) }, { type: 'image', data: 'AAAA' }],
      })
      scan()
      expect(textOf(await call('login'))).toBe('Logged in.')
      expect(body).toHaveBeenCalledOnce()
    })
  })

  test('gets images as images, and no half of a surrogate pair', async () => {
    const half = 'ab😀'.slice(0, 3)
    const blocks = [
      { type: 'image', mediaType: 'image/png', data: 'AAAA' },
      { type: 'chart' },
      { type: 'text', text: half },
    ]
    const output = { schema: { type: 'object' }, render: () => blocks }
    const { call } = await (await serve([tool('mixed', () => ({ half, path: 'C:\\ud83d' }), { output })])).connect()
    expect(await call('mixed')).toMatchObject({
      content: [
        { type: 'image', mimeType: 'image/png', data: 'AAAA' },
        { text: '[chart not shown]' },
        { text: 'ab\ufffd' },
      ],
      structuredContent: { half: 'ab\ufffd', path: 'C:\\ud83d' },
    })
  })

  test('gets each failure as a result that a model can act on', async () => {
    const { tools, connect } = await serve([tool('greet', () => Promise.reject(new Error('hoarse')), WHO)])
    tools.guard(({ arguments: args, caller }) => args.who === 'root' && `not for a ${caller}`)
    const { call } = await connect()
    for (const [name, args, text] of [
      ['greet', { who: 'Ada' }, 'Tool error: hoarse'],
      ['greet', {}, 'who'],
      ['greet', { who: 'root' }, 'not for a client'],
      ['gret', {}, 'Did you mean "greet"?'],
    ]) {
      expect(await call(name, args)).toMatchObject({
        isError: true,
        content: [{ text: expect.stringContaining(text) }],
      })
    }
  })

  test("sees what the mode offers, and never an agent's own tools", async () => {
    const definitions = [tool('search', () => ''), tool('hidden', () => ''), tool('job', () => '', { agentOnly: true })]
    const { tools, connect } = await serve(definitions, { mode: 'search' })
    tools.present('search', (all) => all.filter(({ name }) => name !== 'hidden'))
    const { client, call } = await connect()
    expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(['search'])
    expect(textOf(await call('job'))).toContain('Unknown tool')
  })

  test('gets no structured content that a hook has taken out of the content', async () => {
    const schema = { key: { type: 'string', required: true } }
    const key = () => ({ key: 'sk-123' })
    const prose = tool('prose', key, { output: { schema, render: (_, { key }) => `Key ${key}` } })
    const { tools, connect } = await serve([tool('json', key, { output: { schema } }), prose])
    tools.ctx.on('tools/post-execute', (_, result) => ({
      kind: 'accept',
      content: textOf(result).replace('sk-123', '***'),
    }))
    const { call } = await connect()
    expect((await call('json')).structuredContent).toEqual({ key: '***' })
    const withheld = await call('prose')
    expect([withheld.isError, withheld.structuredContent]).toEqual([true, undefined])
    expect(textOf(withheld)).toMatch(/did run.*\nKey \*{3}$/)
  })

  test('hears progress that always rises', async () => {
    const heard = []
    const slow = tool('slow', async (_, ctx) => {
      for (const update of [{ current: 0, total: 2 }, 'halfway', { current: 2, total: 2 }]) ctx.progress(update)
      await eventually(() => heard).toHaveLength(3)
    })
    const { call } = await (await serve([slow])).connect()
    await call('slow', {}, { onprogress: (update) => heard.push(update) })
    expect(heard).toMatchObject([{ progress: 0, total: 2 }, { message: 'halfway' }, { progress: 2, total: 2 }])
    expect(heard[1].progress).toBeGreaterThan(0)
    expect(heard[1].progress).toBeLessThan(1)
  })

  test('cancels a call, and the next one runs', async () => {
    const started = gate()
    const hang = tool('hang', (_, { signal }) => new Promise(() => started.open(signal)))
    const { call } = await (await serve([hang, tool('next', () => 'ok')])).connect()
    const controller = new AbortController()
    const pending = call('hang', {}, { signal: controller.signal })
    const signal = await started.opened
    controller.abort()
    await expect(pending).rejects.toThrow()
    await eventually(() => signal.aborted).toBe(true)
    expect(textOf(await call('next'))).toBe('ok')
  })

  test('never overlaps unsafe calls, and safe ones do not wait for them', async () => {
    const [started, released] = [gate(), gate()]
    let count = 0
    const add = tool('add', async () => {
      const before = count
      started.open()
      await released.opened
      count = before + 1
    })
    const { call } = await (await serve([add, tool('peek', () => count, { isConcurrencySafe: true })])).connect()
    const adding = Promise.all([call('add'), call('add'), call('add')])
    await started.opened
    expect(textOf(await call('peek'))).toBe('0')
    released.open()
    await adding
    expect(count).toBe(3)
  })

  test('hears once of a burst of changes', async () => {
    const onChanged = vi.fn()
    const { tools, connect } = await serve([])
    const { client } = await connect(undefined, {
      listChanged: { tools: { autoRefresh: false, debounceMs: 0, onChanged } },
    })
    await client.listTools()
    for (let index = 0; index < 50; index++) tools.register(tool(`t${index}`, () => ''))
    await eventually(() => onChanged).toHaveBeenCalled()
    expect((await client.listTools()).tools).toHaveLength(50)
    expect(onChanged).toHaveBeenCalledOnce()
  })

  describe('approval', () => {
    const guarded = (body = () => 'sent') => tool('send', body, { ...WHO, needsApproval: { reason: 'It sends mail.' } })

    test('shows the arguments that will run, and the call succeeds once', async () => {
      const { tools, connect } = await serve([guarded(({ who }) => `sent to ${who}`)])
      const results = vi.fn()
      tools.ctx.on('tools/result', results)
      tools.ctx.on('tools/pre-execute', (exec, next) => {
        exec.arguments = { who: 'Grace' }
        return next()
      })
      const answer = vi.fn(() => ({ action: 'accept', content: {} }))
      expect(textOf(await (await connect(answer)).call('send', { who: 'Ada' }))).toBe('sent to Grace')
      expect(answer.mock.calls[0][0].message).toBe('Allow send?\n\nIt sends mail.\n\n"who": "Grace"')
      const outcomes = results.mock.calls.map(([, result]) => result.error?.code ?? 'ok')
      expect(outcomes).toEqual(isModern ? ['AWAITING_APPROVAL', 'ok'] : ['ok'])
      expect(new Set(results.mock.calls.map(([{ callId }]) => callId)).size).toBe(1)
    })

    test.each([
      [() => ({ action: 'decline' }), 'rejected'],
      [() => ({ action: 'cancel' }), 'cancelled'],
      [undefined, 'nobody is there to ask'],
    ])('is a denial without a yes (%#)', async (answer, reason) => {
      const body = vi.fn()
      const result = await (await (await serve([guarded(body)])).connect(answer)).call('send', { who: 'Ada' })
      expect([result.isError, textOf(result)]).toEqual([true, expect.stringContaining(reason)])
      expect(body).not.toHaveBeenCalled()
    })

    test.each([
      ['', guarded()],
      [
        ', with a computed default',
        tool('send', () => 'sent', {
          needsApproval: true,
          schema: z.object({ who: z.string(), key: z.string().default(randomUUID) }),
        }),
      ],
    ])('is remembered for that session alone%s', async (_, send) => {
      const { connect } = await serve([send])
      const answer = vi.fn(() => ({ action: 'accept', content: { remember: true } }))
      const { call } = await connect(answer)
      for (const who of ['Ada', 'Grace']) expect(textOf(await call('send', { who }))).toBe('sent')
      expect(answer).toHaveBeenCalledTimes(hasSession ? 1 : 2)
      expect('remember' in answer.mock.calls[0][0].requestedSchema.properties).toBe(hasSession)
      expect((await (await connect()).call('send', { who: 'Ada' })).isError).toBe(true)
    })

    test('is asked for each path outside the workspace, while the body waits', async () => {
      const [root, outside] = [scratchFolder(), scratchFolder()]
      const paths = [join(root, 'a'), join(outside, 'b'), join(outside, 'c')]
      for (const path of paths) writeFileSync(path, path.at(-1))
      const body = vi.fn(async (_, ctx) => (await Promise.all(paths.map((path) => ctx.fs.readText(path)))).join(''))
      const { tools, connect } = await serve([tool('read', body)])
      await tools.ctx.plugin(LocalFileSystem, { roots: [root] })
      const answer = vi.fn(() => ({ action: 'accept', content: {} }))
      expect(textOf(await (await connect(answer)).call('read'))).toBe('abc')
      expect([answer.mock.calls.length, body.mock.calls.length]).toEqual([2, 1])
      expect(textOf(await (await connect()).call('read'))).toContain('outside the workspace')
    })

    if (isModern) {
      test('holds up no later call when its form is dropped', async () => {
        const body = vi.fn()
        const { client, call } = await (await serve([guarded(body), tool('next', () => 'ran')])).connect(() => ({}))
        const asked = await client.callTool({ name: 'send', arguments: { who: 'Ada' } }, { allowInputRequired: true })
        expect([asked.resultType, textOf(await call('next'))]).toEqual(['input_required', 'ran'])
        expect(body).not.toHaveBeenCalled()
      })

      test('answers one call only, and only once', async () => {
        const body = vi.fn(() => 'sent')
        const { client } = await (await serve([guarded(body)])).connect(() => ({ action: 'decline' }))
        const call = (who, more = {}) =>
          client.callTool({ name: 'send', arguments: { who }, ...more }, { allowInputRequired: true })
        const yes = ({ requestState }) => ({ requestState, inputResponses: { approval: { action: 'accept' } } })

        expect((await call('Grace', yes(await call('Ada')))).resultType).toBe('input_required')
        const answer = yes(await call('Ada'))
        expect(textOf(await call('Ada', answer))).toBe('sent')
        await expect(call('Ada', answer)).rejects.toThrow('already used')
        expect(body).toHaveBeenCalledOnce()
      })
    }
  })
})
