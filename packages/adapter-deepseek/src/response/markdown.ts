// Models also open a fence in the middle of a line.
const OPENING_FENCE = /^[\s>]*(~{3,})|^[^`]*(`{3,})[^`]*$/
const CLOSING_FENCE = /^[\s>]*(`+|~+)\s*$/
const INDENT = /^( {4}|\t)/

/** Whether what follows `prose` is Markdown code. A stray backtick quotes nothing beyond its paragraph. */
export function endsInCode(prose: string): boolean {
  const lines = prose.split('\n')
  let [fence, span, inParagraph] = ['', '', false]
  for (const [position, line] of lines.entries()) {
    const isLast = position === lines.length - 1
    if (fence) {
      if (CLOSING_FENCE.exec(line)?.[1]?.startsWith(fence)) fence = ''
      continue
    }
    const [, tildes, backticks] = OPENING_FENCE.exec(line) ?? []
    fence = tildes ?? backticks ?? ''
    if (fence || (!line.trim() && !isLast)) [span, inParagraph] = ['', false]
    else if (inParagraph || !INDENT.test(line)) {
      inParagraph = true
      for (const run of line.match(/`+/g) ?? []) span = span === run ? '' : span || run
    } else if (isLast) return true
  }
  return Boolean(fence || span)
}
