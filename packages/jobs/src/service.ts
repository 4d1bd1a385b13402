import { randomBytes } from 'node:crypto'
import { type Context, Service } from '@deepseek-ai/cordis'
import { failureResult, messageOf, type ToolResult, textContent } from '@x/dsh-tools'
import type { Execution } from '@x/tool-service'
import { Hooks, type Scope, scopeOf, scopeOfCall, startJobsWith } from '@x/tool-service/internal'
import type { Job, JobControls, JobProvider, StartedJob } from './job.ts'
import { localProvider } from './local.ts'
import { jobTools } from './tools.ts'

declare module '@deepseek-ai/cordis' {
  interface Context {
    jobs: JobService
  }
  interface Events {
    /** A job started, made progress or ended. */
    'jobs/change'(job: Job): void
  }
}

interface Entry {
  job: Job
  /** Only this scope and those around it hear of the job. */
  scope: Scope
  controller: AbortController
  started: StartedJob
  ended: Promise<Job>
  resolve(job: Job | Promise<Job>): void
}

type Starter = (controls: JobControls) => StartedJob | Promise<StartedJob>

const MAX_ENDED_JOBS = 200

/** `ctx.jobs`: takes over the calls of `background` tools, and keeps track of them. */
export class JobService extends Service {
  static readonly inject = ['tools']
  private readonly entries = new Map<string, Entry>()
  private readonly providers: JobProvider[]
  private readonly hooks: Hooks

  constructor(ctx: Context) {
    super(ctx, 'jobs')
    this.hooks = new Hooks(ctx).keepInScopes(['jobs/change'])
    this.providers = [localProvider(ctx)]
    startJobsWith(ctx.tools, (exec) => this.takeOver(exec))
    for (const tool of jobTools(this)) ctx.tools.register(tool)
  }

  /** Adds a place for jobs to run. The provider added last is asked first. */
  addProvider(provider: JobProvider): () => void {
    const { providers } = this
    return this.ctx.effect(() => {
      providers.push(provider)
      return () => void providers.splice(providers.indexOf(provider), 1)
    })
  }

  /** Keeps track of a job. A provider calls this for the jobs that it finds still there after a restart. */
  track(job: Job, start: Starter): Promise<void> {
    return this.trackIn(scopeOf(this.ctx), job, start)
  }

  private async trackIn(scope: Scope, job: Job, start: Starter): Promise<void> {
    const controller = new AbortController()
    const started = await start({
      signal: controller.signal,
      onProgress: (progress) => {
        job.progress = progress
        this.announce(job, scope)
      },
    })
    const entry = { job, scope, controller, started } as Entry
    entry.ended = new Promise((resolve) => {
      entry.resolve = resolve
    })
    // A provider that is reloaded tracks its jobs anew, and those who wait for them must still be answered.
    this.entries.get(job.id)?.resolve(entry.ended)
    this.entries.set(job.id, entry)
    this.announce(job, scope)
    started.done
      .catch((error) => failureResult({ code: 'TOOL_FAILED', message: messageOf(error), stage: 'execute' }))
      .then((result) => this.end(entry, result))
  }

  get(id: string): Job | undefined {
    return this.entries.get(id)?.job
  }

  /** All jobs, or one session's, oldest first. */
  list(owner?: string): Job[] {
    return [...this.entries.values()].map(({ job }) => job).filter((job) => owner === undefined || job.owner === owner)
  }

  /** Resolves when the job has ended. */
  wait(id: string): Promise<Job> {
    return this.entry(id).ended
  }

  cancel(id: string): Promise<Job> {
    const { controller, ended } = this.entry(id)
    controller.abort()
    return ended
  }

  /** Records that the owner has the result, so that it is not told again. */
  markReported(id: string): void {
    const entry = this.entries.get(id)
    if (!entry?.job.result || entry.job.isReported) return
    entry.job.isReported = true
    entry.started.release?.()
  }

  private async takeOver(exec: Execution): Promise<ToolResult> {
    const { name, callId, agent } = exec
    const id = `job_${randomBytes(6).toString('hex')}`
    const job: Job = {
      id,
      name,
      arguments: exec.arguments,
      callId,
      owner: agent?.id,
      userId: exec.user?.id,
      startedAt: Date.now(),
      status: 'running',
    }
    const provider = this.providers.findLast((each) => each.accepts(exec)) as JobProvider
    await this.trackIn(scopeOfCall(exec), job, (controls) => provider.start(job, exec, controls))
    // The caller gave up while the job was starting, and will never see its handle.
    if (exec.signal.aborted) void this.cancel(id)
    exec.trace?.note(`continues in the background: ${id}`)
    const text = `Started ${name} in the background as job ${id}. It has not finished yet; you will be told when it ends.`
    return { isError: false, jobId: id, value: { jobId: id, status: 'running' }, content: textContent(text) }
  }

  private end({ job, scope, resolve }: Entry, result: ToolResult): void {
    const status = !result.isError ? 'completed' : result.error.code === 'ABORTED' ? 'cancelled' : 'failed'
    Object.assign(job, { status, result, endedAt: Date.now(), progress: undefined })
    if (!job.owner) this.markReported(job.id)
    const spare = this.list().filter((each) => each.isReported && each !== job)
    for (const { id } of spare.slice(0, -MAX_ENDED_JOBS)) this.entries.delete(id)
    this.announce(job, scope)
    resolve(job)
  }

  private announce(job: Job, scope: Scope): void {
    this.hooks.notify('jobs/change', scope, job)
  }

  private entry(id: string): Entry {
    const entry = this.entries.get(id)
    if (!entry) throw new Error(`There is no job ${id}.`)
    return entry
  }
}
