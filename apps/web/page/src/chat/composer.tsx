import { signal } from '@preact/signals'
import { ArrowUp, Square } from 'lucide-preact'
import type { JSX } from 'preact'
import { useEffect, useRef, useState } from 'preact/hooks'
import type { Sent } from '../../../src/protocol.ts'
import { api } from '../data/api.ts'
import { useDraft } from '../data/hooks.ts'
import { hrefOf, navigate } from '../data/router.ts'
import { model } from '../data/store.ts'
import { t } from '../i18n/index.ts'
import { Code } from '../ui/code.tsx'
import { isEnter } from '../ui/format.ts'

/** Outlives the composer, since a command in a new chat may move the page to its session. */
const commandReply = signal<Sent>({})

interface Props {
  /** Absent in a new chat. */
  session?: { id: string; path: string }
  /** Given while a turn runs. */
  onStop?(): void
  suggestions?: string[]
}

/** What is typed stays in it until the server has stored it. */
export function Composer({ session, onStop, suggestions = [] }: Props): JSX.Element {
  const [text, setText] = useDraft(`chat:${session?.id ?? ''}`)
  const [isSending, setSending] = useState(false)
  const [problem, setProblem] = useState<string>()
  const input = useRef<HTMLTextAreaElement>(null)
  const canSend = text.trim() !== '' && !isSending && !onStop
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
      const { id, reply } = await api<Sent>('POST', session ? `${session.path}/messages` : '/sessions', { text })
      const typed = input.current?.value ?? text
      setText(typed.startsWith(text) ? typed.slice(text.length) : typed)
      commandReply.value = { id, reply }
      if (id && !session && input.current) navigate(hrefOf('chat', id), { replace: true })
    } catch (error) {
      setProblem((error as Error).message)
    }
    setSending(false)
  }
  const onKeyDown = (event: KeyboardEvent): void => {
    if (isEnter(event) && !event.shiftKey) void send(event)
    else if (event.key === 'Escape' && !event.isComposing && event.keyCode !== 229) onStop?.()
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
      {problem && (
        <p class="notice bad" role="alert">
          {problem}
        </p>
      )}
      <form class="composer" onSubmit={send}>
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
          <a class="badge" href="/settings">
            {model.value.name ?? t.model}
          </a>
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
