import type { LlmFailure, LlmRequest, Usage } from '@x/llm'
import { DEFAULT_MODEL, type DeepSeekConfig } from '../config.ts'
import { DIALECTS, type Dialect, type DialectName, recognise } from '../dialects.ts'
import { failureOf, ModelError } from '../failure.ts'
import type { Client } from '../http/client.ts'
import type { ResponseHead } from '../http/exchange.ts'
import { isUnknownModel } from '../response/server-errors.ts'
import { choiceAdvice, chooseModel, modelsIn } from './models.ts'
import { type Ask, fitsWhole, hasVision, loadedWindow, outgrew, overflow, seemsToFit } from './ollama.ts'
import { hasImages, type ModelFacts, noticesOf, type Plan, revise, traitsOf } from './plan.ts'

/** What a server has shown of itself: its kind, its models, and what each of them takes. */
export class ModelServer {
  private kind: DialectName | undefined
  private prefix: Plan['prefix'] = ''
  /** The model picked from the server's list, where none is named. */
  private found: string | undefined
  private isListed = false
  private canRender = true
  private readonly facts = new Map<string, ModelFacts>()
  private readonly client: Client
  private readonly config: Pick<DeepSeekConfig, 'model' | 'dialect' | 'images'>

  constructor(client: Client, { model, dialect, images }: DeepSeekConfig) {
    this.client = client
    this.config = { model, dialect, images }
    this.kind = recognise('address', client.endpoint.baseURL)
  }

  /** With a key, the server is taken for a gateway to DeepSeek until it says otherwise. Without one, it is asked. */
  get model(): string | undefined {
    const { isOfficial, hasKey } = this.client.endpoint
    return this.config.model ?? this.found ?? (isOfficial || hasKey ? DEFAULT_MODEL : undefined)
  }

  get dialectName(): string {
    return this.config.dialect ?? this.kind ?? 'deepseek'
  }

  dialectOf({ kind }: Plan): Dialect {
    return DIALECTS[this.config.dialect ?? kind ?? 'deepseek']
  }

  factsOf(model = this.model ?? DEFAULT_MODEL): ModelFacts {
    const official = this.client.endpoint.isOfficial ? model.includes('flash') : undefined
    return { kind: this.kind, takesImages: this.config.images ?? official, ...this.facts.get(model) }
  }

  /** The plan by what is known now. */
  knownPlan({ model = this.model ?? DEFAULT_MODEL }: LlmRequest): Plan {
    const { kind, takesImages, thinking } = this.factsOf(model)
    return { kind, prefix: this.prefix, model, takesImages, thinking }
  }

  /** The plan, after asking the server whatever it depends on. */
  async plan(request: LlmRequest): Promise<Plan> {
    const { signal } = request
    if (!request.model && !this.model) this.found = chooseModel((await this.listModels(signal)) ?? [DEFAULT_MODEL])
    const plan = this.knownPlan(request)
    if (traitsOf(plan).cutsPrompts) await this.inspectOllama(plan.model, request)
    if (traitsOf(plan).ignoresModel && !this.isListed) {
      const [only, ...others] = (await this.listModels(signal)) ?? []
      if (only && !others.length) {
        this.found = only
        this.learn(plan.model, { window: this.factsOf(only).window })
      }
    }
    return this.knownPlan(request)
  }

  /** Whether a response shows what kind of server this is, where `plan` did not know. */
  recognises(plan: Plan, { headers }: ResponseHead, firstText = ''): boolean {
    const kind = !plan.kind && recognise('sign', `${headers.server}\n${firstText.slice(0, 2000)}`)
    if (kind) this.learn(plan.model, { kind })
    return Boolean(kind)
  }

  /** Throws an overflow if the server would cut the prompt in silence. */
  async checkPrompt(plan: Plan, request: LlmRequest, body: readonly Buffer[]): Promise<void> {
    if (!traitsOf(plan).cutsPrompts) return
    const { window } = this.factsOf(plan.model)
    const bytes = Buffer.concat(body)
    // A token is at least a byte, and the other half is for the template.
    if (window && bytes.length < window / 2) return
    const ask: Ask = (route, trial) => this.ask(plan.prefix + route, trial, request.signal)
    const fits = this.canRender ? await fitsWhole(ask, bytes.toString()) : undefined
    // A server that cannot render has read the whole prompt to say so, which is too dear to repeat.
    this.canRender = fits !== undefined
    if (!(fits ?? seemsToFit(request, window))) throw overflow('The prompt does not', window)
  }

  /** Throws an overflow if the server cut the prompt while it answered. */
  checkAnswer(plan: Plan, usage: Usage | undefined): void {
    const { window } = this.factsOf(plan.model)
    if (traitsOf(plan).cutsPrompts && outgrew(usage, window)) throw overflow('The prompt and the answer do not', window)
  }

  /** Remembers a plan that the server took, and gives what the person should hear of it. */
  accept(plan: Plan, request: LlmRequest): string[] {
    const { model, takesImages, thinking } = plan
    const notices = noticesOf(plan, this.factsOf(model), request)
    this.prefix = plan.prefix
    this.learn(model, { ...(takesImages === false && { takesImages }), ...(thinking && { thinking }) })
    return notices
  }

  /** Another plan to try after a failure, if there is one. Throws where it can say more than the failure did. */
  async replan(plan: Plan, failure: LlmFailure, request: LlmRequest): Promise<Plan | undefined> {
    if (isUnknownModel(failure)) {
      this.prefix = plan.prefix
      const ids = await this.listModels(request.signal).catch(() => undefined)
      if (ids?.includes(plan.model)) return undefined
      if (ids && !this.config.model && [DEFAULT_MODEL, this.found].includes(plan.model)) {
        this.found = chooseModel(ids)
        return this.plan({ ...request, model: this.found })
      }
      throw new ModelError(failure.code, `${failure.message} ${choiceAdvice(ids)}`, { status: failure.status })
    }
    if (failure.status === 404 && !plan.prefix && this.client.endpoint.isBare) return { ...plan, prefix: 'v1/' }
    return revise({ ...plan, kind: this.factsOf(plan.model).kind }, failure, request)
  }

  /** Takes note of an overflow's window, and adds how to get a larger one. */
  explainOverflow(plan: Plan, failure: LlmFailure): LlmFailure {
    const { overflowAdvice } = DIALECTS[this.factsOf(plan.model).kind ?? this.config.dialect ?? 'deepseek']
    if (failure.contextWindow) this.learn(plan.model, { window: failure.contextWindow })
    return overflowAdvice ? { ...failure, message: `${failure.message} ${overflowAdvice}` } : failure
  }

  /** The ids of the server's models, or `undefined` if it has no list. */
  async listModels(signal: AbortSignal | undefined): Promise<string[] | undefined> {
    const prefixes = !this.prefix && this.client.endpoint.isBare ? (['', 'v1/'] as const) : [this.prefix]
    for (const prefix of prefixes) {
      const answer = await this.asker(prefix, signal)<Record<string, unknown>>('models')
      const models = modelsIn(answer)
      this.isListed = true
      if (!models) continue
      this.prefix = prefix
      this.kind ??= recognise('sign', JSON.stringify(answer))
      for (const { id, window } of models) if (window) this.learn(id, { window })
      return models.map(({ id }) => id)
    }
    return undefined
  }

  private async inspectOllama(model: string, request: LlmRequest): Promise<void> {
    const { takesImages } = this.factsOf(model)
    const ask = this.asker(this.prefix, request.signal)
    this.learn(model, { window: await loadedWindow(ask, model) })
    if (takesImages === undefined && hasImages(request.messages))
      this.learn(model, { takesImages: await hasVision(ask, model) })
  }

  private learn(model: string, facts: ModelFacts): void {
    this.facts.set(model, { ...this.facts.get(model), ...facts })
  }

  private ask<T>(route: string, body: object | undefined, signal: AbortSignal | undefined): Promise<T | undefined> {
    return this.client.json(route, { body: body && [Buffer.from(JSON.stringify(body))], signal })
  }

  /** For routes that a server may lack. A refusal is no answer: the chat that follows reports a wrong key or model. */
  private asker(prefix: string, signal: AbortSignal | undefined): Ask {
    return <T>(route: string, body?: object) =>
      this.ask<T>(prefix + route, body, signal).catch((error) => {
        const { status, retryable } = failureOf(error)
        if (status && !retryable) return undefined
        throw error
      })
  }
}
