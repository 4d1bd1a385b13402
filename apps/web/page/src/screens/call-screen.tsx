import { History } from 'lucide-preact'
import type { JSX } from 'preact'
import { CallReport, CallStatus, RunAgainButton } from '../calls/outcome.tsx'
import { useCall } from '../data/hooks.ts'
import { hrefOf } from '../data/router.ts'
import { t } from '../i18n/index.ts'
import { Screen } from '../shell/screen.tsx'
import { Badge, Empty } from '../ui/controls.tsx'

export function CallScreen({ id }: { id: string }): JSX.Element {
  const { data: call, error } = useCall(id)
  return (
    <Screen title={call?.name ?? t.trace} parent={['/activity', t.activity]}>
      {error && (
        <Empty icon={History} title={t.callGone}>
          {t.callGoneLead}
        </Empty>
      )}
      {call && (
        <>
          <div class="toolbar">
            <Badge>{t.callers[call.caller]}</Badge>
            <CallStatus call={call} />
            <span class="spacer" />
            {call.session && (
              <a class="button small" href={hrefOf('chat', call.session)}>
                {t.openSession}
              </a>
            )}
            <RunAgainButton name={call.name} args={call.given} />
          </div>
          <CallReport call={call} withArguments />
        </>
      )}
    </Screen>
  )
}
