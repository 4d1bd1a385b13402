/** One kind of token that changes what the characters inside it mean: a comment, a string, and so on. */
export interface Rule {
  /** The characters that it can start with. */
  first: string
  kind: 'code' | 'comment'
  /** Where the token at `at` ends, or -1. `lastCode` is the place of the last character of code before it. */
  end(text: string, at: number, lastCode: number, depth: number): number
  depthChange: number
  /** For a string that stops at the `{` of an interpolation: its rest, from after the matching `}`. */
  resume: RegExp | undefined
  /** The language of everything after the first character. */
  embedded: Syntax | undefined
}

export interface Syntax {
  /** What counts as code at the very start of a file. */
  prologue: RegExp
  /** The rest of a stretch of code in which no rule can start, up to its last visible character. */
  plainCode: RegExp
  rulesByChar: readonly (readonly Rule[] | undefined)[]
}

/** Where two rules start with the same character, the earlier one is tried first. */
export function syntax(rules: readonly Rule[], prologue = /#!.*/y): Syntax {
  const rulesByChar = Array.from({ length: 128 }, (_, char) => {
    const starting = rules.filter(({ first }) => first.includes(String.fromCharCode(char)))
    return starting.length > 0 ? starting : undefined
  })
  const stops = literal(rules.map(({ first }) => first).join('')).replaceAll('-', '\\-')
  return { prologue, plainCode: new RegExp(String.raw`(?:[^${stops}\n]*[^${stops}\0- ])?`, 'y'), rulesByChar }
}

export function endOf(sticky: RegExp, text: string, at: number): number {
  sticky.lastIndex = at
  return sticky.test(text) ? sticky.lastIndex : -1
}

const literal = (text: string): string => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')

function rule(first: string, kind: Rule['kind'], pattern: RegExp | string | Rule['end']): Rule {
  const sticky = typeof pattern === 'function' ? undefined : new RegExp(pattern, 'y')
  const end: Rule['end'] = sticky ? (text, at) => endOf(sticky, text, at) : (pattern as Rule['end'])
  return { first, kind, end, depthChange: 0, resume: undefined, embedded: undefined }
}

export const code = (first: string, pattern: RegExp | string | Rule['end']): Rule => rule(first, 'code', pattern)
export const comment = (first: string, pattern: RegExp | string | Rule['end']): Rule => rule(first, 'comment', pattern)

// A token that may span lines runs to the end of the file when it is never closed, so no text is searched twice.

export const lineComment = (marker: string): Rule => comment(marker.charAt(0), `${literal(marker)}[^\\n]*`)

export const blockComment = (open: string, close: string): Rule =>
  comment(open.charAt(0), String.raw`${literal(open)}[\s\S]*?(?:${literal(close)}|$)`)

export function nestedComment(open: string, close: string): Rule {
  const markers = new RegExp(`${literal(open)}|${literal(close)}`, 'g')
  return comment(open.charAt(0), (text, at) => {
    if (!text.startsWith(open, at)) return -1
    markers.lastIndex = at + open.length
    for (let depth = 1; depth > 0; ) {
      const marker = markers.exec(text)
      if (!marker) return text.length
      depth += marker[0] === open ? 1 : -1
    }
    return markers.lastIndex
  })
}

/** A string with backslash escapes that closes on its line. A lone quote is an ordinary character. */
export const lineString = (quote: string): Rule =>
  code(quote, String.raw`(?<!\\)${quote}[^${quote}\\\n]*(?:\\[\s\S][^${quote}\\\n]*)*${quote}`)

const restOfString = (quote: string, stop = quote): string => {
  const plain = String.raw`[^${quote.charAt(0)}\\$#]*`
  return String.raw`${plain}(?:(?:\\[\s\S]?|(?!${stop})[^\\])${plain})*(?:${stop}|$)`
}

/** A string with backslash escapes that may span lines. */
export const longString = (quote: string): Rule => code(quote.charAt(0), quote + restOfString(quote))

export const rawString = (quote: string): Rule => code(quote.charAt(0), String.raw`${quote}[\s\S]*?(?:${quote}|$)`)

/** A long string with code between `${` (or `#{`) and `}`. Its language needs `brackets('{', '}')`. */
export function template(quote: string, sigil: '$' | '#'): Rule {
  const rest = restOfString(quote, `${quote}|[${sigil}]\\{`)
  return { ...code(quote.charAt(0), quote + rest), resume: new RegExp(rest, 'y') }
}

/** `opener` follows `<<`, and captures the closing word as `word`. */
export const heredoc = (opener: RegExp): Rule =>
  code('<', String.raw`(?<!<)<<${opener.source}[\s\S]*?(?:\n[ \t]*\k<word>\b(?=[ \t]*(?:[\n;,)]|$))|$)`)

export const brackets = (open: string, close: string): Rule[] => [
  { ...code(open, (_, at) => at + 1), depthChange: 1 },
  { ...code(close, (_, at) => at + 1), depthChange: -1 },
]

/** The content of an HTML element that holds another language. */
export const element = (tag: string, embedded: Syntax): Rule => ({
  ...code('>', String.raw`(?<=<${tag}(?:\s[^<>]{0,500})?)(?<!/)>[\s\S]*?(?=</${tag}|$)`),
  embedded,
})
