import type { MarkdownIt } from '@x/markdown'
import { TAGS } from './clean.ts'

const EMBEDDED = 'svg|style|script|iframe|video|audio|object'
const EMBED_TAG = new RegExp(String.raw`<(${EMBEDDED})\b|</(${EMBEDDED})\s*>`, 'gi')
/** The middle of `a<b and c>d` reads as a tag, with attributes that no tag has. */
const COMPARISON = String.raw`<[a-z]+\s+(?![\s/>]|(?:open|hidden|nowrap|noshade|reversed|markdown|border)\b)[^<>=]*>`
const MARKUP = new RegExp(String.raw`<!--[\s\S]*?(?:-->|$)|${COMPARISON}|</?([a-z][\w:-]*)|<[!?]`, 'gi')

interface Sink {
  warn(message: string): void
  addCss(css: string): void
}

/** Lets through the HTML that WeChat can show. Any other tag, such as the one in `List<String>`, stays as text. */
export function rawHtml(md: MarkdownIt, { warn, addCss }: Sink): void {
  const embedsOf = new WeakMap<object, Map<number, number>>()
  md.inline.ruler.before('html_inline', 'embed', (state, silent) => {
    if (state.src[state.pos] !== '<') return false
    if (!embedsOf.has(state)) embedsOf.set(state, findEmbeds(state.src))
    const end = embedsOf.get(state)?.get(state.pos)
    if (!end || end > state.posMax) return false
    if (!silent) state.push('html_inline', '', 0).content = state.src.slice(state.pos, end)
    state.pos = end
    return true
  })

  const vetEmbed = (markup: string, kind: string): string => {
    // WeChat strips parts of an inline drawing, so it goes as a picture.
    if (kind === 'svg') return `<img src="data:image/svg+xml;base64,${Buffer.from(markup).toString('base64')}">`
    if (kind === 'style') addCss(markup.slice(markup.indexOf('>') + 1, markup.lastIndexOf('<')))
    else warn(`WeChat does not accept <${kind}>, so it was left out.`)
    return ''
  }
  const vet = (html: string): string => {
    const embeds = findEmbeds(html)
    let vetted = ''
    let done = 0
    for (let match = MARKUP.exec(html); match; match = MARKUP.exec(html)) {
      const { 0: markup, index } = match
      const tag = match[1]?.toLowerCase() ?? ''
      const end = embeds.get(index)
      vetted += html.slice(done, index)
      if (end) vetted += vetEmbed(html.slice(index, end), /\w+/.exec(markup)?.[0].toLowerCase() ?? '')
      else if (!markup.startsWith('<!--')) vetted += TAGS.has(tag) ? markup : md.utils.escapeHtml(markup)
      done = MARKUP.lastIndex = end ?? MARKUP.lastIndex
    }
    return vetted + html.slice(done)
  }
  for (const type of ['html_inline', 'html_block']) {
    md.renderer.rules[type] = (tokens, index) => vet(tokens[index]?.content ?? '')
  }
}

/** Where each embedded element that is closed ends, by where it starts. Only drawings nest. */
function findEmbeds(text: string): Map<number, number> {
  const ends = new Map<number, number>()
  const open: Record<string, number[]> = {}
  for (const { 0: tag, 1: opened, 2: closed = '', index } of text.matchAll(EMBED_TAG)) {
    const kind = (opened ?? closed).toLowerCase()
    open[kind] ??= []
    if (opened) open[kind].push(index)
    else for (const start of open[kind].splice(kind === 'svg' ? -1 : 0)) ends.set(start, index + tag.length)
  }
  return ends
}
