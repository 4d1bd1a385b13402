import type { CallCard, ContentBlock, Progress, ResultCard } from '@x/dsh-tools'
import type { ComponentChildren, JSX } from 'preact'
import { useErrorBoundary, useMemo } from 'preact/hooks'
import type { CallSummary } from '../../../src/protocol.ts'
import { t } from '../i18n/index.ts'
import { Code } from '../ui/code.tsx'
import { lazy } from '../ui/lazy.ts'
import { Markdown } from '../ui/markdown.tsx'

const KINDS = ['generic', 'terminal', 'diff', 'code', 'html']
const PHONE_WIDTH = 390
// biome-ignore lint/suspicious/noControlCharactersInRegex: terminal colours start with the escape character
const TERMINAL_COLOURS = /\u001b\[[\d;?]*[a-z]/gi

const loadDiff = lazy(() => import('./diff.tsx'))

/** A terminal card's title is its command, which the card itself shows. */
export function titleOf(call: CallCard | undefined, result: ResultCard | undefined): string {
  return String(result?.title ?? (call?.card === 'terminal' ? '' : (call?.title ?? '')))
}

interface CardProps {
  call?: CallCard
  result?: ResultCard
}

/** A tool's own view of a call. A card is plugin data of any shape, so one may be impossible to draw. */
export function Cards(props: CardProps): JSX.Element {
  const [error] = useErrorBoundary()
  const unknown = [props.call, props.result].find((card) => card && !KINDS.includes(card.card))
  const problem = error ?? (unknown && t.unknownCard(String(unknown.card), KINDS.join(', ')))
  return problem ? <p class="notice warn">{t.cardNotDrawn(String(problem))}</p> : <CardBodies {...props} />
}

export const CardErrors = ({ call }: { call: CallSummary | undefined }): ComponentChildren =>
  Object.entries(call?.cardErrors ?? {}).map(([presenter, message]) => (
    <p key={presenter} class="notice warn">
      {t.cardThrew(presenter, message)}
    </p>
  ))

function CardBodies({ call, result }: CardProps): JSX.Element {
  const ran = result?.card === 'terminal' ? result : undefined
  const diffs = result?.card === 'diff' ? result.diffs : call?.card === 'diff' ? call.diffs : []
  const Diff = diffs.length ? loadDiff()?.Diff : undefined
  return (
    <>
      {call?.card === 'code' && <Code text={call.code} language={call.language} class="listing" />}
      {call?.card === 'generic' && <Blocks content={call.content} />}
      {call && 'locations' in call && !diffs.length && (
        <p class="mono muted">
          {call.locations?.map(({ path, line }) => (line ? `${path}:${line}` : path)).join('  ')}
        </p>
      )}
      {(call?.card === 'terminal' || ran) && <Terminal call={call?.card === 'terminal' ? call : undefined} ran={ran} />}
      {Diff && diffs.map((diff) => <Diff key={diff.path} {...diff} />)}
      {result?.card === 'generic' && <Blocks content={result.content} />}
      {result?.card === 'html' && <Preview {...result} />}
    </>
  )
}

function Terminal(props: {
  call?: Extract<CallCard, { card: 'terminal' }>
  ran?: Extract<ResultCard, { card: 'terminal' }>
}) {
  const { call, ran } = props
  const text = [call && `$ ${call.title}`, ran?.output?.replace(TERMINAL_COLOURS, '').trimEnd()]
    .filter(Boolean)
    .join('\n')
  const ending = ran?.signal ?? (ran?.exitCode === undefined ? undefined : t.exitCode(ran.exitCode))
  return (
    <Code class="terminal" text={text} label={[call?.description, call?.cwd, ending].filter(Boolean).join(' · ')} />
  )
}

/** The sandbox stops scripts and forms, and the page's policy, which the frame inherits, stops remote loads. */
function Preview({ html, title, width = PHONE_WIDTH }: Extract<ResultCard, { card: 'html' }>): JSX.Element {
  const source = useMemo(() => {
    const page = new DOMParser().parseFromString(html, 'text/html')
    // Neither of those stops a connection made ahead of time, which these elements can ask for.
    for (const element of page.querySelectorAll('link, meta, iframe, frame, template')) element.remove()
    for (const link of page.querySelectorAll('a, area')) link.removeAttribute('href')
    return `<!doctype html><style>body{font-family:system-ui,sans-serif;margin:16px}img{max-width:100%}</style>${page.documentElement.outerHTML}`
  }, [html])
  return (
    <div class="preview">
      <iframe title={title ?? t.preview} sandbox="" srcdoc={source} style={{ width: `${Number(width)}px` }} />
    </div>
  )
}

export function Blocks({ content = [] }: { content?: readonly ContentBlock[] }): ComponentChildren {
  return content.map((block, index) =>
    block.type === 'text' ? (
      <Markdown key={index} text={block.text} />
    ) : (
      block.type === 'image' && <Picture key={index} url={`data:${block.mediaType};base64,${block.data}`} />
    ),
  )
}

const Picture = ({ url, label = t.image }: { url: string; label?: string }): JSX.Element | false =>
  url.startsWith('data:image/') && <img class="picture" src={url} alt={label} />

export function ProgressView({ progress: { message, current, total, image } }: { progress: Progress }): JSX.Element {
  return (
    <div class="progress">
      <p>
        <span>{message}</span>
        {!!total && <span class="figure">{`${current} / ${total}`}</span>}
      </p>
      {!!total && <progress aria-label={t.progress} value={current} max={total} />}
      {image && <Picture url={image} label={message || undefined} />}
    </div>
  )
}
