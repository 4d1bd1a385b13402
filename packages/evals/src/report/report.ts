// The report, as `evaluate` gives it and `dsh eval --json` prints it.
import type { JsonObject } from '@x/dsh-tools'
import type { Usage } from '@x/llm'
import type { ExpectedCall } from '../cases/case.ts'

export type MissKind = 'no-call' | 'unwanted-call' | 'wrong-tool' | 'invalid-arguments' | 'wrong-values'

export interface MadeCall {
  name: string
  /** After repair and with defaults, but before any hook's rewrite. */
  arguments: JsonObject
}

/** The first thing that went wrong in a run. */
export interface Miss {
  kind: MissKind
  /** Which call, from 0. */
  at: number
  expected?: MadeCall
  got?: MadeCall
  /** The values that differ, the violations, or what the model said in place of a call. */
  detail: string
}

/** A run that the server or the agent could not finish. It is neither a pass nor a miss. */
export interface RunFailure {
  code: string
  message: string
}

export interface Score {
  passed: number
  /** Passes and misses, counting each repeat. */
  total: number
  /** 0 if nothing was scored. */
  rate: number
  /** The rate's 95% confidence interval. */
  interval: [low: number, high: number]
}

export interface CaseReport extends Score {
  ask: string
  /** Its file and line, or its tool and example. */
  source: string
  calls: readonly ExpectedCall[]
  /** Each different miss, with how many runs had it. */
  misses: (Miss & { count: number })[]
  failures: (RunFailure & { count: number })[]
}

/** How often `got` was called where `expected` should have been. `null` is no call. */
export interface Confusion {
  expected: string | null
  got: string | null
  count: number
}

export interface Change {
  ask: string
  before: Pick<Score, 'passed' | 'total'>
  after: Pick<Score, 'passed' | 'total'>
  /** Whether the two confidence intervals lie apart. If not, it may be chance. */
  isClear: boolean
}

export interface Comparison {
  /** The earlier report's rate. */
  rate: number
  better: Change[]
  worse: Change[]
  /** The asks that only one of the two reports has scored. */
  added: string[]
  removed: string[]
}

export interface EvalReport extends Score {
  version: 1
  mode: string
  repeat: number
  /** How many runs could not be scored. */
  failed: number
  cases: CaseReport[]
  misses: Record<MissKind, number>
  /** Right choices too, so that it makes a whole matrix. */
  confusion: Confusion[]
  /** How many calls were made, and how many of them had arguments that were valid only after repair. */
  repairs: { calls: number; repaired: number }
  usage: Usage
  baseline?: Comparison
}
