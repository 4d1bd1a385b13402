import type { Readable, Writable } from 'node:stream'
import type { Context } from '@deepseek-ai/cordis'
import { LineTransport } from '../line-transport.ts'
import { Catalog } from './catalog.ts'
import { RPC } from './client.ts'
import { StreamSession } from './stream-session.ts'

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
  const transport = new ServerStreams(input, output, catalog.maxMessageBytes)
  const session = new StreamSession(catalog, transport)
  const close = (): Promise<void> => transport.close()
  let grace: NodeJS.Timeout | undefined
  transport.onerror = (error) => ctx.logger('mcp').warn('%s', error.message)
  const closed = new Promise<void>((resolve) => {
    transport.onclose = () => {
      clearTimeout(grace)
      session.close()
      catalog.close()
      resolve()
    }
  })
  void transport.start()
  input.on('end', () => {
    session.onIdle = close
    grace = setTimeout(close, session.open.size ? GRACE_MS : 0)
  })
  return { closed, close }
}

class ServerStreams extends LineTransport {
  private isClosed = false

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
  }

  async close(): Promise<void> {
    if (this.isClosed) return
    this.isClosed = true
    this.from.destroy()
    this.onclose?.()
  }

  protected stray(): void {
    const error = { code: RPC.parse, message: 'Parse error: each line must be one JSON-RPC 2.0 message.' }
    this.to.write(`${JSON.stringify({ jsonrpc: '2.0', id: null, error })}\n`)
  }
}
