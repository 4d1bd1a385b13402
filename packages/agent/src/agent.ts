import type { Context } from '@deepseek-ai/cordis'
import type { LlmAdapter, LlmService, ModelOptions } from '@x/llm'
import type { ToolService } from '@x/tool-service'
import { Hooks, scopeOf, unlessAborted } from '@x/tool-service/internal'
import { Budget } from './budget.ts'
import type { AgentLimits } from './config.ts'
import type { AgentEvent, TurnResult } from './events.ts'
import { Inbox, type Note } from './inbox.ts'
import { type AgentInput, type AgentOptions, checkOptions, contentOf, RUN_OPTIONS, type RunOptions } from './options.ts'
import { RequestSync } from './request-sync.ts'
import { Session } from './session/session.ts'
import type { SessionStore } from './session/store.ts'
import type { SystemPromptService } from './system-prompt.ts'
import { answerInterrupted } from './tool-step.ts'
import { describeError, Turn } from './turn.ts'

declare module '@x/dsh-tools' {
  interface CallingAgent extends Pick<Agent, 'status' | 'session' | 'inject' | 'followup'> {}
}

/** One conversation with a model. Its turns run one after another. */
export class Agent {
  readonly id: string
  readonly cwd: string
  readonly budget: Budget
  readonly session: Session
  /** The tool service, as this agent's scope sees it. */
  readonly tools: ToolService
  readonly inbox: Inbox
  readonly grants = new Set<string>()
  private readonly modelOptions: ModelOptions & { provider?: string }
  private readonly systemPrompt: SystemPromptService
  private readonly llm: LlmService
  private readonly hooks: Hooks
  private readonly requestSync: RequestSync
  /** The running turn and those that wait behind it. */
  private readonly turns = new Set<AbortController>()
  private lastTurn: Promise<unknown> = Promise.resolve()
  private turnCount = 0
  private isRetired = false

  /** `ctx` is the agent's scope: tools, hooks and prompt sections added there apply to it alone. */
  constructor(
    readonly ctx: Context,
    store: SessionStore,
    {
      session,
      cwd,
      maxSteps,
      maxResultChars,
      contextWindow,
      ...modelOptions
    }: AgentOptions & AgentLimits & { session: string },
    /** Cancels the agent's turns and removes its scope. The session stays on disk. */
    readonly dispose: () => Promise<void>,
  ) {
    this.id = session
    this.tools = ctx.tools
    this.systemPrompt = ctx.systemPrompt
    this.llm = ctx.llm
    this.hooks = new Hooks(ctx)
    this.cwd = cwd ?? this.tools.settings.cwd
    this.budget = new Budget({ maxSteps, maxResultChars, contextWindow })
    this.modelOptions = modelOptions
    this.session = new Session(store, session, this.cwd, this.emit)
    this.inbox = new Inbox(this.session, maxResultChars)
    this.requestSync = new RequestSync(this.session)
  }

  get status(): 'idle' | 'running' {
    return this.turns.size ? 'running' : 'idle'
  }

  /** Runs one turn. It never rejects: `reason` says how it ended. */
  run(input: AgentInput, options: RunOptions = {}): Promise<TurnResult> {
    const content = contentOf('run()', input)
    const { signal } = checkOptions('run()', options, RUN_OPTIONS)
    return this.queueTurn(() => this.session.record({ type: 'user', content }), signal)
  }

  /** Carries on after a turn that failed, or makes the last answer again. Calls that have results are not rerun. */
  retry(options: RunOptions = {}): Promise<TurnResult> {
    const { signal } = checkOptions('retry()', options, RUN_OPTIONS)
    return this.queueTurn(() => {
      const last = this.session.history.messages.at(-1)
      if (!last) throw new Error('There is nothing to retry.')
      if (last.role === 'assistant') this.session.record({ type: 'retracted' })
    }, signal)
  }

  /** Adds a message for the model to read at its next step. */
  inject(message: AgentInput): void {
    this.inbox.add({ content: contentOf('inject()', message), source: 'plugin' })
  }

  /** Like `inject`, and starts a turn if none is running. */
  followup(message: AgentInput): void {
    this.wakeWith({ content: contentOf('followup()', message), source: 'plugin' })
  }

  wakeWith(note: Note): void {
    this.inbox.add(note)
    if (this.status === 'idle') void this.tools.detach(() => this.queueTurn(() => {}))
  }

  cancel(): void {
    for (const turn of this.turns) turn.abort()
  }

  /** Ends its turns for good, since its scope's hooks and guards are about to go. */
  retire(): Promise<void> {
    this.isRetired = true
    this.cancel()
    return this.whenIdle()
  }

  async whenIdle(): Promise<void> {
    while (this.turns.size) await this.lastTurn
  }

  /** Listens to this agent's events. `ctx.on('agent/event', …)` hears every agent in a scope. */
  subscribe(listener: (event: AgentEvent) => void): () => void {
    return this.ctx.on('agent/event', (event, agent) => (agent === this ? listener(event) : undefined))
  }

  readonly emit = (event: AgentEvent): void => {
    this.hooks.notify('agent/event', scopeOf(this.ctx), event, this)
  }

  /** Brings the logged options, prompt and tools up to date. */
  private async prepareRequest(adapter: LlmAdapter, signal: AbortSignal): Promise<void> {
    const options = { ...adapter.defaults, ...this.modelOptions }
    // A choice that forces a call holds for the first step only, or the turn could never end.
    if (options.toolChoice !== 'none' && this.session.history.messages.at(-1)?.role === 'tool')
      options.toolChoice &&= 'auto'
    this.requestSync.update(
      options,
      await unlessAborted(this.systemPrompt.assemble(this, signal), signal),
      this.tools.offered(),
    )
  }

  /** Gives plugins the chance to add a message, which keeps the turn going. */
  private async mayStop(signal: AbortSignal): Promise<boolean> {
    for (const { callback, ctx } of this.hooks.listeners('agent/turn-stopping', scopeOf(this.ctx))) {
      try {
        await unlessAborted(callback({ agent: this, turn: this.turnCount, signal }), signal)
      } catch (error) {
        signal.throwIfAborted()
        ctx.logger.error(error)
      }
    }
    return this.inbox.isEmpty
  }

  private queueTurn(begin: () => void, outerSignal?: AbortSignal): Promise<TurnResult> {
    const controller = new AbortController()
    const signal = outerSignal ? AbortSignal.any([controller.signal, outerSignal]) : controller.signal
    if (this.isRetired) controller.abort()
    this.turns.add(controller)
    const result = this.lastTurn.then(() => this.runTurn(begin, signal, controller))
    this.lastTurn = result
    return result
  }

  private async runTurn(begin: () => void, signal: AbortSignal, controller: AbortController): Promise<TurnResult> {
    const { session, inbox, budget, emit, tools } = this
    let isOpen = false
    this.turnCount++
    this.emit({ type: 'turn-start' })
    const adapter = this.llm.adapter(this.modelOptions.provider)
    const turn = new Turn({
      session,
      inbox,
      budget,
      adapter,
      signal,
      emit,
      tools,
      agent: this,
      prepareRequest: () => this.prepareRequest(adapter, signal),
      mayStop: () => this.mayStop(signal),
    })
    const result = await turn.run(() => {
      signal.throwIfAborted()
      session.open()
      isOpen = true
      answerInterrupted(session)
      this.inbox.deliver()
      begin()
    })
    // After a failed write, calls may still be running or waiting.
    if (result.reason === 'error') controller.abort()
    this.turns.delete(controller)
    return this.endTurn(result, isOpen)
  }

  private endTurn(result: TurnResult, isOpen: boolean): TurnResult {
    const { text, ...end } = result
    let isLogged = false
    try {
      if (isOpen)
        this.session.closeAfter(() => {
          this.session.record({ type: 'turn-end', ...end })
          isLogged = true
        })
    } catch (error) {
      Object.assign(end, { reason: 'error', error: result.error ?? describeError(error) })
    }
    if (!isLogged) this.emit({ type: 'turn-end', seq: -1, at: Date.now(), ...end })
    return { text, ...end }
  }
}
