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
import { type DeepSeekConfig, environmentConnection, roomForPrompt, tidyConnection, withDefaults } from './config.ts'
import { failureOf } from './failure.ts'
import { flatten } from './flatten.ts'
import { Client } from './http/client.ts'
import { Endpoint } from './http/endpoint.ts'
import { type Body, buildBody } from './request/body.ts'
import { ResponseReader } from './response/reader.ts'
import { httpError } from './response/server-errors.ts'
import { optionsFor, type Plan, sendsImages, traitsOf } from './server/plan.ts'
import { ModelServer } from './server/server.ts'

const MAX_MESSAGE_LENGTH = 1000

/** One try at a request, filled in as far as it gets. */
interface Attempt {
  plan?: Plan
  body?: Body
  reader?: ResponseReader
}

/** A streaming client for DeepSeek's chat completions, and for servers compatible with them. */
export class DeepSeekAdapter implements LlmAdapter {
  readonly retryPolicy: RetryPolicy
  private readonly options: ModelOptions
  private readonly window: number | undefined
  private readonly client: Client
  private readonly server: ModelServer
  private readonly warn: (message: string) => void
  private readonly warned = new Set<string>()

  /** With neither `baseURL` nor `apiKey`, the connection comes from the environment. */
  constructor(config: DeepSeekConfig = {}, warn: (message: string) => void = process.emitWarning) {
    const given = tidyConnection(config)
    const { baseURL, apiKey, model } = given.baseURL || given.apiKey ? given : environmentConnection()
    this.client = new Client(new Endpoint(baseURL, apiKey), config)
    this.server = new ModelServer(this.client, { ...config, model: given.model ?? model })
    this.options = withDefaults({ ...config, model: undefined }, {})
    this.window = config.contextWindow
    this.warn = warn
    this.retryPolicy = {
      ...defaultRetryPolicy,
      maxRetries: config.maxRetries ?? defaultRetryPolicy.maxRetries,
      baseDelayMs: config.retryDelayMs ?? defaultRetryPolicy.baseDelayMs,
    }
  }

  get providerName(): string {
    return this.server.dialectName
  }

  get defaults(): ModelOptions {
    return withDefaults({ model: this.server.model }, this.options)
  }

  get contextWindow(): number {
    return roomForPrompt([this.window, this.server.factsOf().window], this.options)
  }

  get takesImages(): boolean | undefined {
    return this.server.factsOf().takesImages
  }

  get setupAdvice(): string | undefined {
    return this.client.endpoint.problem?.message
  }

  serialize(request: LlmRequest): string {
    return Buffer.concat(this.bodyOf(request, this.server.knownPlan(request)).parts).toString()
  }

  stream(request: LlmRequest): AsyncIterableIterator<StreamChunk> {
    return flatten(this.batches({ ...request, ...withDefaults(request, this.options) }))
  }

  /** Tries until there is output, or no hope of any. After output, only the caller can take it back and try again. */
  private async *batches(request: LlmRequest): AsyncGenerator<StreamChunk[]> {
    const { signal } = request
    let plan: Plan | undefined
    for (let retries = 0; ; ) {
      const attempt: Attempt = { plan }
      let error: LlmFailure
      try {
        const reason = yield* this.send(request, attempt)
        if (reason) return yield ending(attempt, reason)
        plan = undefined
        continue
      } catch (thrown) {
        error = failureOf(thrown)
      }
      const hasOutput = Boolean(attempt.reader?.queue.blockCount)
      if (attempt.plan && !hasOutput && !signal?.aborted) {
        const next = await this.server.replan(attempt.plan, error, request).catch(failureOf)
        if (next && 'code' in next) error = next
        else if (next) {
          plan = next
          continue
        }
      }
      if (signal?.aborted) return yield ending(attempt, { kind: 'aborted' })
      error = this.explain(error, attempt)
      const delayMs = hasOutput ? undefined : retryDelay(error, ++retries, this.retryPolicy)
      if (delayMs === undefined)
        return yield ending(attempt, { kind: 'error', error: { ...error, retryable: hasOutput && error.retryable } })
      request.onRetry?.({ attempt: retries, delayMs, error })
      await sleep(delayMs, undefined, { signal }).catch(() => {})
    }
  }

  /** One request, with its bytes as chunks. Gives nothing if the server turns out to need it spelled another way. */
  private async *send(request: LlmRequest, attempt: Attempt): AsyncGenerator<StreamChunk[], FinishReason | undefined> {
    const { client, server } = this
    const { signal } = request
    attempt.plan ??= await server.plan(request)
    const { plan } = attempt
    attempt.body = this.bodyOf(request, plan)
    const { parts, toolset } = attempt.body
    await server.checkPrompt(plan, request, parts)
    for (const warning of toolset.warnings) this.warnOnce(warning)

    const exchange = client.open(`${plan.prefix}chat/completions`, { body: parts, signal, strict: toolset.strict })
    const callsAllowed = request.toolChoice !== 'none'
    const reader = new ResponseReader({ realNames: toolset.realNames, callsAllowed, host: client.endpoint.host })
    try {
      const head = await exchange.head()
      let text = await (head.status === 200 ? exchange.read() : exchange.readAll())
      if (server.recognises(plan, head, text) && this.mustResend(request, plan, parts)) {
        await exchange.drain()
        return undefined
      }
      if (head.status !== 200) throw httpError(head, text ?? '')
      for (const notice of server.accept(plan, request))
        (request.onNotice ?? this.warnOnce)(client.endpoint.redact(notice))

      attempt.reader = reader
      for (; text !== undefined; text = reader.done ? undefined : await exchange.read()) {
        reader.feed(text)
        yield reader.queue.take()
        signal?.throwIfAborted()
      }
      server.checkAnswer(plan, reader.usage)
      return reader.conclude()
    } finally {
      exchange.close(reader.done)
    }
  }

  private bodyOf(request: LlmRequest, plan: Plan): Body {
    const options = optionsFor(plan, withDefaults(request, this.options), Boolean(request.tools?.length))
    const format = { dialect: this.server.dialectOf(plan), images: sendsImages(plan), host: this.client.endpoint.host }
    return buildBody(request, options, format)
  }

  /** Whether a request that was sent before the server's kind was known would have gone otherwise. */
  private mustResend(request: LlmRequest, plan: Plan, sent: Buffer[]): boolean {
    const informed = { ...plan, kind: this.server.factsOf(plan.model).kind }
    if (traitsOf(informed).cutsPrompts) return true
    return !Buffer.concat(this.bodyOf(request, informed).parts).equals(Buffer.concat(sent))
  }

  private readonly warnOnce = (message: string): void => {
    if (!this.warned.has(message)) this.warn(message)
    this.warned.add(message)
  }

  /** A failure fit to show: no secrets, tools under their real names, and not too long. */
  private explain(failure: LlmFailure, { plan, body }: Attempt): LlmFailure {
    const message = this.client.endpoint
      .redact(failure.message)
      .slice(0, MAX_MESSAGE_LENGTH)
      .replace(/[\w-]+/g, (word) => (word.includes('--') && body?.toolset.realNames.get(word)) || word)
    const shown = { ...failure, message: message.toWellFormed() }
    return plan && failure.code === 'CONTEXT_OVERFLOW' ? this.server.explainOverflow(plan, shown) : shown
  }
}

const ending = ({ reader }: Attempt, reason: FinishReason): StreamChunk[] =>
  reader?.finish(reason) ?? [{ type: 'finish', reason }]
