// An MCP server on stdio, timed from a client that only writes and reads lines.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { isDeepStrictEqual } from 'node:util'
import { scratchFile } from '../lib/processes.mjs'
import { dshBin, inRepository, payloads, scratch, verify } from '../lib/shared.mjs'

/** The peers' tool, as a TypeScript plugin. */
const plugin = (payload) =>
  scratchFile(
    'echo.ts',
    `import { defineTool } from '@x/dsh-tools'
const schema = ${JSON.stringify(payloads[payload].schema)} as const
const description = 'Returns its arguments.'
export default defineTool({ name: 'echo', description, parameters: schema, output: { schema }, execute: async (args) => args })`,
  )

const SERVERS = {
  ours: (payload) => [dshBin, 'mcp', '--plugin', plugin(payload)],
  'MCP SDK': () => [inRepository('bench/peers/mcp-sdk-server.mjs')],
  FastMCP: () => [inRepository('bench/peers/fastmcp-server.mjs')],
}

async function connect(args, payload) {
  const env = { ...process.env, BENCH_PAYLOAD: payload }
  const child = spawn(process.execPath, args, { cwd: scratch, env, stdio: ['pipe', 'pipe', 'ignore'] })
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)
  let id = 0
  let answer
  createInterface({ input: child.stdout }).on('line', (line) => {
    const message = JSON.parse(line)
    if (message.id === id && !message.method) answer(message.result)
  })
  const request = (method, params) =>
    new Promise((resolve) => {
      answer = resolve
      send({ id: ++id, method, params })
    })
  const capabilities = { elicitation: {} }
  await request('initialize', {
    protocolVersion: '2025-11-25',
    capabilities,
    clientInfo: { name: 'bench', version: '1' },
  })
  send({ method: 'notifications/initialized' })
  await request('tools/list', {})

  const { value } = payloads[payload]
  const call = () => request('tools/call', { name: 'echo', arguments: value })
  const first = await call()
  verify(isDeepStrictEqual(JSON.parse(first.content[0].text), value), first)
  return { call, child }
}

const each = (contender) =>
  Object.fromEntries(Object.entries(SERVERS).map(([name, argsFor]) => [name, contender(argsFor)]))

const calls = (payload) => (argsFor) => async () => {
  const { call, child } = await connect(argsFor(payload), payload)
  process.on('exit', () => child.kill())
  return async () => {
    const result = await call()
    verify(result && !result.isError, result)
  }
}

const start = (argsFor) => async () => {
  const args = argsFor('small')
  return async () => {
    const startedAt = performance.now()
    const { child } = await connect(args, 'small')
    const wall = performance.now() - startedAt
    child.kill()
    await once(child, 'exit')
    return { wall }
  }
}

export default [
  { title: 'MCP: a small call', metrics: ['wall'], unit: 'µs', sampleMs: 400, contenders: each(calls('small')) },
  { title: 'MCP: a call of 100 KB', metrics: ['wall'], sampleMs: 400, contenders: each(calls('100 KB')) },
  { title: 'MCP: from start to the first result', metrics: ['wall'], rounds: 15, contenders: each(start) },
]
