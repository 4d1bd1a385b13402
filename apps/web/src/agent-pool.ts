import { isDeepStrictEqual } from 'node:util'
import type { Context } from '@deepseek-ai/cordis'
import type { Agent, AgentEvent, AgentOptions, AgentService, TurnResult } from '@x/agent'
import type { User } from '@x/dsh-tools'
import { refuse } from './http.ts'

const MAX_IDLE_AGENTS = 8

/** An ask is stored wherever it can be, so that it outlives the server. One from a running body waits in memory. */
const approve: AgentOptions['approve'] = ({ canDefer }) => (canDefer ? 'deferred' : 'unavailable')

/** The agents that run the page's turns. */
export class AgentPool {
  /** Absent while the "agent" plugin is not running. */
  service: AgentService | undefined
  /** The agents made here, least recently used first. */
  private readonly own = new Set<Agent>()

  constructor(
    private readonly ctx: Context,
    onChange: () => void,
  ) {
    const use = (service: AgentService | undefined): void => {
      this.service = service
      onChange()
    }
    // Agents are made in this inner plugin, so they go when the service does, and the server stays.
    ctx.inject(['agents'], (inner) => {
      inner.effect(() => {
        use(inner.agents)
        return () => use(undefined)
      })
    })
    ctx.on('agent/disposed', ({ agent }) => void this.own.delete(agent))
  }

  get agents(): AgentService {
    return this.service ?? refuse(503, 'The "agent" plugin is not running.')
  }

  /** The session's agent. An agent keeps its user, so one whose role has been edited since needs another. */
  open(session: string | undefined, user: User | undefined): Agent {
    const open = session === undefined ? undefined : this.agents.get(session)
    const fits = open && (open.status === 'running' || isDeepStrictEqual(open.user, user))
    const agent = fits ? open : this.agents.create({ session, user, approve })
    if (!fits || this.own.delete(agent)) this.own.add(agent)
    return agent
  }

  /** An idle agent holds its whole history, which its log can give again. One that awaits a job is there to be woken. */
  releaseIdle(): void {
    const jobs = this.ctx.get('jobs')?.list() ?? []
    const awaitingJobs = new Set(jobs.filter(({ result }) => !result).map(({ owner }) => owner))
    const idle = [...this.own].filter(({ id, status }) => status === 'idle' && !awaitingJobs.has(id))
    for (const agent of idle.slice(0, -MAX_IDLE_AGENTS)) void agent.dispose()
  }
}

/** Resolves once the log has the record that a turn begins with, so that a page keeps what could not be stored. */
export async function begin(
  agent: Agent,
  run: () => Promise<TurnResult>,
  isStart: (event: AgentEvent) => boolean,
): Promise<void> {
  const failure = await new Promise<TurnResult | undefined>((resolve) => {
    const unsubscribe = agent.subscribe((event) => isStart(event) && resolve(undefined))
    void run().then(resolve).finally(unsubscribe)
  })
  if (failure) refuse(409, failure.error?.message ?? 'The turn was stopped before it began.', failure.error?.code)
}
