import type { HttpBindings } from '@hono/node-server'
import type { Context, MiddlewareHandler } from 'hono'
import { getCookie, setCookie } from 'hono/cookie'
import { tokenMatcher } from './token.ts'

type Guard = MiddlewareHandler<{ Bindings: HttpBindings }>

const COOKIE_SECONDS = 400 * 24 * 60 * 60 // The longest that browsers allow.

const refuse = (c: Context, status: 401 | 403 | 413, message: string) => c.json({ error: { message } }, status)

/** Refuses other sites: by `Host` against DNS rebinding, and by `Origin` against their pages' requests. */
export function ownAddressOnly(port: number): Guard {
  const addresses = ['127.0.0.1', 'localhost'].map((name) => new URL(`http://${name}:${port}`))
  const hosts = new Set(addresses.map(({ host }) => host))
  const origins = new Set(addresses.map(({ origin }) => origin))
  return async (c, next) => {
    const { host = '', origin, 'sec-fetch-site': site, 'sec-fetch-dest': destination } = c.env.incoming.headers
    if (!hosts.has(host.toLowerCase())) return refuse(c, 403, `This server answers only at ${addresses[0]?.origin}.`)
    // An <img>, <script> or <iframe> on another local port sends our cookie and no Origin.
    const embedded = (site === 'same-site' || site === 'cross-site') && destination !== 'document'
    if (embedded || (origin !== undefined && !origins.has(origin))) {
      return refuse(c, 403, 'Requests from other sites are refused.')
    }
    return next()
  }
}

/** Admits the token as a bearer or a cookie, and trades the link's `?token=` for that cookie. */
export function tokenHoldersOnly(token: string, port: number, lockedPage: string): Guard {
  const matches = tokenMatcher(token)
  // Browsers share cookies between ports, so two servers need two names.
  const cookie = `dsh-${port}`
  return async (c, next) => {
    const isPage = (c.req.method === 'GET' || c.req.method === 'HEAD') && !/^\/(api|mcp)(\/|$)/.test(c.req.path)
    if (isPage && matches(c.req.query('token'))) {
      setCookie(c, cookie, token, { httpOnly: true, sameSite: 'Lax', maxAge: COOKIE_SECONDS })
      c.header('Cache-Control', 'no-store')
      const bare = new URL(c.req.url)
      bare.searchParams.delete('token')
      return c.redirect(bare.href)
    }
    const bearer = /^Bearer +(.+)$/i.exec(c.env.incoming.headers.authorization ?? '')?.[1]
    if (matches(bearer) || matches(getCookie(c, cookie))) return next()
    c.header('WWW-Authenticate', 'Bearer')
    c.header('Cache-Control', 'no-store')
    if (isPage) return c.html(lockedPage, 401)
    return refuse(c, 401, 'Send "Authorization: Bearer <token>", with the token that dsh printed when it started.')
  }
}

/** Hono's own `bodyLimit` works on Node only where the global `Request` has been replaced. */
export function limitBody(maxBytes: number): Guard {
  const tooLarge = (c: Context) => refuse(c, 413, `The request is larger than the limit of ${maxBytes} bytes.`)
  return async (c, next) => {
    const { incoming } = c.env
    if (Number(incoming.headers['content-length']) > maxBytes) return tooLarge(c)
    if (incoming.headers['transfer-encoding'] && c.req.raw.body) {
      const chunks: Uint8Array[] = []
      let size = 0
      for await (const chunk of c.req.raw.body.values({ preventCancel: true })) {
        size += chunk.length
        if (size > maxBytes) return tooLarge(c)
        chunks.push(chunk)
      }
      const { url, method, headers, signal } = c.req.raw
      c.req.raw = new Request(url, { method, headers, signal, body: Buffer.concat(chunks) })
    }
    return next()
  }
}
