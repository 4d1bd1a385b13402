import { randomBytes } from 'node:crypto'
import { resolve } from 'node:path'
import { type Context, Service } from '@deepseek-ai/cordis'
import { dataPath } from '@x/storage'
import { createScope, Hooks, scopeOf } from '@x/tool-service/internal'
import { Agent } from './agent.ts'
import { type AgentConfig, type AgentLimits, Config } from './config.ts'
import type { AgentEvent } from './events.ts'
import { jobNotices } from './job-notices.ts'
import { AGENT_OPTIONS, type AgentOptions, checkOptions } from './options.ts'
import { readResultTool } from './read-result.ts'
import { SessionError } from './session/errors.ts'
import { SessionStore } from './session/store.ts'
import { SystemPromptService } from './system-prompt.ts'

declare module '@deepseek-ai/cordis' {
  interface Context {
    agents: AgentService
  }
  interface Events {
    'agent/event'(event: AgentEvent, agent: Agent): void
    'agent/created'(event: { agent: Agent }): void
    'agent/disposed'(event: { agent: Agent }): void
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
  readonly sessions: SessionStore
  private readonly limits: AgentLimits
  private readonly open = new Map<string, Agent>()
  private readonly hooks: Hooks

  constructor(ctx: Context, config: AgentConfig = {}) {
    super(ctx, 'agents')
    const { instructions = '', sessionDir, maxSteps, maxResultChars, contextWindow } = Config(config)
    this.limits = { maxSteps, maxResultChars, contextWindow } as AgentLimits
    this.sessions = new SessionStore(sessionDir ? resolve(sessionDir) : dataPath('sessions'))
    this.hooks = new Hooks(ctx).keepInScopes(['agent/event', 'agent/turn-stopping'])
    const prompt = new SystemPromptService(ctx)
    prompt.section({ name: 'instructions', order: 0, text: instructions })
    prompt.section({ name: 'workspace', order: 10, text: ({ agent }) => `The working folder is ${agent.cwd}.` })
    ctx.tools.register(readResultTool)
    ctx.plugin(jobNotices)
  }

  /** Makes an agent, which lives until it is disposed or the calling plugin unloads. */
  create(options: AgentOptions = {}): Agent {
    const { open, hooks } = this
    const given = checkOptions('agents.create()', options, AGENT_OPTIONS)
    const session = options.session ?? randomBytes(6).toString('hex')
    if (open.has(session))
      throw new SessionError('SESSION_BUSY', `Session "${session}" is already open. Use ctx.agents.get().`)

    const { ctx: scope, dispose } = createScope(this.ctx, { name: 'agent', inject: ['llm', 'systemPrompt'] })
    let agent: Agent
    try {
      // The turn ends first, so that it is never left running without the hooks in its scope.
      agent = new Agent(scope, this.sessions, { ...this.limits, ...given, session }, () => close().then(dispose))
    } catch (error) {
      void dispose()
      throw error
    }
    const close = async (): Promise<void> => {
      if (open.get(session) !== agent) return
      open.delete(session)
      await agent.retire()
      hooks.notify('agent/disposed', scopeOf(scope), { agent })
    }
    scope.effect(() => close)
    open.set(session, agent)
    hooks.notify('agent/created', scopeOf(scope), { agent })
    return agent
  }

  get(session: string): Agent | undefined {
    return this.open.get(session)
  }

  list(): Agent[] {
    return [...this.open.values()]
  }
}
