import type { JSX } from 'preact'
import type { JobView } from '../../../src/protocol.ts'
import { act } from '../data/api.ts'
import { hrefOf, route } from '../data/router.ts'
import { calls } from '../data/store.ts'
import { t } from '../i18n/index.ts'
import { Badge, Spinner, type Tone } from '../ui/controls.tsx'
import { clock, duration } from '../ui/format.ts'
import { UserBadge } from './call-list.tsx'
import { ProgressView } from './cards.tsx'

const TONES: Record<JobView['status'], Tone> = { running: 'info', completed: 'good', failed: 'bad', cancelled: 'plain' }

export const callOfJob = (id: string): string | undefined =>
  [...calls.value.values()].find(({ jobId }) => jobId === id)?.id

export const JobList = ({ jobs }: { jobs: JobView[] }): JSX.Element => (
  <ul class="rows" aria-label={t.jobs}>
    {jobs.map((job) => (
      <Job key={job.id} {...job} />
    ))}
  </ul>
)

function Job({ id, name, owner, userId, status, progress, startedAt, endedAt, error }: JobView): JSX.Element {
  const call = callOfJob(id)
  const cancel = (): unknown => act('POST', `/jobs/${encodeURIComponent(id)}/cancel`)
  return (
    <li class="job">
      <div class="job-head">
        <span class="name">{name}</span>
        <Badge tone={TONES[status]}>
          {status === 'running' && <Spinner />}
          {t.jobStatus[status]}
        </Badge>
        <UserBadge userId={userId} />
        <span class="figure">
          {[endedAt && duration(endedAt - startedAt), clock(startedAt)].filter(Boolean).join(' · ')}
        </span>
        <div class="actions">
          {owner && owner !== route.value.subject && (
            <a class="button small quiet" href={hrefOf('chat', owner)}>
              {t.openSession}
            </a>
          )}
          {call && (
            <a class="button small quiet" href={hrefOf('calls', call)}>
              {t.details}
            </a>
          )}
          {status === 'running' && (
            <button type="button" class="button small" onClick={cancel}>
              {t.cancel}
            </button>
          )}
        </div>
      </div>
      {progress && <ProgressView progress={progress} />}
      {status === 'failed' && <p class="notice bad">{error}</p>}
    </li>
  )
}
