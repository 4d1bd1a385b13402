import { setTimeout } from 'node:timers/promises'

/** Shares one rate limit among the runs: when the server refuses one request, all wait, and fewer go on at once. */
export class Pace {
  private limit: number
  private active = 0
  private resumeAt = 0
  private readonly waiting: (() => void)[] = []

  constructor(private readonly most: number) {
    this.limit = most
  }

  /** Resolves when a request may be sent. Call `leave` when it has ended. */
  async enter(signal: AbortSignal | undefined): Promise<void> {
    while (this.active >= Math.floor(this.limit)) await new Promise<void>((resolve) => this.waiting.push(resolve))
    this.active++
    while (performance.now() < this.resumeAt && !signal?.aborted)
      await setTimeout(this.resumeAt - performance.now(), undefined, { signal }).catch(() => {})
  }

  leave(): void {
    this.active--
    if (performance.now() >= this.resumeAt) this.limit = Math.min(this.most, this.limit + 0.5 / this.limit)
    for (const wake of this.waiting.splice(0)) wake()
  }

  backOff(delayMs: number): void {
    this.limit = Math.max(1, this.limit / 2)
    this.resumeAt = Math.max(this.resumeAt, performance.now() + delayMs)
  }
}
