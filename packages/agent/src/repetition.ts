const REMEMBERED_STEPS = 8
const WARN_AFTER = 2
const STOP_AFTER = 5

export const REPETITION_WARNING =
  '[Warning: you have repeated the same call and got the same result. Do something else, or answer the user; otherwise this turn will be stopped.]'

/** Notices steps that bring nothing new: the same call with the same result, alone or in a short cycle. */
export class RepetitionWatch {
  private readonly recent: string[] = []
  private staleSteps = 0

  observe(signature: string, isPolling: boolean): 'fine' | 'warn' | 'stop' {
    this.staleSteps = this.recent.includes(signature) && !isPolling ? this.staleSteps + 1 : 0
    if (this.recent.push(signature) > REMEMBERED_STEPS) this.recent.shift()
    return this.staleSteps >= STOP_AFTER ? 'stop' : this.staleSteps >= WARN_AFTER ? 'warn' : 'fine'
  }
}
