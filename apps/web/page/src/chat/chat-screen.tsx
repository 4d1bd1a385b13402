import { useComputed } from '@preact/signals'
import { MessageSquareOff } from 'lucide-preact'
import type { JSX } from 'preact'
import { useEffect, useMemo } from 'preact/hooks'
import { act } from '../data/api.ts'
import { approvals, chats, model, sessions, tools } from '../data/store.ts'
import { t } from '../i18n/index.ts'
import { ModelForm } from '../screens/model-form.tsx'
import { Screen, useTitle } from '../shell/screen.tsx'
import { Empty } from '../ui/controls.tsx'
import { loadMarkdown } from '../ui/markdown.tsx'
import { Composer } from './composer.tsx'
import { UsageLine } from './messages.tsx'
import { LiveSession } from './session.ts'
import { SessionActions } from './session-actions.tsx'
import { Transcript } from './transcript.tsx'

export function ChatScreen({ id }: { id?: string }): JSX.Element {
  loadMarkdown()
  if (!chats.value.available)
    return (
      <Screen title={t.chat}>
        <Empty icon={MessageSquareOff} title={t.chatOff}>
          <a href="/plugins">{t.plugins}</a>
        </Empty>
      </Screen>
    )
  if (id) return <Conversation id={id} />
  return model.value.ready ? <NewChat /> : <FirstRun />
}

function FirstRun(): JSX.Element {
  useTitle(t.chat)
  return (
    <div class="centred">
      <div class="first-run">
        <h1>{t.connectTitle}</h1>
        <p class="lead">{t.connectLead}</p>
        <ModelForm />
        <p class="muted">
          {t.toolsMeanwhile} <a href="/">{t.tryTools}</a>
        </p>
      </div>
    </div>
  )
}

function NewChat(): JSX.Element {
  useTitle(t.newChat)
  const all = tools.value ?? []
  const suggestions = Object.entries(t.suggestions).filter(([tool]) => all.some(({ name }) => name === tool))
  return (
    <div class="centred">
      <div class="welcome">
        <h1>{t.welcome}</h1>
        <p class="lead">{t.welcomeLead(all.length)}</p>
        <Composer suggestions={suggestions.map(([, text]) => text)} />
      </div>
    </div>
  )
}

function Conversation({ id }: { id: string }): JSX.Element {
  const session = useMemo(() => new LiveSession(id), [id])
  useEffect(() => session.follow(), [session])
  const listed = sessions.value?.find((each) => each.id === id)
  const summary = listed ?? session.summary.value
  // These change when another process writes the session, or deletes it. Another user's is never listed.
  const asks = approvals.value.filter((ask) => ask.session === id).map((ask) => ask.id)
  useEffect(() => void session.catchUp(), [listed?.updatedAt ?? sessions.value, asks.join(), session])
  const isRunning = useComputed(() => session.draft.value !== undefined).value
  const title = summary ? summary.title || t.untitled : t.chat
  useTitle(title)
  const stop = (): unknown => act('POST', `${session.path}/stop`)
  return (
    <div class="chat">
      <div class="chat-head">
        <h1>{title}</h1>
        <UsageLine usage={session.usage.value} />
        {summary && <SessionActions session={summary} />}
      </div>
      {session.problem.value ? (
        <Empty icon={MessageSquareOff} title={session.problem.value} />
      ) : (
        <>
          <Transcript session={session} />
          {model.value.ready || isRunning ? (
            <Composer session={session} onStop={isRunning ? stop : undefined} />
          ) : (
            <div class="composer-dock">
              <p class="notice warn">
                {t.connectLead} <a href="/settings">{t.connectTitle}</a>
              </p>
            </div>
          )}
        </>
      )}
    </div>
  )
}
