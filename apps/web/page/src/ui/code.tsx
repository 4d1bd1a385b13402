import type { ComponentChildren, JSX } from 'preact'
import { useMemo, useState } from 'preact/hooks'
import { t } from '../i18n/index.ts'
import { CopyButton, type Parent } from './controls.tsx'
import type { Highlighter } from './highlight.ts'
import { lazy } from './lazy.ts'

/** More than this is neither coloured nor, until asked for, shown. */
const SHOWN_CHARS = 20_000

const highlighters = new Map<string, () => Highlighter | undefined>()

function highlighter(language: string): Highlighter | undefined {
  if (!highlighters.has(language))
    highlighters.set(
      language,
      lazy(async () => (await import('./highlight.ts')).highlighterFor(language)),
    )
  return highlighters.get(language)?.()
}

interface CodeProps extends Parent {
  text: string
  language?: string
  label?: ComponentChildren
  class?: string
}

/** A titled block of text that can be copied. Children go in its footer. */
export function Code({ text, language, label, class: variant = '', children }: CodeProps): JSX.Element {
  const [isWhole, setWhole] = useState(false)
  const isCut = !isWhole && text.length > SHOWN_CHARS
  const shown = isCut ? text.slice(0, SHOWN_CHARS) : text
  const highlight = language && shown.length <= SHOWN_CHARS ? highlighter(language.toLowerCase()) : undefined
  const content = useMemo(() => <code>{highlight?.(shown) ?? shown}</code>, [shown, highlight])
  return (
    <div class={`code ${variant}`}>
      <div class="code-head">
        <span>{label ?? language}</span>
        <CopyButton text={text} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must be able to reach it */}
      <pre tabIndex={0}>{content}</pre>
      {(isCut || children) && (
        <div class="code-foot">
          {isCut && (
            <button type="button" class="link" onClick={() => setWhole(true)}>
              {children ? t.showMore : t.showAll(text.length)}
            </button>
          )}
          {children}
        </div>
      )}
    </div>
  )
}
