import { randomUUID } from 'node:crypto'
import { setTimeout as wait } from 'node:timers/promises'
import type { Context } from '@deepseek-ai/cordis'
import type { User } from '@x/dsh-tools'
import { FORMAT_EXAMPLES } from '@x/dsh-tools/internal'
import { AgentPool } from './agent-pool.ts'
import { Approvals } from './approvals.ts'
import { CallLog } from './call-log.ts'
import { Chats } from './chats.ts'
import { Feed } from './feed.ts'
import { plainProgress } from './past-call.ts'
import type { Change, JobView, ModelView, Numbered, Snapshot, State } from './protocol.ts'
import { StoredAsks } from './stored-asks.ts'
import { Toolbox } from './toolbox.ts'

const POLL_MS = 2000

type Topic = keyof State

/** All that a page shows, and the feed that keeps it current. Any service may come and go beneath it. */
export class LiveState {
  readonly feed = new Feed()
  readonly calls: CallLog
  readonly approvals: Approvals
  readonly storedAsks: StoredAsks
  readonly chats: Chats
  readonly toolbox: Toolbox
  private toolsRevision: string | undefined
  private readonly stale = new Set<Topic>()
  private readonly readers: { [T in Topic]: () => State[T] } = {
    tools: () => {
      this.toolsRevision ??= randomUUID()
      return {
        revision: this.toolsRevision,
        mode: this.ctx.get('tools')?.settings.mode,
        formatExamples: FORMAT_EXAMPLES,
      }
    },
    sessions: () => this.chats.view(),
    host: () => ({
      plugins: this.ctx.get('host')?.plugins() ?? [],
      configProblem: this.ctx.get('host')?.configProblem,
    }),
    model: () => modelView(this.ctx),
    approvals: () => [...this.storedAsks.list(), ...this.approvals.list()],
    defaultUserId: () => this.defaultUser?.id,
    jobs: () => jobViews(this.ctx),
  }

  constructor(
    private readonly ctx: Context,
    readonly defaultUser: User | undefined,
  ) {
    const { feed } = this
    this.toolbox = new Toolbox(ctx)
    this.calls = new CallLog(ctx, feed)
    this.approvals = new Approvals(ctx, this.calls, () => this.touch('approvals'))
    const pool = new AgentPool(ctx, () => queueMicrotask(() => this.sessionsMoved()))
    this.chats = new Chats(ctx, feed, pool, () => this.touch('sessions'))
    this.storedAsks = new StoredAsks(ctx, pool, this.calls, () => this.touch('approvals'))
    ctx.effect(() => {
      // Other processes store and answer asks too, and tell this one nothing.
      const timer = setInterval(() => feed.hasListeners && this.storedAsks.refresh(), POLL_MS).unref()
      return () => clearInterval(timer)
    })
    // An adapter learns what its server offers and takes in the course of a turn.
    ctx.on('agent/event', ({ type }) => void (type === 'turn-end' && this.touch('model')))
    ctx.on('jobs/change', () => this.touch('jobs'))
    ctx.on('host/reloaded', (plugin) => feed.publish({ type: 'reloaded', plugin }))
    ctx.on('tools/change', () => this.touch('tools'))
    ctx.on('host/change', () => {
      this.touch('host', 'model', 'jobs', 'tools')
      this.sessionsMoved()
    })
  }

  async snapshot(): Promise<Numbered<Snapshot>> {
    // A database that does not answer must not keep the rest of the page away.
    await Promise.race([this.storedAsks.refresh(), wait(POLL_MS, undefined, { ref: false })])
    return this.feed.stamp({
      state: this.read(Object.keys(this.readers) as Topic[]) as State,
      calls: this.calls.list(),
    })
  }

  touch(...topics: Topic[]): void {
    for (const topic of topics) this.stale.add(topic)
    if (topics.includes('tools')) this.toolsRevision = undefined
    this.feed.publishLatest(this.takeChanges)
  }

  /** The agents, or the store beneath them, may be others now. */
  private sessionsMoved(): void {
    this.chats.changed()
    void this.storedAsks.refresh()
  }

  private read(topics: Topic[]): Partial<State> {
    return Object.fromEntries(topics.map((topic) => [topic, this.readers[topic]()]))
  }

  private readonly takeChanges = (): Change => {
    const topics = [...this.stale]
    this.stale.clear()
    return { type: 'state', state: this.read(topics) }
  }
}

function modelView(ctx: Context): ModelView {
  const adapter = ctx.get('llm')?.adapter()
  const advice = adapter ? adapter.setupAdvice : 'The "llm" plugin is not running.'
  return {
    ready: !advice,
    advice,
    name: adapter?.defaults?.model || undefined,
    takesImages: adapter?.takesImages,
    settings: ctx.get('modelSettings')?.view(),
  }
}

function jobViews(ctx: Context): JobView[] {
  return (ctx.get('jobs')?.list() ?? []).map(
    ({ id, name, owner, userId, status, progress, startedAt, endedAt, result }) => {
      const error = result?.isError ? result.error.message.slice(0, 500) : undefined
      return { id, name, owner, userId, status, progress: plainProgress(progress), startedAt, endedAt, error }
    },
  )
}
