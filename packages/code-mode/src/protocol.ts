// The messages between the main thread and a worker. Whatever a program makes or receives travels as JSON text.

export interface ProgramFailure {
  code: string
  message: string
  /** The program's own line, counted from 1. */
  line?: number | undefined
  /** Set when a failed call went uncaught. */
  tool?: string | undefined
}

export type ToWorker =
  { kind: 'run'; code: string; toolNames: string } | { kind: 'answer'; id: number; isError: boolean; json: string }

/** The calls that a program did not await. */
export interface LooseEnds {
  /** The tools whose calls were still pending. */
  abandoned?: string[]
  /** The failures that the program never saw. */
  unheard?: string[]
}

export interface Ending extends LooseEnds {
  kind: 'end'
  json?: string
  failure?: ProgramFailure
  /** The worker cannot, or should not, run another program. */
  isSpent?: boolean
}

export type FromWorker =
  { kind: 'begin' } | { kind: 'call'; id: number; name: string; json: string } | { kind: 'log'; text: string } | Ending
