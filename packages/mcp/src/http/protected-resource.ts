// What a host follows to find out where its user logs in (RFC 9728).
import { RPC } from '../serving/client.ts'
import { failure } from './responses.ts'

export interface ResourceOptions {
  /** The issuer of the tokens that `authenticate` takes. Hosts are sent there to log in. */
  authorizationServer?: string
  /** The scopes that hosts should ask for. */
  scopes?: readonly string[]
  /** This endpoint's public address. Default: the request's, as `X-Forwarded-Proto` and `-Host` correct it. */
  url?: string
}

const WELL_KNOWN = '/.well-known/oauth-protected-resource'

export const isMetadataRequest = ({ url }: Request): boolean => new URL(url).pathname.startsWith(WELL_KNOWN)

export function metadata(request: Request, { authorizationServer, scopes, url }: ResourceOptions): Response {
  if (!authorizationServer) return failure(404, RPC.refused, 'This server names no authorization server.')
  // It is public, and hosts that run in a browser read it too. It may echo headers, so no cache may share it.
  const headers = {
    'access-control-allow-origin': '*',
    'access-control-allow-headers': '*',
    'cache-control': 'no-store',
  }
  if (request.method === 'OPTIONS') return new Response(null, { status: 204, headers })
  const { origin, pathname } = publicAddress(request)
  const document = {
    resource: url ?? origin + pathname.slice(WELL_KNOWN.length),
    authorization_servers: [authorizationServer],
    scopes_supported: scopes,
    bearer_methods_supported: ['header'],
  }
  return Response.json(document, { headers })
}

/** The headers of a 401. */
export function challenge(request: Request, options: ResourceOptions): Record<string, string> {
  const { origin, pathname } = options.url ? new URL(options.url) : publicAddress(request)
  const fields = {
    error: request.headers.has('authorization') && 'invalid_token',
    scope: options.scopes?.join(' '),
    resource_metadata: options.authorizationServer && origin + WELL_KNOWN + (pathname === '/' ? '' : pathname),
  }
  const given = Object.entries(fields).flatMap(([key, value]) => (value ? `${key}=${JSON.stringify(value)}` : []))
  return { 'www-authenticate': `Bearer ${given.join(', ')}`.trim(), 'cache-control': 'no-store' }
}

/** A client that lies in these headers misleads only itself. */
function publicAddress({ url, headers }: Request): URL {
  const own = new URL(url)
  const forwarded = (name: string): string | undefined => headers.get(`x-forwarded-${name}`)?.split(',')[0]?.trim()
  const scheme = /^https?$/.exec(forwarded('proto') ?? '')?.[0] ?? own.protocol.slice(0, -1)
  const address = `${scheme}://${forwarded('host') ?? own.host}${own.pathname}`
  return URL.canParse(address) ? new URL(address) : own
}
