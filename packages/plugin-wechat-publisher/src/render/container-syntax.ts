import { lineAt, type MarkdownIt, type Warn } from '@x/markdown'

const OPENER = /^(:{3,})\s*([a-z]\w*)\s*(?:\[(.*)\]|(.*))$/i
const CLOSER = /^:{3,}\s*$/
const FENCE = /^(`{3,}|~{3,})/
const MAX_LINES = 1000

/** Reads `::: tip Title` … `:::`, as doocs/md, VuePress and Docusaurus write it, as the quote `> [!tip] Title`. */
export function containerSyntax(md: MarkdownIt, warn: Warn): void {
  md.block.ruler.before(
    'fence',
    'container',
    (state, first, end, silent) => {
      const [opener, , kind, bracketed, title = bracketed] = OPENER.exec(lineAt(state, first)) ?? []
      if (!opener) return false
      const last = closingLine((line) => lineAt(state, line), first, Math.min(end, first + MAX_LINES))
      if (!last) warn(`${opener.slice(0, 80)} is shown as written: no ::: closes it within ${MAX_LINES} lines.`)
      if (!last || silent) return !!last

      state.push('blockquote_open', 'blockquote', 1)
      state.push('paragraph_open', 'p', 1)
      Object.assign(state.push('inline', '', 0), { content: `\\[!${kind}] ${title}`.trim(), children: [] })
      state.push('paragraph_close', 'p', -1)
      const { lineMax, blkIndent } = state
      Object.assign(state, { lineMax: last, blkIndent: 0 })
      md.block.tokenize(state, first + 1, last)
      Object.assign(state, { lineMax, blkIndent, line: last + 1 })
      state.push('blockquote_close', 'blockquote', -1)
      return true
    },
    { alt: ['paragraph', 'reference', 'blockquote', 'list'] },
  )
}

/** Steps over inner containers, and over code that shows one. */
function closingLine(textOf: (line: number) => string, first: number, end: number): number | undefined {
  let depth = 1
  let fence: string | undefined
  for (let line = first + 1; line < end; line++) {
    const text = textOf(line)
    if (fence) fence = text.startsWith(fence) ? undefined : fence
    else if (OPENER.test(text)) depth++
    else if (!CLOSER.test(text)) fence = FENCE.exec(text)?.[0]
    else if (--depth === 0) return line
  }
  return undefined
}
