import type MarkdownIt from 'markdown-it'
import { TAGS } from './clean.ts'
import { matchAt } from './image-syntax.ts'

const EMBED = String.raw`<(svg|style|script|iframe|video|audio|object)\b[\s\S]*?</\1\s*>`
const EMBED_HERE = new RegExp(EMBED, 'iy')
const MARKUP = new RegExp(String.raw`<!--[\s\S]*?(?:-->|$)|${EMBED}|</?([a-z][\w:-]*)|<[!?]`, 'gi')

interface Sink {
  warn(message: string): void
  addCss(css: string): void
}

/** Lets through the HTML that WeChat can show. Any other tag, such as the one in `List<String>`, stays as text. */
export function rawHtml(md: MarkdownIt, { warn, addCss }: Sink): void {
  md.inline.ruler.before('html_inline', 'embed', (state, silent) => {
    const found = matchAt(EMBED_HERE, state.src, state.pos, state.posMax)
    if (!found) return false
    if (!silent) state.push('html_inline', '', 0).content = found
    state.pos += found.length
    return true
  })

  const vet = (markup: string, embed?: string, tag?: string): string => {
    if (markup.startsWith('<!--')) return ''
    const kind = embed?.toLowerCase()
    if (!kind) return tag && TAGS.has(tag.toLowerCase()) ? markup : md.utils.escapeHtml(markup)
    // WeChat strips parts of an inline drawing, so it goes as a picture.
    if (kind === 'svg') return `<img src="data:image/svg+xml;base64,${Buffer.from(markup).toString('base64')}">`
    if (kind === 'style') addCss(markup.slice(markup.indexOf('>') + 1, markup.lastIndexOf('<')))
    else warn(`WeChat does not accept <${kind}>, so it was left out.`)
    return ''
  }
  for (const type of ['html_inline', 'html_block']) {
    md.renderer.rules[type] = (tokens, index) => tokens[index]?.content.replace(MARKUP, vet) ?? ''
  }
}
