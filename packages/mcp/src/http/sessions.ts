import { randomUUID } from 'node:crypto'
import { WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/server'
import type { User } from '@x/dsh-tools'
import type { Catalog } from '../serving/catalog.ts'
import { RPC } from '../serving/client.ts'
import { ClientCalls } from '../serving/client-calls.ts'
import { failure, whenEnded } from './responses.ts'
import { asAuthInfo, SdkServer } from './sdk-server.ts'

/** Most clients leave without a word, so past these numbers the longest idle session is ended. */
const MAX_SESSIONS_OF_USER = 256
const MAX_SESSIONS = 10_000

interface Session {
  userId: string | undefined
  calls: ClientCalls
  server: SdkServer
  transport: WebStandardStreamableHTTPServerTransport
  openResponses: number
}

/** The sessions of revisions up to 2025-11-25. Each belongs to the user who opened it. */
export class Sessions {
  /** Least recently used first. */
  private readonly sessions = new Map<string, Session>()

  constructor(
    private readonly catalog: Catalog,
    private readonly askClient: boolean,
  ) {}

  async begin(request: Request, parsedBody: unknown, user: User | undefined): Promise<Response> {
    if (!this.makeRoom(user?.id)) return failure(429, RPC.refused, 'Too many sessions are in use. Close one first.')
    const id = randomUUID()
    const calls = new ClientCalls(this.catalog, { askClient: this.askClient })
    const server = new SdkServer(this.catalog, calls)
    const transport = new WebStandardStreamableHTTPServerTransport({ sessionIdGenerator: () => id })
    this.sessions.set(id, { userId: user?.id, calls, server, transport, openResponses: 0 })
    server.server.onclose = () => {
      this.sessions.delete(id)
      calls.close()
    }
    await server.connect(transport)
    const response = await this.continue(id, request, parsedBody, user)
    if (!transport.sessionId) await server.close()
    return response
  }

  async continue(id: string, request: Request, parsedBody: unknown, user: User | undefined): Promise<Response> {
    const session = this.sessions.get(id)
    // Another user learns nothing, not even that it exists.
    if (!session || session.userId !== user?.id) {
      return failure(404, RPC.noSession, 'This session has ended. Initialize a new one.')
    }
    this.sessions.delete(id)
    this.sessions.set(id, session)
    session.openResponses++
    const response = await session.transport.handleRequest(request, { parsedBody, authInfo: asAuthInfo(user) })
    // A cancelled request is never answered, and the SDK would keep its stream open for good.
    const { method, params } = (parsedBody ?? {}) as { method?: string; params?: { requestId: string } }
    if (method === 'notifications/cancelled' && params) session.transport.closeSSEStream(params.requestId)
    return whenEnded(response, () => session.openResponses--)
  }

  announceChange(): void {
    // A client that has just left needs no news.
    for (const { server } of this.sessions.values()) server.server.sendToolListChanged().catch(() => {})
  }

  stopCalls(): void {
    for (const { calls } of this.sessions.values()) calls.close()
  }

  async close(): Promise<void> {
    await Promise.all([...this.sessions.values()].map(({ server }) => server.close()))
  }

  /** A user at their own limit loses one of their own, so that nobody can push out the others. */
  private makeRoom(userId: string | undefined): boolean {
    const all = [...this.sessions]
    const own = all.filter(([, session]) => session.userId === userId)
    if (own.length < MAX_SESSIONS_OF_USER && all.length < MAX_SESSIONS) return true
    const idle = (own.length < MAX_SESSIONS_OF_USER ? all : own).find(([, session]) => !session.openResponses)
    if (!idle) return false
    this.sessions.delete(idle[0])
    void idle[1].server.close()
    return true
  }
}
