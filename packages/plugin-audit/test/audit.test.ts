import { spawnSync } from 'node:child_process'
import { mkdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { defineTool } from '@x/dsh-tools'
import { createTestKit } from '@x/testing'
import fc from 'fast-check'
import { afterEach, expect, onTestFinished, test, vi } from 'vitest'
import audit, { readAuditLog } from '../src/index.ts'

const tool = (name, execute, traits) =>
  defineTool({ name, description: name, parameters: { type: 'object' }, execute, ...traits })
const tools = [
  tool('echo', (args) => args),
  tool('fail', (args) => Promise.reject(new Error(args.message ?? `Refused ${JSON.stringify(args)}`))),
  tool('risky', () => 1, { needsApproval: true }),
  tool('slow', () => 1, { background: true }),
  tool('stuck', () => new Promise(() => {})),
  tool('outer', ({ password }, ctx) => ctx.tools.execute('fail', { note: password, token: 'inner-secret' })),
  tool('strict', () => 1, { parameters: { password: { type: 'integer' } } }),
]
const linesIn = (file) => readFileSync(file, 'utf8').split('\n').filter(Boolean).map(JSON.parse)
/** The records that end calls. */
const recordsIn = (file) => linesIn(file).filter(({ outcome }) => outcome !== 'running')
async function read(file) {
  const records = []
  for await (const record of readAuditLog(file)) records.push(record)
  return records
}
afterEach(() => vi.unstubAllEnvs().restoreAllMocks())

async function audited(files) {
  const kit = await createTestKit(tools, { files })
  const file = join(kit.cwd, 'logs', 'audit.jsonl')
  const fiber = await kit.ctx.plugin(audit, { file })
  onTestFinished(() => kit.dispose())
  const recordOf = (name, args) => kit.call(name, args).then(() => recordsIn(file).at(-1))
  return { ...kit, file, fiber, recordOf, records: () => recordsIn(file) }
}

test('records a call before its body runs, and when it ends', async () => {
  const { call, file } = await audited()
  await call('echo', { text: '你好\n' }, { callId: 'c1' })
  const [start, end] = linesIn(file)
  expect(start).toEqual({
    version: 2,
    time: expect.stringMatching(/^\d{4}-.*Z$/),
    id: expect.any(String),
    tool: 'echo',
    callId: 'c1',
    caller: 'model',
    arguments: { text: '你好\n' },
    outcome: 'running',
  })
  expect(end).toEqual({ ...start, time: expect.any(String), durationMs: expect.any(Number), outcome: 'ok' })
})

test("records a user's id, and nothing else of theirs", async () => {
  const { call, file } = await audited()
  const user = { id: 'u7', role: 'manager', token: 'hunter2' }
  await call('fail', { message: 'Refused hunter2' }, { user })
  expect(linesIn(file)).toMatchObject([{ userId: 'u7' }, { userId: 'u7', error: { message: 'Refused [masked]' } }])
  expect(readFileSync(file, 'utf8')).not.toMatch(/manager|hunter2/)
})

test('records a success whose value is withheld', async () => {
  const { ctx, recordOf } = await audited()
  ctx.on('tools/post-execute', () => ({ kind: 'accept', content: [{ type: 'text', text: 'Hidden.' }] }))
  ctx.tools.register(tool('salary', () => ({ amount: 1 }), { output: { schema: { amount: { type: 'number' } } } }))
  expect(await recordOf('salary', {})).toMatchObject({ outcome: 'ok', isValueWithheld: true })
})

test('goes on in a log of version 1, and reads both', async () => {
  const old = `{"version":1,"time":"2026-03-01T01:30:00.000Z","tool":"部署","callId":"c1","caller":"model","arguments":{},"durationMs":2,"outcome":"ok"}`
  const { call, file } = await audited({ 'logs/audit.jsonl': `\ufeff${old}\r\n{"version":1,"ti` })
  await call('echo', {}, { callId: 'c1' })
  expect(await read(file)).toEqual([
    JSON.parse(old),
    expect.objectContaining({ version: 2, tool: 'echo', outcome: 'ok' }),
  ])
})

test('does not read a log of a later version', async () => {
  const { file } = await audited({ 'logs/audit.jsonl': '{"version":3}\n' })
  await expect(read(file)).rejects.toThrow('version 3')
})

test.each([
  ['fail', 'failed', 'TOOL_FAILED'],
  ['risky', 'denied', 'DENIED'],
  ['nothing', 'failed', 'UNKNOWN_TOOL'],
])('records a call of %s as %s', async (tool, outcome, code) => {
  expect(await (await audited()).recordOf(tool, {})).toMatchObject({ tool, outcome, error: { code } })
})

test('names the plugin that denied a call', async () => {
  const { ctx, recordOf } = await audited()
  await ctx.plugin({
    name: 'policy',
    apply: (ctx) => void ctx.on('tools/pre-execute', () => ({ kind: 'deny', reason: 'No.' })),
  })
  expect(await recordOf('echo', {})).toMatchObject({ outcome: 'denied', error: { plugin: 'policy' } })
})

test('a background call is recorded when it starts and when it ends', async () => {
  const { call, ctx, records } = await audited()
  const { jobId } = await call('slow', {}, { background: true, callId: 'c1' })
  await ctx.jobs.wait(jobId)
  expect(records()).toHaveLength(2)
  expect(records()).toContainEqual(expect.objectContaining({ callId: 'c1', outcome: 'started', jobId }))
  expect(records()).toContainEqual(expect.objectContaining({ callId: 'c1', outcome: 'ok' }))
})

const M = '[masked]'
test.each([
  [{ a: [{ b: { appSecret: 'hunter2' } }] }, { a: [{ b: { appSecret: M } }] }],
  [
    { 'X-API-Key': 'k1', DB_PASS: 'k2', 密码: 1234 },
    { 'X-API-Key': M, DB_PASS: M, 密码: M },
  ],
  [
    { credentials: { user: 'ada-l' }, note: 'for ada-l' },
    { credentials: M, note: `for ${M}` },
  ],
  [{ env: [{ name: 'TOKEN', value: 'k1' }] }, { env: [{ name: 'TOKEN', value: M }] }],
  [{ headers: [['Cookie', 'k1']] }, { headers: [['Cookie', M]] }],
  [{ url: 'db://ada:hunter2@host/?access_token=k1&a=b' }, { url: `db://ada:${M}@host/?access_token=${M}&a=b` }],
  [{ body: '{"password": "two words", "a": "b"}' }, { body: `{"password": "${M}", "a": "b"}` }],
  [{ command: 'login --password hunter2 -v' }, { command: `login --password ${M} -v` }],
  [
    { pin: 'a', note: 'a banana' },
    { pin: M, note: `${M} banana` },
  ],
])('masks %j', async (args, masked) => {
  expect((await (await audited()).recordOf('echo', args)).arguments).toEqual(masked)
})

test('leaves harmless fields alone', async () => {
  const args = { max_tokens: 9, author: 'Ada', keyword: 'x', passenger: 'y', useAuth: true, note: 'bad token: expired' }
  expect((await (await audited()).recordOf('echo', args)).arguments).toEqual(args)
})

test('a secret is masked in an error message, however it is quoted there', async () => {
  const { recordOf } = await audited()
  const forms = [String, (text) => JSON.stringify(text).slice(1, -1), encodeURIComponent]
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: 'grapheme' }), fc.constantFrom(...forms), async (middle, quote) => {
      const apiKey = `Zq9${middle}Xw7`
      const { error } = await recordOf('fail', { apiKey, message: `Key <${quote(apiKey)}> is wrong` })
      expect(error.message).toBe(`Key <${M}> is wrong`)
    }),
    { numRuns: 30 },
  )
})

test.each([
  ['strict', { password: 'hunter2'.repeat(20) }],
  ['strict', '{"password": "a long passphrase that ends in hunter2'],
  ['strict', '{"password": hunter2}'],
  ['strict', '"hunter2"'],
  ['nothing', { password: 'hunter2' }],
  ['fail', { token: 'hunter2'.repeat(9), message: `Bad key ${'hunter2'.repeat(3)}…` }],
  ['fail', { token: 'same-long-prefix-a', secret: 'same-long-prefix-hunter2', message: 'same-long-prefix-hunter2' }],
])('no part of a secret is left from %s %j', async (name, args) => {
  const record = await (await audited()).recordOf(name, args)
  expect(record.outcome).toBe('failed')
  expect(JSON.stringify(record)).not.toContain('hunter')
})

test('secrets stay masked as they pass between nested calls', async () => {
  const { call, file, records } = await audited()
  await call('outer', { password: 'hunter2' }, { callId: 'c1' })
  expect(records()).toMatchObject([{ tool: 'fail', parentCallId: 'c1' }, { tool: 'outer' }])
  expect(readFileSync(file, 'utf8')).not.toMatch(/hunter2|inner-secret/)
})

test('the log is in the data folder by default', async () => {
  const kit = await createTestKit(tools)
  vi.stubEnv('DSH_DATA_DIR', join(kit.cwd, 'data'))
  await kit.ctx.plugin(audit)
  await kit.call('echo')
  expect(recordsIn(join(kit.cwd, 'data', 'audit.jsonl'))).toHaveLength(1)
})

test.skipIf(process.platform === 'win32')('only its owner can read the log, new or not', async () => {
  for (const files of [{}, { 'logs/audit.jsonl': '' }]) {
    expect(statSync((await audited(files)).file).mode & 0o777).toBe(0o600)
  }
})

test('goes on after a torn line and after rotation', async () => {
  const { call, file, records } = await audited({ 'logs/audit.jsonl': '{"vers' })
  await call('echo')
  expect(readFileSync(file, 'utf8')).toMatch(/^\{"vers\n(\{"version".*\n){2}$/)
  renameSync(file, `${file}.1`)
  await call('echo')
  expect(records()).toHaveLength(1)
})

test('fails to load when it cannot write', async () => {
  vi.spyOn(console, 'error').mockImplementation(() => {})
  const { cwd } = await createTestKit([], { files: { taken: '' } })
  const file = join(cwd, 'taken', 'audit.jsonl')
  await expect(createTestKit([[audit, { file }]])).rejects.toThrow(`Cannot write the audit log ${file}`)
})

test('says so when a record cannot be written', async () => {
  const stderr = vi.spyOn(console, 'error').mockImplementation(() => {})
  const { call, file } = await audited()
  rmSync(file)
  mkdirSync(file)
  expect((await call('echo')).isError).toBe(false)
  expect(stderr.mock.calls.join()).toContain(`echo is missing from the audit log. Cannot write the audit log ${file}`)
})

test('a call that is running when the plugin unloads is recorded', async () => {
  const { call, fiber, records } = await audited()
  const controller = new AbortController()
  const running = call('stuck', {}, { signal: controller.signal })
  await fiber.dispose()
  controller.abort()
  await running
  expect(records()).toMatchObject([{ tool: 'stuck', outcome: 'unfinished' }])
})

test.each([
  ['exits', 'process.exit(3)', 'unfinished'],
  ['is killed', "process.kill(process.pid, 'SIGKILL')", 'running'],
])('nothing is lost when the process %s in the middle of a call', async (_, end, outcome) => {
  const file = join((await createTestKit()).cwd, 'audit.jsonl')
  const script = `
    import audit from '@x/plugin-audit'
    import { createTools } from '@x/testing'
    const tools = await createTools()
    await tools.ctx.plugin(audit, { file: process.argv[1] })
    tools.register({ name: 'quit', description: 'Quits.', parameters: { type: 'object' }, execute: () => ${end} })
    for (let i = 0; i < 200; i++) await tools.execute({ name: 'nothing' })
    await tools.execute('quit', { password: 'hunter2' })`
  spawnSync(process.execPath, ['--input-type=module', '-e', script, file], { cwd: import.meta.dirname })
  const records = await read(file)
  expect(records).toHaveLength(201)
  expect(records.at(-1)).toMatchObject({ tool: 'quit', outcome, arguments: { password: M } })
})

test.each([
  [
    ['login', '--password', 'hunter22', 'now'],
    ['login', '--password', '[masked]', 'now'],
  ],
  ['Cookie: theme=dark; sid=hunter22', 'Cookie: [masked]'],
  ['https://maps.test/?key=hunter22&q=Oslo', 'https://maps.test/?key=[masked]&q=Oslo'],
  ['https://0123456789abcdef01234567@git.test/a', 'https://[masked]@git.test/a'],
  ['账号 bob，密码：hunter22，请登录', '账号 bob，密码：[masked]，请登录'],
])('masks the secret in %j', async (input, masked) => {
  const { recordOf } = await audited()
  expect((await recordOf('echo', { input })).arguments).toEqual({ input: masked })
})

test('a secret of millions of escapes does not keep its call out of the log', async () => {
  const { recordOf } = await audited()
  const record = await recordOf('fail', { input: `token="${'a\\n'.repeat(3e6)}`, message: 'No.' })
  expect(record.arguments.input).toBe('token="[masked]')
})
