import { type Awaitable, messageOf, type User } from '@x/dsh-tools'
import { isRecord } from '@x/dsh-tools/internal'
import type { ToolService } from '@x/tool-service'
import { urlProblem } from '@x/tool-service/internal'
import { RPC } from '../serving/client.ts'
import type { Endpoint } from './endpoint.ts'
import { challenge, isMetadataRequest, metadata, type ResourceOptions } from './protected-resource.ts'
import { failure } from './responses.ts'

export interface McpHandlerOptions extends ResourceOptions {
  /** Whose request this is. Returning nothing, or throwing, gives 401. `true` admits it with no user. */
  authenticate(request: Request): Awaitable<User | boolean | null | undefined>
  /** Lets a client's own user approve its calls, in a form. Default: only your `approval/request` listeners can. */
  askClient?: boolean
  /** Set the same in every process behind a load balancer, if you use `askClient`. Default: a random one. */
  secret?: string
  /**
   * With `askClient`, makes an approval count once across processes: true for the first caller with that id within
   * `ms`, as Redis's `SET NX PX` is. Default: each process remembers its own.
   */
  claimAnswer?(id: string, ms: number): Awaitable<boolean>
  /** The web pages that may call, besides those at `url`, such as `https://app.example`. Default: none. */
  origins?: readonly string[] | ((origin: string) => boolean)
}

export interface McpHandler {
  (request: Request): Promise<Response>
  /** Ends every session and open response, and cancels their calls. */
  close(): Promise<void>
}

/**
 * Serves tools over Streamable HTTP to many users, each with their own list. Mount it for every method.
 *
 * @example app.all('/mcp', (c) => handle(c.req.raw))
 */
export function mcpHandler(tools: ToolService, options: McpHandlerOptions): McpHandler {
  checkOptions(tools, options)
  const { ctx } = tools
  const logger = ctx.logger('mcp')
  let endpoint: Promise<Endpoint> | undefined
  let isClosed = false

  async function identify(request: Request): Promise<User | boolean | null | undefined> {
    try {
      return await options.authenticate(request)
    } catch (error) {
      // Token libraries throw for an expired token, and a host refreshes its token only on 401.
      logger.warn('authenticate refused a request: %s', messageOf(error))
      return undefined
    }
  }

  async function respond(request: Request): Promise<Response> {
    if (isMetadataRequest(request)) return metadata(request, options)
    if (!isOwnOrigin(request.headers.get('origin'), options)) {
      return failure(403, RPC.refused, 'Requests from other sites are refused.')
    }
    const user = await identify(request)
    if (!user) return failure(401, RPC.refused, 'This server needs a valid login.', challenge(request, options))
    if (user !== true && !(isRecord(user) && typeof user.id === 'string' && user.id)) {
      throw new TypeError('authenticate must return a user whose id is a string, or nothing.')
    }
    if (isClosed) return failure(503, RPC.refused, 'This server is stopping.')
    // The SDK is slow to load, and a server on stdio has no use for it.
    endpoint ??= import('./endpoint.ts').then(({ Endpoint }) => new Endpoint(ctx, options))
    return (await endpoint).fetch(request, user === true ? undefined : user)
  }

  const handle = (request: Request): Promise<Response> =>
    tools
      .detach(() => respond(request))
      .catch((error) => {
        logger.error(error)
        return failure(500, RPC.internal, 'The server failed. Its log says why.')
      })
  const close = async (): Promise<void> => {
    isClosed = true
    await (await endpoint)?.close()
  }
  ctx.effect(() => close)
  return Object.assign(handle, { close })
}

/** Only a browser sends `Origin`. The request's own host is no proof, since DNS rebinding chooses that too. */
function isOwnOrigin(origin: string | null, { url, origins = [] }: McpHandlerOptions): boolean {
  if (origin === null || (url && origin === new URL(url).origin)) return true
  return typeof origins === 'function' ? origins(origin) : origins.includes(origin)
}

function checkOptions(tools: ToolService, options: McpHandlerOptions | undefined): void {
  if (typeof tools?.sequence !== 'function') {
    throw new TypeError('mcpHandler takes the tool service first: ctx.tools, or what createTools() gives.')
  }
  if (typeof options?.authenticate !== 'function') {
    throw new TypeError('mcpHandler needs { authenticate }, a function that gives the user of a request.')
  }
  for (const field of ['url', 'authorizationServer'] as const) {
    const problem = options[field] !== undefined && urlProblem(field, options[field])
    if (problem) throw new TypeError(`mcpHandler: ${problem}`)
  }
}
