import { randomBytes } from 'node:crypto'
import { type Context, Service } from '@deepseek-ai/cordis'
import type { Job } from '@x/jobs'
import type { LlmAdapter, LlmRequest } from '@x/llm'
import { FileSessions, type PendingAsk, type PendingFilter, SessionError, type SessionStore } from '@x/sessions'
import { createScope, Hooks, scopeOf } from '@x/tool-service/internal'
import { Agent } from './agent.ts'
import { type AgentConfig, type AgentLimits, Config } from './config.ts'
import type { AgentEvent, TurnResult } from './events.ts'
import { JobReports } from './job-reports.ts'
import type { Answer } from './model-step.ts'
import { OpenAgents } from './open-agents.ts'
import { AGENT_OPTIONS, type AgentOptions, checkOptions, checkSessionId, PENDING_OPTIONS } from './options.ts'
import { readResultTool } from './read-result.ts'
import { SystemPromptService } from './system-prompt.ts'

declare module '@deepseek-ai/cordis' {
  interface Context {
    agents: AgentService
  }
  interface Events {
    'agent/event'(event: AgentEvent, agent: Agent): void
    'agent/created'(event: { agent: Agent }): void
    'agent/disposed'(event: { agent: Agent }): void
    /** These give a turn, or one request to the model, an async context. They work as `tools/around` does. */
    'agent/around-turn'(
      event: { agent: Agent; adapter: LlmAdapter },
      next: () => Promise<Readonly<TurnResult>>,
    ): unknown
    'agent/around-request'(
      event: { agent: Agent; adapter: LlmAdapter; request: LlmRequest },
      next: () => Promise<Readonly<Answer>>,
    ): unknown
    /** The model has finished. A listener that injects a message keeps the turn going. */
    'agent/turn-stopping'(event: { agent: Agent; turn: number; signal: AbortSignal }): unknown
  }
}

/**
 * `ctx.agents`. It also provides `ctx.systemPrompt`.
 *
 * @example const { text } = await ctx.agents.create().run('How many files are here?')
 */
export class AgentService extends Service {
  static readonly inject = ['tools', 'llm']
  static readonly Config = Config
  declare readonly ctx: Context
  private readonly limits: AgentLimits
  private readonly open = new OpenAgents((agent) => this.hooks.notify('agent/disposed', scopeOf(agent.ctx), { agent }))
  private readonly hooks: Hooks
  private readonly store: () => SessionStore
  private readonly jobs: JobReports

  constructor(ctx: Context, config: AgentConfig = {}) {
    super(ctx, 'agents')
    const { instructions = '', sessionDir, fallBackOnFiles, describeFolder, ...limits } = Config(config)
    const { maxSteps, maxResultChars, contextWindow, approvalExpiryMs } = limits as AgentLimits
    this.limits = { maxSteps, maxResultChars, contextWindow, approvalExpiryMs }
    this.store = storeOf(ctx, fallBackOnFiles ? new FileSessions(sessionDir) : undefined)
    this.jobs = new JobReports(ctx)
    this.hooks = new Hooks(ctx).keepInScopes([
      'agent/event',
      'agent/turn-stopping',
      'agent/around-turn',
      'agent/around-request',
    ])
    const prompt = new SystemPromptService(ctx)
    prompt.section({ name: 'instructions', order: 0, text: instructions })
    if (describeFolder)
      prompt.section({ name: 'workspace', order: 10, text: ({ agent }) => `The working folder is ${agent.cwd}.` })
    ctx.tools.register(readResultTool)
    ctx.on('jobs/change', (job) => void (job.result && this.onJobEnd(job)))
  }

  /** Where the agents' sessions are: `ctx.sessions`, or files if no plugin provides that. */
  get sessions(): SessionStore {
    return this.store()
  }

  /** Makes an agent, which lives until it is disposed of, the calling plugin unloads, or nothing refers to it. */
  create(options: AgentOptions = {}): Agent {
    const { open, hooks, jobs } = this
    const given = checkOptions('agents.create()', options, AGENT_OPTIONS)
    const { session = randomBytes(12).toString('hex') } = given
    checkSessionId(session)
    const parent = this.ctx.get('tools')?.current
    const user = given.user ?? parent?.user
    const sessions = given.sessions ?? (given.session ? undefined : parent?.agent?.ownSessions)
    const store = sessions ? () => sessions : this.store
    const inherited = !given.roots && { roots: parent?.roots, cwd: parent?.cwd }

    const { ctx: scope, dispose: removeScope } = createScope(this.ctx, {
      name: 'agent',
      inject: ['llm', 'systemPrompt'],
      user,
    })
    // The turn ends first, so that it is never left running without the tools and prompt in its scope.
    const dispose = (): Promise<void> => close().then(removeScope)
    const agent = new Agent(
      scope,
      { ...this.limits, ...inherited, ...given, session, user, sessions },
      { store, jobs, isNamed: 'session' in given, dispose },
    )
    const close = open.add(agent, removeScope)
    hooks.notify('agent/created', scopeOf(scope), { agent })
    return agent
  }

  /** The agent that is running a session's turn, or else the one made last. */
  get(session: string): Agent | undefined {
    return likeliest(this.open.list(session))
  }

  list(): Agent[] {
    return this.open.list()
  }

  /** The deferred asks that wait for an answer, oldest first: one session's, one user's, or everyone's. */
  pending(filter: PendingFilter = {}): Promise<PendingAsk[]> {
    checkOptions('agents.pending()', filter, PENDING_OPTIONS)
    return this.sessions.pending(filter)
  }

  private async onJobEnd(job: Job): Promise<void> {
    const agent = likeliest(this.open.list(job.owner ?? '').filter(({ user }) => user?.id === job.userId))
    // Whoever cancelled a job does not want the model to start up again over it.
    if (job.status !== 'cancelled' && !job.isReported) agent?.wake()
    await agent?.whenIdle()
    this.jobs.keep(job)
  }
}

const likeliest = (agents: Agent[]): Agent | undefined =>
  agents.find(({ status }) => status === 'running') ?? agents.at(-1)

/** Files serve only while there has never been a provider, so a database that drops out does not split the sessions. */
function storeOf(ctx: Context, fallback: SessionStore | undefined): () => SessionStore {
  let files = fallback
  return () => {
    const provided = ctx.get('sessions')
    if (provided) files = undefined
    const store = provided ?? files
    if (store) return store
    throw new SessionError('SESSION_STORE_FAILED', 'The plugin that provides ctx.sessions is not running.')
  }
}
