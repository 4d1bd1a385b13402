import type { TokenizerExtension, Tokens } from 'marked'
import type { JSX } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { lazy } from './lazy.ts'

const MAX_TEX_CHARS = 4000
// `\[1\]` is an escaped bracket, and `$5 and $6` is money.
const DISPLAY = /^ {0,3}(?:\$\$([^$]{1,4000})\$\$|\\\[(?![\w.]*\\\])(.{1,4000}?)\\\])/s
const INLINE = /^(?:\\\((.{1,1000}?)\\\)|\$(?![\s{])([^$\n`]{1,1000})(?<![\s/:])\$(?![\w{]))/

const loadTemml = lazy(async () => (await import('temml')).default)

function tokenOf(match: RegExpExecArray | null, isDisplay: boolean): Tokens.Generic | undefined {
  return match ? { type: 'formula', raw: match[0], tex: match[1] ?? match[2], isDisplay } : undefined
}

/** TeX between the delimiters that models use. */
export const formulaSyntax: TokenizerExtension[] = [
  { name: 'formula', level: 'block', tokenizer: (source) => tokenOf(DISPLAY.exec(source), true) },
  {
    name: 'formula',
    level: 'inline',
    start: (source) => source.slice(0, MAX_TEX_CHARS).search(/\$|\\[([]/),
    tokenizer: (source) =>
      source.startsWith(' ') ? undefined : (tokenOf(DISPLAY.exec(source), true) ?? tokenOf(INLINE.exec(source), false)),
  },
]

/** Temml builds MathML nodes, and by default refuses the commands that link to or load anything. */
export function Formula({ token: { raw, tex, isDisplay } }: { token: Tokens.Generic }): JSX.Element {
  const temml = loadTemml()
  const host = useRef<HTMLElement>(null)
  useLayoutEffect(() => {
    const element = host.current as HTMLElement
    element.textContent = raw
    try {
      temml?.render(tex, element, { displayMode: isDisplay, throwOnError: true, maxSize: [20, 400] })
    } catch {
      element.textContent = raw
    }
  }, [temml, raw, tex, isDisplay])
  return <span ref={host} class={isDisplay ? 'formula' : ''} />
}
