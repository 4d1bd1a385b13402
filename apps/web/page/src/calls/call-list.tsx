import { CircleCheck, CirclePause, CircleSlash, CircleX, type LucideIcon, UserRound } from 'lucide-preact'
import type { JSX } from 'preact'
import type { CallSummary } from '../../../src/protocol.ts'
import { saveDraft } from '../data/drafts.ts'
import { hrefOf, navigate, route } from '../data/router.ts'
import { t } from '../i18n/index.ts'
import { Badge, Growing, Spinner, type Tone } from '../ui/controls.tsx'
import { clock, duration, gist } from '../ui/format.ts'
import { indented } from '../ui/json.ts'

/** Its ask was stored. A yes makes the call again, and that one is listed by itself. */
export const isDeferred = ({ errorCode }: { errorCode?: string }): boolean => errorCode === 'AWAITING_APPROVAL'

function lookOf(errorCode: string | undefined): [Icon: LucideIcon, tone: Tone, label: string] {
  if (!errorCode) return [CircleCheck, 'good', t.succeeded]
  if (isDeferred({ errorCode })) return [CirclePause, 'plain', t.deferred]
  return errorCode === 'ABORTED' ? [CircleSlash, 'plain', errorCode] : [CircleX, 'bad', errorCode]
}

export function StatusIcon({ isRunning, errorCode }: { isRunning: boolean; errorCode?: string }): JSX.Element {
  const [Icon, tone, label] = isRunning ? [Spinner, 'info', t.running] : lookOf(errorCode)
  return (
    <span class={`status ${tone}`} role="img" aria-label={label}>
      <Icon />
    </span>
  )
}

export function StatusBadge({ errorCode }: { errorCode?: string }): JSX.Element {
  const [, tone, label] = lookOf(errorCode)
  return <Badge tone={tone}>{label}</Badge>
}

export const UserBadge = ({ userId }: { userId?: string }): JSX.Element | false =>
  userId !== undefined && (
    <span class="badge user" title={t.runAs}>
      <UserRound />
      {userId}
    </span>
  )

/** Opens a tool's form with a past call's arguments in it. */
export function runAgain(name: string, args: string): void {
  saveDraft(`tool:${name}`, indented(args))
  if (route.value.screen !== 'tools' || route.value.subject !== name) navigate(hrefOf('tools', name))
  else document.querySelector<HTMLElement>('.workbench .panel-body :is(input, textarea, select)')?.focus()
}

export function CallLine({ call, isNamed = true }: { call: CallSummary; isNamed?: boolean }): JSX.Element {
  return (
    <>
      <StatusIcon isRunning={call.ms === undefined} errorCode={call.errorCode} />
      {isNamed && <span class="name">{call.name}</span>}
      <span class="gist">{gist(call.gist) || (!isNamed && '{}')}</span>
      <span class="figure">{call.ms !== undefined && duration(call.ms)}</span>
    </>
  )
}

export function CallList({ calls }: { calls: readonly CallSummary[] }): JSX.Element {
  return (
    <Growing items={calls}>
      {(shown) => (
        <ul class="rows">
          {shown.map((call) => (
            <li key={call.id}>
              <a class="call-line" href={hrefOf('calls', call.id)}>
                <CallLine call={call} />
                <UserBadge userId={call.userId} />
                <span class="caller">{t.callers[call.caller]}</span>
                <time class="figure">{clock(call.startedAt)}</time>
              </a>
            </li>
          ))}
        </ul>
      )}
    </Growing>
  )
}
