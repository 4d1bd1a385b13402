import type { CaseReport, Change, Comparison, EvalReport, MadeCall, MissKind, Score } from './report.ts'

const KINDS: Record<MissKind, string> = {
  'no-call': 'no call',
  'unwanted-call': 'unwanted call',
  'wrong-tool': 'wrong tool',
  'invalid-arguments': 'invalid arguments',
  'wrong-values': 'wrong values',
}

/** The report for a person to read, with the score last. It also suits a test's failure message. */
export function formatReport(report: EvalReport): string {
  const sections = [
    ...report.cases.map((each) => missLines(each, report.repeat)),
    failureLines(report),
    confusionLines(report),
    report.baseline ? comparisonLines(report.baseline, report) : [],
    summaryLines(report),
  ]
  return sections
    .filter((lines) => lines.length)
    .map((lines) => lines.join('\n'))
    .join('\n\n')
}

function missLines(report: CaseReport, repeat: number): string[] {
  const { ask, source, misses, calls } = report
  if (!misses.length) return []
  return [
    `✗ ${brief(ask)} (${source})`,
    ...(repeat > 1 ? [`  passed ${scoreText(report, repeat)}`] : []),
    ...misses.flatMap(({ kind, at, expected, got, detail, count }) => [
      `  ${KINDS[kind]}${at || calls.length > 1 ? ` at call ${at + 1}` : ''}${times(count)}${detail && `: ${brief(detail, 400)}`}`,
      `    expected  ${callText(expected)}`,
      `    got       ${callText(got)}`,
    ]),
  ]
}

function failureLines({ cases, failed }: EvalReport): string[] {
  if (!failed) return []
  const asksOf = new Map<string, string[]>()
  for (const { ask, failures } of cases) {
    for (const { code, message } of failures) {
      const cause = `${brief(message, 400)} (${code})`
      asksOf.set(cause, [...(asksOf.get(cause) ?? []), ask])
    }
  }
  const lines = [...asksOf].flatMap(([cause, asks]) => [`  ${cause}`, ...firstOf(asks).map((ask) => `    ${ask}`)])
  return [`Not scored, because ${failed === 1 ? '1 run' : `${failed} runs`} failed:`, ...lines]
}

function confusionLines({ confusion }: EvalReport): string[] {
  const lines = confusion
    .filter(({ expected, got }) => expected && got && expected !== got)
    .map(({ expected, got, count }) => `  ${expected} → ${got}${times(count)}`)
  return lines.length ? ['Confused tools (expected → got):', ...lines] : []
}

function comparisonLines({ rate, better, worse, added, removed }: Comparison, report: EvalReport): string[] {
  const line =
    (label: string) =>
    ({ ask, before, after, isClear }: Change): string =>
      `  ${label} ${before.passed}/${before.total} → ${after.passed}/${after.total}  ${brief(ask)}${isClear ? '' : ' (may be chance)'}`
  return [
    `Against the baseline: ${percent(rate)} → ${percent(report.rate)}, with ${better.length} better and ${worse.length} worse.`,
    ...better.map(line('better')),
    ...worse.map(line('worse ')),
    ...firstOf(added).map((ask) => `  new    ${ask}`),
    ...firstOf(removed).map((ask) => `  gone   ${ask}`),
  ]
}

function summaryLines(report: EvalReport): string[] {
  const { misses, repairs, usage, mode, repeat, total, failed } = report
  const kinds = (Object.keys(KINDS) as MissKind[]).filter((kind) => misses[kind])
  const tokens = `${usage.inputTokens} in (${usage.cacheReadTokens} cached), ${usage.outputTokens} out`
  return [
    ...(kinds.length ? [`Misses: ${kinds.map((kind) => `${KINDS[kind]} ${misses[kind]}`).join(', ')}.`] : []),
    `Repair was needed in ${repairs.repaired} of ${repairs.calls} calls. Tokens: ${tokens}. Mode: ${mode}.`,
    total ? `Passed ${scoreText(report, repeat)}${failed ? `, and ${failed} not scored` : ''}.` : 'Nothing was scored.',
  ]
}

function scoreText({ passed, total, rate, interval: [low, high] }: Score, repeat: number): string {
  const interval = repeat > 1 ? `; 95% confidence interval ${percent(low)} to ${percent(high)}` : ''
  return `${passed} of ${total} (${percent(rate)}${interval})`
}

const percent = (rate: number): string => `${Number((rate * 100).toFixed(1))}%`

const times = (count: number): string => (count > 1 ? ` (${count} times)` : '')

const callText = (call: MadeCall | undefined): string =>
  call ? brief(`${call.name} ${JSON.stringify(call.arguments)}`, 400) : 'no call'

const firstOf = (asks: readonly string[]): string[] => [
  ...asks.slice(0, 5).map((ask) => brief(ask)),
  ...(asks.length > 5 ? [`and ${asks.length - 5} more`] : []),
]

function brief(text: string, length = 120): string {
  const line = text.trim().replace(/\s*\n\s*/g, ' ')
  return line.length > length ? `${line.slice(0, length - 1).toWellFormed()}…` : line
}
