import { stemmer } from 'stemmer'

/** Scripts that put no space between words. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー`
const RUNS = new RegExp(String.raw`([${UNSPACED}]+)|\p{N}+|(?:(?![${UNSPACED}])[\p{L}\p{M}])+`, 'gu')
/** The joints of `getUser` and `HTTPServer`, but not the plural of `IDs`. */
const CAMEL_JOINT = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}(?!s$)\p{Ll})/u

const STOP_WORDS = new Set(
  `a about also am an and any are as at be been but by can could did do does for from had has have he her him his how i
  if in into is it its just like me my need of on or our please s she should so some t than that the their them then
  there these they this those to too us want was we were what when where which who why will with would you your
  的 了 吗 呢 请 我 你 帮我 一下 一个 这个 那个 什么 怎么 如何 可以 我的 我想 我要`.split(/\s+/),
)

/**
 * The terms that a text is matched on: stemmed words, with names split at their joints. Text with no spaces gives
 * overlapping pairs of characters, which match however a dictionary would have cut it.
 */
export function termsOf(text: string): string[] {
  const terms: string[] = []
  for (const [run, isUnspaced] of text.normalize('NFKC').matchAll(RUNS)) {
    for (const word of isUnspaced ? pairsOf(run) : wordsOf(run)) {
      if (!STOP_WORDS.has(word)) terms.push(isUnspaced ? word : stemmer(word))
    }
  }
  return terms
}

function pairsOf(run: string): string[] {
  const characters = [...run]
  return characters.length === 1 ? characters : characters.slice(1).map((second, index) => characters[index] + second)
}

/** The whole is kept too, so that `github` finds `GitHub`. */
function wordsOf(run: string): string[] {
  const lower = run.toLowerCase()
  const parts = run === lower ? [] : run.split(CAMEL_JOINT)
  return parts.length > 1 ? [lower, ...parts.map((part) => part.toLowerCase())] : [lower]
}
