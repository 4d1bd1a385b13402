import type { Context } from '@deepseek-ai/cordis'
import { describeJob, type Job } from '@x/jobs'
import type { Agent } from './agent.ts'

/** Tells an agent when one of its jobs has ended, also one that ended while the session was closed. */
export const jobNotices = {
  name: 'job-notices',
  inject: ['jobs', 'agents'],
  apply(ctx: Context): void {
    const { jobs, agents } = ctx
    const tell = (agent: Agent | undefined, job: Job, wake: boolean): void => {
      if (!agent || !job.result || job.isReported) return
      const note = {
        content: describeJob(job),
        source: 'job' as const,
        isStale: () => job.isReported === true,
        onDelivered: () => jobs.markReported(job.id),
      }
      if (wake) agent.wakeWith(note)
      else agent.inbox.add(note)
    }
    // Whoever cancelled a job does not want the model to start up again over it.
    ctx.on('jobs/change', (job) => tell(job.owner ? agents.get(job.owner) : undefined, job, job.status !== 'cancelled'))
    ctx.on('agent/created', ({ agent }) => {
      for (const job of jobs.list(agent.id)) tell(agent, job, false)
    })
  },
}
