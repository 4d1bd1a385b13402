import { randomUUID } from 'node:crypto'
import { messageOf, type Progress } from '@x/dsh-tools'
import type { ApprovalOutcome } from '@x/tool-service'
import type { Queue } from 'bullmq'
import { type Link, repeat } from '../link.ts'
import { Messenger } from '../messenger.ts'
import {
  failure,
  type Notice,
  outcomeUnknown,
  queueName,
  type RelayedAsk,
  type Reply,
  type Request,
} from '../protocol.ts'
import { Records, type State, type Terms } from '../records.ts'

/** A longer backlog is swept in turns, so that Redis is never kept busy for long. */
const SWEPT_AT_ONCE = 1000

/** Whoever waits for a call's outcome. */
export interface Follower {
  tool: string
  signal: AbortSignal
  /** It outlasts this process, an outage and a want of workers, and its record is kept until it is released. */
  isJob: boolean
  idempotent?: boolean
  onProgress(progress: Progress): void
  onQueued?(id: string): void
  onWorker?(worker: string): void
  approve?(ask: RelayedAsk): Promise<ApprovalOutcome>
}

interface Pending extends Follower {
  /** Whether Redis has acknowledged it. */
  isQueued: boolean
  /** When its worker was first seen to be gone. */
  lostAt?: number | undefined
  settle(reply: Reply): void
}

/** Queues calls and sees each to one outcome. Notices make that quick, and a sweep of the records makes it sure. */
export class Dispatcher {
  readonly records: Records
  readonly messenger: Messenger
  isClosed = false
  private readonly pending = new Map<string, Pending>()
  private readonly queues = new Map<string, Promise<Queue>>()
  private swept = 0

  constructor(
    readonly link: Link,
    private readonly graceMs: number,
    private readonly isDeserted: (tool: string) => boolean,
  ) {
    this.records = new Records(link)
    this.messenger = new Messenger(link, {
      hear: (notice) => this.hear(notice),
      answer: async (question) =>
        question.type === 'approve' ? this.pending.get(question.id)?.approve?.(question.ask) : undefined,
    })
    repeat(link, () => this.sweep())
    link.on('tick', () => link.isOut && this.giveUp(link.trouble))
  }

  async send(request: Request, terms: Terms, follower: Follower): Promise<Reply> {
    const { link } = this
    const { tool, signal } = follower
    const queue = await this.queueOf(tool)
    await link.whenUp(tool, signal)
    signal.throwIfAborted()
    const id = randomUUID()
    const reply = this.follow(id, follower, false)
    const pending = this.pending.get(id) as Pending
    Promise.all([this.records.open(id, request, terms), queue.add('call', {}, { jobId: id })]).then(
      () => {
        pending.isQueued = true
        follower.onQueued?.(id)
      },
      (error) => {
        const refusal = failure('QUEUE_UNAVAILABLE', `${tool} was not run: Redis refused it (${messageOf(error)}).`)
        const isRefusal = error?.name === 'ReplyError'
        this.withdraw(id, isRefusal ? refusal : outcomeUnknown(tool, link.trouble))
      },
    )
    return reply
  }

  /** Waits for the outcome of a call that is in Redis, or on its way there. */
  follow(id: string, follower: Follower, isQueued = true): Promise<Reply> {
    const { tool, signal, isJob } = follower
    return new Promise((resolve) => {
      const cancel = (): void => {
        const isLate = signal.reason?.code === 'TIMEOUT' || signal.reason?.name === 'TimeoutError'
        const what = `${tool} ${isLate ? 'timed out' : 'was cancelled'}. It may have done part of its work.`
        const reply = failure(isLate ? 'TIMEOUT' : 'ABORTED', what)
        if (isJob && this.pending.get(id)?.isQueued) this.conclude(id, reply)
        else this.withdraw(id, reply)
      }
      const settle = (reply: Reply): void => {
        this.pending.delete(id)
        signal.removeEventListener('abort', cancel)
        resolve(reply)
      }
      this.pending.set(id, { ...follower, isQueued, settle })
      signal.addEventListener('abort', cancel)
    })
  }

  /** Cancels the calls, and leaves the jobs running. */
  close(): void {
    this.isClosed = true
    this.giveUp('the queue plugin was unloaded')
    for (const { tool, settle } of this.pending.values()) {
      settle(failure('DETACHED', `${tool} goes on in the background without this process.`))
    }
  }

  private hear(notice: Notice): void {
    const pending = this.pending.get(notice.id)
    if (!pending) return
    if (notice.type === 'start') pending.onWorker?.(notice.worker)
    if (notice.type === 'progress') pending.onProgress(notice.progress)
    if (notice.type === 'end') this.link.attempt(this.collect(notice.id, notice.reply))
  }

  private async collect(id: string, given?: Reply): Promise<void> {
    const reply = given ?? (await this.records.read<Reply>(id, 'reply'))
    const pending = this.pending.get(id)
    if (!reply || !pending) return
    // The reply can overtake the acknowledgement, since they come on different connections.
    if (!pending.isQueued) pending.onQueued?.(id)
    pending.settle(reply)
    if (!pending.isJob) await this.records.forget(id)
  }

  private async sweep(): Promise<void> {
    const from = this.swept < this.pending.size ? this.swept : 0
    this.swept = from + SWEPT_AT_ONCE
    const calls = [...this.pending].slice(from, this.swept).filter(([, { isQueued }]) => isQueued)
    const states = await this.records.states(calls.map(([id]) => id))
    await Promise.all(calls.map(([id, pending], index) => this.review(id, pending, states[index] as State)))
  }

  private async review(id: string, pending: Pending, state: State): Promise<void> {
    const { tool, isJob, idempotent, settle } = pending
    if (state === 'ended') return this.collect(id)
    if (state === 'gone') return settle(outcomeUnknown(tool, 'Redis no longer has the call'))
    // BullMQ hands a stalled call to another worker, but there may be none, or none with room for it.
    pending.lostAt = state === 'lost' && !this.link.regrouping ? (pending.lostAt ?? performance.now()) : undefined
    const isLost = pending.lostAt !== undefined && performance.now() - pending.lostAt >= this.graceMs
    if (isLost && (!idempotent || (!isJob && this.isDeserted(tool)))) {
      return this.records.finish(id, outcomeUnknown(tool, 'its worker died while running it'))
    }
    if (state !== 'waiting' || isJob || !this.isDeserted(tool)) return
    const wasWaiting = await this.erase(id, tool)
    const refusal = failure('NO_WORKER', `${tool} was not run: no worker offers it any more.`)
    settle(wasWaiting ? refusal : outcomeUnknown(tool, 'it was withdrawn just as a worker took it'))
  }

  private giveUp(why: string): void {
    for (const [id, { tool, isJob, isQueued }] of this.pending) {
      if (!isJob || !isQueued) this.withdraw(id, outcomeUnknown(tool, why))
    }
  }

  /** Ends a call and leaves nothing of it in Redis. */
  private withdraw(id: string, reply: Reply): void {
    const pending = this.pending.get(id)
    if (!pending) return
    pending.settle(reply)
    this.link.attempt(this.erase(id, pending.tool))
  }

  /** Ends a job, and leaves the outcome for its session. */
  private conclude(id: string, reply: Reply): void {
    this.pending.get(id)?.settle(reply)
    this.link.attempt(this.records.finish(id, reply))
  }

  private async erase(id: string, tool: string): Promise<boolean> {
    const wasWaiting = await this.records.forget(id)
    if (wasWaiting) await (await this.queueOf(tool)).remove(id)
    return wasWaiting
  }

  private queueOf(tool: string): Promise<Queue> {
    const queue = this.queues.get(tool) ?? this.openQueue(tool)
    this.queues.set(tool, queue)
    return queue
  }

  /** BullMQ takes long to import, and a host that only lists tools has no need of it. */
  private async openQueue(tool: string): Promise<Queue> {
    const { link } = this
    const { Queue } = await import('bullmq')
    const queue = new Queue(queueName(tool), {
      connection: link.redis,
      prefix: link.prefix,
      // With these it sends nothing as it starts, and so cannot fail to start.
      skipVersionCheck: true,
      skipWaitingForReady: true,
      streams: { events: { maxLen: 0 } },
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
    })
    return queue.on('error', (error) => link.report(error))
  }
}
