import { setImmediate } from 'node:timers/promises'
import type { Context } from '@deepseek-ai/cordis'
import {
  createMcpHandler,
  isInitializeRequest,
  isLegacyRequest,
  type McpHttpHandler,
  readRequestBody,
} from '@modelcontextprotocol/server'
import type { User } from '@x/dsh-tools'
import { Catalog } from '../serving/catalog.ts'
import { RPC } from '../serving/client.ts'
import { type CallOptions, ClientCalls } from '../serving/client-calls.ts'
import { failure } from './responses.ts'
import { asAuthInfo, SdkServer, userOf } from './sdk-server.ts'
import { Sessions } from './sessions.ts'

/** Answers the requests of known users. Revisions up to 2025-11-25 have sessions; in later ones each stands alone. */
export class Endpoint {
  private readonly catalog: Catalog
  private readonly sessions: Sessions
  private readonly loneCalls: ClientCalls
  private readonly sessionless: McpHttpHandler

  constructor(ctx: Context, { askClient = false, secret, claimAnswer }: Partial<CallOptions>) {
    const catalog = new Catalog(ctx)
    this.catalog = catalog
    this.sessions = new Sessions(catalog, askClient)
    this.loneCalls = new ClientCalls(catalog, { askClient, secret, claimAnswer, isSessionless: true })
    this.sessionless = createMcpHandler(({ authInfo }) => new SdkServer(catalog, this.loneCalls, userOf(authInfo)), {
      legacy: 'reject',
      // A stream has a heartbeat, without which a proxy ends a slow call after a minute.
      responseMode: 'sse',
    })
    catalog.onChange = () => {
      this.sessionless.notify.toolsChanged()
      this.sessions.announceChange()
    }
  }

  async fetch(request: Request, user: User | undefined): Promise<Response> {
    const parsedBody = request.method === 'POST' ? await this.read(request) : undefined
    if (parsedBody instanceof Response) return parsedBody
    const id = request.headers.get('mcp-session-id')
    if (!(await isLegacyRequest(request, parsedBody))) {
      return this.sessionless.fetch(request, { parsedBody, authInfo: asAuthInfo(user) })
    }
    if (id) return this.sessions.continue(id, request, parsedBody, user)
    if (isInitializeRequest(parsedBody)) return this.sessions.begin(request, parsedBody, user)
    const advice = 'Send "initialize" first, then its Mcp-Session-Id header with each request.'
    return parsedBody === undefined
      ? failure(405, RPC.refused, advice, { allow: 'POST' })
      : failure(400, RPC.refused, advice)
  }

  async close(): Promise<void> {
    this.catalog.close()
    this.loneCalls.close()
    this.sessions.stopCalls()
    // Their errors go out first. A client whose stream just ends waits for the answer until its own timeout.
    await setImmediate()
    await Promise.all([this.sessionless.close(), this.sessions.close()])
  }

  private async read(request: Request): Promise<unknown> {
    const { maxMessageBytes } = this.catalog
    try {
      const body = await readRequestBody(request, maxMessageBytes)
      if (!body.tooLarge) return JSON.parse(body.text)
      return failure(413, RPC.refused, `The request is larger than the limit of ${maxMessageBytes} bytes.`)
    } catch {
      const hint = 'If it is, mount this handler before any body parser, such as express.json().'
      return failure(400, RPC.parse, `Parse error: the body must be a JSON-RPC message. ${hint}`)
    }
  }
}
