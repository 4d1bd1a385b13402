import { signal } from '@preact/signals'
import { ArrowUp, Square } from 'lucide-preact'
import type { JSX } from 'preact'
import { useEffect, useRef, useState } from 'preact/hooks'
import type { Sent } from '../../../src/protocol.ts'
import { api } from '../data/api.ts'
import { useDraft } from '../data/drafts.ts'
import { hrefOf, navigate } from '../data/router.ts'
import { runAs } from '../data/run-as.ts'
import { model, runAsId } from '../data/store.ts'
import { t } from '../i18n/index.ts'
import { RunAsField } from '../shell/run-as-field.tsx'
import { Code } from '../ui/code.tsx'
import { isEnter } from '../ui/format.ts'
import { Problem } from '../ui/problem.tsx'
import { AttachButton, pastedFiles, Thumbnails, useAttachments } from './attachments.tsx'
import type { LiveSession } from './session.ts'

/** Outlives the composer, since a command in a new chat may move the page to its session. */
const commandReply = signal<Sent>({})

interface Props {
  /** Absent in a new chat. */
  session?: LiveSession
  /** Given while a turn runs. */
  onStop?(): void
  suggestions?: string[]
}

/** What is typed stays in it until the server has stored it. */
export function Composer({ session, onStop, suggestions = [] }: Props): JSX.Element {
  const key = `chat:${session?.id ?? ''}`
  const [text, setText] = useDraft(key)
  const attachments = useAttachments(key)
  const [isSending, setSending] = useState(false)
  const [problem, setProblem] = useState<Error>()
  const input = useRef<HTMLTextAreaElement>(null)
  const hasImages = attachments.list.length > 0
  const summary = session?.summary.value
  const isOthers = summary !== undefined && summary.userId !== runAsId.value
  const canSend = (text.trim() !== '' || hasImages) && !isSending && !onStop && !isOthers
  useEffect(() => {
    // On a touch screen, focus would raise the keyboard over the conversation.
    if (matchMedia('(pointer: fine)').matches) input.current?.focus()
  }, [])

  const send = async (event: Event): Promise<void> => {
    event.preventDefault()
    if (!canSend) return
    setSending(true)
    setProblem(undefined)
    try {
      const message = { text, images: attachments.list.map(({ block }) => block.data) }
      const { id, reply } = await api<Sent>('POST', session ? `${session.path}/messages` : '/sessions', message)
      attachments.remove(attachments.list)
      const typed = input.current?.value ?? text
      setText(typed.startsWith(text) ? typed.slice(text.length) : typed)
      commandReply.value = { id, reply }
      if (id && !session && input.current) navigate(hrefOf('chat', id), { replace: true })
    } catch (error) {
      setProblem(error as Error)
    }
    setSending(false)
  }
  const onKeyDown = (event: KeyboardEvent): void => {
    if (isEnter(event) && !event.shiftKey) void send(event)
    else if (event.key === 'Escape' && !event.isComposing && event.keyCode !== 229) onStop?.()
  }
  const attach = (files: File[], event?: Event): void => {
    if (!files.length) return
    event?.preventDefault()
    setProblem(undefined)
    attachments.add(files).catch(setProblem)
  }
  const suggest = (suggestion: string): void => {
    setText(suggestion)
    input.current?.focus()
  }

  return (
    <div class="composer-dock">
      {commandReply.value.reply && commandReply.value.id === session?.id && (
        <Code text={commandReply.value.reply} class="bare" />
      )}
      <Problem problem={problem} role="alert" />
      {isOthers && (
        <p class="notice warn">
          {t.sessionOf(summary.userId)}{' '}
          <button
            type="button"
            class="link"
            onClick={() => {
              runAs.value = summary.userId ?? ''
            }}
          >
            {t.switchTo(summary.userId)}
          </button>
        </p>
      )}
      {hasImages && model.value.takesImages === false && (
        <p class="notice warn" role="status">
          {t.noVision}
        </p>
      )}
      <form
        class="composer"
        onSubmit={send}
        onPaste={(event) => event.clipboardData && attach(pastedFiles(event.clipboardData), event)}
        onDragOver={(event) => event.dataTransfer?.types.includes('Files') && event.preventDefault()}
        onDrop={(event) => attach([...(event.dataTransfer?.files ?? [])], event)}
      >
        <Thumbnails {...attachments} />
        <textarea
          ref={input}
          rows={2}
          aria-label={t.message}
          placeholder={t.placeholder}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
          onKeyDown={onKeyDown}
        />
        <div class="composer-row">
          <AttachButton onFiles={attach} />
          <a class="badge" href="/settings">
            {model.value.name ?? t.model}
          </a>
          <RunAsField />
          <span class="hint">{t.composerHint}</span>
          {onStop ? (
            <button key="stop" type="button" class="send" aria-label={t.stop} title={t.stop} onClick={onStop}>
              <Square class="solid" />
            </button>
          ) : (
            <button key="send" type="submit" class="send" aria-label={t.send} title={t.send} disabled={!canSend}>
              <ArrowUp />
            </button>
          )}
        </div>
      </form>
      {suggestions.length > 0 && (
        <div class="suggestions">
          {suggestions.map((suggestion) => (
            <button key={suggestion} type="button" class="button" onClick={() => suggest(suggestion)}>
              {suggestion}
            </button>
          ))}
        </div>
      )}
    </div>
  )
}
