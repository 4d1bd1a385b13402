import { randomUUID } from 'node:crypto'
import type { Context } from '@deepseek-ai/cordis'
import { type Agent, type AgentEvent, requestBefore, type SessionStore, type SessionSummary } from '@x/agent'
import { textContent, type User } from '@x/dsh-tools'
import { type AgentPool, begin } from './agent-pool.ts'
import type { Feed } from './feed.ts'
import { refuse } from './http.ts'
import type { Draft, Message, Numbered, Sent, SessionPage, State } from './protocol.ts'
import { addUsage, advance, NO_USAGE, pageStart } from './transcript.ts'

const PAGE_RECORDS = 80
/** What a page has no use for: it is large, it is bookkeeping, or it reaches the page with the calls. */
const UNSHOWN = new Set<AgentEvent['type']>([
  'request',
  'plugin',
  'started',
  'grant',
  'waiting',
  'call-start',
  'call-progress',
])

/** `ctx.commands`, where a plugin provides it. It resolves to nothing for a line that is meant for the model. */
interface Commands {
  execute(agent: Agent, line: string): Promise<{ result: { kind: string; text?: string } } | undefined>
}

const missing = (id: string): never => refuse(404, `There is no session "${id}".`, 'NO_SESSION')

/** The conversations. Turns run here, whether or not a page is looking. */
export class Chats {
  private revision = randomUUID()
  private readonly drafts = new Map<string, Draft>()

  constructor(
    private readonly ctx: Context,
    private readonly feed: Feed,
    private readonly pool: AgentPool,
    private readonly onChange: () => void,
  ) {
    // An agent with a store of its own, as an eval's has, is none of these conversations.
    ctx.on('agent/event', (event, agent) => (agent.ownSessions ? undefined : this.hear(event, agent)))
  }

  view(): State['sessions'] {
    return { revision: this.revision, available: this.pool.service !== undefined, running: [...this.drafts.keys()] }
  }

  async list(user: User | undefined): Promise<SessionSummary[]> {
    return this.pool.service ? this.store.list({ userId: user?.id }) : []
  }

  /** The last records before `before`. */
  async page(id: string, before = Number.POSITIVE_INFINITY): Promise<Numbered<SessionPage>> {
    // Stamped before the wait, so that no change is missed. A page knows a repeated record by its number.
    const live = this.feed.stamp({ draft: this.drafts.get(id) })
    const summary = await this.summary(id)
    const isBusy = !live.draft && (await this.store.isBusy(id))
    const { records } = (await this.store.read(id)) ?? missing(id)
    const shown = records.filter(({ type, seq }) => seq < before && !UNSHOWN.has(type))
    const start = pageStart(shown, PAGE_RECORDS)
    const usage = records.reduce(addUsage, NO_USAGE)
    const isElsewhere = isBusy && !this.drafts.has(id)
    return { ...live, summary, records: shown.slice(start), hasEarlier: start > 0, usage, isElsewhere }
  }

  async send(id: string | undefined, { text, images }: Message, user: User | undefined): Promise<Sent> {
    const content = [...(text.trim() ? textContent(text) : []), ...images]
    const commands =
      text.startsWith('/') && !images.length ? (this.ctx.get('commands') as Commands | undefined) : undefined
    const agent = await this.open(id, user)
    const command = await commands?.execute(agent, text)
    if (!command) {
      await begin(
        idle(agent),
        () => agent.run({ content }),
        (event) => event.type === 'user' && !event.source,
      )
      return { id: agent.id }
    }
    await agent.session.settled()
    this.pool.releaseIdle()
    const { kind, text: reply } = command.result
    if (kind === 'error') refuse(400, String(reply))
    return { id: agent.status === 'running' || agent.session.hasBegun ? agent.id : undefined, reply }
  }

  async retry(id: string, user: User | undefined): Promise<Sent> {
    const agent = await this.open(id, user)
    await begin(
      idle(agent),
      () => agent.retry(),
      ({ type }) => type === 'turn-start',
    )
    return { id }
  }

  stop(id: string): void {
    this.pool.agents.get(id)?.cancel()
  }

  async rename(id: string, title: string): Promise<void> {
    await this.summary(id)
    await this.store.rename(id, title)
    this.changed()
  }

  async delete(id: string): Promise<void> {
    await this.summary(id)
    for (const agent of this.pool.agents.list()) if (agent.id === id) await agent.dispose()
    await this.store.delete(id)
    const jobs = this.ctx.get('jobs')
    for (const job of jobs?.list(id) ?? []) void jobs?.cancel(job.id).then(() => jobs.markReported(job.id))
    this.changed()
  }

  /** The body of the request that the record at `seq` answered. */
  async request(id: string, seq: number): Promise<string> {
    const request = requestBefore(((await this.store.read(id)) ?? missing(id)).records, seq)
    return this.ctx.get('llm')?.adapter(request.provider).serialize?.(request) ?? JSON.stringify(request)
  }

  changed(): void {
    this.revision = randomUUID()
    this.onChange()
  }

  private get store(): SessionStore {
    return this.pool.agents.sessions
  }

  private async summary(id: string): Promise<SessionSummary> {
    return (await this.store.info(id)) ?? missing(id)
  }

  private async open(id: string | undefined, user: User | undefined): Promise<Agent> {
    if (id !== undefined && (await this.summary(id)).userId !== user?.id)
      refuse(403, 'This session is another user’s. Run as that user to carry it on.', 'SESSION_FORBIDDEN')
    return this.pool.open(id, user)
  }

  private hear(event: AgentEvent, { id }: Agent): void {
    if (UNSHOWN.has(event.type)) return
    const draft = advance(this.drafts.get(id), event)
    if (draft) this.drafts.set(id, draft)
    else this.drafts.delete(id)
    this.feed.publish({ type: 'agent', session: id, event })
    if (event.type === 'turn-start' || event.type === 'user' || event.type === 'turn-end') this.changed()
    if (event.type === 'turn-end') setImmediate(() => this.pool.releaseIdle())
  }
}

const idle = (agent: Agent): Agent =>
  agent.status === 'idle'
    ? agent
    : refuse(409, 'This session is in the middle of a turn. Wait for it, or stop it.', 'SESSION_BUSY')
