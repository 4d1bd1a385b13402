import type { CaseReport, EvalReport, MissKind } from '@x/evals'
import type { JSX } from 'preact'
import { useState } from 'preact/hooks'
import { UsageLine } from '../chat/messages.tsx'
import { Badge } from '../ui/controls.tsx'
import { CaseList } from './case-list.tsx'
import { ConfusionGrid, type Pair } from './confusion.tsx'
import { percent, words } from './words.ts'

export function Report({ report }: { report: EvalReport }): JSX.Element {
  const [pair, setPair] = useState<Pair>()
  const worstFirst = report.cases.toSorted((a, b) => a.rate - b.rate)
  return (
    <>
      <Summary report={report} />
      {report.total > 0 && <ConfusionGrid confusion={report.confusion} chosen={pair} onChoose={setPair} />}
      <section class="part" aria-label={words.cases}>
        <div class="toolbar">
          <h2 class="caption">{words.cases}</h2>
          {pair && (
            <button type="button" class="link" onClick={() => setPair(undefined)}>
              {words.showAll}
            </button>
          )}
        </div>
        <CaseList cases={worstFirst.filter((each) => !pair || hasChoice(each, pair))} baseline={report.baseline} />
      </section>
    </>
  )
}

/** Whether one of the case's runs counts toward that square. */
function hasChoice({ calls, misses, passed }: CaseReport, { expected, got }: Pair): boolean {
  if (misses.some((miss) => (miss.expected?.name ?? null) === expected && (miss.got?.name ?? null) === got)) return true
  if (expected !== got) return false
  if (expected === null) return passed > 0 && !calls.length
  const reached = passed ? calls.length : Math.max(0, ...misses.map(({ at }) => at))
  return calls.slice(0, reached).some(({ name }) => name === expected)
}

function Summary({ report }: { report: EvalReport }): JSX.Element {
  const { passed, total, rate, interval, repeat, failed, misses, repairs, usage, baseline } = report
  const kinds = (Object.keys(misses) as MissKind[]).filter((kind) => misses[kind])
  return (
    <section class="panel panel-body eval-summary" aria-label={words.score}>
      <p class="eval-rate">{total ? percent(rate) : '—'}</p>
      <div class="part">
        <p role="status">
          <strong>{total ? words.passed(passed, total) : words.nothingScored}</strong>{' '}
          {repeat > 1 && total > 0 && (
            <span class="muted">{words.interval(percent(interval[0]), percent(interval[1]))}</span>
          )}
        </p>
        {kinds.length > 0 && (
          <p class="toolbar">
            {kinds.map((kind) => (
              <Badge key={kind} tone="bad">{`${words.kinds[kind]} ${misses[kind]}`}</Badge>
            ))}
          </p>
        )}
        {baseline && <p>{words.sinceLast(percent(baseline.rate), baseline.better.length, baseline.worse.length)}</p>}
        {failed > 0 && <p class="notice warn">{words.failed(failed)}</p>}
        <p class="toolbar">
          <span class="figure">{words.repairs(repairs.repaired, repairs.calls)}</span>
          <UsageLine usage={usage} />
        </p>
      </div>
    </section>
  )
}
