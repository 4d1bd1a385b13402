import { randomUUID } from 'node:crypto'
import { EventEmitter, once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Context } from '@deepseek-ai/cordis'
import { messageOf, ToolError } from '@x/dsh-tools'
import { Redis } from 'ioredis'
import type { Settings } from './config.ts'
import { FORMAT } from './protocol.ts'

const TICKS_IN_GRACE = 10
const START_MS = 2000
const RETRY_MS = 250
/** Long enough for every process to reconnect after Redis has come back. */
const REGROUP_MS = 1000

export type Logger = ReturnType<Context['logger']>

/** The connections to Redis and their health. It reconnects for ever, and commands wait for that. */
export class Link extends EventEmitter<{ up: []; down: []; tick: []; change: []; message: [text: string] }> {
  /** Also the name of this process's own channel, within the prefix. */
  readonly id: string
  readonly prefix: string
  readonly redis: Redis
  /** Pending for a moment after a reconnection, while what Redis says of other processes cannot be relied on. */
  regrouping: Promise<void> | undefined
  private readonly subscriber: Redis
  private readonly channels = new Set<string>()
  private readonly address: string
  private readonly timer: NodeJS.Timeout
  private isConnected = false
  private hasConnected = false
  private isPinging = false
  private isClosed = false
  /** Counted in ticks and not by the clock, so that a blocked event loop is not taken for an outage. */
  private silence = 0
  private problem: string | undefined

  constructor(
    settings: Settings,
    readonly logger: Logger,
    name: string,
  ) {
    super()
    this.setMaxListeners(0)
    this.id = `${name}-${randomUUID().slice(0, 8)}`
    this.prefix = `${settings.prefix}:${FORMAT}`
    this.address = new URL(settings.redis).host
    this.channels.add(this.key(this.id))
    this.redis = new Redis(settings.redis, {
      maxRetriesPerRequest: null,
      retryStrategy: () => RETRY_MS,
      connectTimeout: 5000,
      // Notices a connection that the network has silently dropped. BullMQ blocks for 10 s at most.
      socketTimeout: 20_000,
      autoResubscribe: false,
    })
    this.subscriber = this.redis.duplicate().on('message', (_, text) => this.emit('message', text))
    for (const client of [this.redis, this.subscriber]) {
      client.on('ready', () => this.join()).on('close', () => this.lose())
      client.on('error', (error) => this.report(error))
    }
    this.timer = setInterval(() => this.tick(), settings.graceMs / TICKS_IN_GRACE)
  }

  get isUp(): boolean {
    return this.isConnected && !this.isOut
  }

  /** Whether Redis has been away for longer than the grace. */
  get isOut(): boolean {
    return this.silence > TICKS_IN_GRACE || this.isClosed
  }

  get trouble(): string {
    return `Redis at ${this.address} is not available (${this.problem ?? 'it does not answer'})`
  }

  key(name: string): string {
    return `${this.prefix}:${name}`
  }

  listenTo(channel: string): void {
    if (this.channels.has(channel)) return
    this.channels.add(channel)
    this.attempt(this.subscriber.subscribe(channel))
  }

  /** Does `work` whenever Redis is reached, and waits a bounded time for the first attempt. */
  async whenever(work: () => Promise<unknown>): Promise<void> {
    const first = new Promise<void>((resolve) => {
      const run = (): void => resolve(this.attempt(work()))
      this.on('up', run).once('down', resolve)
      if (this.isUp) run()
      else if (this.problem) resolve()
    })
    if (!(await within(START_MS, first))) this.report(new Error('it does not answer'))
  }

  /** Waits out a short absence of Redis, and refuses a call during a long one. */
  async whenUp(tool: string, signal?: AbortSignal): Promise<void> {
    while (!this.isUp) {
      if (this.isOut) throw new ToolError('QUEUE_UNAVAILABLE', `${tool} was not run: ${this.trouble}.`)
      await once(this, 'change', { signal })
    }
  }

  /** Repeats a command that Redis refuses, such as for want of memory, until it is taken. */
  async insist<T>(command: () => Promise<T>): Promise<T> {
    for (;;) {
      try {
        return await command()
      } catch (error) {
        if (this.isClosed) throw error
        this.report(error)
        await sleep(RETRY_MS)
      }
    }
  }

  /** For work that is done again later, or whose loss does no harm. */
  async attempt(work: Promise<unknown>): Promise<void> {
    await work.catch((error) => this.report(error))
  }

  /** Logs only the message, since the error of a refused login holds the password. */
  report(error: unknown): void {
    const problem = messageOf(error)
    if (this.isClosed || problem === this.problem) return
    this.problem = problem
    this.logger.warn('%s', this.isConnected ? `Redis at ${this.address}: ${problem}` : `${this.trouble}. Still trying.`)
    if (!this.isConnected) this.emit('down')
  }

  async close(): Promise<void> {
    const { isUp } = this
    this.isClosed = true
    clearInterval(this.timer)
    this.emit('change')
    // Lets the last cancellations through.
    if (isUp) await within(1000, this.attempt(this.redis.ping()))
    this.redis.disconnect()
    this.subscriber.disconnect()
  }

  private async join(): Promise<void> {
    if (this.redis.status !== 'ready' || this.subscriber.status !== 'ready') return
    try {
      await this.subscriber.subscribe(...this.channels)
    } catch (error) {
      return this.report(error)
    }
    if (this.problem) this.logger.info('Redis at %s is available again.', this.address)
    Object.assign(this, { isConnected: true, hasConnected: true, silence: 0, problem: undefined })
    this.emit('up')
    this.emit('change')
  }

  private lose(): void {
    this.isConnected = false
    if (!this.hasConnected || this.regrouping) return
    this.emit('down')
    this.regrouping = this.regroup()
  }

  private async regroup(): Promise<void> {
    while (!this.isConnected && !this.isClosed) {
      await once(this, 'change')
      if (this.isConnected) await sleep(REGROUP_MS, undefined, { ref: false })
    }
    this.regrouping = undefined
  }

  private tick(): void {
    this.silence++
    if (this.isConnected && !this.isPinging) this.attempt(this.ping())
    this.emit('tick')
    this.emit('change')
  }

  /** On the subscriber, where it does not wait behind a burst of calls or a large upload. */
  private async ping(): Promise<void> {
    this.isPinging = true
    await this.subscriber.ping().finally(() => {
      this.isPinging = false
    })
    this.silence = 0
  }
}

/** Whether `work` ended in time. */
export async function within(ms: number, work: Promise<unknown>): Promise<boolean> {
  const timer = new AbortController()
  try {
    return await Promise.race([work.then(() => true), sleep(ms, false, { signal: timer.signal })])
  } finally {
    timer.abort()
  }
}

/** Runs `work` at each tick while Redis is up, but never twice at once. */
export function repeat(link: Link, work: () => Promise<unknown>): void {
  let isBusy = false
  link.on('tick', async () => {
    if (isBusy || !link.isUp) return
    isBusy = true
    await link.attempt(work())
    isBusy = false
  })
}
