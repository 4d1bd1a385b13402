import type { Transport } from './exchange.ts'

/** Sends through an app's own `fetch`, which then decides on proxies and connections. */
export const fetchTransport =
  (fetch: typeof globalThis.fetch): Transport =>
  async ({ url, headers, body }, { abandoned, onHead, onBytes }) => {
    const response = await fetch(url.href, {
      method: body ? 'POST' : 'GET',
      headers,
      body: body && Buffer.concat(body).toString(),
      redirect: 'manual',
      signal: abandoned,
    })
    onHead({ status: response.status, statusText: response.statusText, headers: Object.fromEntries(response.headers) })
    await response.body?.pipeTo(new WritableStream({ write: onBytes }), { signal: abandoned })
  }
