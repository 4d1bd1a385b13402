import { type AuthInfo, McpServer, type ServerContext } from '@modelcontextprotocol/server'
import type { User } from '@x/dsh-tools'
import { IDENTITY, NO_TIMEOUT } from '../peer.ts'
import type { Catalog } from '../serving/catalog.ts'
import { CAPABILITIES, type Client, describeClient, modernClient } from '../serving/client.ts'
import type { ClientCalls } from '../serving/client-calls.ts'
import { inputSchemaOf } from '../serving/listing.ts'

/** The SDK hands this to the handlers of one request, so each has the user as that request proved them. */
export const asAuthInfo = (user: User | undefined): AuthInfo => ({
  token: '',
  clientId: '',
  scopes: [],
  extra: { user },
})

export const userOf = (authInfo: AuthInfo | undefined): User | undefined => authInfo?.extra?.user as User | undefined

/** The SDK's server, answering from our catalog. `user` is given where it serves one request alone. */
export class SdkServer extends McpServer {
  constructor(
    private readonly catalog: Catalog,
    calls: ClientCalls,
    private readonly user?: User,
  ) {
    super(IDENTITY)
    const { server } = this
    server.registerCapabilities(CAPABILITIES)
    server.setRequestHandler('tools/list', (_, context) => ({ tools: catalog.list(this.clientOf(context)) }))
    server.setRequestHandler('tools/call', ({ params }, context) => {
      const { signal, notify, send, requestState, inputResponses } = context.mcpReq
      return calls.call(
        { ...params, requestState: requestState(), inputResponses },
        {
          client: this.clientOf(context),
          signal,
          // Sending fails only once the client has gone.
          progress: (params) => void notify({ method: 'notifications/progress', params }).catch(() => {}),
          elicit: (params, signal) => send({ method: 'elicitation/create', params }, { signal, timeout: NO_TIMEOUT }),
        },
      )
    })
  }

  /** The SDK checks `Mcp-Param-*` headers against the body by this schema. */
  override toolInputSchemaJson(name: string): Record<string, unknown> | undefined {
    const tool = this.catalog.find(name, this.user)
    return tool && inputSchemaOf(tool)
  }

  private clientOf({ http, mcpReq }: ServerContext): Client {
    const user = userOf(http?.authInfo)
    const capabilities = this.server.getClientCapabilities()
    // Only a session has had a handshake.
    if (!this.server.transport?.sessionId) return modernClient(user, mcpReq.envelope ?? {})
    return describeClient(user, false, capabilities, this.server.getClientVersion())
  }
}
