import type { default as MarkdownIt, StateBlock, Token } from 'markdown-it'
import { excerpt, lineAt, pushText, resumeAfter, type Warn } from './scanning.ts'
import { formulaAt, hasProse, looksLikeTex, MAX_TEX_CHARS } from './tex.ts'

/** Finds what opens a formula, and steps over what only seems to: code, an escape, and a `$$…$$` within the line. */
const OPENER =
  /(?<!`)(`{1,9}).*?\1|\$\$.*?\$\$|(\$\$|^\\\[|\\\[$|^\\begin\{(?:equation|align|alignat|gather|multline)\*?\})|\\./g
const WHOLE_LINE = /^(\$\$)(?:(?!\$\$).)+\$\$\s*$/

interface Block {
  /** The text before it on its first line, and after it on its last. */
  before: string
  after: string
  last: number
  source: string
  /** Nothing, if it is never closed. */
  tex?: string
}

/**
 * Makes `formula` and `formula_block` tokens, whose `content` is the TeX and whose `markup` is the source. An inline
 * one that asks for a line of its own has the `info` "display".
 */
export function formulas(md: MarkdownIt, warn: Warn): void {
  md.inline.ruler.before('escape', 'formula', (state, silent) => {
    const span = '$\\'.includes(state.src.charAt(state.pos)) && formulaAt(state.src, state.pos, state.posMax)
    if (!span) return false
    const { source, tex, isDisplay, isDoubtful } = span
    state.pos += source.length
    if (silent) return true
    if (isDoubtful) {
      warn(
        `${excerpt(source)} is shown as written. If it is a formula, write it as \\(…\\). If not, write \\$ for a dollar.`,
      )
      state.pending += source
    } else {
      Object.assign(state.push('formula', '', 0), { content: tex, markup: source, info: isDisplay ? 'display' : '' })
    }
    return true
  })

  // A formula's lines are taken before any of them can be read as a heading's underline or a bullet.
  md.block.ruler.before(
    'lheading',
    'formula',
    (state, first, end, silent) => {
      const block = blockAt(state, first, end)
      if (!block || silent) return !!block
      const { before, after, last, source, tex } = block
      if (before) pushText(state, 'paragraph', 'p', before)
      if (tex) Object.assign(state.push('formula_block', '', 0), { content: tex, markup: source })
      else {
        warn(`The formula ${excerpt(source)} is shown as written: it is not closed within ${MAX_TEX_CHARS} characters.`)
        pushText(state, 'paragraph', 'p', source.replace(/[!-/:-@[-`{-~]/g, '\\$&'))
      }
      resumeAfter(state, last, after)
      return true
    },
    { alt: ['paragraph', 'reference', 'blockquote'] },
  )

  md.core.ruler.after('block', 'formula_fence', ({ tokens }) => {
    for (const token of tokens) {
      if (token.type === 'fence' && token.info.trim() === 'math')
        Object.assign(token, { type: 'formula_block', content: token.content.trim(), markup: token.content.trim() })
    }
  })

  const html = (tag: string, name: string, { content = '', markup = '' }: Partial<Token> = {}): string =>
    `<${tag} class="${name}" data-source="${md.utils.escapeHtml(markup)}">${md.utils.escapeHtml(content)}</${tag}>`
  md.renderer.rules.formula = (tokens, index) => html('span', 'math', tokens[index])
  md.renderer.rules.formula_block = (tokens, index) => html('section', 'math-block', tokens[index])
}

/** The formula that fills the line `first`, or that opens on it and runs over the next ones. */
function blockAt(state: StateBlock, first: number, end: number): Block | undefined {
  const line = lineAt(state, first).trimEnd()
  if (!/\$\$|\\\[|\\begin/.test(line) || line.length > 2 * MAX_TEX_CHARS) return undefined
  const match = WHOLE_LINE.exec(line) ?? [...line.matchAll(OPENER)].find((each) => each[2])
  const opener = match?.[2] ?? match?.[1]
  if (!match || !opener) return undefined
  const closer = opener === '\\[' ? '\\]' : opener.replace('begin', 'end')
  const before = line.slice(0, match.index).trim()
  const opening = line.slice(match.index + opener.length)
  // After other text, `$$` may as well be a shell's process id.
  const isSurelyOpened = opening ? looksLikeTex(opening) && !hasProse(opening) : !before
  const lines = linesUpTo(closer, state, first, end, opening, !before && !opening)
  const [body = '', ...rest] = lines.join('\n').split(closer)

  if (!rest.length) {
    const blank = lines.indexOf('', 1)
    const shown = lines.slice(0, blank < 0 ? undefined : blank)
    const source = opener + shown.join('\n')
    return isSurelyOpened ? { before, after: '', last: first + shown.length - 1, source } : undefined
  }
  const after = rest.join(closer).trim()
  const isEnvironment = opener.startsWith('\\begin')
  const standsAlone = opener === '$$' && !before && !after && !body.includes('\n\n')
  const isFormula = standsAlone || looksLikeTex(body) || ((lines.length > 1 || isEnvironment) && !hasProse(body))
  if (!isFormula || !body.trim() || (lines.length === 1 && after)) return undefined
  const source = opener + body + closer
  return { before, after, last: first + lines.length - 1, source, tex: isEnvironment ? source : body.trim() }
}

/** The lines of a formula, up to its closer or to the first that cannot be part of it. */
function linesUpTo(
  closer: string,
  state: StateBlock,
  first: number,
  end: number,
  opening: string,
  mayHaveBlanks: boolean,
): string[] {
  const lines = [opening]
  let length = 0
  for (let next = first + 1; next < end && !lines.at(-1)?.includes(closer); next++) {
    const line = lineAt(state, next)
    length += line.length + 1
    const isNewParagraph = lines.length > 1 && !lines.at(-1) && hasProse(line) && !line.includes('\\')
    if (length > MAX_TEX_CHARS || /^(```|\\\[)/.test(line) || isNewParagraph || !(line || mayHaveBlanks)) break
    lines.push(line)
  }
  return lines
}
