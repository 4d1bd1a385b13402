import type { CheerioAPI } from 'cheerio/slim'
import { type ChildNode, type Element, isTag, isText } from 'domhandler'
import type { HLJSApi } from 'highlight.js'
import { element, setChildren, textOf } from './dom.ts'

/** The highlighter's time grows with the square of a line's length, and a longer one is data. */
const MAX_HIGHLIGHTED_LINE = 2000
const ALIASES = new Map([
  ['vue', 'xml'],
  ['svelte', 'xml'],
  ['json5', 'json'],
  ['mysql', 'sql'],
])

/** Highlights code blocks, and spells out their line breaks and spaces, which WeChat would otherwise collapse. */
export async function shapeCode($: CheerioAPI, counted: (html: string) => string): Promise<void> {
  for (const block of $('pre').toArray()) {
    const named = /\blanguage-([\w+#-]+)/.exec($(block).children('code').attr('class') ?? '')?.[1]?.toLowerCase() ?? ''
    const language = ALIASES.get(named) ?? named
    $(block).find('br').replaceWith('\n')
    const source = textOf(block).replace(/\n$/, '').replaceAll('\t', '    ')
    const code = element('code', '', source)
    const isReadable = source.split('\n').every((line) => line.length <= MAX_HIGHLIGHTED_LINE)
    const highlighter = language && isReadable && (await highlighterFor(language))
    if (highlighter) $(code).html(counted(highlighter.highlight(source, { language, ignoreIllegals: true }).value))
    spellOutSpace(code)
    setChildren(block, [code])
  }
}

/** The full set of languages takes several times as long to load as the common ones. */
async function highlighterFor(language: string): Promise<HLJSApi | undefined> {
  if (language === 'mermaid') return undefined
  const { default: common } = await import('highlight.js/lib/common')
  if (common.getLanguage(language)) return common
  const { default: all } = await import('highlight.js')
  return all.getLanguage(language) && all
}

function spellOutSpace(parent: Element): void {
  const children = parent.children.flatMap((node): (ChildNode | string)[] => {
    if (isTag(node)) spellOutSpace(node)
    if (!isText(node)) return [node]
    const lines = node.data.replaceAll(' ', '\u00a0').split('\n')
    return lines.flatMap((line, index) => (index ? [element('br', ''), line] : [line])).filter(Boolean)
  })
  setChildren(parent, children)
}
