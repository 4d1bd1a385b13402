import type { ToolResult } from '@x/dsh-tools'
import type { Call } from './call.ts'

/** A call's place among the calls of one sequence. */
export interface Place {
  /** Resolves at once for a call that may overlap, else when all earlier calls have ended. */
  wait(call: Call): Promise<unknown> | undefined
  /** Lets the next call begin, if this one may overlap. */
  yieldTo(call: Call): void
}

/** Starts calls in the order given. One overlaps the others only where its tool says that is safe. */
export class Sequence {
  private turn: Promise<unknown> = Promise.resolve()
  private readonly running = new Set<Promise<ToolResult>>()

  add(start: (place: Place) => Promise<ToolResult>): Promise<ToolResult> {
    const { turn, running } = this
    let release: () => void
    this.turn = new Promise<void>((resolve) => {
      release = resolve
    })
    return turn.then(async () => {
      const earlier = [...running]
      const result = start({
        wait: (call) =>
          !earlier.length || isSafe(call) ? undefined : call.offTheClock(() => Promise.all(earlier), false),
        yieldTo: (call) => isSafe(call) && release(),
      })
      running.add(result)
      try {
        return await result
      } finally {
        running.delete(result)
        release()
      }
    })
  }
}

function isSafe(call: Call): boolean {
  const safe = call.tool?.isConcurrencySafe
  return (typeof safe === 'function' ? safe(call.checked?.input, call) : safe) === true
}
