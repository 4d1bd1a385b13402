import type { Context } from '@deepseek-ai/cordis'
import { RPC } from '../serving/client.ts'
import { mcpHandler } from './handler.ts'
import { failure } from './responses.ts'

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
  // The door has checked the token and the origin, and whoever holds that token owns these tools.
  const handle = mcpHandler(ctx.tools, { authenticate: () => true, origins: () => true, askClient: true })
  const fetch = (request: Request): Response | Promise<Response> =>
    /^\/mcp\/?$/.test(new URL(request.url).pathname)
      ? handle(request)
      : failure(404, RPC.refused, 'The MCP endpoint is /mcp.')
  const door = await openDoor({
    port,
    app: { fetch },
    lockedPage: '<!doctype html><title>dsh mcp</title>This is an MCP server. Point an MCP client at /mcp.',
    maxBodyBytes: ctx.tools.settings.maxArgumentBytes + 4 * 2 ** 20,
  })
  const close = async (): Promise<void> => {
    await handle.close()
    await door.close()
  }
  return { url: `${door.url}/mcp`, token: door.token, close }
}
