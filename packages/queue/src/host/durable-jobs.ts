import { randomUUID } from 'node:crypto'
import type { Context } from '@deepseek-ai/cordis'
import { type ToolDefinition, ToolError, type ToolResult } from '@x/dsh-tools'
import { type Job, type JobControls, type JobProvider, resumeInput, type StartedJob } from '@x/jobs'
import { dataPath, readStored, writeStored } from '@x/storage'
import type { Caller, Execution } from '@x/tool-service'
import { outcomeUnknown, type Reply, standIns, type ToolSpec } from '../protocol.ts'
import type { Dispatcher } from './dispatcher.ts'
import type { RemoteCalls, Ticket } from './remote-calls.ts'
import { standIn } from './stand-in.ts'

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
    return tool !== undefined && standIns.has(tool)
  }

  async start(job: Job, exec: Execution, controls: JobControls): Promise<StartedJob> {
    const { calls } = this
    const spec = standIns.get(exec.tool as ToolDefinition) as ToolSpec
    const channel = this.channel(true) as string
    // A hook that retries makes several calls of one job.
    const ids = new Set<string>()
    let ticket: Ticket
    const queued = new Promise<void>((resolve) => {
      ticket = {
        channel,
        traits: spec.consult ? calls.admitted.get(exec) : spec.traits,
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
      onStart: (resumed) => calls.tickets.set(resumed, ticket),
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

  /**
   * Passes an outcome through this host's hooks. That is done in a scope of its own, since by now the tool may be
   * gone, or its name may belong to a local tool that would do the work a second time.
   */
  private async review({ job, spec, caller, cwd }: StoredJob, reply: Reply): Promise<ToolResult> {
    if (this.dispatcher.isClosed) return reply.result
    const { tools } = this.ctx.isolate('tools')
    const tool = standIn(
      { ...spec, consult: 'arguments' },
      {
        assess: async (args) => ({ args, traits: spec.traits }),
        call: async () => {
          this.calls.absorb(reply)
          return reply
        },
      },
    )
    const unregister = tools.register(tool)
    return tools
      .resume({ name: job.name, arguments: job.arguments, callId: job.callId, caller, cwd })
      .finally(unregister)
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
