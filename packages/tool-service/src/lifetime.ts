import { setMaxListeners } from 'node:events'
import { ToolError } from '@x/dsh-tools'

const LONGEST_TIMER = 2 ** 31 - 1

// Most calls end within one turn of the event loop and need no timer or listener, so these wait for the next turn.
const unwatched: Lifetime[] = []
/** The `setImmediate` that scheduled the next sweep. If that was a test's fake timer, the sweep may never come. */
let sweepDueFrom: typeof setImmediate | undefined

function watchAll(): void {
  sweepDueFrom = undefined
  for (const lifetime of unwatched.splice(0)) lifetime.watch()
}

/** A call's deadline and cancellation. */
export abstract class Lifetime {
  isOver = false
  /** Why the call was cut short, if it was. */
  interruption: ToolError | undefined = undefined
  protected timeoutMs = Number.POSITIVE_INFINITY
  private controller: AbortController | undefined = undefined
  private clock: Clock | undefined = undefined
  private unlisten: (() => void) | undefined = undefined
  private stopWaiting: ((interruption: ToolError) => void) | undefined = undefined

  constructor(
    readonly parent: Lifetime | undefined,
    private readonly callerSignal: AbortSignal | undefined,
  ) {}

  protected abstract describe(code: 'TIMEOUT' | 'ABORTED'): string

  get ownSignal(): AbortSignal {
    if (!this.controller) {
      this.controller = new AbortController()
      setMaxListeners(0, this.controller.signal)
      if (this.interruption) this.controller.abort(this.interruption)
      this.watch()
    }
    return this.controller.signal
  }

  /** There is no deadline until this is called. */
  limitTo(timeoutMs: number): void {
    this.timeoutMs = timeoutMs
    this.clock?.restart(timeoutMs)
  }

  /** This also notices a cancellation that no listener was there to hear. */
  throwIfInterrupted(): void {
    if (!this.isOver && this.isCancelled()) this.interrupt('ABORTED')
    if (this.interruption) throw this.interruption
  }

  /** Settles as `work` does, or rejects as soon as the call is interrupted. */
  until<T>(work: PromiseLike<T>): Promise<T> {
    if (!this.clock && !this.stopWaiting) unwatched.push(this)
    if (sweepDueFrom !== setImmediate) {
      sweepDueFrom = setImmediate
      setImmediate(watchAll)
    }
    return new Promise((resolve, reject) => {
      this.stopWaiting = reject
      if (this.interruption) reject(this.interruption)
      work.then(resolve, reject)
    })
  }

  async offTheClock<T>(wait: () => Promise<T>, withParents = true): Promise<T> {
    const clocks: (Clock | undefined)[] = []
    for (let each: Lifetime | undefined = this; each; each = withParents ? each.parent : undefined) {
      each.watch()
      each.clock?.pause()
      clocks.push(each.clock)
    }
    try {
      return await wait()
    } finally {
      for (const clock of clocks) clock?.resume()
    }
  }

  watch(): void {
    if (!this.isOver && this.isCancelled()) this.interrupt('ABORTED')
    if (this.clock || this.isOver) return
    this.clock = new Clock(this.timeoutMs, () => this.interrupt('TIMEOUT'))
    const signals = [this.callerSignal, this.parent?.ownSignal].filter((signal) => signal !== undefined)
    const cancel = (): void => this.interrupt('ABORTED')
    for (const signal of signals) {
      setMaxListeners(0, signal)
      signal.addEventListener('abort', cancel)
    }
    this.unlisten = () => {
      for (const signal of signals) signal.removeEventListener('abort', cancel)
    }
  }

  end(): void {
    this.isOver = true
    while (unwatched.at(-1)?.isOver) unwatched.pop()
    this.clock?.stop()
    this.unlisten?.()
  }

  private isCancelled(): boolean {
    return this.interruption !== undefined || this.callerSignal?.aborted === true || this.parent?.isCancelled() === true
  }

  private interrupt(code: 'TIMEOUT' | 'ABORTED'): void {
    if (this.isOver) return
    this.interruption = new ToolError(code, this.describe(code))
    this.end()
    this.stopWaiting?.(this.interruption)
    this.controller?.abort(this.interruption)
  }
}

/** A timer that can be paused, by several waiters at once. */
class Clock {
  private timer: NodeJS.Timeout | undefined
  private resumedAt = 0
  private pauses = 1

  constructor(
    private remainingMs: number,
    private readonly onExpiry: () => void,
  ) {
    this.resume()
  }

  pause(): void {
    if (this.pauses++) return
    clearTimeout(this.timer)
    this.remainingMs -= performance.now() - this.resumedAt
  }

  resume(): void {
    if (--this.pauses) return
    this.resumedAt = performance.now()
    this.timer = setTimeout(this.onExpiry, Math.min(Math.max(this.remainingMs, 1), LONGEST_TIMER))
  }

  restart(ms: number): void {
    this.pause()
    this.remainingMs = ms
    this.resume()
  }

  stop(): void {
    clearTimeout(this.timer)
    this.pauses = Number.POSITIVE_INFINITY
  }
}
