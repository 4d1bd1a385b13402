import type { Context } from '@deepseek-ai/cordis'
import { textContent } from '@x/dsh-tools'
import { describeJob, type Job } from '@x/jobs'
import type { Lease, SessionEntry } from '@x/sessions'
import { unproxied } from '@x/tool-service/internal'
import type { Session } from './session/session.ts'

/** No session id has a slash, so this names no session. */
const leaseName = (jobId: string): string => `job/${jobId}`

/**
 * Sees that a session hears how each of its jobs ended. While a job runs here, this process holds a lease in its
 * name, by which other processes tell a job that runs elsewhere from one that died.
 */
export class JobReports {
  private readonly running = new Map<string, { session: Session; lease: Lease }>()
  private readonly reporting = new Set<string>()
  private readonly services: Context['reflect']

  constructor(ctx: Context) {
    this.services = ctx.reflect
    ctx.effect(() => async () => {
      await Promise.all([...this.running.keys()].map((id) => this.letGo(id)))
    })
  }

  /** Read at every step, where `ctx.get` and Cordis's proxy would cost more than a tool call. */
  private get jobs(): Context['jobs'] | undefined {
    const jobs = this.services.get('jobs')
    return jobs && unproxied(jobs)
  }

  /** What to log with a result that is only a job's handle. */
  async follow(session: Session, id: string): Promise<SessionEntry[]> {
    const job = this.jobs?.get(id)
    if (!job || this.running.has(id)) return []
    if (!job.isDurable) this.running.set(id, { session, lease: await session.store.acquire(leaseName(id)) })
    return [{ type: 'job', id, name: job.name, state: job.isDurable ? 'durable' : 'running' }]
  }

  /** Between two steps: queues the results of the session's jobs that have ended. */
  collect(session: Session): void {
    for (const job of this.jobs?.list(session.id) ?? []) {
      if (job.userId === session.header.userId) this.report(session, job)
    }
  }

  /** Stores a result that no turn has collected, since this process may be gone by the session's next turn. */
  keep(job: Job): void {
    const session = this.running.get(job.id)?.session
    if (session) this.report(session, job)
  }

  /** At the start of a turn: what to log for the jobs that no process has any more. */
  async lost(session: Session): Promise<SessionEntry[]> {
    const entries: SessionEntry[] = []
    for (const { id, name, state } of session.ledger.jobs.values()) {
      if (state === 'durable' || this.jobs?.get(id) || (await session.store.isBusy(leaseName(id)))) continue
      const text = `Job ${id} (${name}) was lost: the process that ran it ended first. Its outcome is unknown, and it was not run again. Check what it did before you repeat it.`
      entries.push(
        { type: 'queued', source: 'job', jobId: id, content: textContent(text) },
        { type: 'job', id, name, state: 'reported', status: 'lost' },
      )
    }
    return entries
  }

  private report(session: Session, job: Job): void {
    const { id, name, status, isReported } = job
    if (status === 'running' || this.reporting.has(id) || (isReported && !session.ledger.jobs.has(id))) return
    this.reporting.add(id)
    // A result that the model has read with a job tool is not told again.
    const news: SessionEntry[] = isReported
      ? []
      : [{ type: 'queued', source: 'job', jobId: id, content: describeJob(job) }]
    session
      .post(...news, { type: 'job', id, name, state: 'reported', status })
      .then(() => this.jobs?.markReported(id))
      .finally(() => this.letGo(id))
      // The session has logged the failure.
      .catch(() => {})
  }

  private async letGo(id: string): Promise<void> {
    const lease = this.running.get(id)?.lease
    this.running.delete(id)
    this.reporting.delete(id)
    await lease?.release()
  }
}
