import { Activity, SearchX } from 'lucide-preact'
import type { JSX } from 'preact'
import { useState } from 'preact/hooks'
import { Approval } from '../calls/approval.tsx'
import { CallList } from '../calls/call-list.tsx'
import { JobList } from '../calls/job.tsx'
import { approvals, calls, jobs } from '../data/store.ts'
import { t } from '../i18n/index.ts'
import { Screen } from '../shell/screen.tsx'
import { Empty, Growing, SearchBox } from '../ui/controls.tsx'
import { matches } from '../ui/format.ts'

export function ActivityScreen(): JSX.Element {
  const [search, setSearch] = useState('')
  const all = [...calls.value.values()].reverse()
  const found = all.filter(({ name, gist, errorCode }) => matches(search, name, gist, errorCode))
  const runningFirst = jobs.value.toReversed().sort((a, b) => Number(!!a.endedAt) - Number(!!b.endedAt))
  return (
    <Screen title={t.activity} lead={t.activityLead}>
      {approvals.value.map((request) => (
        <Approval key={request.id} request={request} />
      ))}
      {runningFirst.length > 0 && (
        <section class="part" aria-label={t.jobs}>
          <h2 class="caption">{t.jobs}</h2>
          <Growing items={runningFirst} step={6}>
            {(shown) => <JobList jobs={shown} />}
          </Growing>
        </section>
      )}
      {all.length ? (
        <section class="part" aria-label={t.recentCalls}>
          <div class="toolbar">
            <h2 class="caption">{t.recentCalls}</h2>
            <SearchBox label={t.searchCalls} value={search} onInput={setSearch} />
          </div>
          {found.length ? <CallList calls={found} /> : <Empty icon={SearchX} title={t.noMatch} />}
        </section>
      ) : (
        <Empty icon={Activity} title={t.noCalls}>
          {t.noCallsLead}
        </Empty>
      )}
    </Screen>
  )
}
