import { useComputed } from '@preact/signals'
import type { SessionRecord } from '@x/agent'
import { ArrowDown } from 'lucide-preact'
import type { ComponentChildren, JSX } from 'preact'
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks'
import { Approval } from '../calls/approval.tsx'
import { approvals } from '../data/store.ts'
import { t } from '../i18n/index.ts'
import { IconButton } from '../ui/controls.tsx'
import type { ResultRecord } from './call-card.tsx'
import { Answer, Aside, DraftAnswer, type RecordOf, TurnEnd, UserMessage } from './messages.tsx'
import type { LiveSession } from './session.ts'

const NEAR_END_PX = 40
const NEAR_START_PX = 600

/** The scrolling conversation. It follows a growing answer until the person scrolls up. */
export function Transcript({ session }: { session: LiveSession }): JSX.Element {
  const scroller = useRef<HTMLDivElement>(null)
  const place = useMemo(() => ({ follows: true, top: 0 }), [])
  const [isAway, setAway] = useState(false)
  const toEnd = (): void => {
    place.follows = true
    scroller.current?.scrollTo({ top: scroller.current.scrollHeight })
  }
  const isRunning = useComputed(() => session.draft.value !== undefined).value
  const lastSent = useComputed(
    () => session.records.value?.findLast((each) => each.type === 'user' && !each.source)?.seq,
  )

  useLayoutEffect(toEnd, [lastSent.value])
  // biome-ignore lint/correctness/useExhaustiveDependencies: it reads only what lasts as long as the component
  useLayoutEffect(() => {
    const element = scroller.current as HTMLElement
    const observer = new ResizeObserver(() => place.follows && toEnd())
    for (const each of [element, ...element.children]) observer.observe(each)
    return () => observer.disconnect()
  }, [])

  const loadEarlier = async (): Promise<void> => {
    const element = scroller.current as HTMLElement
    const anchor = element.querySelector('.user-message, .answer') as HTMLElement | null
    const before = anchor?.offsetTop ?? 0
    const isLoaded = await session.loadEarlier()
    const top = element.scrollTop
    // The rows are drawn by the next frame. What was being read is then put back where it was.
    if (isLoaded) requestAnimationFrame(() => element.scrollTo({ top: top + (anchor?.offsetTop ?? 0) - before }))
  }
  const onScroll = (): void => {
    const { scrollTop, scrollHeight, clientHeight } = scroller.current as HTMLElement
    const distance = scrollHeight - scrollTop - clientHeight
    if (scrollTop < place.top && distance > 1) place.follows = false
    else if (distance < NEAR_END_PX) place.follows = true
    place.top = scrollTop
    setAway(!place.follows && distance > NEAR_END_PX)
    if (scrollTop < NEAR_START_PX) void loadEarlier()
  }
  // Opening a card must not pull it out from under the pointer.
  const onClick = ({ target }: Event): void => {
    if (!isRunning && (target as Element).closest('.fold-head')) place.follows = false
  }

  return (
    <div class="transcript-frame">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must be able to reach it */}
      <div
        ref={scroller}
        class="transcript"
        role="log"
        aria-label={t.conversation}
        tabIndex={0}
        onScroll={onScroll}
        onClickCapture={onClick}
      >
        <div class="thread">
          {session.hasEarlier.value && (
            <button type="button" class="button quiet more" onClick={loadEarlier}>
              {t.loadEarlier}
            </button>
          )}
          <Records session={session} isRunning={isRunning} />
          <Present session={session} />
        </div>
      </div>
      {isAway && <IconButton icon={ArrowDown} label={t.toLatest} onClick={toEnd} />}
    </div>
  )
}

/** What is still going on: requests for approval, or the answer that is being written. */
function Present({ session }: { session: LiveSession }): ComponentChildren {
  const asks = approvals.value.filter((request) => request.session === session.id)
  const draft = session.draft.value
  return (
    <>
      {draft && (!asks.length || draft.text || draft.reasoning) && <DraftAnswer draft={draft} />}
      {asks.map((request) => (
        <Approval key={request.id} request={request} />
      ))}
    </>
  )
}

/** The records that stand: a retry takes back the answer or the failure before it. */
function standing(records: readonly SessionRecord[]): SessionRecord[] {
  const kept: SessionRecord[] = []
  for (const record of records) {
    const isRetry = record.type === 'retracted' || record.type === 'assistant' || record.type === 'turn-end'
    if (isRetry && kept.at(-1)?.type === 'turn-end') kept.pop()
    if (record.type !== 'retracted') kept.push(record)
    else if (kept.at(-1)?.type === 'assistant') kept.pop()
  }
  return kept
}

function Records({ session, isRunning }: { session: LiveSession; isRunning: boolean }): ComponentChildren {
  const records = standing(session.records.value ?? [])
  if (isRunning && records.at(-1)?.type === 'turn-end') records.pop()
  const results = new Map<string, ResultRecord>()
  for (const record of records) if (record.type === 'result') results.set(record.callId, record)
  // Only the last answer can still change, so the rows before it are made once.
  const settled = useMemo(() => new WeakMap<SessionRecord, JSX.Element | null>(), [])
  const lastStep = records.findLastIndex(({ type }) => type === 'assistant' || type === 'user')
  let answer: RecordOf<'assistant'> | undefined

  const draw = (record: SessionRecord, isLast: boolean): JSX.Element | null => {
    const key = record.seq < 0 ? `at ${record.at}` : record.seq
    switch (record.type) {
      case 'user':
        return <UserMessage key={key} record={record} />
      case 'assistant':
        return <Answer key={key} session={session} record={record} results={results} />
      case 'turn-end':
        return <TurnEnd key={key} session={session} record={record} answer={answer} canRetry={isLast} />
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
    if (record.type === 'assistant' || record.type === 'user') answer = record.type === 'user' ? undefined : record
    const row = settled.get(record) ?? draw(record, index === records.length - 1)
    if (index > 0 && index < lastStep) settled.set(record, row)
    return row
  })
  const wasInterrupted = !isRunning && records.length > 0 && records.at(-1)?.type !== 'turn-end'
  return (
    <>
      {rows.filter(Boolean)}
      {wasInterrupted && <TurnEnd session={session} canRetry />}
    </>
  )
}
