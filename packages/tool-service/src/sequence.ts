import { failureResult, type ToolResult } from '@x/dsh-tools'

/** A call's place among the calls of one sequence. */
export interface Place {
  /** The calls before it that have not ended. */
  readonly earlier: readonly Promise<unknown>[]
  /** Lets the next call begin before this one has ended. */
  release(): void
  /** This call waits for a later approval, so those after it must not begin. */
  suspend(): void
}

/** Starts calls in the order given. One overlaps the others only where its tool says that is safe. */
export class Sequence {
  private turn: Promise<unknown> = Promise.resolve()
  private readonly running = new Set<Promise<ToolResult>>()
  private isSuspended = false

  add(name: string, start: (place: Place) => Promise<ToolResult>): Promise<ToolResult> {
    const { turn, running } = this
    let release: () => void
    this.turn = new Promise<void>((resolve) => {
      release = resolve
    })
    const suspend = (): void => {
      this.isSuspended = true
    }
    return turn.then(async () => {
      const result = this.isSuspended ? waitingBehind(name) : start({ earlier: [...running], release, suspend })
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

async function waitingBehind(name: string): Promise<ToolResult> {
  const message = `${name} has not run: it comes after a call that is waiting for approval.`
  return failureResult({ code: 'AWAITING_APPROVAL', message, stage: 'approval' })
}
