import { Activity, SearchX } from 'lucide-preact'
import type { JSX } from 'preact'
import { useState } from 'preact/hooks'
import type { JobView } from '../../../src/protocol.ts'
import { Approval } from '../calls/approval.tsx'
import { CallList } from '../calls/call-list.tsx'
import { ProgressView } from '../calls/cards.tsx'
import { act } from '../data/api.ts'
import { hrefOf } from '../data/router.ts'
import { approvals, calls, jobs } from '../data/store.ts'
import { t } from '../i18n/index.ts'
import { Screen } from '../shell/screen.tsx'
import { Badge, Empty, Growing, SearchBox, Spinner, type Tone } from '../ui/controls.tsx'
import { clock, duration, matches } from '../ui/format.ts'

const TONES: Record<JobView['status'], Tone> = { running: 'info', completed: 'good', failed: 'bad', cancelled: 'plain' }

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
            {(shown) => (
              <ul class="rows">
                {shown.map((job) => (
                  <Job key={job.id} job={job} />
                ))}
              </ul>
            )}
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

function Job({ job: { id, name, owner, status, progress, startedAt, endedAt, error } }: { job: JobView }): JSX.Element {
  const call = [...calls.value.values()].find(({ jobId }) => jobId === id)
  return (
    <li class="job">
      <div class="job-head">
        <span class="name">{name}</span>
        <Badge tone={TONES[status]}>
          {status === 'running' && <Spinner />}
          {t.jobStatus[status]}
        </Badge>
        <span class="figure">
          {[endedAt && duration(endedAt - startedAt), clock(startedAt)].filter(Boolean).join(' · ')}
        </span>
        <span class="spacer" />
        {owner && (
          <a class="button small quiet" href={hrefOf('chat', owner)}>
            {t.openSession}
          </a>
        )}
        {call && (
          <a class="button small quiet" href={hrefOf('calls', call.id)}>
            {t.details}
          </a>
        )}
        {status === 'running' && (
          <button
            type="button"
            class="button small"
            onClick={() => act('POST', `/jobs/${encodeURIComponent(id)}/cancel`)}
          >
            {t.cancel}
          </button>
        )}
      </div>
      {progress && <ProgressView progress={progress} />}
      {status === 'failed' && <p class="notice bad">{error}</p>}
    </li>
  )
}
