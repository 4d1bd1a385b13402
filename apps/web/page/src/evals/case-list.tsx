import type { CaseReport, Comparison, MadeCall } from '@x/evals'
import type { JSX } from 'preact'
import type { CaseView } from '../../../src/evals/protocol.ts'
import { Code } from '../ui/code.tsx'
import { Badge, Fold, Growing } from '../ui/controls.tsx'
import { toJson } from '../ui/json.ts'
import { Problem } from '../ui/problem.tsx'
import { nameOf } from './confusion.tsx'
import { percent, words } from './words.ts'

type Listed = CaseView | CaseReport

export function CaseList({ cases, baseline }: { cases: readonly Listed[]; baseline?: Comparison }): JSX.Element {
  return (
    <Growing items={cases}>
      {(shown) => (
        <ul class="rows eval-cases">
          {shown.map((each, index) => (
            <li key={`${index} ${each.ask}`}>
              <Fold summary={<Head listed={each} baseline={baseline} />}>
                <Details listed={each} />
              </Fold>
            </li>
          ))}
        </ul>
      )}
    </Growing>
  )
}

function Head({ listed, baseline }: { listed: Listed; baseline: Comparison | undefined }): JSX.Element {
  const { ask, calls } = listed
  const moved = (way: 'better' | 'worse'): boolean => baseline?.[way].some((change) => change.ask === ask) === true
  const miss = 'misses' in listed && listed.misses[0]
  return (
    <>
      <span class="eval-ask">{ask}</span>
      {moved('better') && <Badge tone="info">{words.better}</Badge>}
      {moved('worse') && <Badge tone="warn">{words.worse}</Badge>}
      <span class="figure">
        {miss ? words.kinds[miss.kind] : calls.map(({ name }) => name).join(' → ') || words.noCall}
      </span>
      {'total' in listed && (
        <Badge tone={!listed.total ? 'warn' : miss ? 'bad' : 'good'}>
          {listed.total ? `${listed.passed}/${listed.total}` : words.notScored}
        </Badge>
      )}
    </>
  )
}

function Details({ listed }: { listed: Listed }): JSX.Element {
  if (!('misses' in listed)) return <Code label={words.expected} language="json" text={toJson(listed.calls)} />
  const { source, total, interval, misses, failures, calls } = listed
  return (
    <div class="part">
      <p class="figure">
        {source}
        {total > 1 && ` · ${words.interval(percent(interval[0]), percent(interval[1]))}`}
      </p>
      {failures.map((failure) => (
        <Problem key={failure.message} problem={failure} />
      ))}
      {misses.map(({ kind, at, expected, got, detail, count }, index) => (
        <div key={index} class="part">
          <p>
            <strong>{words.kinds[kind]}</strong>
            <span class="muted">{`${at || calls.length > 1 ? ` · ${words.atCall(at + 1)}` : ''}${count > 1 ? ` · ×${count}` : ''}`}</span>
          </p>
          {detail && <p class="literal">{detail}</p>}
          <div class="panes">
            <Side label={words.expected} call={expected} />
            <Side label={words.got} call={got} />
          </div>
        </div>
      ))}
      {!misses.length && <Code label={words.expected} language="json" text={toJson(calls)} />}
    </div>
  )
}

const Side = ({ label, call }: { label: string; call: MadeCall | undefined }): JSX.Element => (
  <Code
    label={`${label} · ${nameOf(call?.name ?? null)}`}
    language={call && 'json'}
    text={call ? toJson(call.arguments) : '—'}
  />
)
