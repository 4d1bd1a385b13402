import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { buildSync } from 'esbuild'
import { expect, test } from 'vitest'
import { scratchFolder } from './support.ts'

const contents = `
  import { createTools } from '@x/tool-service'
  import { mcpHandler } from '../dist/server.js'
  const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '1' } }
  const body = JSON.stringify({ jsonrpc: '2.0', id: 0, method: 'initialize', params })
  const headers = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' }
  createTools().then(async (tools) => {
    const handle = mcpHandler(tools, { authenticate: () => true })
    console.log(await (await handle(new Request('http://127.0.0.1/mcp', { method: 'POST', headers, body }))).text())
    await handle.close()
  })`

test.each(['esm', 'cjs'])('the handler works when esbuild bundles it as %s, with no node_modules', (format) => {
  const outfile = join(scratchFolder(), format === 'esm' ? 'app.mjs' : 'app.cjs')
  const stdin = { contents, resolveDir: import.meta.dirname }
  buildSync({ stdin, bundle: true, platform: 'node', format, outfile, logLevel: 'error' })
  expect(execFileSync(process.execPath, [outfile], { encoding: 'utf8', env: {} })).toMatch(/"name":"dsh","version":"\d/)
})
