import type { Context } from '@deepseek-ai/cordis'
import { messageOf, type User } from '@x/dsh-tools'
import type { LlmAdapter, ModelOptions } from '@x/llm'
import type { Confinement, SessionEntry, SessionStore, StoredAnswer } from '@x/sessions'
import type { Grants, ToolService } from '@x/tool-service'
import { Hooks, scopeOf, unlessAborted, unproxied } from '@x/tool-service/internal'
import { Budget } from './budget.ts'
import type { AgentLimits } from './config.ts'
import { confine, guardLease } from './confinement.ts'
import type { AgentEvent, TurnResult } from './events.ts'
import { FinalAnswer, type OutputOf } from './final-answer.ts'
import type { JobReports } from './job-reports.ts'
import { callAsking } from './open-calls.ts'
import {
  type AgentInput,
  type AgentOptions,
  ANSWER_OPTIONS,
  type AnswerOptions,
  checkAnswer,
  checkOptions,
  contentOf,
  type OutputSchema,
  RUN_OPTIONS,
  type RunOptions,
} from './options.ts'
import { RequestSync } from './request-sync.ts'
import { type Prepare, runTurn } from './run-turn.ts'
import { Session } from './session/session.ts'
import type { SystemPromptService } from './system-prompt.ts'
import type { TurnInput } from './turn.ts'
import { TurnQueue } from './turn-queue.ts'

declare module '@x/dsh-tools' {
  interface CallingAgent extends Pick<Agent, 'status' | 'session' | 'ownSessions' | 'inject' | 'followup'> {}
}

interface AgentSetting {
  store(): SessionStore
  jobs: JobReports
  /** Whether the caller chose the session's id. If not, nothing is stored for it until it is used. */
  isNamed: boolean
  dispose(): Promise<void>
}

/** The latest time that a `Date` can hold. An expiry of `Infinity` would be stored as `null`. */
const END_OF_TIME = 8.64e15

/** One conversation with a model. Its turns run one after another. */
export class Agent {
  readonly id: string
  readonly user: User | undefined
  readonly budget: Budget
  readonly session: Session
  /** The store that it was given in place of `ctx.sessions`. */
  readonly ownSessions: SessionStore | undefined
  /** The tool service, as this agent's scope sees it. */
  readonly tools: ToolService
  /** Cancels the agent's turns and removes its scope. The session stays stored. */
  readonly dispose: () => Promise<void>
  readonly grants: Grants = {
    has: (key) =>
      this.session.ledger.grants.has(key) ||
      this.session.unsaved.some((entry) => entry.type === 'grant' && entry.key === key),
    add: (key) => this.post({ type: 'grant', key }),
  }
  private confinement: Confinement
  private readonly approve: AgentOptions['approve']
  private readonly modelOptions: ModelOptions & { provider?: string }
  private readonly systemPrompt: SystemPromptService
  private readonly adapter: () => LlmAdapter
  private readonly hooks: Hooks
  private readonly requestSync = new RequestSync()
  private readonly turns = new TurnQueue()
  private readonly subscriptions = new Set<{ listener(event: AgentEvent): void }>()
  private turnCount = 0

  /** `ctx` is the agent's scope: tools, hooks and prompt sections added there apply to it alone. */
  constructor(
    readonly ctx: Context,
    options: AgentOptions & AgentLimits & { session: string },
    private readonly setting: AgentSetting,
  ) {
    const { session: id, user, approve, instructions, tools, roots, cwd, adapter, sessions, ...rest } = options
    const { maxSteps, maxResultChars, contextWindow, approvalExpiryMs, ...modelOptions } = rest
    this.id = id
    this.user = user
    this.approve = approve
    this.dispose = setting.dispose
    this.tools = ctx.tools
    this.systemPrompt = unproxied(ctx.systemPrompt)
    const { llm } = ctx
    this.adapter = () => adapter ?? llm.adapter(modelOptions.provider)
    this.ownSessions = sessions
    this.hooks = new Hooks(ctx)
    this.confinement = confine(ctx, {}, { instructions, tools, roots, cwd })
    this.budget = new Budget({ maxSteps, maxResultChars, contextWindow, approvalExpiryMs })
    this.modelOptions = modelOptions
    const onError = (error: unknown): void => ctx.logger.error(messageOf(error))
    this.session = new Session({ id, userId: user?.id, cwd: this.cwd, store: setting.store, emit: this.emit, onError })
    guardLease(this.tools, new WeakRef(this.session))
  }

  get cwd(): string {
    return this.confinement.cwd ?? this.roots?.[0] ?? this.tools.settings.cwd
  }

  get roots(): readonly string[] | undefined {
    return this.confinement.roots
  }

  get status(): 'idle' | 'running' {
    return this.turns.isBusy ? 'running' : 'idle'
  }

  /** Runs one turn. It never rejects: `reason` says how it ended. */
  run<const Schema extends OutputSchema = OutputSchema>(
    input: AgentInput,
    options: RunOptions<Schema> = {},
  ): Promise<TurnResult<OutputOf<Schema>>> {
    const content = contentOf('run()', input)
    return this.queue(checkOptions('run()', options, RUN_OPTIONS), () => (turn) => turn.withMessage(content))
  }

  /** Carries on after a turn that failed, or makes the last answer again. Calls that have results are not rerun. */
  retry<const Schema extends OutputSchema = OutputSchema>(
    options: RunOptions<Schema> = {},
  ): Promise<TurnResult<OutputOf<Schema>>> {
    return this.queue(checkOptions('retry()', options, RUN_OPTIONS), () => (turn) => turn.again())
  }

  /** Answers a deferred ask, and runs the rest of its turn. However many answer it, only one answer counts. */
  answer<const Schema extends OutputSchema = OutputSchema>(
    id: string,
    answer: StoredAnswer,
    options: AnswerOptions<Schema> = {},
  ): Promise<TurnResult<OutputOf<Schema>>> {
    checkAnswer(id, answer)
    const { by, note, ...rest } = checkOptions('answer()', options, ANSWER_OPTIONS)
    // Whoever answers later is there for the asks that follow, too.
    const approve: AgentOptions['approve'] = this.approve ?? (({ canDefer }) => (canDefer ? 'deferred' : 'unavailable'))
    return this.queue({ ...rest, approve }, () => {
      const call = callAsking(this.session.ledger, id)
      this.confinement = confine(this.ctx, this.confinement, call.ask.agent)
      return (turn) => turn.withAnswer(call, { answer, by, note })
    })
  }

  /** Adds a message for the model to read at its next step. It is stored, so it outlives a restart. */
  inject(message: AgentInput): void {
    void this.post({
      type: 'queued',
      source: 'plugin',
      content: JSON.parse(JSON.stringify(contentOf('inject()', message))),
    })
  }

  /** Like `inject`, and starts a turn if none is running. */
  followup(message: AgentInput): void {
    this.inject(message)
    this.wake()
  }

  /** Starts a turn to read the messages that wait, unless one is running. */
  wake(): void {
    if (this.status !== 'idle') return
    void this.tools.detach(async () => {
      const { error } = await this.queue({}, () => (turn) => turn.withMail())
      if (error?.code !== 'SESSION_BUSY' || !this.session.unsaved.length) return
      // The other turn never saw the message, which is stored only after it.
      await this.session.posted()
      if (!this.session.unsaved.length) this.wake()
    })
  }

  cancel(): void {
    this.turns.cancel()
  }

  /** Ends its turns for good, since its scope's hooks and guards are about to go. */
  async retire(): Promise<void> {
    this.turns.close()
    await this.whenIdle()
    // The process may end next. But a call in this very session would be waiting for its own turn to end.
    if (this.tools.current?.agent?.id !== this.id) await this.session.posted()
    this.subscriptions.clear()
  }

  async whenIdle(): Promise<void> {
    do {
      await this.turns.whenIdle()
      await this.session.settled()
    } while (this.turns.isBusy)
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.dispose()
  }

  /** Listens to this agent's events. `ctx.on('agent/event', …)` hears every agent in a scope. */
  subscribe(listener: (event: AgentEvent) => void): () => void {
    const subscription = { listener }
    this.subscriptions.add(subscription)
    return () => void this.subscriptions.delete(subscription)
  }

  private readonly emit = (event: AgentEvent): void => {
    this.hooks.notify('agent/event', scopeOf(this.ctx), event, this)
    for (const { listener } of [...this.subscriptions]) this.hooks.attempt(() => listener(event))
  }

  private post(entry: SessionEntry): Promise<void> | undefined {
    if (this.setting.isNamed || this.session.hasBegun) return this.session.post(entry)
    // Agents are also made only to list or call their tools, and those must leave no session behind.
    return void this.session.unsaved.push(entry)
  }

  private queue<Value>(
    { signal: given, output: schema, approve = this.approve }: RunOptions & Pick<AgentOptions, 'approve'>,
    prepare: Prepare,
  ): Promise<TurnResult<Value>> {
    const output = schema && new FinalAnswer(schema)
    return this.turns.add([given, this.tools.current?.signal], async (signal, finish) => {
      this.turnCount++
      const withdraw = signal.aborted ? undefined : output && this.tools.register(output.tool)
      const input = this.turnInput(signal, approve, output)
      const turn = { agent: this, adapter: input.adapter }
      const result = await this.hooks.surround('agent/around-turn', scopeOf(this.ctx), turn, () =>
        runTurn(input, prepare, finish),
      )
      withdraw?.()
      return output?.isGiven && result.reason === 'stop' ? { ...result, value: output.value as Value } : result
    })
  }

  private turnInput(signal: AbortSignal, approve: AgentOptions['approve'], output?: FinalAnswer): TurnInput {
    const adapter = this.adapter()
    const { session, budget, emit, tools } = this
    const outer = tools.current
    return {
      session,
      budget,
      adapter,
      signal,
      emit,
      output,
      jobs: this.setting.jobs,
      sequence: () => {
        const execute = tools.sequence()
        // The body that runs a sub-agent cannot be suspended, so neither can the sub-agent's calls.
        const nested = outer && tools.current && { onDefer: undefined }
        return (input) => execute({ ...input, ...nested, agent: this, approve })
      },
      askTerms: () => ({
        expiresAt: Math.min(Date.now() + budget.limits.approvalExpiryMs, END_OF_TIME),
        agent: this.confinement,
      }),
      requestChanges: async (history) => {
        const options = { ...adapter.defaults, ...this.modelOptions }
        // A choice that forces a call holds for the first step only, or the turn could never end.
        if (options.toolChoice !== 'none' && history.messages.at(-1)?.role === 'tool') options.toolChoice &&= 'auto'
        const sections = await unlessAborted(this.systemPrompt.assemble(this, signal), signal)
        const offered = tools.offered()
        // Code Mode and search offer a few tools in place of all.
        const isLeftOut = output && !offered.some(({ name }) => name === output.tool.name)
        return this.requestSync.changes(history, options, sections, isLeftOut ? [...offered, output.tool] : offered)
      },
      aroundRequest: (request, ask) =>
        this.hooks.surround('agent/around-request', scopeOf(this.ctx), { agent: this, adapter, request }, ask),
      onStopping: () => this.announceStop(signal),
    }
  }

  private async announceStop(signal: AbortSignal): Promise<void> {
    for (const { callback, ctx } of this.hooks.listeners('agent/turn-stopping', scopeOf(this.ctx))) {
      try {
        await unlessAborted(callback({ agent: this, turn: this.turnCount, signal }), signal)
      } catch (error) {
        signal.throwIfAborted()
        ctx.logger.error(error)
      }
    }
  }
}
