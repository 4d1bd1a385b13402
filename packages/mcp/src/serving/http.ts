import { randomUUID } from 'node:crypto'
import type { ServerResponse } from 'node:http'
import type { Context } from '@deepseek-ai/cordis'
import {
  createMcpHandler,
  isInitializeRequest,
  isLegacyRequest,
  type Server,
  WebStandardStreamableHTTPServerTransport,
} from '@modelcontextprotocol/server'
import { Catalog } from './catalog.ts'
import { ClientCalls } from './client-calls.ts'

/** Most clients leave without a word, so past this many sessions the longest idle one is ended. */
const MAX_SESSIONS = 256

export interface HttpServer {
  /** The endpoint, such as `http://127.0.0.1:3081/mcp`. */
  url: string
  /** Clients send it as `Authorization: Bearer <token>`. */
  token: string
  close(): Promise<void>
}

/** Serves `ctx.tools` over Streamable HTTP, on loopback and behind the access token. Port 0 picks a free port. */
export async function serveHttp(ctx: Context, { port }: { port: number }): Promise<HttpServer> {
  const { openDoor } = await import('@x/door')
  const endpoint = new Endpoint(new Catalog(ctx))
  const door = await openDoor({
    port,
    app: { fetch: (request, { outgoing }) => endpoint.fetch(request, outgoing) },
    lockedPage: '<!doctype html><title>dsh mcp</title>This is an MCP server. Point an MCP client at /mcp.',
    maxBodyBytes: ctx.tools.settings.maxArgumentBytes + 4 * 2 ** 20,
  }).catch(async (error) => {
    await endpoint.close()
    throw error
  })
  const close = async (): Promise<void> => {
    await endpoint.close()
    await door.close()
  }
  return { url: `${door.url}/mcp`, token: door.token, close }
}

interface Connection {
  server: Server
  transport: WebStandardStreamableHTTPServerTransport
  openResponses: number
}

const failure = (status: number, code: number, message: string): Response =>
  Response.json({ jsonrpc: '2.0', id: null, error: { code, message } }, { status })

/** Revisions up to 2025-11-25 have sessions. In later ones each request stands alone. */
class Endpoint {
  /** Least recently used first. */
  private readonly connections = new Map<string, Connection>()
  private readonly shared: ClientCalls
  private readonly sessionless = createMcpHandler(() => this.shared.createServer(), { legacy: 'reject' })

  constructor(private readonly catalog: Catalog) {
    this.shared = new ClientCalls(catalog, true)
    catalog.onChange = () => this.announceChange()
  }

  async fetch(request: Request, response: ServerResponse): Promise<Response> {
    if (!/^\/mcp\/?$/.test(new URL(request.url).pathname)) return failure(404, -32000, 'The MCP endpoint is /mcp.')
    const parsedBody = request.method === 'POST' ? await request.json().catch(() => null) : undefined
    if (parsedBody === null) return failure(400, -32700, 'Parse error: the body must be a JSON-RPC message.')
    const id = request.headers.get('mcp-session-id')
    if (id) return this.continue(id, request, parsedBody, response)
    if (!(await isLegacyRequest(request, parsedBody))) return this.sessionless.fetch(request, { parsedBody })
    if (isInitializeRequest(parsedBody)) return this.begin(request, parsedBody)
    return failure(400, -32000, 'Send "initialize" first, then its Mcp-Session-Id header with each request.')
  }

  private announceChange(): void {
    this.sessionless.notify.toolsChanged()
    // A client that has just left needs no news.
    for (const { server } of this.connections.values()) server.sendToolListChanged().catch(() => {})
  }

  async close(): Promise<void> {
    this.catalog.close()
    this.shared.close()
    await Promise.all(
      [this.sessionless, ...[...this.connections.values()].map(({ server }) => server)].map((each) => each.close()),
    )
  }

  private async begin(request: Request, parsedBody: unknown): Promise<Response> {
    const server = new ClientCalls(this.catalog).createServer()
    const transport = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: async (id) => {
        const { connections } = this
        const idle = connections.size >= MAX_SESSIONS && [...connections.values()].find((each) => !each.openResponses)
        connections.set(id, { server, transport, openResponses: 0 })
        server.onclose = () => connections.delete(id)
        if (idle) await idle.server.close()
      },
    })
    await server.connect(transport)
    return transport.handleRequest(request, { parsedBody })
  }

  private async continue(
    id: string,
    request: Request,
    parsedBody: unknown,
    response: ServerResponse,
  ): Promise<Response> {
    const connection = this.connections.get(id)
    if (!connection) return failure(404, -32001, 'This session has ended. Initialize a new one.')
    this.connections.delete(id)
    this.connections.set(id, connection)
    connection.openResponses++
    response.once('close', () => connection.openResponses--)
    const answer = await connection.transport.handleRequest(request, { parsedBody })
    // A cancelled request is never answered, and the SDK would keep its stream open for good.
    const { method, params } = (parsedBody ?? {}) as { method?: string; params?: { requestId: string } }
    if (method === 'notifications/cancelled' && params) connection.transport.closeSSEStream(params.requestId)
    return answer
  }
}
