import { once } from 'node:events'
import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { createServer } from 'node:http'
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { Context, Logger } from '@deepseek-ai/cordis'
import { getRequestListener } from '@hono/node-server'
import { defineTool } from '@x/dsh-tools'
import { ToolService } from '@x/tool-service'
import { expect, onTestFinished, vi } from 'vitest'
import mcp from '../src/index.ts'
import { serveHttp } from '../src/server.ts'

export const fixture = (name) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url))

export const entryOf = (name) =>
  join(dirname(createRequire(import.meta.url).resolve(`@modelcontextprotocol/${name}/package.json`)), 'dist/index.js')

export const eventually = (read) => expect.poll(read, { timeout: 30_000, interval: 20 })

export const tool = (name, execute, more = {}) =>
  defineTool({ name, description: `The ${name} tool.`, execute, ...more })

export function scratchFolder() {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), 'mcp-')))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }))
  return folder
}

export function gate() {
  let open = (_value?) => {}
  const opened = new Promise((resolve) => {
    open = resolve
  })
  return { opened, open }
}

export async function listen(tools, port = 0) {
  vi.stubEnv('DSH_TOKEN', 'test-token')
  const server = await serveHttp(tools.ctx, { port })
  onTestFinished(server.close)
  return { ...server, headers: { authorization: `Bearer ${server.token}` } }
}

/** A tool service with the client plugin mounted, and what that plugin has warned of. */
export async function connectTo(servers, config = {}) {
  const tools = new ToolService(new Context())
  const warnings = []
  const exporter = {
    levels: { default: 3 },
    export: (message) => message.type === 'warn' && warnings.push(Logger.format(exporter, message)),
  }
  tools.ctx.logger.exporter(exporter)
  const plugin = tools.ctx.plugin(mcp, { servers, startupWaitMs: 50_000, ...config })
  onTestFinished(() => plugin.dispose())
  await plugin
  const names = () => tools.list().map(({ name }) => name)
  const call = (name, args = {}, more = {}) => tools.execute({ name, arguments: args, ...more })
  return { tools, warnings, plugin, names, call }
}

/** Serves a Node request listener on loopback until the test ends, and gives its origin. */
export async function serveNode(listener) {
  const server = createServer(listener)
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close().closeAllConnections())
  return `http://127.0.0.1:${server.address().port}`
}

export const asListener = (fetch) => getRequestListener(fetch, { overrideGlobalObjects: false })

export const serveFetch = (fetch) => serveNode(asListener(fetch))

/** Serves `handle` as a server from before revision 2026-07-28 would, so that clients open a session. */
export const serveOlder = (handle) =>
  serveFetch((request) => (request.headers.has('mcp-method') ? new Response(null, { status: 400 }) : handle(request)))
