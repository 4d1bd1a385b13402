import type MarkdownIt from 'markdown-it'
import { matchAt, resumeAfter } from './scanning.ts'

// Each form stops at the next delimiter, so one that is never closed costs little. `$5 and $10` are prices.
const INLINE =
  /\$\$(?:[^$`\\]|\\.){1,5000}\$\$|\$(?![ \t])(?:[^$`\\]|\\.){1,5000}(?<![ \t])\$(?!\d)|\\\((?:[^\\]|\\[^()]){1,5000}\\\)/sy
const CLOSERS = new Map([
  ['$$', '$$'],
  ['\\[', '\\]'],
])
/** Editors save plain brackets as `\[1\]`, which has none of these. */
const LOOKS_LIKE_TEX = /[\\^_=+<>]/

/** Marks formulas as `.math` and `.math-block`. Text beside a formula, or after one that is never closed, stays text. */
export function mathSyntax(md: MarkdownIt): void {
  md.inline.ruler.before('escape', 'math', (state, silent) => {
    const found = matchAt(INLINE, state.src, state.pos, state.posMax)
    if (!found) return false
    const width = /^\$[^$]/.test(found) ? 1 : 2
    if (!silent) state.push('math', '', 0).content = found.slice(width, -width)
    state.pos += found.length
    return true
  })

  md.block.ruler.after(
    'blockquote',
    'math',
    (state, first, end, silent) => {
      const lineAt = (line: number): string =>
        state.src.slice((state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0), state.eMarks[line])
      const opener = lineAt(first).slice(0, 2)
      const closer = CLOSERS.get(opener)
      if (!closer) return false
      const lines = [lineAt(first).slice(2)]
      let last = first
      while (!lines.at(-1)?.includes(closer)) {
        const line = ++last < end ? lineAt(last) : undefined
        if (line === undefined || line.startsWith('\\[')) return false
        lines.push(line)
      }
      const [source = '', ...after] = lines.join('\n').split(closer)
      const rest = after.join(closer).trim()
      if (last === first && (rest || (opener !== '$$' && !LOOKS_LIKE_TEX.test(source)))) return false
      if (silent) return true
      Object.assign(state.push('fence', 'code', 0), { info: 'math', content: source })
      resumeAfter(state, last, rest)
      return true
    },
    { alt: ['paragraph', 'reference', 'blockquote', 'list'] },
  )

  const { rules } = md.renderer
  const { fence } = rules
  const escaped = (token?: { content: string }): string => md.utils.escapeHtml(token?.content.trim() ?? '')
  rules.math = (tokens, index) => `<span class="math">${escaped(tokens[index])}</span>`
  rules.fence = (tokens, index, ...more) =>
    tokens[index]?.info.trim() === 'math'
      ? `<section class="math-block">${escaped(tokens[index])}</section>`
      : (fence?.(tokens, index, ...more) ?? '')
}
