// An MCP server on stdio, timed from a client that only writes and reads lines.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { isDeepStrictEqual } from 'node:util'
import { dshBin, inRepository, payloads, scratch, verify } from '../lib/shared.mjs'

const SERVERS = {
  ours: [dshBin, 'mcp', '--plugin', inRepository('bench/lib/mcp-plugin.mjs')],
  'MCP SDK': [inRepository('bench/peers/mcp-sdk-server.mjs')],
  FastMCP: [inRepository('bench/peers/fastmcp-server.mjs')],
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
  // FastMCP waits a second for a client that declares no capabilities at all.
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

const each = (contender) => Object.fromEntries(Object.entries(SERVERS).map(([name, args]) => [name, contender(args)]))

const calls = (payload) => (args) => async () => {
  const { call, child } = await connect(args, payload)
  process.on('exit', () => child.kill())
  return async () => {
    const result = await call()
    verify(result && !result.isError, result)
  }
}

const start = (args) => async () => async () => {
  const startedAt = performance.now()
  const { child } = await connect(args, 'small')
  const wall = performance.now() - startedAt
  child.kill()
  await once(child, 'exit')
  return { wall }
}

export default [
  { title: 'MCP: a small call', metrics: ['wall'], unit: 'µs', sampleMs: 400, contenders: each(calls('small')) },
  { title: 'MCP: a call of 100 KB', metrics: ['wall'], sampleMs: 400, contenders: each(calls('100 KB')) },
  { title: 'MCP: from start to the first result', metrics: ['wall'], rounds: 15, contenders: each(start) },
]
