import { computed, useComputed } from '@preact/signals'
import type { ContentBlock, ToolCallBlock } from '@x/dsh-tools'
import { CircleDashed, CornerDownRight, ListTree } from 'lucide-preact'
import type { JSX } from 'preact'
import type { CallDetail } from '../../../src/protocol.ts'
import { isDeferred, StatusIcon } from '../calls/call-list.tsx'
import { Blocks, CardErrors, Cards, ProgressView, titleOf } from '../calls/cards.tsx'
import { NestedCalls, RunAgainButton } from '../calls/outcome.tsx'
import { act } from '../data/api.ts'
import { useCall } from '../data/hooks.ts'
import { hrefOf } from '../data/router.ts'
import { approvals, calls } from '../data/store.ts'
import { t } from '../i18n/index.ts'
import { Code } from '../ui/code.tsx'
import { Badge, Fold } from '../ui/controls.tsx'
import { duration, gist } from '../ui/format.ts'
import { indented, parseJson } from '../ui/json.ts'
import type { RecordOf } from './call-facts.ts'
import type { LiveSession } from './session.ts'
import { textIn } from './text.ts'

const byCallId = computed(
  () => new Map([...calls.value.values()].map((call) => [`${call.session}/${call.callId}`, call])),
)

const JOB_ERRORS = { completed: undefined, failed: 'TOOL_FAILED', cancelled: 'ABORTED', lost: 'OUTCOME_UNKNOWN' }

interface Ending {
  text?: string
  images?: ContentBlock[]
  errorCode?: string
}

const endingWith = (content: readonly ContentBlock[], errorCode: string | undefined): Ending => ({
  text: textIn(content),
  images: content.filter(({ type }) => type === 'image'),
  errorCode,
})

interface Sources {
  result?: RecordOf<'result'>
  detail?: CallDetail
  job?: RecordOf<'job'>
  report?: RecordOf<'queued'>
}

/** How a call ended, if that is known. A job's own result is only its handle, which says that it has not finished. */
function endingOf({ result, detail, job, report }: Sources): Ending | undefined {
  if (result && !result.jobId) return endingWith(result.content, result.error?.code)
  const outcome = detail && !isDeferred(detail) ? detail.outcome : undefined
  if (outcome) return { text: outcome.content.text, images: outcome.images, errorCode: outcome.error?.code }
  if (!job?.status) return undefined
  // A report opens with a sentence for the model, which says what the card's status does.
  return endingWith(report?.content.slice(1) ?? [], JOB_ERRORS[job.status])
}

/** A call in the conversation. The log gives its arguments and result; the rest lasts as long as the call is kept. */
export function CallCard({ session, block }: { session: LiveSession; block: ToolCallBlock }): JSX.Element {
  const { callFacts } = session
  const logged = useComputed(() => callFacts.value.results.get(block.id))
  const job = useComputed(() => callFacts.value.jobs.get(logged.value?.jobId ?? '')).value
  const report = useComputed(() => callFacts.value.jobReports.get(logged.value?.jobId ?? '')).value
  const answer = useComputed(() => callFacts.value.answers.get(block.id)).value
  const summary = useComputed(() => byCallId.value.get(`${session.id}/${block.id}`)).value
  const result = logged.value
  const asks = approvals.value.filter((ask) => ask.session === session.id && ask.callId === block.id)
  const isRunning = summary !== undefined && summary.ms === undefined
  const needsDetail = summary && (!result || result.jobId || summary.nested > 0)
  const { data: detail } = useCall(needsDetail ? summary.id : undefined)

  const ending = endingOf({ result, detail, job, report })
  const { text, images, errorCode } = ending ?? {}
  const callCard = result?.callCard ?? detail?.card
  const resultCard = result?.resultCard ?? (ending && detail?.outcome?.card)
  const title = titleOf(callCard, resultCard)

  const head = (
    <>
      {ending || isRunning ? (
        <StatusIcon isRunning={isRunning} errorCode={errorCode} />
      ) : (
        <CircleDashed class="muted" />
      )}
      <span class="name">{block.name}</span>
      <span class={title ? 'gist titled' : 'gist'}>{title || gist(block.arguments)}</span>
      {asks.length > 0 && <Badge tone="warn">{t.awaitingApproval}</Badge>}
      {(result?.jobId ?? summary?.jobId) && (
        <Badge>{job?.status ? `${t.job} · ${t.jobStatus[job.status]}` : t.job}</Badge>
      )}
      {summary?.ms !== undefined && !isDeferred(summary) && <span class="figure">{duration(summary.ms)}</span>}
    </>
  )
  return (
    <div class="call-card">
      <div class="call-card-top">
        <Fold summary={head}>
          <Code label={t.arguments} language="json" text={indented(block.arguments)} />
          {text !== undefined && (
            <Code label={t.result} language={parseJson(text) ? 'json' : undefined} text={indented(text)} />
          )}
          <RunAgainButton name={block.name} args={block.arguments} />
        </Fold>
        {summary && (
          <a class="icon-button" href={hrefOf('calls', summary.id)} aria-label={t.trace} title={t.trace}>
            <ListTree />
          </a>
        )}
      </div>
      <div class="call-card-body">
        {answer && (
          <p class="hint">{[t.answered(answer.answer, answer.by), answer.note].filter(Boolean).join(' · ')}</p>
        )}
        {!asks.some(({ toolName }) => toolName === block.name) && <Cards call={callCard} result={resultCard} />}
        <CardErrors call={summary} />
        {!!detail?.children.length && <NestedCalls calls={detail.children} />}
        {summary?.progress && <ProgressView progress={summary.progress} />}
        {detail?.canCancel && (
          <button type="button" class="button small" onClick={() => act('POST', `/calls/${detail.id}/cancel`)}>
            {t.cancel}
          </button>
        )}
        <Blocks content={images} />
        {text && (errorCode || !resultCard || (resultCard.card === 'generic' && !resultCard.content)) && (
          <p class={errorCode ? 'result-line failed' : 'result-line'}>
            <CornerDownRight />
            <span>{text.slice(0, 400)}</span>
          </p>
        )}
      </div>
    </div>
  )
}
