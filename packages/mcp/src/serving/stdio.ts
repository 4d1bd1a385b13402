import type { Readable, Writable } from 'node:stream'
import type { Context } from '@deepseek-ai/cordis'
import type { JSONRPCMessage, Server } from '@modelcontextprotocol/server'
import { serveStdio as serveEitherRevision } from '@modelcontextprotocol/server/stdio'
import { LineTransport } from '../line-transport.ts'
import { Catalog } from './catalog.ts'
import { ClientCalls } from './client-calls.ts'

/** After the input ends, as it does at once in `cat requests | dsh mcp`, calls get this long to answer. */
const GRACE_MS = 1500

export interface StdioServer {
  /** Resolves when the client has gone, or after `close()`. */
  closed: Promise<void>
  close(): Promise<void>
}

/** Serves `ctx.tools` to one client. Nothing else may write to `output`. */
export function serveStdio(
  ctx: Context,
  input: Readable = process.stdin,
  output: Writable = process.stdout,
): StdioServer {
  const catalog = new Catalog(ctx)
  const onerror = (error: Error): void => ctx.logger('mcp').warn('%s', error.message)
  const calls = new ClientCalls(catalog)
  const transport = new ServerStreams(input, output, 2 * ctx.tools.settings.maxArgumentBytes + 2 ** 20)
  let server: Server | undefined
  const createServer = (): Server => {
    server = calls.createServer()
    return server
  }
  const { close } = serveEitherRevision(createServer, { transport, onerror })
  catalog.onChange = () => server?.sendToolListChanged().catch(onerror)
  const closed = transport.closed.then(() => {
    catalog.close()
    calls.close()
  })
  return { closed, close: () => close().then(() => closed) }
}

class ServerStreams extends LineTransport {
  private markClosed: (() => void) | undefined
  readonly closed = new Promise<void>((resolve) => {
    this.markClosed = resolve
  })
  private readonly unanswered = new Set<unknown>()
  private grace: NodeJS.Timeout | undefined

  constructor(
    private readonly from: Readable,
    private readonly to: Writable,
    maxBytes: number,
  ) {
    super(maxBytes)
  }

  async start(): Promise<void> {
    this.attach(this.from, this.to)
    for (const stream of [this.from, this.to]) stream.on('error', () => this.close())
    this.from.on('end', () => {
      this.grace = setTimeout(() => this.close(), this.unanswered.size ? GRACE_MS : 0)
    })
  }

  override async send(message: JSONRPCMessage): Promise<void> {
    await super.send(message)
    if (!('method' in message) && this.unanswered.delete(message.id) && this.grace && !this.unanswered.size) {
      await this.close()
    }
  }

  async close(): Promise<void> {
    const { markClosed } = this
    if (!markClosed) return
    this.markClosed = undefined
    clearTimeout(this.grace)
    this.from.destroy()
    this.onclose?.()
    markClosed()
  }

  protected override deliver(message: JSONRPCMessage): void {
    if ('method' in message) {
      if (message.method === 'notifications/cancelled') this.unanswered.delete(message.params?.requestId)
      else if ('id' in message && message.method !== 'subscriptions/listen') this.unanswered.add(message.id)
    }
    super.deliver(message)
  }

  protected stray(): void {
    const error = { code: -32700, message: 'Parse error: each line must be one JSON-RPC 2.0 message.' }
    this.to.write(`${JSON.stringify({ jsonrpc: '2.0', id: null, error })}\n`)
  }
}
