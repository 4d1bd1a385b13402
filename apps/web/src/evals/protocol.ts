// What the server and the page say to each other about evals.
import type { EvalProgress, EvalReport, ExpectedCall } from '@x/evals'

export type CaseSource = 'file' | 'examples'

export interface CaseView {
  ask: string
  calls: readonly ExpectedCall[]
}

export interface CasesView {
  /** `problem` says why the file cannot be read. */
  file?: { name: string; cases: CaseView[]; problem?: string }
  examples: CaseView[]
}

/** The latest run. It has `progress` while it goes on, and then a report or an error, unless it was stopped. */
export interface RunView {
  source?: CaseSource
  progress?: EvalProgress
  report?: EvalReport
  error?: { message: string; code?: string }
}

export interface SavedCase {
  yaml: string
  /** The file that it was added to, if there is one. */
  file?: string
  /** Its turn had others before it, on which it may depend. */
  isFollowUp: boolean
}
