import { StringDecoder } from 'node:string_decoder'
import { ModelError } from '../failure.ts'

export interface HttpCall {
  url: URL
  headers: Record<string, string>
  /** Written one after another. Without it the call is a GET. */
  body?: readonly Buffer[]
  idleTimeoutMs: number
  signal?: AbortSignal
}

export interface ResponseHead {
  status: number
  statusText: string
  headers: { server?: string; location?: string; 'retry-after'?: string }
}

/** Where a transport puts a response as it comes. */
export interface Receiver {
  /** Aborted when the rest of the response is no longer wanted. */
  abandoned: AbortSignal
  /** `release` lets the process exit while the response is still open. */
  onHead(head: ResponseHead, release?: () => void): void
  onBytes(bytes: Uint8Array): void
}

/** Settles when the response has ended. It follows no redirect, as the key would go with it. */
export type Transport = (call: HttpCall, receiver: Receiver) => Promise<void>

const MAX_WHOLE_BODY = 2 ** 22
const LINGER_MS = 1000
const DRAIN_MS = 5000

/** One HTTP request, and its response as text. */
export class Exchange {
  private readonly call: HttpCall
  private readonly idleTimer: NodeJS.Timeout
  private readonly abandon = new AbortController()
  private readonly decoder = new StringDecoder()
  private response: ResponseHead | undefined
  /** Each event comes as a small buffer. Copying it lets that go at once, which spares the garbage collector. */
  private received = Buffer.allocUnsafe(2048)
  private unread = 0
  private ended = false
  private error: ModelError | undefined
  private wake: (() => void) | undefined
  private release: (() => void) | undefined

  constructor(call: HttpCall, transport: Transport) {
    const { url, idleTimeoutMs, signal } = call
    signal?.throwIfAborted()
    signal?.addEventListener('abort', this.cancel)
    this.call = call
    this.idleTimer = setTimeout(() => {
      // Unread bytes mean that it is the reader who is slow.
      if (this.unread) this.idleTimer.refresh()
      else this.fail(new ModelError('TIMEOUT', `${url.host} sent nothing for ${idleTimeoutMs / 1000} s.`))
    }, idleTimeoutMs)
    transport(call, {
      abandoned: this.abandon.signal,
      onHead: (head, release) => {
        this.response = head
        this.release = release
        this.idleTimer.refresh()
        this.wake?.()
      },
      onBytes: (bytes) => this.receive(bytes),
    }).then(
      () => {
        this.ended = true
        this.wake?.()
      },
      (error) => this.fail(error instanceof ModelError ? error : this.networkError(error)),
    )
  }

  async head(): Promise<ResponseHead> {
    while (!this.response) await this.change()
    return this.response
  }

  /** All text that came since the last read, or `undefined` at the end. Text that came before a failure is not lost. */
  async read(): Promise<string | undefined> {
    while (!this.unread) {
      if (this.ended) return undefined
      await this.change()
    }
    const text = this.decoder.write(this.received.subarray(0, this.unread))
    this.unread = 0
    this.idleTimer.refresh()
    return text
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

  /** Gives an unwanted response a moment to end. Ollama can stop serving if it is hung up on just as it finishes. */
  async drain(): Promise<void> {
    const timer = setTimeout(this.cancel, DRAIN_MS)
    await this.readAll()
    clearTimeout(timer)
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
    this.release?.()
    const timer = setTimeout(this.cancel, LINGER_MS).unref()
    this.wake = () => this.ended && clearTimeout(timer)
  }

  private readonly cancel = (): void => this.fail(new ModelError('INTERRUPTED', 'The request was cancelled.'))

  private receive(bytes: Uint8Array): void {
    const { unread } = this
    this.unread += bytes.length
    if (this.unread > this.received.length) this.received = Buffer.concat([this.received], this.unread * 2)
    this.received.set(bytes, unread)
    if (!unread) this.wake?.()
  }

  private change(): Promise<void> {
    if (this.error) throw this.error
    return new Promise((resolve) => {
      this.wake = resolve
    })
  }

  private fail(error: ModelError): void {
    this.error ??= error
    this.abandon.abort()
    this.wake?.()
  }

  private networkError(error: Error): ModelError {
    const { host } = this.call.url
    if (this.response) return new ModelError('NETWORK', `${host} dropped the connection.`)
    // `fetch` says only "fetch failed", and gives the reason as the cause.
    const { code = '', message = String(error) } = (error?.cause ?? error ?? {}) as NodeJS.ErrnoException
    const hint = code === 'ECONNREFUSED' ? ' Is the server running?' : ''
    const reason = code === 'EPROTO' ? 'TLS failed, as it does on a plain http:// server' : message.trim() || code
    const retryable = !/CERT|SSL|TLS|EPROTO|UNABLE_TO|^HPE_/.test(code)
    return new ModelError('NETWORK', `Cannot reach ${host}: ${reason}.${hint}`, { retryable })
  }
}
