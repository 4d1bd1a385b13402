import type { ToolDefinition } from '@x/dsh-tools'
import type { ToolService } from '@x/tool-service'
import { DelayedError, type Job, WaitingError, Worker } from 'bullmq'
import type { Settings } from '../config.ts'
import { type Link, repeat, within } from '../link.ts'
import { Messenger } from '../messenger.ts'
import { failure, outcomeUnknown, queueName } from '../protocol.ts'
import { type Claim, Records } from '../records.ts'
import { assess } from './describe.ts'
import { runCall, type Workplace } from './run-call.ts'

interface Taken {
  tool: string
  controller: AbortController
  claimed: Promise<Claim>
  ran?: Promise<unknown>
  stored?: Promise<unknown>
}

/** Takes calls from each offered tool's queue, and runs those that it can claim. */
export class Consumer {
  private offered: ReadonlyMap<string, ToolDefinition> = new Map()
  private readonly workers = new Map<string, Worker>()
  private readonly leaving = new Set<Promise<unknown>>()
  private readonly taken = new Map<string, Taken>()
  private readonly records: Records
  private readonly place: Workplace

  constructor(
    private readonly link: Link,
    private readonly settings: Settings,
    tools: ToolService,
  ) {
    this.records = new Records(link)
    const messenger = new Messenger(link, {
      hear: ({ type, id }) => type === 'cancel' && this.taken.get(id)?.controller.abort(),
      answer: async (question) => {
        const tool = question.type === 'assess' && this.offered.get(question.name)
        return tool ? assess(tool, question.args, question.user) : undefined
      },
    })
    this.place = { tools, messenger, worker: link.id }
    repeat(link, () => this.stopUnwanted())
  }

  /** Serves these tools and no others. Calls that have started run to their end. */
  serve(offered: ReadonlyMap<string, ToolDefinition>): void {
    this.offered = offered
    for (const [name, worker] of this.workers) {
      if (offered.has(name)) continue
      this.workers.delete(name)
      const left = this.link.attempt(this.retire(name, worker)).finally(() => this.leaving.delete(left))
      this.leaving.add(left)
    }
    if (!this.link.isUp) return
    for (const name of offered.keys()) if (!this.workers.has(name)) this.workers.set(name, this.hire(name))
  }

  async drain(): Promise<void> {
    this.serve(new Map())
    if (this.taken.size) this.link.logger.info('finishing %d calls before it stops', this.taken.size)
    await Promise.all(this.leaving)
  }

  private hire(name: string): Worker {
    const { link, settings } = this
    const worker: Worker = new Worker(queueName(name), (job, token) => this.take(name, worker, job, token as string), {
      connection: link.redis,
      prefix: link.prefix,
      concurrency: settings.concurrency,
      lockDuration: settings.graceMs,
      stalledInterval: Math.ceil(settings.graceMs / 2),
      // A stalled call always comes back, and its record decides whether it may run again.
      maxStalledCount: 2 ** 31 - 1,
      runRetryDelay: 1000,
    })
    // The link reports outages, and a lock that was lost in one does no harm.
    return worker.on('error', ({ message }) => link.logger.debug('%s', message))
  }

  private async retire(name: string, worker: Worker): Promise<void> {
    const { link, settings } = this
    await worker.pause(true)
    const own = [...this.taken.values()].filter(({ tool }) => tool === name)
    // Bodies get as long as they need, and Redis only the grace.
    await within(settings.graceMs, Promise.allSettled(own.map(({ claimed }) => claimed)))
    await Promise.all(own.map(({ ran }) => ran))
    await within(settings.graceMs, Promise.allSettled(own.map(({ stored }) => stored)))
    await within(settings.graceMs, worker.close(!link.isUp))
  }

  private async take(tool: string, worker: Worker, job: Job, token: string): Promise<void> {
    const { link, records } = this
    const id = job.id as string
    await link.regrouping
    if (this.workers.get(tool) !== worker) {
      await job.moveToWait(token)
      throw new WaitingError()
    }
    if (this.taken.has(id)) return this.postpone(job, token)
    const claimed = records.claim(id, token, this.offered.get(tool)?.idempotent === true)
    const call: Taken = { tool, controller: new AbortController(), claimed }
    this.taken.set(id, call)
    try {
      const [verdict, detail] = await claimed
      if (verdict === 'running') await this.postpone(job, token)
      if (verdict === 'lost') await records.finish(id, outcomeUnknown(tool, `worker ${detail} died while running it`))
      if (verdict === 'late') await records.finish(id, failure('TIMEOUT', `${tool} timed out before it ran.`))
      if (verdict !== 'yours') return
      const ran = runCall(this.place, { id, tool, signal: call.controller.signal }, JSON.parse(detail))
      call.ran = ran
      call.stored = ran.then((reply) => records.finish(id, reply, outcomeUnknown(tool, 'Redis lost its result')))
      await call.stored
    } finally {
      this.taken.delete(id)
    }
  }

  /** The call stalled, but its worker lives: that one was cut off, or its tool blocked the event loop. */
  private async postpone(job: Job, token: string): Promise<never> {
    await job.moveToDelayed(Date.now() + this.settings.graceMs, token)
    throw new DelayedError()
  }

  /** Makes up for a cancellation whose notice was lost. */
  private async stopUnwanted(): Promise<void> {
    const calls = [...this.taken]
    const states = await this.records.states(calls.map(([id]) => id))
    for (const [index, [, { controller }]] of calls.entries()) {
      if (states[index] === 'gone' || states[index] === 'ended') controller.abort()
    }
  }
}
