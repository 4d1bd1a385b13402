// Tells TeX from the prices, variables and escaped brackets that are written with the same signs.
import { matchAt } from './scanning.ts'

export const MAX_TEX_CHARS = 5000

export interface Span {
  /** With its delimiters. */
  source: string
  tex: string
  isDisplay: boolean
  /** It may or may not be a formula, so its source is shown. */
  isDoubtful: boolean
}

type Reading = 'formula' | 'doubtful' | 'text'

// Each form stops at the next delimiter, so one that is never closed costs little.
const DELIMITED = new RegExp(
  [/\$\$(?:[^$`\\]|\\.)+\$\$/, /\$(?:[^$`\\]|\\.)+\$/, /\\\((?:[^\\]|\\[^()])+\\\)/, /\\\[(?:[^\\]|\\[^[\]])+\\\]/]
    .map(({ source }) => source.replace(')+', `){1,${MAX_TEX_CHARS}}`))
    .join('|'),
  'sy',
)
/** What only TeX has: a command, a power, or a subscript that is not the middle of `A_NAME`. */
const ONLY_TEX = /\\[a-z]{2}|\^|_(?:\{|[\da-z](?!\w))/i
const OPERATOR = /[=+<>×÷≤≥≠≈]/
const CHINESE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u
const WORDS = /[a-z]{3}\s+[a-z]{2}|[a-z]{2}\s+[a-z]{3}/i
const SENTENCE_MARK = /[，。；：！？]/
/** `$HOME/$USER`, `($) and ($)` and `$?，$#` leave such a sign next to a dollar. */
const LOOSE_END = /^[,.;:)\]}?#@!"'/%&，。、；：！？）”]|(?<!\\|\\right)[/:;([{"，、；：（“]$/
const HALF_A_RANGE = /\d\s*[-~–—,+=]$/
/** As in `$200，100$`. */
const TWO_AMOUNTS = /^\d[\d,.]*(?:[，。；]|\. ).*\d$/
/** A name, a number or `${…}` after a dollar makes it the start of something. `$n$th` is a formula all the same. */
const STARTS_A_NAME = /(?!th\b|s\b)[\w{]/y

/** The formula that starts at `start`, if it ends by `max`. */
export function formulaAt(text: string, start: number, max = text.length): Span | undefined {
  const source = matchAt(DELIMITED, text, start, max)
  if (!source) return undefined
  const opener = /^\$[^$]/.test(source) ? '$' : source.slice(0, 2)
  const tex = source.slice(opener.length, -opener.length)
  const reading = opener.startsWith('$')
    ? readDollars(tex, text, start, start + source.length)
    : readBrackets(tex, opener)
  if (reading === 'text' || !tex.trim()) return undefined
  return { source, tex: tex.trim(), isDisplay: opener === '$$' || opener === '\\[', isDoubtful: reading === 'doubtful' }
}

/** Editors save plain brackets as `\[1\]`, which has none of these. */
export const looksLikeTex = (tex: string): boolean => ONLY_TEX.test(tex) || OPERATOR.test(tex)

/** A formula has words too, but in braces: `v_{最大}`, `\text{if and only if}`. */
export function hasProse(tex: string): boolean {
  const bare = tex.replace(/\{[^{}]*\}|\\[a-z]+/gi, '.')
  return CHINESE.test(bare) || WORDS.test(bare)
}

function readBrackets(tex: string, opener: string): Reading {
  if (opener === '\\[' || hasProse(tex)) return looksLikeTex(tex) ? 'formula' : 'text'
  return 'formula'
}

function readDollars(padded: string, text: string, start: number, end: number): Reading {
  const tex = padded.trim()
  const isTex = ONLY_TEX.test(tex)
  const isGlued =
    text.startsWith('$$$', end - 2) ||
    /[\da-z$]/i.test(text[start - 1] ?? '') ||
    (!!matchAt(STARTS_A_NAME, text, end) && !text.startsWith('__', end))
  const hasLooseEnd = LOOSE_END.test(tex)
  const isLopsided = /^\s/.test(padded) !== /\s$/.test(padded)

  // `H$_2$O` and `5$\times$3` touch their neighbours, as `20$` and `$PATH` do.
  if (isGlued) return isTex && !hasLooseEnd && !isLopsided && !hasProse(tex) ? 'formula' : 'text'
  // Each line of a shell session starts with a dollar.
  if (/\n\s*$/.test(padded) && !padded.startsWith('\n') && !isTex) return 'text'
  if (/\\[a-z]{2}/i.test(tex) && !hasLooseEnd && !(isLopsided && hasProse(tex))) return 'formula'
  if (hasLooseEnd || HALF_A_RANGE.test(tex.replace(/=$/, ''))) return isTex ? 'doubtful' : 'text'
  if (hasProse(tex)) {
    if (!looksLikeTex(tex)) return 'text'
    return padded === tex && !SENTENCE_MARK.test(tex) ? 'formula' : 'doubtful'
  }
  if (TWO_AMOUNTS.test(tex) && !looksLikeTex(tex)) return 'doubtful'
  if (isLopsided && !isTex) return OPERATOR.test(tex) ? 'doubtful' : 'text'
  // In `5 $ or 10 $`, the sign follows its amount.
  const followsAmount = padded !== tex && /\d $/.test(text.slice(Math.max(0, start - 2), start)) && /\d$/.test(tex)
  return followsAmount && !isTex ? 'text' : 'formula'
}
