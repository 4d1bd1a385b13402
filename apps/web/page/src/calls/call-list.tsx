import { CircleCheck, CircleSlash, CircleX } from 'lucide-preact'
import type { JSX } from 'preact'
import type { CallSummary } from '../../../src/protocol.ts'
import { saveDraft } from '../data/drafts.ts'
import { hrefOf, navigate, route } from '../data/router.ts'
import { t } from '../i18n/index.ts'
import { Growing, Spinner } from '../ui/controls.tsx'
import { clock, duration, gist } from '../ui/format.ts'
import { indented } from '../ui/json.ts'

export function StatusIcon({ isRunning, errorCode }: { isRunning: boolean; errorCode?: string }): JSX.Element {
  const Icon = isRunning ? Spinner : errorCode === 'ABORTED' ? CircleSlash : errorCode ? CircleX : CircleCheck
  const tone = isRunning ? 'info' : errorCode === 'ABORTED' ? 'plain' : errorCode ? 'bad' : 'good'
  return (
    <span class={`status ${tone}`} role="img" aria-label={isRunning ? t.running : (errorCode ?? t.succeeded)}>
      <Icon />
    </span>
  )
}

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
