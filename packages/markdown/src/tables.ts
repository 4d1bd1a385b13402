import type { default as MarkdownIt, StateBlock } from 'markdown-it'
import { excerpt, lineAt, matchAt, pushText, type Warn } from './scanning.ts'
import { formulaAt } from './tex.ts'

const RULER_CELL = /^:?-+:?$/
/** Code, and a link between notes with its label or size: `![[a.png|300]]`. */
const KEEPS_ITS_BARS = /(?<!`)(`{1,9})(?!`).{1,5000}?(?<!`)\1(?!`)|\[\[[^[\]]{1,500}\]\]/y
const PIECE = /[^|\\$`[]+|\\[|$`]|./sy

/** GitHub's tables, except that a bar in code or in a formula ends no cell, and that no cell is dropped. */
export function tables(md: MarkdownIt, warn: Warn): void {
  md.block.ruler.at(
    'table',
    (state, first, end, silent) => {
      const aligns = first + 1 < end && continues(state, first + 1) && alignsOf(lineAt(state, first + 1))
      const heading = lineAt(state, first)
      if (!aligns || !heading.includes('|') || !continues(state, first)) return false
      if (cellsOf(heading, aligns.length).length !== aligns.length) return false
      if (silent) return true

      const interrupters = md.block.ruler.getRules('blockquote')
      const isRow = (line: number): boolean =>
        line < end && continues(state, line) && !interrupters.some((rule) => rule(state, line, end, true))
      state.push('table_open', 'table', 1)
      state.push('thead_open', 'thead', 1)
      pushRow(state, 'th', heading, aligns, warn)
      state.push('thead_close', 'thead', -1)
      state.push('tbody_open', 'tbody', 1)
      for (state.line = first + 2; isRow(state.line); state.line++)
        pushRow(state, 'td', lineAt(state, state.line), aligns, warn)
      state.push('tbody_close', 'tbody', -1)
      state.push('table_close', 'table', -1)
      return true
    },
    { alt: ['paragraph', 'reference'] },
  )
}

/** Whether a line has text, and belongs to the block that is open. */
function continues(state: StateBlock, line: number): boolean {
  const indent = (state.sCount[line] ?? 0) - state.blkIndent
  return !state.isEmpty(line) && indent >= 0 && indent < 4
}

/** Each column's alignment, if this is the line under a table's heading. */
function alignsOf(line: string): string[] | undefined {
  if (!/^(?!- )[-:|][-:|\s]+$/.test(line)) return undefined
  const cells = split(line, false).map((cell) => cell.trim())
  if (!cells.length || !cells.every((cell) => RULER_CELL.test(cell))) return undefined
  return cells.map((cell) => {
    if (cell.endsWith(':')) return cell.startsWith(':') ? 'center' : 'right'
    return cell.startsWith(':') ? 'left' : ''
  })
}

function pushRow(state: StateBlock, tag: string, line: string, aligns: string[], warn: Warn): void {
  const cells = cellsOf(line, aligns.length)
  while (cells.length > aligns.length && !cells.at(-1)?.trim()) cells.pop()
  if (cells.length > aligns.length) {
    warn(
      `The table row ${excerpt(line)} has more cells than its heading, so the last ones are joined. Write \\| for a bar.`,
    )
    cells.push(cells.splice(aligns.length - 1).join('|'))
  }
  state.push('tr_open', 'tr', 1)
  cells.forEach((cell, index) => {
    pushText(state, tag, tag, cell.trim(), aligns[index] ? [['style', `text-align:${aligns[index]}`]] : [])
  })
  // One wide cell fills a short row, so that a small text cannot ask for millions of cells.
  if (cells.length < aligns.length) pushText(state, tag, tag, '', [['colspan', String(aligns.length - cells.length)]])
  state.push('tr_close', 'tr', -1)
}

/** Where every bar is needed to make up the columns, a stray `` ` `` or `$` in two cells does not join them. */
function cellsOf(line: string, columns: number): string[] {
  const whole = split(line, true)
  if (whole.length === columns) return whole
  const plain = split(line, false)
  return plain.length === columns ? plain : whole
}

function split(line: string, keepsSpans: boolean): string[] {
  const row = line.trim()
  const cells = ['']
  for (let at = 0; at < row.length; ) {
    const formula = keepsSpans ? formulaAt(row, at)?.source : undefined
    const piece = formula ?? ((keepsSpans && matchAt(KEEPS_ITS_BARS, row, at)) || matchAt(PIECE, row, at)) ?? ''
    at += piece.length
    if (piece === '|') cells.push('')
    else cells[cells.length - 1] += formula ? unescapeInTex(piece) : piece.replaceAll('\\|', '|')
  }
  return cells.slice(cells[0] ? 0 : 1, cells.at(-1) ? undefined : -1)
}

/** In TeX `\|` is a double bar. Those come in pairs, so a lone one, as in `P(A\|B)`, was escaped for the table. */
function unescapeInTex(source: string): string {
  const tex = source.replace(/(\([^()|]*)\\\|(?=[^()|]*\))/g, '$1|')
  return tex.split('\\|').length === 2 ? tex.replace('\\|', '|') : tex
}
