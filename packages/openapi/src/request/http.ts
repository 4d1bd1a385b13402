// Node's own client, since `fetch` cannot tell whether a request left, repeats one after a 421, and refuses a GET's body.
import type { IncomingHttpHeaders, IncomingMessage } from 'node:http'
import { pipeline, type Readable } from 'node:stream'
import { messageOf } from '@x/dsh-tools'

const MAX_REDIRECTS = 5
const LONGEST_TIMER = 2 ** 31 - 1

export const isRead = (method: string): boolean => method === 'GET' || method === 'HEAD'

export interface Request {
  method: string
  url: URL
  headers: Record<string, string>
  body?: Buffer | undefined
}

export interface Answer {
  status: number
  /** Such as `404 Not Found`. */
  statusLine: string
  headers: IncomingHttpHeaders
  body: Buffer
  /** The request that was answered, which is the last after redirects. */
  request: Request
}

export interface Limits {
  maxBytes: number
  timeoutMs: number
  signal?: AbortSignal
}

/** An exchange that gave no whole answer, and how far it got. */
export class ExchangeError extends Error {
  override name = 'ExchangeError'

  constructor(
    message: string,
    readonly code: 'TIMEOUT' | 'LIMIT' | 'NETWORK',
    readonly progress: Progress,
  ) {
    super(message)
  }
}

interface Progress {
  /** Without a connection, the server has seen nothing. */
  wasConnected: boolean
  /** What the server answered to the request itself, as against a page that it then redirected to. */
  head?: Pick<Answer, 'status' | 'statusLine'>
}

/** Sends a request once, and follows redirects within its origin. Any other redirect is given as the answer. */
export async function exchange(first: Request, { maxBytes, timeoutMs, signal }: Limits): Promise<Answer> {
  const progress: Progress = { wasConnected: false }
  const stopper = new AbortController()
  const stop = (): void => stopper.abort()
  const timer = setTimeout(stop, Math.min(timeoutMs, LONGEST_TIMER))
  signal?.addEventListener('abort', stop)
  try {
    signal?.throwIfAborted()
    for (let request = first, redirects = 0; ; redirects++) {
      const response = await send(request, stopper.signal, progress)
      const status = response.statusCode as number
      const head = { status, statusLine: `${status} ${response.statusMessage ?? ''}`.trim() }
      const next = redirects < MAX_REDIRECTS && redirected(request, response)
      if (request.method === first.method && (!next || status === 303)) progress.head = head
      if (!next) return { ...head, headers: response.headers, body: await read(response, maxBytes, progress), request }
      response.destroy()
      request = next
    }
  } catch (error) {
    signal?.throwIfAborted()
    if (stopper.signal.aborted) throw new ExchangeError(`it took over ${timeoutMs} ms`, 'TIMEOUT', progress)
    throw error instanceof ExchangeError ? error : new ExchangeError(messageOf(error), 'NETWORK', progress)
  } finally {
    clearTimeout(timer)
    signal?.removeEventListener('abort', stop)
  }
}

async function send(
  { method, url, headers, body }: Request,
  signal: AbortSignal,
  progress: Progress,
): Promise<IncomingMessage> {
  const isSecure = url.protocol === 'https:'
  const { request } = await (isSecure ? import('node:https') : import('node:http'))
  const all = {
    'user-agent': 'dsh-openapi',
    'accept-encoding': 'gzip',
    ...headers,
    ...(body && { 'content-length': body.length }),
  }
  const connected = (): void => {
    progress.wasConnected = true
  }
  return new Promise(function start(resolve, reject) {
    const outgoing = request(url, { method, headers: all, signal })
    // A server may close a kept connection just as it is taken up again. A read can then be sent again, but a write's
    // outcome would be unknown, so it gets a new connection.
    if (outgoing.reusedSocket && !isRead(method)) {
      outgoing.on('error', () => {}).on('socket', (socket) => socket.destroy())
      start(resolve, reject)
      return
    }
    let isAnswered = false
    outgoing
      .on('socket', (socket) =>
        socket.connecting ? socket.once(isSecure ? 'secureConnect' : 'connect', connected) : connected(),
      )
      .on('response', (response) => {
        isAnswered = true
        resolve(response)
      })
      .on('error', (error: NodeJS.ErrnoException) => {
        const isStale = outgoing.reusedSocket && !isAnswered && /^(ECONNRESET|EPIPE)$/.test(error.code ?? '')
        if (isStale) start(resolve, reject)
        else reject(error)
      })
      .end(body)
  })
}

function redirected(request: Request, { statusCode, headers: { location } }: IncomingMessage): Request | undefined {
  const url = location && URL.canParse(location, request.url.href) ? new URL(location, request.url) : undefined
  if (url?.origin !== request.url.origin || url.protocol !== request.url.protocol) return undefined
  if (statusCode === 307 || statusCode === 308) return { ...request, url }
  // After a write, 301 and 302 do not say whether it was done, and a page fetched in its place would look like success.
  if (statusCode !== 303 && !(isRead(request.method) && (statusCode === 301 || statusCode === 302))) return undefined
  const { 'content-type': type, ...headers } = request.headers
  return { method: isRead(request.method) ? request.method : 'GET', url, headers }
}

async function read(response: IncomingMessage, maxBytes: number, progress: Progress): Promise<Buffer> {
  let stream: Readable = response
  if (/^(gzip|deflate)$/i.test(response.headers['content-encoding'] ?? '')) {
    const { createUnzip, constants } = await import('node:zlib')
    // An answer to HEAD names an encoding and has no body. HTTP itself tells of one that is cut short.
    stream = pipeline(response, createUnzip({ finishFlush: constants.Z_SYNC_FLUSH }), () => {})
  }
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of stream) {
    size += chunk.length
    if (size > maxBytes) throw new ExchangeError(`the answer is over the limit of ${maxBytes} bytes`, 'LIMIT', progress)
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}
