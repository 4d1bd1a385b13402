import type { Usage } from '@x/llm'
import { Braces, RotateCcw } from 'lucide-preact'
import type { JSX } from 'preact'
import { useState } from 'preact/hooks'
import type { Draft } from '../../../src/protocol.ts'
import { Blocks } from '../calls/cards.tsx'
import { act } from '../data/api.ts'
import { SaveCase } from '../evals/save-case.tsx'
import { t } from '../i18n/index.ts'
import { Code } from '../ui/code.tsx'
import { CopyButton, Fold, IconButton } from '../ui/controls.tsx'
import { compact } from '../ui/format.ts'
import { Markdown } from '../ui/markdown.tsx'
import { Problem } from '../ui/problem.tsx'
import { CallCard } from './call-card.tsx'
import type { RecordOf } from './call-facts.ts'
import { RequestDialog } from './request-dialog.tsx'
import type { LiveSession } from './session.ts'
import { textIn } from './text.ts'
import { answerIn } from './turns.ts'

const MAX_BUBBLE_CHARS = 5000

export function UserMessage({ record: { content, source } }: { record: RecordOf<'user'> }): JSX.Element {
  const text = textIn(content)
  if (source) return <Aside summary={t.sources[source]} text={text} />
  return (
    <div class="user-message">
      {text.length > MAX_BUBBLE_CHARS ? <Code label={t.message} text={text} /> : text && <p class="bubble">{text}</p>}
      <Blocks content={content.filter(({ type }) => type === 'image')} />
    </div>
  )
}

export const Aside = ({ summary, text }: { summary: string; text: string }): JSX.Element => (
  <Fold class="aside-fold" summary={summary}>
    <p class="literal">{text}</p>
  </Fold>
)

interface AnswerProps {
  session: LiveSession
  record: RecordOf<'assistant'>
}

export function Answer({ session, record: { content, seq } }: AnswerProps): JSX.Element {
  const [text, reasoning] = [textIn(content), textIn(content, 'reasoning')]
  const calls = content.filter((block) => block.type === 'tool-call')
  return (
    <div class="answer">
      {reasoning && <Aside summary={t.reasoning} text={reasoning} />}
      {text && <Markdown text={text} />}
      {calls.map((block) => (
        <CallCard key={block.id} session={session} block={block} />
      ))}
      {calls.length > 0 && (
        <div class="step-tools">
          <InspectButton session={session} seq={seq} />
        </div>
      )}
    </div>
  )
}

export function DraftAnswer({ draft: { text, reasoning, notice } }: { draft: Draft }): JSX.Element {
  return (
    <div class="answer" aria-busy="true">
      {notice && (
        <p class="notice warn">
          {notice.type === 'retry' ? t.retrying(notice.attempt, notice.error.message) : notice.message}
        </p>
      )}
      {reasoning && (
        <Fold class="aside-fold" open={!text} summary={text ? t.reasoning : t.thinking}>
          <p class="literal">{reasoning}</p>
        </Fold>
      )}
      {text && <Markdown text={text} />}
      <span class="pulse" role="img" aria-label={t.working} />
    </div>
  )
}

function InspectButton({ session, seq }: { session: LiveSession; seq: number }): JSX.Element {
  const [isOpen, setOpen] = useState(false)
  return (
    <>
      <IconButton icon={Braces} label={t.inspect} onClick={() => setOpen(true)} />
      {isOpen && <RequestDialog path={`${session.path}/request?before=${seq}`} onClose={() => setOpen(false)} />}
    </>
  )
}

export function UsageLine({ usage }: { usage: Usage }): JSX.Element | null {
  const { inputTokens, outputTokens, cacheReadTokens } = usage
  if (!inputTokens) return null
  const hits = t.cached(Math.floor((cacheReadTokens / inputTokens) * 100))
  return (
    <span class="figure usage" title={t.usageHint(inputTokens, outputTokens, cacheReadTokens)}>
      {`${t.usage(compact(inputTokens), compact(outputTokens))} · ${hits}`}
    </span>
  )
}

interface TurnEndProps {
  session: LiveSession
  /** Absent for a turn that the process did not live to end. */
  record?: RecordOf<'turn-end'>
  /** The turn's steps. */
  answers: RecordOf<'assistant'>[]
  canRetry: boolean
}

export function TurnEnd({ session, record, answers, canRetry }: TurnEndProps): JSX.Element {
  const reason = record?.reason
  const last = answers.at(-1)
  const seq = reason === 'error' ? record?.seq : last?.seq
  const retry = (): unknown => act('POST', `${session.path}/retry`)
  return (
    <div class="turn-end">
      <Problem problem={record?.error}>
        {/^(AUTH|NOT_CONFIGURED|NETWORK)$/.test(record?.error?.code ?? '') && <a href="/settings">{t.settings}</a>}
      </Problem>
      {reason !== 'stop' && !record?.error && (
        <p class={reason === 'aborted' ? 'muted' : 'notice warn'}>{reason ? t.ended[reason] : t.interrupted}</p>
      )}
      <div class="turn-tools">
        {last && answerIn(answers) && <CopyButton text={() => session.answerUpTo(last)} />}
        {canRetry &&
          (reason === 'stop' ? (
            <IconButton icon={RotateCcw} label={t.retry} onClick={retry} />
          ) : (
            <button type="button" class="button small" onClick={retry}>
              <RotateCcw />
              {t.retry}
            </button>
          ))}
        {seq !== undefined && seq >= 0 && <InspectButton session={session} seq={seq} />}
        {last && reason === 'stop' && <SaveCase session={session.id} seq={last.seq} />}
        {record && <UsageLine usage={record.usage} />}
      </div>
    </div>
  )
}
