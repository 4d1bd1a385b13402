import { randomUUID } from 'node:crypto'
import type { Context } from '@deepseek-ai/cordis'
import { FORMAT_EXAMPLES } from '@x/dsh-tools/internal'
import { Approvals } from './approvals.ts'
import { CallLog } from './call-log.ts'
import { Chats } from './chats.ts'
import { Feed } from './feed.ts'
import { plainProgress } from './past-call.ts'
import type { Change, JobView, ModelView, Numbered, Snapshot, State } from './protocol.ts'
import { Toolbox } from './toolbox.ts'

type Topic = keyof State

/** All that a page shows, and the feed that keeps it current. Any service may come and go beneath it. */
export class LiveState {
  readonly feed = new Feed()
  readonly calls: CallLog
  readonly approvals: Approvals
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
    approvals: () => this.approvals.list(),
    jobs: () => jobViews(this.ctx),
  }

  constructor(private readonly ctx: Context) {
    const { feed } = this
    this.toolbox = new Toolbox(ctx)
    this.calls = new CallLog(ctx, feed)
    this.approvals = new Approvals(ctx, this.calls, () => this.touch('approvals'))
    const { granted } = this.approvals
    this.chats = new Chats(
      ctx,
      feed,
      (agent) => granted.has(agent),
      () => this.touch('sessions'),
    )
    // An adapter learns what its server offers and takes in the course of a turn.
    ctx.on('agent/event', ({ type }) => void (type === 'turn-end' && this.touch('model')))
    ctx.on('jobs/change', () => this.touch('jobs'))
    ctx.on('host/reloaded', (plugin) => feed.publish({ type: 'reloaded', plugin }))
    ctx.on('tools/change', () => this.touch('tools'))
    ctx.on('host/change', () => this.touch('host', 'model', 'jobs', 'tools'))
  }

  snapshot(): Numbered<Snapshot> {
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
  return (ctx.get('jobs')?.list() ?? []).map(({ id, name, owner, status, progress, startedAt, endedAt, result }) => {
    const error = result?.isError ? result.error.message.slice(0, 500) : undefined
    return { id, name, owner, status, progress: plainProgress(progress), startedAt, endedAt, error }
  })
}
