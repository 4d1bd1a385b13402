import type { Context } from '@deepseek-ai/cordis'
import type {} from '@x/agent'
import type { Settings } from '../config.ts'
import { Link } from '../link.ts'
import { Dispatcher } from './dispatcher.ts'
import { DurableJobs } from './durable-jobs.ts'
import { RemoteCalls } from './remote-calls.ts'
import { Roster } from './roster.ts'

export async function start(ctx: Context, settings: Settings): Promise<void> {
  const link = new Link(settings, ctx.logger('queue'), 'host')
  const dispatcher = new Dispatcher(link, settings.graceMs, (tool) => roster.isDeserted(tool))
  const calls = new RemoteCalls(ctx, dispatcher, (tool) => roster.workersOf(tool))
  const roster: Roster = new Roster(ctx, link, settings, (spec) => calls.toolFor(spec, settings.visibleTo))
  ctx.effect(() => () => {
    dispatcher.close()
    return link.close()
  })

  await link.whenever(() => roster.refresh())
  await ctx.inject(['jobs'], async function queueJobs(ctx) {
    const jobs = new DurableJobs(ctx, dispatcher, calls)
    ctx.jobs.addProvider(jobs)
    // A session may come from another process that has ended since this one began.
    ctx.on('agent/created', ({ agent }) => void (link.isUp && link.attempt(jobs.recover(agent.id))))
    await ctx.tools.detach(() => link.whenever(async () => ctx.fiber.uid !== null && jobs.recover()))
  })
}
