import { execFile } from 'node:child_process'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { startStandIn } from '@x/stand-in'
import { expect, it, onTestFinished, vi } from 'vitest'
import { bin, workspace } from '../../../test/cli.ts'

const TOOLS = `import { appendFileSync } from 'node:fs'
import { defineTool } from '@x/dsh'
export const hang = defineTool({ name: 'hang', description: '', execute: () => new Promise(() => appendFileSync('started', 'x')) })
export const bulky = defineTool({ name: 'bulky', description: '', execute: () => 'x'.repeat(40_000) })
`
const call = (name, args = {}) => ({ calls: [{ name, arguments: args }] })
const lastResult = (request) => request.messages.findLast(({ role }) => role === 'tool').content
const until = (condition) => vi.waitFor(() => expect(condition()).toBe(true), { timeout: 30_000 })
const onPosix = it.skipIf(process.platform === 'win32')

async function setup(script, options) {
  const model = await startStandIn(script, options)
  onTestFinished(async () => {
    await model.close()
    expect(model.refused).toEqual([])
  })
  const space = workspace({ 'tools.ts': TOOLS, 'a.md': '' })
  const start = (...args) => space.start(['run', ...args, '--plugin', 'tools.ts'], { env: model.env })
  return { ...space, model, start, run: (...args) => start(...args).done }
}

it('answers on stdout, and shows calls, results and tokens on stderr', async () => {
  const { run, model, dsh, dataDir } = await setup(
    [{ reasoning: 'Count.', ...call('file_count', { path: '.' }) }, 'Two files.'],
    { apiKey: 'sk-very-secret' },
  )
  const { status, stdout, stderr } = await run('How many files?', '--session', 'first')
  expect([status, stdout]).toEqual([0, 'Two files.\n'])
  expect(stderr).toMatch(
    /→ file_count \{"path":"\."\}\n✓ file_count .*"count":2.*\ntokens: \d+ in, \d+ out · cache hits: [1-9]/,
  )
  expect(JSON.parse(lastResult(model.requests[1])).count).toBe(2)
  expect((await dsh(['sessions'])).stdout).toMatch(/^first +[\d-]+ [\d:]+ +How many files\?/)
  expect(readFileSync(join(dataDir, 'sessions/first.jsonl'), 'utf8') + stderr).not.toContain('sk-very-secret')
})

it('fences a model in, where a person is free', async () => {
  const { run, model, dsh } = await setup((_, step) => (step % 2 ? 'Done.' : call('file_count', { path: '..' })))
  await run('go')
  await run('go', '--yes')
  await run('go', '--root', '.', '--root', '..')
  expect([1, 3, 5].map((step) => /outside the workspace/.test(lastResult(model.requests[step])))).toEqual([
    true,
    false,
    false,
  ])
  expect((await dsh(['call', 'file_count', 'path=..'])).status).toBe(0)
})

it('says that it is retrying, and prints no text twice', async () => {
  const { run } = await setup([
    { status: 503, message: 'Busy' },
    { text: 'Hello, wor', fault: 'drop' },
    'Hello, world.',
  ])
  expect(await run('go')).toMatchObject({
    status: 0,
    stdout: 'Hello, world.\n',
    stderr: expect.stringMatching(/Busy.*Retrying.*Retrying/s),
  })
})

it('gives a pipe no text from a stream that was dropped', async () => {
  const { run } = await setup([{ text: '{"total": 17, "rows": [', fault: 'drop' }, '{"total": 42}'])
  expect((await run('go')).stdout).toBe('{"total": 42}\n')
})

it('exits with 1 and the reason when the turn fails', async () => {
  const { run } = await setup([{ status: 402, message: 'Insufficient Balance' }])
  const { status, stdout } = await run('go', '--json')
  expect([status, JSON.parse(stdout)]).toMatchObject([1, { reason: 'error', error: { code: 'BALANCE' } }])
})

onPosix.each([
  ['SIGKILL', null, /outcome is unknown/],
  ['SIGINT', 130, /was cancelled/],
])('resumes after %s in the middle of a call, which is not run again', async (signal, status, told) => {
  const { start, run, model, dir } = await setup([call('hang'), 'Understood.'])
  const first = start('go', '--session', 's')
  await until(() => existsSync(join(dir, 'started')))
  expect(await run('me too', '--session', 's')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`in use by process ${first.child.pid}`),
  })
  first.child.kill(signal)
  expect((await first.done).status).toBe(status)
  expect((await run('and now?', '--session', 's')).stdout).toBe('Understood.\n')
  expect([lastResult(model.requests[1]), readFileSync(join(dir, 'started'), 'utf8')]).toEqual([
    expect.stringMatching(told),
    'x',
  ])
})

onPosix('says that the disk is full, and loses nothing that was saved', async () => {
  const { run, model, dir, dataDir } = await setup(['Noted.', call('bulky'), 'Resumed.'])
  await run('remember this', '--session', 's')
  // A limit on file size fails a write part of the way through, as a full disk does.
  const script = `trap '' XFSZ; ulimit -f 20; exec "$@"`
  const args = ['-c', script, 'sh', process.execPath, bin, 'run', 'go', '--session', 's', '--plugin', 'tools.ts']
  const env = { ...process.env, ...model.env, DSH_DATA_DIR: dataDir, NODE_DISABLE_COMPILE_CACHE: '1' }
  const stderr = await new Promise((resolve) =>
    execFile('bash', args, { cwd: dir, env }, (_error, _stdout, stderr) => resolve(stderr)),
  )
  expect(stderr).toMatch(/Cannot write the session log .*no space left/)
  expect((await run('again', '--session', 's')).stdout).toBe('Resumed.\n')
  expect(model.bodies.at(-1)).toMatch(/remember this.*Noted.*outcome is unknown/)
  expect(readdirSync(join(dataDir, 'sessions/.locks'))).toEqual([])
})
