// Each feature at one size and at ten times that size, through the interface that users call. No peer runs here:
// the ratio is the growth, and should be no more than the job needs.
import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { outputOf, scratchFile, startServer } from '../lib/processes.mjs'
import { dshBin, inRepository, ours, payloads, scratch, server, verify } from '../lib/shared.mjs'

const grows = (title, size, make, more) => ({
  title,
  metrics: ['wall'],
  rounds: 5,
  warmUps: 1,
  contenders: Object.fromEntries([size / 10, size].map((n) => [`at ${n.toLocaleString('en')}`, () => make(n)])),
  ...more,
})

const runtime = async (options) => (await ours('apps/cli')).createDsh({ roots: [scratch], ...options })
const dsh = (args, env) => outputOf(process.execPath, [dshBin, ...args], { env })

const manyTools = (count) =>
  scratchFile(
    `tools-${count}.mjs`,
    `const [verbs, things] = ['find make change remove list', 'order user invoice ticket page file event note'].map((words) => words.split(' '))
    export const inject = ['tools']
    export function apply(ctx) {
      for (let n = 0; n < ${count}; n++) {
        const [verb, thing] = [verbs[n % 5], things[n % 8]]
        const parameters = { id: { type: 'string', required: true, description: 'The id of the ' + thing }, limit: { type: 'integer', default: 10 } }
        ctx.tools.register({ name: verb + '_' + thing + '_' + n, description: verb + ' one ' + thing + ' in system ' + n, parameters, execute: ({ id }) => id })
      }
    }`,
  )

/** A runtime whose model makes `steps` calls of a tool that returns `result`. */
async function working(steps, result, config = {}) {
  const baseURL = `${server}/steps/${steps}/${randomUUID()}`
  const ctx = await runtime({
    patch: [
      { id: 'deepseek', config: { baseURL } },
      { id: 'agent', config: { maxSteps: steps + 1, ...config } },
    ],
  })
  ctx.tools.register({
    name: 'search',
    description: 'Finds a page.',
    parameters: payloads.small.schema,
    execute: () => result,
  })
  return ctx
}

function storeSession(dataDir, id, messages) {
  const header = { type: 'session', version: 1, id, cwd: scratch, createdAt: 0, title: `Session ${id}` }
  const records = Array.from({ length: messages }, (_, seq) => ({
    seq,
    at: 0,
    type: seq % 2 ? 'assistant' : 'user',
    content: [{ type: 'text', text: `Message ${seq}. ${'Some words. '.repeat(15)}` }],
  }))
  scratchFile(
    `${dataDir}/sessions/${id}.jsonl`,
    [header, ...records].map((line) => `${JSON.stringify(line)}\n`).join(''),
  )
  return { DSH_DATA_DIR: `${scratch}/${dataDir}` }
}

const listed = (count, list) => verify(list.length >= count, list.length)

async function mcpClient(plugin) {
  const child = spawn(process.execPath, [dshBin, 'mcp', '--plugin', plugin], { stdio: ['pipe', 'pipe', 'ignore'] })
  const lines = createInterface(child.stdout)
  let id = 0
  const ask = async (method, params) => {
    child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: ++id, method, params })}\n`)
    return JSON.parse((await once(lines, 'line'))[0]).result
  }
  await ask('initialize', {
    protocolVersion: '2025-11-25',
    capabilities: {},
    clientInfo: { name: 'bench', version: '1' },
  })
  return ask
}

const inMode = (mode, name, args, isRight) => async (count) => {
  const plugins = [manyTools(count)]
  return async () => {
    const ctx = await runtime({ plugins, patch: [{ id: 'tools', config: { mode } }] })
    ctx.tools.offered()
    const value = await ctx.tools.execute(name, args)
    verify(isRight(value), value)
    await ctx.fiber.dispose()
  }
}

/** What a backend does for one request, on tools of which each user sees most. */
const forEachUser = (prepare) => async (count) => {
  const call = { type: 'tool-call', id: 'c', name: 'find_order_0', arguments: '{"id":"a"}' }
  const model = {
    async *stream({ messages }) {
      yield { type: 'block-end', index: 0, block: messages.length > 1 ? { type: 'text', text: 'Done.' } : call }
      yield { type: 'finish', reason: { kind: 'stop' } }
    },
  }
  const payroll = {
    name: 'payroll',
    description: 'Pays.',
    parameters: {},
    visibleTo: (user) => user?.id === 'boss',
    execute() {},
  }
  const plugins = [await import(manyTools(count)), (await ours('packages/dsh-tools')).defineTool(payroll)]
  const { ctx } = await (await ours('packages/agent')).createAgents({ model, plugins, contextWindow: 1e6 })
  const serve = await prepare(ctx)
  return async () => void (await serve({ id: randomUUID() }))
}

function statelessCall(user) {
  const [method, name, version] = ['tools/call', 'find_order_0', '2026-07-28']
  const _meta = { 'io.modelcontextprotocol/protocolVersion': version, 'io.modelcontextprotocol/clientCapabilities': {} }
  return new Request('http://127.0.0.1/mcp', {
    method: 'POST',
    headers: {
      user,
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
      'mcp-protocol-version': version,
      'mcp-method': method,
      'mcp-name': name,
    },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method, params: { name, arguments: { id: 'a' }, _meta } }),
  })
}

export default [
  grows('dsh tools --json, by tools', 1000, (count) => {
    const plugin = manyTools(count)
    return async () => listed(count, JSON.parse(await dsh(['tools', '--json', '--plugin', plugin])))
  }),
  grows('Web UI, the list of tools, by tools', 1000, async (count) => {
    const { request } = await startServer([dshBin, 'web', '--no-open', '--plugin', manyTools(count)])
    return async () => listed(count, await (await request('/api/tools')).json())
  }),
  grows('MCP, tools/list, by tools', 1000, async (count) => {
    const ask = await mcpClient(manyTools(count))
    return async () => listed(count, (await ask('tools/list', {})).tools)
  }),
  grows(
    'Search, from start to the first answer, by tools',
    1000,
    inMode('search', 'search_tools', { query: 'remove a ticket' }, ([best]) => best.name.startsWith('remove_ticket')),
  ),
  grows(
    'Code Mode, from start to the first program, by tools',
    1000,
    inMode('code', 'run_code', { code: "return tools.find_order_0({ id: 'a' })" }, ({ result }) => result === 'a'),
  ),
  grows('Reload, from a save to the new tool, by tools in the plugin', 100, async (count) => {
    const source = (n) => `import { apply as addMany } from './tools-${count}.mjs'
      export const inject: string[] = ['tools']
      export function apply(ctx) {
        addMany(ctx)
        ctx.tools.register({ name: 'edited', description: 'version ${n}', parameters: {}, execute() {} })
      }`
    manyTools(count)
    const ctx = await runtime({ plugins: [scratchFile(`edited-${count}.ts`, source(0))], watch: true, log() {} })
    let version = 0
    return async () => {
      scratchFile(`edited-${count}.ts`, source(++version))
      await new Promise((resolve) => ctx.once('host/reloaded', resolve))
      verify(ctx.tools.get('edited').description === `version ${version}`, version)
    }
  }),
  grows(
    "A new user's agent, for a turn with one call, by tools",
    1000,
    forEachUser(({ agents }) => async (user) => {
      const agent = agents.create({ user })
      const { reason } = await agent.run('Find order a.')
      verify(reason === 'stop', reason)
      await agent.dispose()
    }),
    { sampleMs: 200 },
  ),
  grows(
    'toAiSdk for a new user, by tools',
    1000,
    forEachUser(async ({ tools }) => {
      const { toAiSdk } = await ours('packages/bridges', 'ai-sdk')
      return (user) => verify(toAiSdk(tools, { user }).find_order_0, user)
    }),
    { sampleMs: 200 },
  ),
  grows(
    "mcpHandler, a new user's call, by tools",
    1000,
    forEachUser(async ({ tools }) => {
      const { mcpHandler } = await ours('packages/mcp', 'server')
      const handle = mcpHandler(tools, { authenticate: ({ headers }) => ({ id: headers.get('user') }) })
      return async ({ id }) => {
        const answer = await (await handle(statelessCall(id))).text()
        verify(answer.includes('"text":"a"'), answer)
      }
    }),
    { sampleMs: 200 },
  ),
  grows('dsh sessions, by sessions', 1000, (count) => {
    const [env] = Array.from({ length: count }, (_, n) => storeSession(`listed-${count}`, `s${n}`, 20))
    return async () => listed(count, JSON.parse(await dsh(['sessions', '--json'], env)))
  }),
  grows('dsh run --session, by messages', 10_000, (count) => {
    const env = storeSession(`resumed-${count}`, 'long', count)
    return async () => {
      const answer = await dsh(['run', 'Go on.', '--session', 'long'], env)
      verify(answer.trim() === '100', answer)
    }
  }),
  grows('Web UI, opening a session, by messages', 10_000, async (count) => {
    const { request } = await startServer([dshBin, 'web', '--no-open'], {
      env: storeSession(`opened-${count}`, 'long', count),
    })
    return async () => {
      const page = await (await request('/api/sessions/long')).text()
      verify(page.includes(`Message ${count - 1}.`), page)
    }
  }),
  grows("An agent's turn with one large result, by MB", 50, (megabytes) => {
    const result = 'A line of the log.\n'.repeat((megabytes * 2 ** 20) / 19)
    return async () => {
      const ctx = await working(1, result)
      const { text } = await ctx.agents.create().run('Go on.')
      verify(Number(text) < 70_000, text)
      await ctx.fiber.dispose()
    }
  }),
  grows('Conversations at once, each with one call', 200, async (count) => {
    const args = Buffer.from('{}').toString('base64url')
    const ctx = await runtime({
      patch: [{ id: 'deepseek', config: { baseURL: `${server}/once/current_time/${args}` } }],
    })
    const converse = async () => {
      const agent = ctx.agents.create()
      const { text } = await agent.run('What time is it?')
      verify(text.includes('UTC'), text)
      await agent.dispose()
    }
    return async () => void (await Promise.all(Array.from({ length: count }, converse)))
  }),
  grows(
    'One turn with 2 KB results in a 100,000-token window, and the heap that it keeps, by steps',
    10_000,
    (steps) => async () => {
      const ctx = await working(steps, 'A line of the page.\n'.repeat(100), { contextWindow: 100_000 })
      const { reason } = await ctx.agents.create().run('Go on.')
      verify(reason === 'stop', reason)
      globalThis.gc()
      const { heapUsed, arrayBuffers } = process.memoryUsage()
      await ctx.fiber.dispose()
      return { MB: (heapUsed + arrayBuffers) / 2 ** 20 }
    },
    { metrics: ['wall', 'MB'], rounds: 1, warmUps: 0 },
  ),
  grows('WeChat preview of an article, by images', 50, async (count) => {
    const folder = inRepository('packages/plugin-wechat-publisher')
    const picture = (n) =>
      `<svg xmlns="http://www.w3.org/2000/svg" width="1200" height="800"><circle cx="600" cy="400" r="${100 + n}" fill="teal"/></svg>`
    const sections = Array.from(
      { length: count },
      (_, n) =>
        `## 第 ${n} 节\n\n${'正文**重点**。'.repeat(40)}\n\n![](${scratchFile(`article/${n}.svg`, picture(n))})`,
    )
    const markdownPath = scratchFile(`article/${count}.md`, `# 标题\n\n${sections.join('\n\n')}`)
    const { tools } = await runtime({ plugins: [folder] })
    return async () => listed(count, (await tools.execute('preview_article', { markdownPath })).html.match(/<img /g))
  }),
]
