import { once } from 'node:events'
import { createReadStream, createWriteStream } from 'node:fs'
import { Socket, type SocketConstructorOpts } from 'node:net'
import type { Readable, Writable } from 'node:stream'
import { boot, stopSignal } from '../boot.ts'
import { type Flags, type Invocation, parsePort } from '../flags.ts'
import { INPUT_FD, isOnTerminal, OUTPUT_FD, RELAUNCHED, relaunch } from '../relaunch.ts'
import { print, stdout, tell } from '../terminal/output.ts'

export default async function mcp({ flags, args }: Invocation): Promise<number> {
  if (args.length) return (await import('./mcp-login.ts')).changeLogin({ flags, args })
  if (flags.port !== undefined) return overHttp(flags, parsePort(flags.port))
  if (!process.env[RELAUNCHED] && isOnTerminal()) {
    tell('dsh mcp is waiting for MCP messages on stdin. An MCP host usually starts it; --port serves HTTP instead.')
    return overStreams(flags, process.stdin, stdout)
  }
  if (!process.env[RELAUNCHED]) return relaunch()
  delete process.env[RELAUNCHED]
  const input = asPipe({ fd: INPUT_FD, writable: false }) ?? createReadStream('', { fd: INPUT_FD })
  const output = asPipe({ fd: OUTPUT_FD, readable: false }) ?? createWriteStream('', { fd: OUTPUT_FD })
  return overStreams(flags, input, output)
}

/** Nothing for a file. `fstatSync` must not be asked: just after it has seen a pipe, Node resolves no symlinked import. */
function asPipe(options: SocketConstructorOpts): Socket | undefined {
  try {
    return new Socket(options)
  } catch {
    return undefined
  }
}

async function overStreams(flags: Flags, input: Readable, output: Writable): Promise<number> {
  const [ctx, { serveStdio }] = await Promise.all([boot(flags), import('@x/mcp/server')])
  const stopped = once(stopSignal(), 'abort')
  const server = serveStdio(ctx, input, output)
  await Promise.race([server.closed, stopped])
  await server.close()
  await Promise.race([new Promise((flushed) => output.write('', flushed)), stopped])
  return 0
}

async function overHttp(flags: Flags, port: number): Promise<number> {
  const [ctx, { serveHttp }] = await Promise.all([boot(flags), import('@x/mcp/server')])
  const server = await serveHttp(ctx, { port })
  const stopped = once(stopSignal(), 'abort')
  print(server.url)
  const token = process.env.DSH_TOKEN ? '<the value of DSH_TOKEN>' : server.token
  tell(`Give an MCP client that address, and the header "Authorization: Bearer ${token}". Ctrl-C stops the server.`)
  await stopped
  await server.close()
  return 0
}
