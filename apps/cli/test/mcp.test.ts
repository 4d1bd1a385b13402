import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { closeSync, mkdirSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { afterAll, expect, onTestFinished, test } from 'vitest'

// The SDK is a dependency of @x/mcp, not of the command.
const requireSdk = createRequire(createRequire(import.meta.url).resolve('@x/mcp/package.json'))
const { Client, StreamableHTTPClientTransport } = requireSdk('@modelcontextprotocol/client')
const { StdioClientTransport } = requireSdk('@modelcontextprotocol/client/stdio')

const bin = fileURLToPath(new URL('../dist/bin.js', import.meta.url))
const folder = mkdtempSync(join(tmpdir(), 'dsh-mcp-'))
const cwd = join(folder, 'workspace')
const env = { ...process.env, DSH_DATA_DIR: join(folder, 'data'), DSH_TOKEN: '' }
const plugin = join(folder, 'noisy.ts')
afterAll(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }))

mkdirSync(cwd)
writeFileSync(
  plugin,
  `import { execFileSync } from 'node:child_process'
import { readFileSync, writeSync } from 'node:fs'
import { defineTool } from '@x/dsh'

console.log('noise at load')
export const noisy = defineTool({
  name: 'noisy',
  description: 'Uses stdin and stdout in every way.',
  execute() {
    console.log('noise from console')
    process.stdout.write('noise from the stream')
    writeSync(1, 'noise from the descriptor')
    execFileSync(process.execPath, ['-p', '"noise from a child"'], { stdio: 'inherit' })
    return 'read ' + readFileSync(0).length
  },
})
export const risky = defineTool({ name: 'risky', description: 'Asks first.', needsApproval: true, execute: () => 'done' })
`,
)

function dsh(args, stdio = 'pipe') {
  const child = spawn(process.execPath, [bin, ...args], { cwd, env, stdio })
  const seen = { stdout: '', stderr: '' }
  for (const name of ['stdout', 'stderr']) child[name]?.on('data', (chunk) => (seen[name] += chunk))
  const ended = once(child, 'close').then(([status]) => ({ status, ...seen }))
  onTestFinished(() => child.kill() && ended)
  return { child, seen, ended }
}

async function connect(transport, answer = undefined) {
  const client = new Client({ name: 'test', version: '1' }, { capabilities: answer ? { elicitation: {} } : {} })
  if (answer) client.setRequestHandler('elicitation/create', answer)
  await client.connect(transport)
  onTestFinished(() => client.close())
  return { client, call: async (name, args = {}) => (await client.callTool({ name, arguments: args })).content[0].text }
}

const overStdio = (...flags) =>
  new StdioClientTransport({ command: process.execPath, args: [bin, 'mcp', ...flags], cwd, env, stderr: 'ignore' })

const REQUESTS = [
  {
    method: 'initialize',
    params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 't', version: '1' } },
  },
  { method: 'tools/call', params: { name: 'noisy' } },
]
  .map((request, id) => `${JSON.stringify({ jsonrpc: '2.0', id, ...request })}\n`)
  .join('')

const resultsIn = (text) =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line).result)
const RESULTS = [{ serverInfo: { name: 'dsh' } }, { content: [{ text: 'read 0' }] }]

test('stdout carries messages alone, and the end of the input ends the command', async () => {
  const { child, ended } = dsh(['mcp', '--plugin', plugin])
  child.stdin.end(REQUESTS)
  const { status, stdout, stderr } = await ended
  expect(resultsIn(stdout)).toMatchObject(RESULTS)
  expect(stderr).toMatch(/at load.*from console.*from the stream.*from the descriptor.*from a child/s)
  expect(status).toBe(0)
})

test('stdin and stdout may be files', async () => {
  writeFileSync(join(folder, 'in'), REQUESTS)
  const files = [openSync(join(folder, 'in'), 'r'), openSync(join(folder, 'out'), 'w')]
  const { status } = await dsh(['mcp', '--plugin', plugin], [...files, 'ignore']).ended
  files.forEach(closeSync)
  expect(status).toBe(0)
  expect(resultsIn(readFileSync(join(folder, 'out'), 'utf8'))).toMatchObject(RESULTS)
})

test('a client gets the default tools, fenced, and is asked for approval', async () => {
  const { client, call } = await connect(overStdio('--plugin', plugin), ({ params }) => ({
    action: params.message.includes('risky') ? 'accept' : 'decline',
  }))
  const names = (await client.listTools()).tools.map(({ name }) => name)
  expect(names).toEqual(expect.arrayContaining(['file_count', 'current_time', 'noisy']))
  expect(names.filter((name) => name.startsWith('job_'))).toEqual([])
  expect(await call('file_count', { path: '.' })).not.toContain('Tool error')
  expect(await call('file_count', { path: '..' })).toContain('outside the workspace')
  expect(await call('risky')).toBe('done')
})

test('--yes approves for a client that cannot ask', async () => {
  expect(await (await connect(overStdio('--plugin', plugin))).call('risky')).toContain('denied')
  expect(await (await connect(overStdio('--plugin', plugin, '--yes'))).call('risky')).toBe('done')
})

test('--port serves HTTP to holders of the token', async () => {
  const { seen } = dsh(['mcp', '--port', '0', '--plugin', plugin])
  await expect.poll(() => seen.stdout && seen.stderr, { timeout: 30_000 }).toContain('Bearer')
  const url = new URL(seen.stdout.trim())
  expect((await fetch(url, { method: 'POST' })).status).toBe(401)

  const headers = { authorization: /Bearer [\w-]+/.exec(seen.stderr)[0] }
  const { call } = await connect(new StreamableHTTPClientTransport(url, { requestInit: { headers } }))
  expect(await call('risky')).toContain('denied')

  const second = await dsh(['mcp', '--port', url.port]).ended
  expect(second.stderr).toContain(`Port ${url.port} is already in use`)
  expect(second.status).not.toBe(0)
})

test('a plugin that cannot load is wrong usage', async () => {
  const { status, stdout, stderr } = await dsh(['mcp', '--plugin', join(folder, 'absent.ts')]).ended
  expect([status, stdout, stderr]).toEqual([2, '', expect.stringContaining('absent.ts')])
})

test("a patch row brings in another server's tools", async () => {
  const inner = {
    command: process.execPath,
    args: [bin, 'mcp', '--plugin', plugin],
    env: { DSH_DATA_DIR: env.DSH_DATA_DIR },
  }
  const config = { servers: { inner }, startupWaitMs: 50_000 }
  const patch = join(folder, 'patch.yml')
  writeFileSync(patch, JSON.stringify([{ insert: [{ id: 'mcp', name: '@x/mcp', config }] }]))
  expect(await dsh(['call', 'inner__noisy', '--patch', patch]).ended).toMatchObject({ status: 1, stdout: '' })
  expect(await dsh(['call', 'inner__noisy', '--patch', patch, '--yes']).ended).toMatchObject({
    status: 0,
    stdout: 'read 0\n',
  })
})
