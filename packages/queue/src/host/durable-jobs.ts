import { randomUUID } from 'node:crypto'
import type { Context } from '@deepseek-ai/cordis'
import { ToolError, type ToolResult, type User } from '@x/dsh-tools'
import { type Job, type JobControls, type JobProvider, resumeInput, type StartedJob } from '@x/jobs'
import { dataPath, readStored, writeStored } from '@x/storage'
import type { Caller, Execution } from '@x/tool-service'
import { reviewOutcome } from '@x/tool-service/internal'
import { outcomeUnknown, type Reply, type ToolSpec } from '../protocol.ts'
import type { Dispatcher } from './dispatcher.ts'
import { passOn, type RemoteCalls, type Ticket } from './remote-calls.ts'
import { specOfRemote } from './remote-tool.ts'

interface StoredJob {
  job: Job
  spec: ToolSpec
  caller: Caller
  cwd: string
  deadline: number
}

/** Runs the jobs of workers' tools, and takes them up again after a restart. */
export class DurableJobs implements JobProvider {
  private readonly known = new Set<string>()

  constructor(
    private readonly ctx: Context,
    private readonly dispatcher: Dispatcher,
    private readonly calls: RemoteCalls,
  ) {}

  accepts({ tool }: Execution): boolean {
    return specOfRemote(tool) !== undefined
  }

  async start(job: Job, exec: Execution, controls: JobControls): Promise<StartedJob> {
    const { calls } = this
    const spec = specOfRemote(exec.tool) as ToolSpec
    const channel = this.channel(true) as string
    // A hook that retries makes several calls of one job.
    const ids = new Set<string>()
    let ticket: Ticket
    const queued = new Promise<void>((resolve) => {
      ticket = {
        channel,
        stored: (ms): StoredJob => ({ job, spec, caller: exec.caller, cwd: exec.cwd, deadline: Date.now() + ms }),
        onQueued: (id) => {
          this.release([...ids].filter((earlier) => earlier !== id))
          ids.add(id)
          resolve()
        },
      }
    })
    job.isDurable = true
    this.known.add(job.id)
    const done = this.ctx.tools.resume({
      ...resumeInput(job, exec),
      ...controls,
      execute: (_, ctx) => calls.call(spec, ctx, ticket),
    })
    const early = await Promise.race([queued, done])
    if (early?.isError && !ids.size) throw new ToolError(early.error.code, early.error.message, early.error)
    return { done: this.unlessDetached(job, done, controls), release: () => this.release(ids) }
  }

  /** Follows the jobs that earlier processes with this data folder have left in Redis: all, or one session's. */
  async recover(owner?: string): Promise<void> {
    const { link, records } = this.dispatcher
    const channel = this.channel(false)
    if (!channel) return
    const read = async (id: string) => ({ id, stored: await records.read<StoredJob>(id, 'job') })
    const found = await Promise.all((await link.redis.smembers(channel)).map(read))
    await Promise.all(
      found
        .sort((a, b) => (a.stored?.job.startedAt ?? 0) - (b.stored?.job.startedAt ?? 0))
        .filter(({ stored }) => !owner || stored?.job.owner === owner)
        .map(({ id, stored }) => (stored ? this.adopt(id, stored) : link.redis.srem(channel, id))),
    )
  }

  private async adopt(id: string, stored: StoredJob): Promise<void> {
    const { job } = stored
    const reply = await this.dispatcher.records.read<Reply>(id, 'reply')
    if (this.known.has(job.id) || this.dispatcher.isClosed) return
    this.known.add(job.id)
    await this.ctx.jobs.track(job, (controls) => {
      const outcome = reply ? Promise.resolve(reply) : this.follow(id, stored, controls)
      const done = outcome.then((ended) => this.review(stored, ended))
      return { done: this.unlessDetached(job, done, controls), release: () => this.release([id]) }
    })
  }

  private follow(id: string, { spec, deadline }: StoredJob, { signal, onProgress }: JobControls): Promise<Reply> {
    const stopper = new AbortController()
    const timer = setTimeout(() => stopper.abort(new ToolError('TIMEOUT', 'timed out')), deadline - Date.now())
    signal.addEventListener('abort', () => stopper.abort())
    const follower = { tool: spec.name, idempotent: spec.idempotent, isJob: true, signal: stopper.signal, onProgress }
    return this.dispatcher.follow(id, follower).finally(() => clearTimeout(timer))
  }

  private async review({ job, caller, cwd }: StoredJob, reply: Reply): Promise<ToolResult> {
    if (this.dispatcher.isClosed) return reply.result
    const { tools } = this.ctx
    const { name, arguments: args, callId, userId } = job
    const input = {
      name,
      arguments: args,
      callId,
      caller,
      cwd,
      user: userId === undefined ? undefined : ({ id: userId } as User),
    }
    return reviewOutcome(tools, input, () => passOn(reply, tools.current as Execution))
  }

  /** Unloading this plugin does not end a job: the next to load takes it up. */
  private async unlessDetached(job: Job, done: Promise<ToolResult>, { signal }: JobControls): Promise<ToolResult> {
    const result = await done
    if (!this.dispatcher.isClosed) return result
    if (!signal.aborted) await new Promise((resolve) => signal.addEventListener('abort', resolve))
    return outcomeUnknown(job.name, 'it cannot be cancelled without the queue plugin').result
  }

  private release(ids: Iterable<string>): void {
    const { link, records } = this.dispatcher
    for (const id of ids) link.attempt(records.forget(id))
  }

  /** Jobs belong to sessions, and sessions to a data folder, so hosts that share a Redis keep their jobs apart by it. */
  private channel(mayCreate: boolean): string | undefined {
    const { link } = this.dispatcher
    const file = dataPath('queue-host.json')
    if (mayCreate && !readStored(file, 1)) writeStored(file, 1, { id: randomUUID() })
    const home = readStored<{ id: string }>(file, 1)
    const channel = home && link.key(`jobs:${home.id}`)
    if (channel) link.listenTo(channel)
    return channel
  }
}
