import { Pencil } from 'lucide-preact'
import type { JSX } from 'preact'
import type { CallDetail, CallOutcome, CallSummary } from '../../../src/protocol.ts'
import { act } from '../data/api.ts'
import { useCall } from '../data/hooks.ts'
import { approvals } from '../data/store.ts'
import { t } from '../i18n/index.ts'
import { Code } from '../ui/code.tsx'
import { Badge, Fold, Growing, type Parent, Spinner } from '../ui/controls.tsx'
import { clock, duration } from '../ui/format.ts'
import { indent, indented } from '../ui/json.ts'
import { Approval } from './approval.tsx'
import { CallLine, isDeferred, runAgain, StatusBadge, UserBadge } from './call-list.tsx'
import { Blocks, CardErrors, Cards, ProgressView, titleOf } from './cards.tsx'
import { Logs, Stages } from './trace.tsx'

export function CallStatus({ call }: { call: CallDetail }): JSX.Element {
  const { id, ms, errorCode, startedAt, canCancel, jobId } = call
  const isAsking = approvals.value.some((request) => request.call === id)
  return (
    <div class="call-status" role="status">
      {ms === undefined ? (
        <Badge tone={isAsking ? 'warn' : 'info'}>
          <Spinner />
          {isAsking ? t.awaitingApproval : t.running}
        </Badge>
      ) : (
        <StatusBadge errorCode={errorCode} />
      )}
      <UserBadge userId={call.userId} />
      <span class="figure">
        {[jobId && t.job, ms !== undefined && duration(ms), clock(startedAt)].filter(Boolean).join(' · ')}
      </span>
      {canCancel && (
        <button type="button" class="button small" onClick={() => act('POST', `/calls/${id}/cancel`)}>
          {t.cancel}
        </button>
      )}
    </div>
  )
}

/** All that is known of one call. */
export function CallReport({ call, withArguments }: { call: CallDetail; withArguments?: boolean }): JSX.Element {
  const { outcome, progress, logs, children, omitted, given, ran } = call
  const asks = approvals.value.filter((request) => request.call === call.id)
  const hasRun = call.hasRun ?? call.stages.some(({ stage }) => stage === 'execute')
  const title = titleOf(call.card, outcome?.card)
  const args = (
    <div class="panes">
      <Code label={ran ? t.asGiven : t.arguments} language="json" text={indented(given)} />
      {ran && <Code label={hasRun ? t.asRun : t.asChecked} language="json" text={indented(ran)} />}
    </div>
  )
  return (
    <div class="report">
      {asks.map((request) => (
        <Approval key={request.id} request={request} />
      ))}
      {withArguments && args}
      {title && <strong>{title}</strong>}
      {progress && <ProgressView progress={progress} />}
      {!asks.some(({ toolName }) => toolName === call.name) && (
        <Cards key={call.id} call={call.card} result={outcome?.card} />
      )}
      <CardErrors call={call} />
      {isDeferred(call) ? <p class="hint">{t.deferredLead}</p> : outcome && <Outcome call={call} outcome={outcome} />}
      {logs.length > 0 && (
        <Part title={t.logs}>
          <Logs logs={logs} />
        </Part>
      )}
      <Part title={t.trace}>
        <Stages call={call} />
        {!withArguments && ran && <Fold summary={t.changedArguments}>{args}</Fold>}
      </Part>
      {children.length > 0 && (
        <Part title={t.nestedCalls}>
          <NestedCalls calls={children} />
        </Part>
      )}
      {omitted > 0 && <p class="muted">{t.omitted(omitted)}</p>}
    </div>
  )
}

const Part = ({ title, children }: Parent & { title: string }): JSX.Element => (
  <div class="part">
    <p class="caption">{title}</p>
    {children}
  </div>
)

function Outcome({ call, outcome }: { call: CallDetail; outcome: CallOutcome }): JSX.Element {
  const { value, content, images, error } = outcome
  return (
    <>
      {error && (
        <div class="notice bad">
          <p class="literal">{error.message}</p>
          {call.causes.map((cause, index) => (
            <p key={index} class="literal">
              {t.causedBy(cause)}
            </p>
          ))}
          <p class="aside">{t.failedAt(error.stage, error.plugin)}</p>
        </div>
      )}
      <div class="panes">
        {value && (
          <Code
            label={t.value}
            language={value.isJson ? 'json' : undefined}
            text={value.isJson ? indent(value.text) : value.text}
          >
            {value.isCut && (
              <span>
                {t.valueCut}{' '}
                {value.canDownload && (
                  <a href={`/api/calls/${call.id}/value`} download={`${call.name}.${value.isJson ? 'json' : 'txt'}`}>
                    {t.download}
                  </a>
                )}
              </span>
            )}
          </Code>
        )}
        <Code label={t.modelReads} text={content.text}>
          {content.length > content.text.length &&
            `${t.excerpt(content.text.length, content.length)} ${t.agentShortens}`}
        </Code>
      </div>
      {!value && !error && <p class="hint">{t.valueWithheld}</p>}
      <Blocks content={images} />
      {call.stack && <Code label={t.stack} text={call.stack} class="listing" />}
    </>
  )
}

export function NestedCalls({ calls }: { calls: CallSummary[] }): JSX.Element {
  return (
    <div class="nested">
      <Growing items={calls} step={20}>
        {(shown) =>
          shown.map((call) => (
            <Fold key={call.id} summary={<CallLine call={call} />}>
              <NestedCall id={call.id} />
            </Fold>
          ))
        }
      </Growing>
    </div>
  )
}

function NestedCall({ id }: { id: string }): JSX.Element | null {
  const { data: call, error } = useCall(id)
  if (!call) return error ? <p class="muted">{t.callGone}</p> : null
  return (
    <>
      <CallReport call={call} withArguments />
      <RunAgainButton name={call.name} args={call.given} />
    </>
  )
}

export const RunAgainButton = ({ name, args }: { name: string; args: string }): JSX.Element => (
  <button type="button" class="button small" onClick={() => runAgain(name, args)}>
    <Pencil />
    {t.runAgain}
  </button>
)
