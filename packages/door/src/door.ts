import { once } from 'node:events'
import { createServer, type Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import { getRequestListener, type HttpBindings } from '@hono/node-server'
import { Hono } from 'hono/tiny'
import { limitBody, ownAddressOnly, tokenHoldersOnly } from './guards.ts'
import { LOCKED_PAGE } from './locked-page.ts'
import { accessToken } from './token.ts'

export interface DoorOptions {
  /** 0 picks a free port. */
  port: number
  /** What lies behind the door, usually a Hono app. It sees admitted requests only. */
  app: { fetch(request: Request, env: HttpBindings): Response | Promise<Response> }
  /** The HTML that a browser without the cookie gets. */
  lockedPage?: string
  /** Default: 20 MiB, which leaves room around the largest arguments that a call may have. */
  maxBodyBytes?: number
}

export interface Door {
  /** The bare address, such as `http://127.0.0.1:3080`. */
  url: string
  /** The address with the token. Opening it lets a browser in. */
  link: string
  token: string
  port: number
  /** Stops listening and ends every open response. */
  close(): Promise<void>
}

/** Serves `app` on loopback, to holders of the access token. */
export async function openDoor(options: DoorOptions): Promise<Door> {
  const { app, lockedPage = LOCKED_PAGE, maxBodyBytes = 20 * 1024 * 1024 } = options
  const token = accessToken()
  const server = createServer()
  const port = await listen(server, options.port)

  const guarded = new Hono<{ Bindings: HttpBindings }>()
    .use(ownAddressOnly(port), tokenHoldersOnly(token, port, lockedPage), limitBody(maxBodyBytes))
    .all('*', (c) => app.fetch(c.req.raw, c.env))
  // Plugins share this process, so the global Request and Response stay Node's own.
  server.on('request', getRequestListener(guarded.fetch, { overrideGlobalObjects: false }))

  const url = `http://127.0.0.1:${port}`
  const close = () =>
    new Promise<void>((resolve) => {
      server.close(() => resolve())
      server.closeAllConnections()
    })
  return { url, link: `${url}/?token=${encodeURIComponent(token)}`, token, port, close }
}

async function listen(server: Server, port: number): Promise<number> {
  if (!Number.isInteger(port) || port < 0 || port > 65535) {
    throw new RangeError(`The port must be a whole number from 0 to 65535, not ${port}.`)
  }
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening')
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException
    if (code !== 'EADDRINUSE' && code !== 'EACCES') throw cause
    const reason = code === 'EADDRINUSE' ? 'is already in use' : 'is reserved by the system'
    throw new Error(`Port ${port} ${reason}. Choose another with --port, or let --port 0 pick a free one.`, { cause })
  }
  return (server.address() as AddressInfo).port
}
