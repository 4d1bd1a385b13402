import { randomUUID } from 'node:crypto'
import type { Context } from '@deepseek-ai/cordis'
import {
  type Agent,
  type AgentEvent,
  type AgentService,
  requestBefore,
  type SessionRecord,
  type SessionStore,
  type SessionSummary,
  type TurnResult,
} from '@x/agent'
import { textContent } from '@x/dsh-tools'
import type { Feed } from './feed.ts'
import { refuse } from './http.ts'
import type { Draft, Message, Sent, SessionPage, State } from './protocol.ts'
import { addUsage, advance, NO_USAGE, pageStart } from './transcript.ts'

const MAX_IDLE_AGENTS = 8
const PAGE_RECORDS = 80
/** What a page has no use for: it is large, or it reaches the page with the calls. */
const UNSHOWN = new Set<AgentEvent['type']>([
  'request',
  'plugin',
  'call-start',
  'call-progress',
  'queued',
  'started',
  'waiting',
  'grant',
  'job',
])

/** `ctx.commands`, where a plugin provides it. It resolves to nothing for a line that is meant for the model. */
interface Commands {
  execute(agent: Agent, line: string): Promise<{ result: { kind: string; text?: string } } | undefined>
}

/** The conversations. Turns run here, whether or not a page is looking. */
export class Chats {
  private service: AgentService | undefined
  private revision = randomUUID()
  private readonly drafts = new Map<string, Draft>()
  /** The agents made here, least recently used first. */
  private readonly own = new Set<Agent>()

  constructor(
    private readonly ctx: Context,
    private readonly feed: Feed,
    private readonly hasGrant: (agent: Agent) => boolean,
    private readonly onChange: () => void,
  ) {
    // Agents are made in this inner plugin, so they go when the service does, and the server stays.
    ctx.inject(['agents'], (inner) => {
      inner.effect(() => {
        this.use(inner.agents)
        return () => this.use(undefined)
      })
    })
    ctx.on('agent/event', (event, agent) => this.hear(event, agent))
    ctx.on('agent/disposed', ({ agent }) => void this.own.delete(agent))
  }

  get store(): SessionStore {
    return this.agents.sessions
  }

  view(): State['sessions'] {
    return { revision: this.revision, available: this.service !== undefined, running: [...this.drafts.keys()] }
  }

  /** The last records before `before`. */
  async page(id: string, before = Number.POSITIVE_INFINITY): Promise<SessionPage> {
    const isBusy = await this.store.isBusy(id)
    const all = await this.records(id)
    const shown = all.filter(({ type, seq }) => seq < before && !UNSHOWN.has(type))
    const start = pageStart(shown, PAGE_RECORDS)
    const usage = all.reduce(addUsage, NO_USAGE)
    const draft = this.drafts.get(id)
    const isElsewhere = !draft && all.at(-1)?.type !== 'turn-end' && isBusy
    return { records: shown.slice(start), hasEarlier: start > 0, usage, draft, isElsewhere }
  }

  /** Resolves once the message is in the log, so that a page keeps what could not be stored. */
  async send(id: string | undefined, { text, images }: Message): Promise<Sent> {
    const content = [...(text.trim() ? textContent(text) : []), ...images]
    const commands =
      text.startsWith('/') && !images.length ? (this.ctx.get('commands') as Commands | undefined) : undefined
    const agent = await this.open(id)
    const command = await commands?.execute(agent, text)
    if (!command) return this.startTurn(agent, () => agent.run({ content }), 'user')
    this.releaseIdle()
    const { kind, text: reply } = command.result
    if (kind === 'error') refuse(400, String(reply))
    return { id: agent.status === 'running' || (await this.hasBegun(agent)) ? agent.id : undefined, reply }
  }

  async retry(id: string): Promise<Sent> {
    const agent = await this.open(id)
    return this.startTurn(agent, () => agent.retry(), 'turn-start')
  }

  stop(id: string): void {
    this.agents.get(id)?.cancel()
  }

  async rename(id: string, title: string): Promise<void> {
    await this.existing(id)
    await this.store.rename(id, title)
    this.changed()
  }

  async delete(id: string): Promise<void> {
    await this.existing(id)
    await this.agents.get(id)?.dispose()
    await this.store.delete(id)
    const jobs = this.ctx.get('jobs')
    for (const job of jobs?.list(id) ?? []) void jobs?.cancel(job.id).then(() => jobs.markReported(job.id))
    this.changed()
  }

  /** The body of the request that the record at `seq` answered. */
  async request(id: string, seq: number): Promise<string> {
    const request = requestBefore(await this.records(id), seq)
    return this.ctx.get('llm')?.adapter(request.provider).serialize?.(request) ?? JSON.stringify(request)
  }

  private get agents(): AgentService {
    return this.service ?? refuse(503, 'The "agent" plugin is not running.')
  }

  private async existing(id: string): Promise<SessionSummary> {
    return (await this.store.info(id)) ?? refuse(404, `There is no session "${id}".`)
  }

  /** With those that this process writes during the read, so that a page misses none between them and the feed. */
  private async records(id: string): Promise<SessionRecord[]> {
    await this.existing(id)
    const fresh: SessionRecord[] = []
    const stop = this.ctx.on(
      'agent/event',
      (event, agent) => void (agent.id === id && 'seq' in event && fresh.push(event)),
    )
    const stored = (await this.store.read(id).finally(stop))?.records ?? []
    return [...stored, ...fresh.filter(({ seq }) => seq >= stored.length)]
  }

  private async hasBegun({ session }: Agent): Promise<boolean> {
    await session.settled()
    return session.hasBegun
  }

  private async open(id: string | undefined): Promise<Agent> {
    const userId = id === undefined ? undefined : (await this.existing(id)).userId
    const open = id === undefined ? undefined : this.agents.get(id)
    const agent = open ?? this.agents.create({ session: id, user: userId === undefined ? undefined : { id: userId } })
    if (!open || this.own.delete(agent)) this.own.add(agent)
    return agent
  }

  private async startTurn(agent: Agent, run: () => Promise<TurnResult>, started: AgentEvent['type']): Promise<Sent> {
    if (agent.status === 'running')
      refuse(409, 'This session is in the middle of a turn. Wait for it, or stop it.', 'SESSION_BUSY')
    const failure = await new Promise<TurnResult | undefined>((resolve) => {
      const unsubscribe = agent.subscribe(({ type }) => type === started && resolve(undefined))
      void run().then(resolve).finally(unsubscribe)
    })
    return failure
      ? refuse(409, failure.error?.message ?? 'The turn was stopped before it began.', failure.error?.code)
      : { id: agent.id }
  }

  private hear(event: AgentEvent, { id }: Agent): void {
    if (UNSHOWN.has(event.type)) return
    const draft = advance(this.drafts.get(id), event)
    if (draft) this.drafts.set(id, draft)
    else this.drafts.delete(id)
    this.feed.publish({ type: 'agent', session: id, event })
    if (event.type === 'turn-start' || event.type === 'user' || event.type === 'turn-end') this.changed()
    if (event.type === 'turn-end') setImmediate(() => this.releaseIdle())
  }

  /** An idle agent holds its whole history, which its log can give again. */
  private releaseIdle(): void {
    const jobs = this.ctx.get('jobs')?.list() ?? []
    const awaitingJobs = new Set(jobs.filter(({ result }) => !result).map(({ owner }) => owner))
    const idle = [...this.own].filter(
      (agent) => agent.status === 'idle' && !awaitingJobs.has(agent.id) && !this.hasGrant(agent),
    )
    for (const agent of idle.slice(0, -MAX_IDLE_AGENTS)) void agent.dispose()
  }

  private use(service: AgentService | undefined): void {
    this.service = service
    this.changed()
  }

  private changed(): void {
    this.revision = randomUUID()
    this.onChange()
  }
}
