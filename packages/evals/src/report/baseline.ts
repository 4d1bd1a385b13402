import { readFileSync } from 'node:fs'
import { messageOf } from '@x/dsh-tools'
import { ConfigError } from '@x/host'
import type { CaseReport, Comparison, EvalReport } from './report.ts'
import { scoreOf } from './summarise.ts'

type Counts = Pick<CaseReport, 'ask' | 'passed' | 'total'>
export interface Baseline {
  rate: number
  cases: readonly Counts[]
}

export function readBaseline(file: string): Baseline {
  const advice = `Make one with: dsh eval --json > ${file}`
  let report: (Partial<Baseline> & { version?: unknown }) | null
  try {
    report = JSON.parse(new TextDecoder().decode(readFileSync(file)))
  } catch (error) {
    const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT'
    const cause = error instanceof SyntaxError ? 'this is not JSON in UTF-8.' : messageOf(error)
    throw new ConfigError(`${file}: ${isMissing ? 'there is no such file.' : cause} ${advice}`)
  }
  const { version = 1, rate, cases } = report ?? {}
  if (version !== 1) throw new ConfigError(`${file} has format version ${version}; this release reads version 1.`)
  const isCounts = (each: Counts): boolean => typeof each?.ask === 'string' && each.passed <= each.total
  if (typeof rate === 'number' && Array.isArray(cases) && cases.every(isCounts)) return { rate, cases }
  throw new ConfigError(`${file}: this is not the report of an eval. ${advice}`)
}

/** Cases are paired by their asks, so that moving one in its file changes nothing. */
export function compare(report: EvalReport, baseline: Baseline): Comparison {
  const earlier = byAsk(baseline.cases)
  const later = byAsk(report.cases)
  const comparison: Comparison = { rate: baseline.rate, better: [], worse: [], added: [], removed: [] }
  for (const [ask, after] of later) {
    const before = earlier.get(ask)
    if (!before) {
      comparison.added.push(ask)
      continue
    }
    // Runs that the server failed say nothing of the case.
    if (!before.total || !after.total) continue
    const [was, is] = [scoreOf(before.passed, before.total), scoreOf(after.passed, after.total)]
    const isClear = is.interval[0] > was.interval[1] || is.interval[1] < was.interval[0]
    if (is.rate !== was.rate) comparison[is.rate > was.rate ? 'better' : 'worse'].push({ ask, before, after, isClear })
  }
  comparison.removed = [...earlier.keys()].filter((ask) => !later.has(ask))
  return comparison
}

function byAsk(cases: readonly Counts[]): Map<string, Omit<Counts, 'ask'>> {
  const sums = new Map<string, Omit<Counts, 'ask'>>()
  for (const { ask, passed, total } of cases) {
    const sum = sums.get(ask) ?? { passed: 0, total: 0 }
    sums.set(ask, { passed: sum.passed + passed, total: sum.total + total })
  }
  return sums
}
