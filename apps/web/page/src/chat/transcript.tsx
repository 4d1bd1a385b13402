import { useComputed } from '@preact/signals'
import type { SessionRecord } from '@x/agent'
import { ArrowDown } from 'lucide-preact'
import type { ComponentChildren, JSX } from 'preact'
import { useLayoutEffect, useMemo } from 'preact/hooks'
import { addUsage, NO_USAGE } from '../../../src/transcript.ts'
import { Approval } from '../calls/approval.tsx'
import { callOfJob, JobList } from '../calls/job.tsx'
import { approvals, jobs } from '../data/store.ts'
import { t } from '../i18n/index.ts'
import { IconButton } from '../ui/controls.tsx'
import type { RecordOf } from './call-facts.ts'
import { Answer, Aside, DraftAnswer, TurnEnd, UserMessage } from './messages.tsx'
import type { LiveSession } from './session.ts'
import { isBoundary, isPause, standing } from './turns.ts'
import { useScroll } from './use-scroll.ts'

export function Transcript({ session }: { session: LiveSession }): JSX.Element {
  const isRunning = useComputed(() => session.draft.value !== undefined || session.isElsewhere.value).value
  const isReplacing = useComputed(() => session.draft.value?.isReplacing).value
  const records = session.records.value ?? []
  const loadEarlier = (): void => void session.loadEarlier()
  const { ref, isAway, toEnd } = useScroll({ start: records[0]?.seq, isGrowing: isRunning, onNearStart: loadEarlier })
  useLayoutEffect(toEnd, [session.sentCount.value])
  return (
    <div class="transcript-frame">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must be able to reach it */}
      <div ref={ref} class="transcript" role="log" aria-label={t.conversation} tabIndex={0}>
        <div class="thread">
          {session.hasEarlier.value && (
            <button type="button" class="button quiet more" onClick={loadEarlier}>
              {t.loadEarlier}
            </button>
          )}
          <Records
            session={session}
            records={standing(isReplacing ? [...records, { type: 'retracted', seq: -1, at: 0 }] : records)}
            isRunning={isRunning}
          />
          <Present session={session} />
        </div>
      </div>
      {isAway && <IconButton icon={ArrowDown} label={t.toLatest} onClick={toEnd} />}
    </div>
  )
}

/** What is still going on: the answer being written, jobs that no card shows, and requests for approval. */
function Present({ session }: { session: LiveSession }): ComponentChildren {
  const asks = approvals.value.filter((request) => request.session === session.id)
  const cardless = jobs.value.filter(({ id, owner, endedAt }) => owner === session.id && !endedAt && !callOfJob(id))
  const draft = session.draft.value
  return (
    <>
      {draft && (!asks.length || draft.text || draft.reasoning) && <DraftAnswer draft={draft} />}
      {session.isElsewhere.value && <p class="muted">{t.elsewhere}</p>}
      {cardless.length > 0 && <JobList jobs={cardless} />}
      {asks.map((request) => (
        <Approval key={request.id} request={request} />
      ))}
    </>
  )
}

function Records(props: { session: LiveSession; records: SessionRecord[]; isRunning: boolean }): ComponentChildren {
  const { session, isRunning } = props
  const records = isRunning && props.records.at(-1)?.type === 'turn-end' ? props.records.slice(0, -1) : props.records
  // Only the last answer can still change, so the rows before it are made once.
  const settled = useMemo(() => new WeakMap<SessionRecord, JSX.Element | null>(), [])
  const lastStep = records.findLastIndex(({ type }) => type === 'assistant' || type === 'user')
  let answers: RecordOf<'assistant'>[] = []
  let usage = NO_USAGE

  const draw = (record: SessionRecord, isLast: boolean): JSX.Element | null => {
    const key = record.seq < 0 ? `at ${record.at}` : record.seq
    switch (record.type) {
      case 'user':
        return <UserMessage key={key} record={record} />
      case 'assistant':
        return <Answer key={key} session={session} record={record} />
      case 'turn-end':
        if (isPause(record)) return null
        return <TurnEnd key={key} session={session} record={{ ...record, usage }} answers={answers} canRetry={isLast} />
      case 'compaction':
        return <Aside key={key} summary={t.compacted} text={record.summary} />
      case 'withheld':
        return (
          <p key={key} class="notice warn">
            {t.withheld}
          </p>
        )
      default:
        return null
    }
  }
  const rows = records.map((record, index) => {
    if (record.type === 'assistant') answers = [...answers, record]
    usage = addUsage(usage, record)
    const row = settled.get(record) ?? draw(record, index === records.length - 1)
    if (index > 0 && index < lastStep) settled.set(record, row)
    if (isBoundary(record)) [answers, usage] = [[], NO_USAGE]
    return row
  })
  const wasInterrupted = !isRunning && records.length > 0 && records.at(-1)?.type !== 'turn-end'
  return (
    <>
      {rows.filter(Boolean)}
      {wasInterrupted && <TurnEnd session={session} answers={answers} canRetry />}
    </>
  )
}
