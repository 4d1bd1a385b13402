import { readFileSync, statSync } from 'node:fs'
import { get } from 'node:http'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { eventually, plugin, serve, standIn } from './server.ts'

const statusOf = (url, headers) =>
  new Promise((resolve) => get(url, { headers }, (r) => resolve(r.resume().statusCode)))

describe('the door', () => {
  test('admits the token alone, from its own address alone', async () => {
    const { url, headers, api, send, run } = await serve()
    const tools = `${url}/api/tools`
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/)
    expect(await api('GET', '/tools')).toContainEqual(
      expect.objectContaining({
        name: 'file_count',
        plugin: 'file-count',
        parameters: expect.any(Object),
        outputSchema: expect.any(Object),
      }),
    )
    for (const path of ['/api/tools', '/api/events', '/api/sessions', '/']) expect(await statusOf(url + path)).toBe(401)
    expect(await statusOf(tools, { authorization: 'Bearer wrong' })).toBe(401)
    expect(await statusOf(tools, { ...headers, host: 'other.example' })).toBe(403)
    expect(await statusOf(tools, { ...headers, origin: 'http://other.example' })).toBe(403)
    expect(await statusOf(`${url}/assets/..%2F..%2Findex.js`, headers)).toBe(404)
    expect((await send('POST', '/sessions', { text: 'x'.repeat(21 * 2 ** 20) })).status).toBe(413)
    expect(run.stderr).toBe('')
  })

  test('says plainly that a port is busy, and stops cleanly in the middle of a turn', async () => {
    const { dsh, port, run, api, model, dataDir } = await serve({ script: [{ text: 'So far', fault: 'hang' }] })
    const second = await dsh(['web', '--no-open', '--port', port])
    expect(second).toMatchObject({ status: 2, stdout: '' })
    expect(second.stderr).toMatch(new RegExp(`^dsh: Port ${port} is already in use\\. .*--port.*\\n$`))

    const { id } = await api('POST', '/sessions', { text: 'Go on.' })
    await eventually(() => expect(model.requests).toHaveLength(1))
    run.child.kill('SIGINT')
    await run.done
    if (process.platform === 'win32') return
    expect(run.status).toBe(0)
    expect(readFileSync(join(dataDir, 'sessions', `${id}.jsonl`), 'utf8')).toContain('"reason":"aborted"')
  })

  test('answers bad input with a status and a reason', async () => {
    const { send } = await serve()
    for (const [method, path, body, status, reason] of [
      ['POST', '/calls', [], 400, /JSON object/],
      ['POST', '/calls', { name: 1 }, 400, /"name" must be a string/],
      ['POST', '/sessions', { text: ' ' }, 400, /"text" must not be empty/],
      ['POST', '/sessions', { images: ['aGVsbG8='] }, 400, /PNG, JPEG, GIF or WebP/],
      ['POST', '/sessions', { text: 'Hello' }, 409, /DEEPSEEK_API_KEY/],
      ['GET', '/sessions/..%2Ftoken', undefined, 404, /There is no session/],
      ['PATCH', '/sessions/absent', { title: 'A' }, 404, /no session/],
      ['POST', '/approvals/absent', { answer: 'yes' }, 400, /allowed-once/],
      ['POST', '/approvals/absent', { answer: 'rejected' }, 404, /no longer waiting/],
      ['POST', '/jobs/absent/cancel', {}, 404, /no job/],
      ['PUT', '/model', { baseURL: '' }, 400, /API key/],
      ['GET', '/absent', undefined, 404, /no route/],
    ]) {
      const response = await send(method, path, body)
      expect([response.status, (await response.json()).error.message]).toEqual([status, expect.stringMatching(reason)])
    }
  })

  test('keeps a saved key from the page, from other users and from other addresses', async () => {
    const [own, other] = [await standIn([], { apiKey: 'sk-private-1234' }), await standIn(['Hi'])]
    const { api, dataDir, idle } = await serve()
    await api('PUT', '/model', { baseURL: own.url, apiKey: 'sk-private-1234' })
    const answers = [await api('POST', '/model/test', {}), await api('GET', '/state')]
    expect(answers).toMatchObject([{ ok: true }, { state: { model: { ready: true, settings: { hasKey: true } } } }])
    expect(JSON.stringify(answers)).not.toContain('private')
    if (process.platform !== 'win32') expect(statSync(join(dataDir, 'settings.json')).mode & 0o777).toBe(0o600)

    await api('PUT', '/model', { baseURL: other.url, apiKey: '' })
    await api('POST', '/sessions', { text: 'Hello' })
    await idle()
    expect(other.headers).toHaveLength(1)
    expect(JSON.stringify(other.headers)).not.toContain('private')
  })
})

describe('past calls', () => {
  test('are bounded in number and size, and a huge value is sent only when asked for', async () => {
    const source =
      plugin(`tool({ name: 'text', parameters: { length: { type: 'integer' } }, execute: (a) => 'x'.repeat(a.length) })
      tool({ name: 'flood', execute: () => ctx.tools.detach(async () => { for (let n = 0; n < 600; n++) await ctx.tools.execute('text', { length: n }) }) })
      tool({ name: 'nest', async execute() { for (let n = 0; n < 1200; n++) await ctx.tools.execute('text', { length: 1 }) } })`)
    const { api, send, call } = await serve({ files: { 'plugin.ts': source } })
    const first = await call('text', { length: 40_000_000 })
    expect(JSON.stringify(first).length).toBeLessThan(120_000)
    expect(first.outcome.value).toMatchObject({ isCut: true, canDownload: true })
    expect((await (await send('GET', `/calls/${first.id}/value`)).text()).length).toBe(40_000_000)

    await call('text', { length: 40_000_000 })
    expect((await api('GET', `/calls/${first.id}`)).outcome.value.canDownload).toBe(false)
    expect(await call('nest')).toMatchObject({ nested: 1000, omitted: 200 })
    await api('POST', '/calls', { name: 'flood' })
    await eventually(async () => expect((await send('GET', `/calls/${first.id}`)).status).toBe(404))
    expect((await api('GET', '/state')).calls).toHaveLength(500)
  })

  test('hold the exact start of a large value of any shape, and give all of it', async () => {
    const values = [
      Array.from({ length: 30_000 }, (_, id) => ({ id, tags: ['名', null] })),
      Array(60_000).fill(0),
      { first: 'x'.repeat(60_000), last: 1 },
      Object.fromEntries(Array.from({ length: 60_000 }, (_, n) => [n, []])),
    ]
    const source = plugin(`tool({ name: 'echo', parameters: { type: 'object' }, execute: (args) => args.value })`)
    const { call, send } = await serve({ files: { 'plugin.ts': source } })
    for (const value of values) {
      const [{ id, outcome }, json] = [await call('echo', { value }), JSON.stringify(value)]
      expect(outcome.value).toEqual({ text: json.slice(0, 50_000), isCut: true, isJson: true, canDownload: true })
      expect(await (await send('GET', `/calls/${id}/value`)).text()).toBe(json)
    }
  })

  test('keep broken JSON as it was typed, and tell spacing from a change', async () => {
    const { call } = await serve({ files: { 'plugin.ts': plugin(`tool({ name: 'plain', execute: () => 1 })`) } })
    expect(await call('plain', '{"a": ')).toMatchObject({ given: '{"a": ', errorCode: 'INVALID_ARGS' })
    expect(await call('plain', '{ }')).not.toHaveProperty('ran')
    expect(await call('absent')).toMatchObject({ errorCode: 'UNKNOWN_TOOL' })
  })

  test('stay readable whatever a body reports or a hook assigns', async () => {
    const source =
      plugin(`tool({ name: 'copy', background: true, execute: (_, call) => new Promise(() => call.progress({ current: 1n, total: 4n })) })
      ctx.on('tools/pre-execute', (exec, next) => (exec.name === 'current_time' && (exec.arguments = { timezone: 1n }), next()))`)
    const { api, call, state } = await serve({ files: { 'plugin.ts': source } })
    await api('POST', '/calls', { name: 'copy' })
    await eventually(async () => expect((await state()).jobs).toMatchObject([{ progress: { current: 1, total: 4 } }]))
    expect(await call('current_time')).toMatchObject({ errorCode: 'INVALID_ARGS' })
  })

  test('include tools that a plugin gives to each agent', async () => {
    const source = plugin(`ctx.on('agent/created', ({ agent }) => {
      agent.ctx.tools.register(defineTool({ name: 'scoped', description: 'Per agent.', parameters: {}, execute: () => 7 }))
    })`)
    const { api, call } = await serve({ files: { 'plugin.ts': source } })
    expect((await api('GET', '/tools')).map(({ name }) => name)).toContain('scoped')
    const made = await call('scoped')
    expect(made.outcome.value.text).toBe('7')
    expect(made).not.toHaveProperty('session')
    expect(await api('GET', '/sessions')).toEqual([])
  })
})

describe('agents', () => {
  test('are let go when idle, unless they await a job, and their grants outlive them', async () => {
    const source = plugin(`tool({ name: 'risky', needsApproval: true, execute: () => 'ran' })
      tool({ name: 'slow', background: true, execute: () => new Promise(() => {}) })
      tool({ name: 'open', execute: () => ctx.get('agents').list().map(({ id }) => id) })`)
    const script = ({ messages }) => {
      const { role, content } = messages.at(-1)
      return role === 'user' && content !== 'hello' ? { calls: [{ name: content, arguments: {} }] } : 'Done.'
    }
    const { api, asked, idle, call, model } = await serve({ files: { 'plugin.ts': source }, script })
    const start = async (text) => (await api('POST', '/sessions', { text })).id
    const granted = await start('risky')
    await api('POST', `/approvals/${(await asked()).id}`, { answer: 'allowed-session' })
    const busy = await start('slow')
    const oldest = await start('hello')
    await idle()
    for (let n = 0; n < 10; n++) await start('hello')
    await idle()
    await eventually(async () => {
      const open = JSON.parse((await call('open')).outcome.value.text)
      // Eight idle ones, the busy one, and the one that receives tools for the forms.
      expect(open).toHaveLength(10)
      expect(open).toContain(busy)
      expect(open).not.toContain(granted)
      expect(open).not.toContain(oldest)
    })

    await api('POST', `/sessions/${granted}/messages`, { text: 'risky' })
    await idle()
    expect(model.requests.at(-1).messages.at(-1).content).toBe('ran')
    await api('POST', `/sessions/${oldest}/messages`, { text: 'hello' })
    await idle()
    expect(model.requests.at(-1).messages.filter(({ content }) => content === 'hello')).toHaveLength(2)
  })

  test('take one turn at a time, and a stop or a deletion withdraws what a running body asked', async () => {
    const source = plugin(
      `tool({ name: 'risky', execute: (_, call) => call.approval.request({ toolName: 'risky', always: true }) })`,
    )
    const script = () => ({ calls: [{ name: 'risky', arguments: {} }] })
    const { api, send, asked, idle, state } = await serve({ files: { 'plugin.ts': source }, script })
    const { id } = await api('POST', '/sessions', { text: 'Go.' })
    expect(await asked()).toMatchObject({ session: id, canRemember: false })
    expect((await send('POST', `/sessions/${id}/messages`, { text: 'And more.' })).status).toBe(409)
    await api('POST', `/sessions/${id}/stop`)
    await idle()
    expect((await state()).approvals).toEqual([])

    await api('POST', `/sessions/${id}/retry`)
    await asked()
    await api('DELETE', `/sessions/${id}`)
    expect(await state()).toMatchObject({ approvals: [], sessions: { running: [] } })
    expect(await api('GET', '/sessions')).toEqual([])
  })

  test('leave a /command to the plugin that provides commands', async () => {
    const source = `export const inject = ['commands']
      export const apply = (ctx) => void ctx.commands.register({ name: 'ping', description: '', handler: () => ({ kind: 'success', text: 'pong' }) })`
    const { api, idle, model } = await serve({ files: { 'plugin.ts': source }, script: ['A folder.'] })
    expect(await api('POST', '/sessions', { text: '/ping' })).toEqual({ reply: 'pong' })
    await api('POST', '/sessions', { text: '/usr/bin is what?' })
    await idle()
    expect(model.requests.map(({ messages }) => messages.at(-1).content)).toEqual(['/usr/bin is what?'])
  })
})
