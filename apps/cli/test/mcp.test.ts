import { spawnSync } from 'node:child_process'
import { closeSync, openSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { expect, onTestFinished, test } from 'vitest'
import { protectedServer } from '../../../packages/mcp/test/authorization-server.ts'
import { bin, workspace } from '../../../test/cli.ts'

// The SDK is a dependency of @x/mcp, not of the command.
const requireSdk = createRequire(createRequire(import.meta.url).resolve('@x/mcp/package.json'))
const { Client, StreamableHTTPClientTransport } = requireSdk('@modelcontextprotocol/client')
const { StdioClientTransport } = requireSdk('@modelcontextprotocol/client/stdio')

const SERVE = ['mcp', '--plugin', './noisy.ts']
const FILES = {
  'noisy.ts': `import { execFileSync } from 'node:child_process'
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
}

const commandIn = ({ dir, dataDir }, ...flags) => ({
  command: process.execPath,
  args: [bin, ...SERVE, ...flags],
  cwd: dir,
  env: { DSH_DATA_DIR: dataDir },
})

const overStdio = (...flags) => new StdioClientTransport({ ...commandIn(workspace(FILES), ...flags), stderr: 'ignore' })

async function connect(transport, answer = undefined) {
  const client = new Client({ name: 'test', version: '1' }, { capabilities: answer ? { elicitation: {} } : {} })
  if (answer) client.setRequestHandler('elicitation/create', answer)
  await client.connect(transport)
  onTestFinished(() => client.close())
  return { client, call: async (name, args = {}) => (await client.callTool({ name, arguments: args })).content[0].text }
}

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
  const { status, stdout, stderr } = await workspace(FILES).dsh(SERVE, { input: REQUESTS })
  expect(resultsIn(stdout)).toMatchObject(RESULTS)
  expect(stderr).toMatch(/at load.*from console.*from the stream.*from the descriptor.*from a child/s)
  expect(status).toBe(0)
})

test('stdin and stdout may be files', () => {
  const space = workspace(FILES)
  const output = space.write('out', '')
  const files = [openSync(space.write('in', REQUESTS), 'r'), openSync(output, 'w')]
  const { command, args, cwd, env } = commandIn(space)
  const { status } = spawnSync(command, args, { cwd, env: { ...process.env, ...env }, stdio: [...files, 'ignore'] })
  files.forEach(closeSync)
  expect(status).toBe(0)
  expect(resultsIn(readFileSync(output, 'utf8'))).toMatchObject(RESULTS)
})

test('a client gets the default tools, fenced, and is asked for approval', async () => {
  const { client, call } = await connect(overStdio(), ({ params }) => ({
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
  expect(await (await connect(overStdio('--yes'))).call('risky')).toBe('done')
})

test('--port serves HTTP to holders of the token', async () => {
  const { start, dsh } = workspace(FILES)
  const run = start([...SERVE, '--port', '0'], { env: { DSH_TOKEN: '' } })
  await expect.poll(() => run.stdout && run.stderr, { timeout: 30_000 }).toContain('Bearer')
  const url = new URL(run.stdout.trim())
  expect((await fetch(url, { method: 'POST' })).status).toBe(401)

  const headers = { authorization: /Bearer [\w-]+/.exec(run.stderr)[0] }
  const { call } = await connect(new StreamableHTTPClientTransport(url, { requestInit: { headers } }))
  expect(await call('risky')).toContain('denied')

  const second = await dsh(['mcp', '--port', url.port])
  expect(second.stderr).toContain(`Port ${url.port} is already in use`)
  expect(second.status).not.toBe(0)
})

test('a plugin that cannot load is wrong usage', async () => {
  const { status, stdout, stderr } = await workspace().dsh(SERVE)
  expect([status, stdout, stderr]).toEqual([2, '', expect.stringContaining('noisy.ts')])
})

test("a patch row brings in another server's tools", async () => {
  const space = workspace(FILES)
  const config = { servers: { inner: commandIn(space) }, startupWaitMs: 50_000 }
  space.write('cordis.yml', JSON.stringify([{ insert: [{ id: 'mcp', name: '@x/mcp', config }] }]))
  const call = (...flags) => space.dsh(['call', 'inner__noisy', '--patch', ...flags])
  expect(await call()).toMatchObject({ status: 1, stderr: expect.stringContaining('needs approval') })
  expect(await call('--yes')).toMatchObject({ status: 0, stdout: 'read 0\n' })
})

const MODE_FILES = {
  'noisy.ts': `import { defineTool } from '@x/dsh'
export const inner = defineTool({ name: 'inner', description: 'Shows little.', output: { render: () => 'summary' }, execute: () => ({ raw: 1 }) })
export const own = defineTool({ name: 'own', description: 'For agents.', agentOnly: true, execute: () => 'ran' })
`,
  'cordis.yml': '- { id: tools, config: { mode: search } }',
}

test("no mode lets a client reach an agent's own tools, and a change of mode is served", async () => {
  const place = workspace(MODE_FILES)
  const transport = new StdioClientTransport({ ...commandIn(place, '--patch', '--watch'), stderr: 'ignore' })
  const { client, call } = await connect(transport)
  expect(await call('call_tool', { name: 'own' })).toContain('Unknown tool')
  expect(await call('search_tools', { query: 'agents job' })).toContain('No tool matches')
  expect(await client.callTool({ name: 'call_tool', arguments: { name: 'inner' } })).toEqual({
    content: [{ type: 'text', text: 'summary' }],
  })

  place.write('cordis.yml', '- { id: tools, config: { mode: code } }')
  const names = async () => (await client.listTools()).tools.map(({ name }) => name)
  await expect.poll(names, { timeout: 30_000 }).toEqual(['run_code'])
  expect(await call('run_code', { code: 'return tools.inner()' })).toBe('{"raw":1}')
  expect(await call('run_code', { code: 'return tools.own()' })).toContain('Unknown tool')
  expect((await client.listTools()).tools[0].description).not.toMatch(/own\(|job_wait/)
})

test('dsh mcp login lets later commands in, until dsh mcp logout', async () => {
  const { url } = await protectedServer()
  const row = { id: 'mcp', name: '@x/mcp', config: { servers: { wiki: { url, trust: true } } } }
  const { dsh, start } = workspace({ 'cordis.yml': JSON.stringify([{ insert: [row] }]) })
  const search = () => dsh(['call', 'wiki__search', '--patch'])

  const login = start(['mcp', 'login', 'wiki', '--patch', '--no-open'])
  await expect.poll(() => login.stderr, { timeout: 30_000 }).toMatch(/http\S+\n/)
  expect(await (await fetch(/http\S+/.exec(login.stderr)[0])).text()).toContain('You are logged in')
  expect(await login.done).toMatchObject({ status: 0, stdout: 'Logged in to wiki.\n' })
  expect((await search()).stdout).toBe('found\n')

  expect((await dsh(['mcp', 'logout', 'wiki', '--patch'])).stdout).toBe('Logged out of wiki.\n')
  expect((await search()).stderr).toContain('dsh mcp login wiki')
  expect(await dsh(['mcp', 'login', 'wiki'])).toMatchObject({ status: 2, stderr: expect.stringContaining('--patch') })
})

test('dsh check names the hosts and providers that would refuse a tool', async () => {
  const { dsh } = workspace({
    'tag.ts': `import { defineTool } from '@x/dsh'
export default defineTool({ name: 'tag_notes', description: 'Adds labels to the open notes.', execute: () => 1,
  parameters: { tags: { type: 'array', description: 'The labels.' } } })`,
  })
  expect((await dsh(['check', '--plugin', 'tag.ts'])).stdout).toContain(
    'advice: tag_notes: OpenAI and VS Code would not take it as written, at properties.tags. An array without `items` fails the whole chat.',
  )
})
