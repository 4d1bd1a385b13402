import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'

export interface Callback {
  redirectUrl: string
  state: string
  /** The query that the browser comes back with. Rejects when `signal` aborts. */
  arrival(signal: AbortSignal): Promise<URLSearchParams>
  /** Tells the browser how it went, and stops listening. */
  close(text: string): void
}

const PLAIN = { 'content-type': 'text/plain; charset=utf-8', 'x-content-type-options': 'nosniff', connection: 'close' }

/** Listens on loopback for the browser's return from one login. Port 0 picks a free port. */
export async function listenForCallback(port: number): Promise<Callback> {
  const state = randomUUID()
  let query: URLSearchParams | undefined
  let tellBrowser: ((text: string) => void) | undefined
  const server = createServer((request, response) => {
    const given = new URLSearchParams(request.url?.replace(/^[^?]*/, ''))
    if (query || given.get('state') !== state) {
      response.writeHead(400, PLAIN).end('This is not the login that dsh is waiting for.')
      return
    }
    query = given
    tellBrowser = (text) => response.writeHead(200, PLAIN).end(text)
    server.emit('arrival')
  })
  await once(server.listen(port, '127.0.0.1'), 'listening')
  return {
    redirectUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/callback`,
    state,
    async arrival(signal) {
      if (!query) await once(server, 'arrival', { signal })
      return query as URLSearchParams
    },
    close(text) {
      tellBrowser?.(text)
      server.close()
    },
  }
}
