import { computed, useComputed } from '@preact/signals'
import type { SessionRecord } from '@x/agent'
import type { ToolCallBlock } from '@x/dsh-tools'
import { CircleDashed, CornerDownRight, ListTree } from 'lucide-preact'
import type { JSX } from 'preact'
import { StatusIcon } from '../calls/call-list.tsx'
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
import { textIn } from './text.ts'

export type ResultRecord = Extract<SessionRecord, { type: 'result' }>

const byCallId = computed(
  () => new Map([...calls.value.values()].map((call) => [`${call.session}/${call.callId}`, call])),
)

interface Props {
  session: string
  block: ToolCallBlock
  result?: ResultRecord
}

/** A call in the conversation. The log gives its arguments and result; the rest lasts as long as the call is kept. */
export function CallCard({ session, block, result }: Props): JSX.Element {
  const summary = useComputed(() => byCallId.value.get(`${session}/${block.id}`)).value
  const asks = approvals.value.filter(({ call }) => summary && call === summary.id)
  const isRunning = summary ? summary.ms === undefined : false
  const needsDetail = summary && (!result || result.jobId || summary.nested > 0)
  const { data: detail } = useCall(needsDetail ? summary.id : undefined)

  const outcome = detail?.outcome
  // A job's handle is logged at once. What the person wants to see is how the job ended.
  const isLogged = result && !(result.jobId && summary)
  const text = isLogged ? textIn(result.content) : outcome?.content.text
  const errorCode = isLogged ? result.error?.code : summary?.errorCode
  const callCard = result?.callCard ?? detail?.card
  const resultCard = result?.resultCard ?? outcome?.card
  const title = titleOf(callCard, resultCard)

  const head = (
    <>
      {summary || (result && !result.jobId) ? (
        <StatusIcon isRunning={isRunning} errorCode={errorCode} />
      ) : (
        <CircleDashed class="muted" />
      )}
      <span class="name">{block.name}</span>
      <span class={title ? 'gist titled' : 'gist'}>{title || gist(block.arguments)}</span>
      {asks.length > 0 && <Badge tone="warn">{t.awaitingApproval}</Badge>}
      {(result?.jobId ?? summary?.jobId) && <Badge>{t.job}</Badge>}
      {summary?.ms !== undefined && <span class="figure">{duration(summary.ms)}</span>}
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
        {!asks.some(({ toolName }) => toolName === block.name) && <Cards call={callCard} result={resultCard} />}
        <CardErrors call={summary} />
        {!!detail?.children.length && <NestedCalls calls={detail.children} />}
        {summary?.progress && <ProgressView progress={summary.progress} />}
        {detail?.canCancel && (
          <button type="button" class="button small" onClick={() => act('POST', `/calls/${detail.id}/cancel`)}>
            {t.cancel}
          </button>
        )}
        <Blocks content={isLogged ? result.content.filter(({ type }) => type === 'image') : outcome?.images} />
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
