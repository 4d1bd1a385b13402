import { ShieldQuestionMark } from 'lucide-preact'
import type { JSX } from 'preact'
import { useState } from 'preact/hooks'
import type { ApprovalView } from '../../../src/protocol.ts'
import { act } from '../data/api.ts'
import { hrefOf, route } from '../data/router.ts'
import { language, t } from '../i18n/index.ts'
import { Code } from '../ui/code.tsx'
import { dayAndTime } from '../ui/format.ts'
import { toJson } from '../ui/json.ts'
import { UserBadge } from './call-list.tsx'
import { Cards } from './cards.tsx'

/** Characters that hide or reorder text are spelled out, so that what is read is what runs. */
const spelledOut = (json: string): string =>
  json.replace(/\p{Cf}/gu, (hidden) =>
    hidden.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
  )

export function Approval({ request }: { request: ApprovalView }): JSX.Element {
  const { id, toolName, canRemember, card, userId, expiresAt, session } = request
  const reason = request.translations?.[language.slice(0, 2)] ?? request.reason
  const [note, setNote] = useState('')
  const answer = (answer: string) => () => act('POST', `/approvals/${id}`, { answer, note: note.trim() || undefined })
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset would not shrink around wide code
    <div class="approval" role="group" aria-label={t.allow(toolName)}>
      <div class="approval-head" role="alert">
        <ShieldQuestionMark />
        <div>
          <strong>{t.allow(toolName)}</strong>
          {reason && <p>{reason}</p>}
        </div>
        <span class="spacer" />
        <UserBadge userId={userId} />
      </div>
      <Cards call={card} />
      {request.arguments !== undefined && (
        <Code label={t.arguments} language="json" text={spelledOut(toJson(request.arguments))} />
      )}
      {expiresAt && (
        <input
          aria-label={t.note}
          placeholder={t.noteHint}
          value={note}
          onInput={(event) => setNote(event.currentTarget.value)}
        />
      )}
      <div class="actions">
        <button type="button" class="button primary" onClick={answer('allowed-once')}>
          {t.allowOnce}
        </button>
        {canRemember && (
          <button type="button" class="button" onClick={answer('allowed-session')}>
            {t.allowSession}
          </button>
        )}
        <button type="button" class="button danger" onClick={answer('rejected')}>
          {t.reject}
        </button>
        {session && session !== route.value.subject && (
          <a class="button quiet" href={hrefOf('chat', session)}>
            {t.openSession}
          </a>
        )}
        {expiresAt && <span class="figure">{t.waitsUntil(dayAndTime(expiresAt))}</span>}
      </div>
    </div>
  )
}
