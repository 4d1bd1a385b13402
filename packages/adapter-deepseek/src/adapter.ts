import { setTimeout as sleep } from 'node:timers/promises'
import {
  defaultRetryPolicy,
  type FinishReason,
  type LlmAdapter,
  type LlmFailure,
  type LlmRequest,
  type ModelOptions,
  type RetryPolicy,
  retryDelay,
  type StreamChunk,
} from '@x/llm'
import { DEFAULT_MODEL, type DeepSeekConfig, environmentConnection, tidyConnection } from './config.ts'
import { failureOf } from './failure.ts'
import { flatten } from './flatten.ts'
import { Endpoint } from './http/endpoint.ts'
import { Exchange } from './http/exchange.ts'
import { buildBody } from './request/body.ts'
import { DIALECTS, type Dialect, guessDialect } from './request/dialects.ts'
import type { Toolset } from './request/toolset.ts'
import { ResponseReader } from './response/reader.ts'
import { httpError } from './response/server-errors.ts'

const MODEL_OPTIONS = [
  'model',
  'thinking',
  'reasoningEffort',
  'maxTokens',
  'temperature',
  'strict',
  'toolChoice',
  'responseFormat',
] as const
const MAX_MESSAGE_LENGTH = 1000
const ABORTED: FinishReason = { kind: 'aborted' }

/** A streaming client for DeepSeek's chat completions, and for servers compatible with them. */
export class DeepSeekAdapter implements LlmAdapter {
  readonly defaults: ModelOptions
  readonly contextWindow: number
  private readonly endpoint: Endpoint
  private readonly dialect: Dialect
  readonly retryPolicy: RetryPolicy
  private readonly idleTimeoutMs: number
  private readonly warn: (message: string) => void
  private readonly warned = new Set<string>()
  private images: boolean | undefined

  /** With neither `baseURL` nor `apiKey`, the connection comes from the environment. */
  constructor(config: DeepSeekConfig = {}, warn: (message: string) => void = process.emitWarning) {
    const given = tidyConnection(config)
    const { baseURL, apiKey, model } = given.baseURL || given.apiKey ? given : environmentConnection()
    this.endpoint = new Endpoint(baseURL, apiKey)
    this.dialect = DIALECTS[config.dialect ?? guessDialect(this.endpoint.baseURL)]
    this.defaults = withDefaults({ ...config, model: given.model }, { model: model ?? DEFAULT_MODEL })
    this.contextWindow = roomForPrompt(config)
    this.idleTimeoutMs = config.idleTimeoutMs ?? 300_000
    this.images = config.images
    this.warn = warn
    this.retryPolicy = {
      ...defaultRetryPolicy,
      maxRetries: config.maxRetries ?? defaultRetryPolicy.maxRetries,
      baseDelayMs: config.retryDelayMs ?? defaultRetryPolicy.baseDelayMs,
    }
  }

  get setupAdvice(): string | undefined {
    return this.endpoint.problem
  }

  serialize(request: LlmRequest): string {
    return Buffer.concat(this.prepare(request).parts).toString()
  }

  stream(request: LlmRequest): AsyncIterableIterator<StreamChunk> {
    return flatten(this.batches(request))
  }

  private async *batches(request: LlmRequest): AsyncGenerator<StreamChunk[]> {
    const { signal } = request
    for (let attempt = 1; ; attempt++) {
      const { reader, reason } = yield* this.attempt(request)
      // After any output, only the caller can take it back and try again.
      if (reason.kind !== 'error' || reader?.queue.blockCount) return yield ending(reader, reason)
      const { error } = reason
      if (this.givesUpImages(request, error)) continue
      const delayMs = retryDelay(error, attempt, this.retryPolicy)
      if (delayMs === undefined) return yield ending(reader, { kind: 'error', error: { ...error, retryable: false } })
      request.onRetry?.({ attempt, delayMs, error })
      await sleep(delayMs, undefined, { signal }).catch(() => {})
    }
  }

  private async *attempt(
    request: LlmRequest,
  ): AsyncGenerator<StreamChunk[], { reader?: ResponseReader; reason: FinishReason }> {
    const { signal } = request
    const { endpoint, idleTimeoutMs } = this
    let exchange: Exchange | undefined
    let reader: ResponseReader | undefined
    let toolset: Toolset | undefined
    try {
      signal?.throwIfAborted()
      const body = this.prepare(request)
      toolset = body.toolset
      const url = endpoint.urlOf('chat/completions', toolset.strict)
      for (const warning of toolset.warnings) this.warnOnce(warning)
      exchange = new Exchange({ url, headers: endpoint.headers, body: body.parts, idleTimeoutMs, signal })
      const response = await exchange.send()
      if (response.statusCode !== 200) throw httpError(response, await exchange.readAll())
      const callsAllowed = (request.toolChoice ?? this.defaults.toolChoice) !== 'none'
      reader = new ResponseReader({ realNames: toolset.realNames, callsAllowed })
      while (!reader.done) {
        const text = await exchange.read()
        if (text === undefined) break
        reader.feed(text)
        yield reader.queue.take()
        signal?.throwIfAborted()
      }
      return { reader, reason: reader.conclude() }
    } catch (error) {
      return { reader, reason: signal?.aborted ? ABORTED : { kind: 'error', error: this.explain(error, toolset) } }
    } finally {
      exchange?.close(reader?.done)
    }
  }

  private prepare(request: LlmRequest): ReturnType<typeof buildBody> {
    const options = withDefaults(request, this.defaults)
    return buildBody(request, options, { dialect: this.dialect, images: this.sendsImages(request) })
  }

  private sendsImages({ model = this.defaults.model }: LlmRequest): boolean {
    return this.images ?? (this.endpoint.isOfficial && /flash/.test(model ?? ''))
  }

  /** An image that the server refuses would fail every later request of its conversation too. */
  private givesUpImages(request: LlmRequest, { code, message }: LlmFailure): boolean {
    if (code !== 'BAD_REQUEST' || !/image/i.test(message) || !this.sendsImages(request)) return false
    this.images = false
    this.warnOnce(`Images are sent as placeholders from now on. ${message}`)
    return true
  }

  private warnOnce(message: string): void {
    if (!this.warned.has(message)) this.warn(message)
    this.warned.add(message)
  }

  /** A failure fit to show: no secrets, tools under their real names, and not too long. */
  private explain(error: unknown, toolset: Toolset | undefined): LlmFailure {
    const failure = failureOf(error)
    const message = this.endpoint
      .redact(failure.message)
      .slice(0, MAX_MESSAGE_LENGTH)
      .replace(/[\w-]+/g, (word) => (word.includes('--') && toolset?.realNames.get(word)) || word)
    return { ...failure, message: message.toWellFormed() }
  }
}

const ending = (reader: ResponseReader | undefined, reason: FinishReason): StreamChunk[] =>
  reader?.finish(reason) ?? [{ type: 'finish', reason }]

function withDefaults(options: ModelOptions, defaults: ModelOptions): ModelOptions {
  const entries = MODEL_OPTIONS.map((key) => [key, options[key] ?? defaults[key]])
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined))
}

/** The server counts `max_tokens`, or its own default for it, against the window. */
function roomForPrompt({ contextWindow = 1_000_000, maxTokens, reasoningEffort }: DeepSeekConfig): number {
  const serverDefault = reasoningEffort === 'max' ? 131_072 : 65_536
  return Math.ceil(contextWindow - Math.min(maxTokens ?? Math.min(serverDefault, contextWindow / 4), contextWindow / 2))
}
