/** Runs an agent's turns one after another, and cancels them. */
export class TurnQueue {
  /** The running turn and those that wait behind it. */
  private readonly live = new Set<AbortController>()
  private last: Promise<unknown> = Promise.resolve()
  private isClosed = false

  get isBusy(): boolean {
    return this.live.size > 0
  }

  /**
   * `work` must not reject. It calls `finish` once it will take in no more messages, which may be before its last
   * write: a message that arrives from then on starts a turn of its own.
   */
  add<T>(
    outer: (AbortSignal | undefined)[],
    work: (signal: AbortSignal, finish: (stopCalls: boolean) => void) => Promise<T>,
  ): Promise<T> {
    const controller = new AbortController()
    const signals = outer.filter((signal) => signal !== undefined)
    const signal = signals.length ? AbortSignal.any([controller.signal, ...signals]) : controller.signal
    if (this.isClosed) controller.abort()
    this.live.add(controller)
    const result = this.last.then(() =>
      work(signal, (stopCalls) => {
        this.live.delete(controller)
        if (stopCalls) controller.abort()
      }),
    )
    this.last = result
    return result
  }

  cancel(): void {
    for (const turn of this.live) turn.abort()
  }

  /** Cancels the turns, and every later one too. */
  close(): void {
    this.isClosed = true
    this.cancel()
  }

  async whenIdle(): Promise<void> {
    for (let seen: unknown; seen !== this.last; ) {
      seen = this.last
      await seen
    }
  }
}
