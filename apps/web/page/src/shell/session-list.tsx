import type { SessionSummary } from '@x/agent'
import { ShieldQuestionMark } from 'lucide-preact'
import { Fragment, type JSX } from 'preact'
import { useState } from 'preact/hooks'
import { SessionActions } from '../chat/session-actions.tsx'
import { hrefOf, route } from '../data/router.ts'
import { approvals, chats, sessions } from '../data/store.ts'
import { t } from '../i18n/index.ts'
import { Growing, SearchBox, Spinner } from '../ui/controls.tsx'
import { matches } from '../ui/format.ts'

const SEARCH_FROM = 8
const WEEK_MS = 7 * 24 * 60 * 60 * 1000

function periodOf(session: SessionSummary | undefined): string | undefined {
  const midnight = new Date().setHours(0, 0, 0, 0)
  if (!session) return undefined
  return session.updatedAt >= midnight ? t.today : session.updatedAt >= midnight - WEEK_MS ? t.lastWeek : t.older
}

export function SessionList(): JSX.Element {
  const [search, setSearch] = useState('')
  const all = sessions.value
  const found = all?.filter(({ title, id }) => matches(search, title, id)) ?? []
  return (
    <nav class="sessions" aria-label={t.sessions}>
      {(search || (all?.length ?? 0) >= SEARCH_FROM) && (
        <SearchBox label={t.searchSessions} value={search} onInput={setSearch} />
      )}
      {all && !found.length && <p class="hint">{search ? t.noMatch : t.noSessions}</p>}
      <Growing items={found}>
        {(shown) =>
          shown.map((session, index) => (
            <Fragment key={session.id}>
              {periodOf(session) !== periodOf(shown[index - 1]) && <p class="caption">{periodOf(session)}</p>}
              <Row session={session} />
            </Fragment>
          ))
        }
      </Growing>
    </nav>
  )
}

function Row({ session }: { session: SessionSummary }): JSX.Element {
  const { id, title } = session
  const isOpen = route.value.screen === 'chat' && route.value.subject === id
  const isAsking = approvals.value.some((request) => request.session === id)
  return (
    <div class="session">
      <a class="nav-link" href={hrefOf('chat', id)} title={title} aria-current={isOpen ? 'page' : undefined}>
        <span>{title || t.untitled}</span>
        {isAsking ? <ShieldQuestionMark class="asking" /> : chats.value.running.includes(id) && <Spinner />}
      </a>
      <SessionActions session={session} />
    </div>
  )
}
