import type { LocatedCase } from '../cases/case.ts'
import type { RunOutcome } from '../run/run-case.ts'
import type { CaseReport, EvalReport, Score } from './report.ts'

const Z_95 = 1.959964

/** With Wilson's interval, which holds for few runs and for rates of 0 and 1. */
export function scoreOf(passed: number, total: number): Score {
  if (!total) return { passed, total, rate: 0, interval: [0, 1] }
  const rate = passed / total
  const pull = Z_95 ** 2 / total
  const spread = Math.sqrt(pull * rate * (1 - rate) + pull ** 2 / 4)
  const bound = (side: number): number => Math.abs(Number(((rate + pull / 2 + side * spread) / (1 + pull)).toFixed(4)))
  return { passed, total, rate, interval: [bound(-1), bound(1)] }
}

/** `runs` has a list for each case. */
export function summarise(cases: readonly LocatedCase[], runs: readonly RunOutcome[][], mode: string): EvalReport {
  const all = runs.flat()
  const scored = all.filter(({ failure }) => !failure)
  const sum = (count: (run: RunOutcome) => number): number => all.reduce((total, run) => total + count(run), 0)
  const misses = { 'no-call': 0, 'unwanted-call': 0, 'wrong-tool': 0, 'invalid-arguments': 0, 'wrong-values': 0 }
  for (const { miss } of scored) if (miss) misses[miss.kind]++
  return {
    version: 1,
    ...scoreOfRuns(all),
    failed: all.length - scored.length,
    mode,
    repeat: runs[0]?.length ?? 0,
    misses,
    confusion: counted(scored.flatMap(({ choices }) => choices)),
    repairs: { calls: sum(({ calls }) => calls), repaired: sum(({ repaired }) => repaired) },
    usage: {
      inputTokens: sum(({ usage }) => usage.inputTokens),
      outputTokens: sum(({ usage }) => usage.outputTokens),
      cacheReadTokens: sum(({ usage }) => usage.cacheReadTokens),
    },
    cases: cases.map((each, index) => caseReport(each, runs[index] ?? [])),
  }
}

function caseReport({ ask, calls, locate }: LocatedCase, runs: readonly RunOutcome[]): CaseReport {
  const misses = counted(runs.flatMap(({ miss }) => miss ?? []))
  const failures = counted(runs.flatMap(({ failure }) => failure ?? []))
  return { ask, ...scoreOfRuns(runs), source: locate([]), calls, misses, failures }
}

function scoreOfRuns(runs: readonly RunOutcome[]): Score {
  const scored = runs.filter(({ failure }) => !failure)
  return scoreOf(scored.filter(({ miss }) => !miss).length, scored.length)
}

/** Each different item once, the commonest first. */
function counted<T extends object>(items: readonly T[]): (T & { count: number })[] {
  const found = new Map<string, T & { count: number }>()
  for (const item of items) {
    const key = JSON.stringify(item)
    found.set(key, { ...item, count: (found.get(key)?.count ?? 0) + 1 })
  }
  return [...found.values()].sort((a, b) => b.count - a.count)
}
