import type { ClientRequest, IncomingMessage } from 'node:http'
import { StringDecoder } from 'node:string_decoder'
import { ModelError } from '../failure.ts'
import { routeTo } from './route.ts'

export interface HttpCall {
  url: URL
  headers: Record<string, string>
  /** Written one after another. Without it the call is a GET. */
  body?: readonly Buffer[]
  idleTimeoutMs: number
  signal?: AbortSignal
}

const MAX_WHOLE_BODY = 2 ** 22
const LINGER_MS = 1000

/** One HTTP request and its response. Redirects are not followed, as the key would go with them. */
export class Exchange {
  response!: IncomingMessage
  private request!: ClientRequest
  private readonly call: HttpCall
  private readonly idleTimer: NodeJS.Timeout
  private readonly decoder = new StringDecoder()
  private received: Buffer[] = []
  private ended = false
  private error: ModelError | undefined
  private wake: (() => void) | undefined

  constructor(call: HttpCall) {
    const { url, idleTimeoutMs, signal } = call
    const silence = `${url.host} sent nothing for ${idleTimeoutMs / 1000} s.`
    this.call = call
    this.idleTimer = setTimeout(() => {
      // Unread bytes mean that it is the reader who is slow.
      if (this.received.length) this.idleTimer.refresh()
      else this.fail(new ModelError('TIMEOUT', silence))
    }, idleTimeoutMs)
    signal?.addEventListener('abort', this.cancel)
  }

  /** Resolves once the response's headers are here. */
  async send(): Promise<IncomingMessage> {
    const { url, headers, body, signal } = this.call
    const { request, agent } = await routeTo(url)
    signal?.throwIfAborted()
    const length = body?.reduce((sum, part) => sum + part.length, 0)
    const content = body && { 'content-type': 'application/json', 'content-length': length }
    const start = (): void => {
      this.request = request(url, { method: body ? 'POST' : 'GET', agent, headers: { ...headers, ...content } })
      this.request.on('response', (response) => this.receive(response))
      this.request.on('error', (error: NodeJS.ErrnoException) => {
        // The server closed a kept connection just as it was taken up again.
        const stale = this.request.reusedSocket && /^(ECONNRESET|EPIPE)$/.test(error.code ?? '')
        if (stale && !this.response && !this.error) start()
        else this.fail(networkError(url, error))
      })
      for (const part of body ?? []) this.request.write(part)
      this.request.end()
    }
    start()
    while (!this.response) await this.change()
    return this.response
  }

  /** All text that came since the last read, or `undefined` at the end. Text that came before a failure is not lost. */
  async read(): Promise<string | undefined> {
    while (!this.received.length) {
      if (this.ended) return undefined
      await this.change()
    }
    const { received } = this
    this.received = []
    this.idleTimer.refresh()
    return this.decoder.write(received.length === 1 ? (received[0] as Buffer) : Buffer.concat(received))
  }

  /** The body of a response that is not a stream, or as much as came. */
  async readAll(): Promise<string> {
    let body = ''
    while (body.length < MAX_WHOLE_BODY) {
      const text = await this.read().catch(() => undefined)
      if (text === undefined) break
      body += text
    }
    return body
  }

  /** `linger` gives a response whose last bytes are still on their way a moment to end, which saves its connection. */
  close(linger = false): void {
    clearTimeout(this.idleTimer)
    this.call.signal?.removeEventListener('abort', this.cancel)
    if (this.ended) return
    if (!linger) {
      this.cancel()
      return
    }
    this.response.socket?.unref()
    const timer = setTimeout(this.cancel, LINGER_MS).unref()
    this.response.once('close', () => clearTimeout(timer))
  }

  private readonly cancel = (): void => this.fail(new ModelError('INTERRUPTED', 'The request was cancelled.'))

  private receive(response: IncomingMessage): void {
    this.response = response
    this.idleTimer.refresh()
    response.on('data', (bytes: Buffer) => {
      if (this.received.push(bytes) === 1) this.wake?.()
    })
    response.on('end', () => {
      this.ended = true
      this.wake?.()
    })
    response.on('error', () => this.fail(new ModelError('NETWORK', `${this.call.url.host} dropped the connection.`)))
    this.wake?.()
  }

  private change(): Promise<void> {
    if (this.error) throw this.error
    return new Promise((resolve) => {
      this.wake = resolve
    })
  }

  private fail(error: ModelError): void {
    this.error ??= error
    // For a tunnel that is still being opened.
    this.request?.destroy().emit('abandon')
    this.wake?.()
  }
}

function networkError(url: URL, { code = '', message }: NodeJS.ErrnoException): ModelError {
  const hint = code === 'ECONNREFUSED' ? ' Is the server running?' : ''
  const reason = code === 'EPROTO' ? 'TLS failed, as it does on a plain http:// server' : message.trim() || code
  const retryable = !/CERT|SSL|TLS|EPROTO|UNABLE_TO|^HPE_/.test(code)
  return new ModelError('NETWORK', `Cannot reach ${url.host}: ${reason}.${hint}`, { retryable })
}
