import { parseObject } from '../json-text.ts'
import { httpError } from '../response/server-errors.ts'
import type { Endpoint } from './endpoint.ts'
import { Exchange, type HttpCall, type Transport } from './exchange.ts'
import { fetchTransport } from './fetch-transport.ts'
import { nodeTransport } from './node-transport.ts'

type Call = Pick<HttpCall, 'body' | 'signal'> & { strict?: boolean }

/** Makes requests to one server. */
export class Client {
  readonly endpoint: Endpoint
  private readonly transport: Transport
  private readonly idleTimeoutMs: number
  private readonly urls = new Map<string, URL>()

  constructor(
    endpoint: Endpoint,
    { fetch, idleTimeoutMs = 300_000 }: { fetch?: typeof globalThis.fetch; idleTimeoutMs?: number },
  ) {
    this.endpoint = endpoint
    this.transport = fetch ? fetchTransport(fetch) : nodeTransport
    this.idleTimeoutMs = idleTimeoutMs
  }

  /** `route` is relative to the base URL. The caller closes the exchange. */
  open(route: string, { body, signal, strict }: Call): Exchange {
    const { endpoint, idleTimeoutMs } = this
    const key = `${strict} ${route}`
    const url = this.urls.get(key) ?? endpoint.urlOf(route, strict)
    this.urls.set(key, url)
    const headers = { ...endpoint.headers, ...(body && { 'content-type': 'application/json' }) }
    return new Exchange({ url, headers, body, idleTimeoutMs, signal }, this.transport)
  }

  /** The object that a route answers with, or `undefined` if it answers with something else. Throws unless the status is 200. */
  async json<T>(route: string, call: Call): Promise<T | undefined> {
    const exchange = this.open(route, call)
    try {
      const head = await exchange.head()
      const text = await exchange.readAll()
      call.signal?.throwIfAborted()
      if (head.status !== 200) throw httpError(head, text)
      return parseObject(text) as T | undefined
    } finally {
      exchange.close()
    }
  }
}
