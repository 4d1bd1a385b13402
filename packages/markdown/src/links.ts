import type MarkdownIt from 'markdown-it'
import { matchAt } from './scanning.ts'

const WORD = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}ー]`
/** Chinese has no spaces to end an address, so it is part of one only where the address shows that: not in `/a然后`. */
const WORDS_WITHIN = [
  String.raw`(?<=[/=#&+_-])${WORD}+(?:\d+${WORD}+)*`, // It starts a part: /tags/中国
  String.raw`${WORD}{1,30}(?=&\w+=|\.(?:html?|md|pdf|docx?|xlsx?|pptx?|zip|png|jpe?g)\b)`, // ?q=AI工具&page=2, /2024年报.pdf
  String.raw`${WORD}(?<=(?:(?<!//en\.[\w.]{1,30})/wiki|//baike\.baidu\.com/item)/[^\s/?]{1,99})`, // A title: /wiki/C语言
].join('|')
const ADDRESS = new RegExp(
  String.raw`(?:[!#-;=?-[\]_a-~\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]|${WORDS_WITHIN}){1,4000}`,
  'uy',
)
const OPENERS = new Map(Object.entries({ ')': '(', ']': '[', '}': '{' }))
/** What follows the brackets of `[图1](见下文)` or `handlers[name](event)` has no sign of an address. */
const ONLY_BRACKETS = /\[[^[\]\n]{0,200}\]\([^\s()/\\.:#?]{1,99}\)/y

/** Ends a bare link where its sentence goes on, and keeps what only has a link's shape. */
export function links(md: MarkdownIt): void {
  md.inline.ruler.before('link', 'brackets', (state, silent) => {
    if (!matchAt(ONLY_BRACKETS, state.src, state.pos, state.posMax)) return false
    if (!silent) state.pending += '['
    state.pos++
    return true
  })
  md.linkify
    .set({ fuzzyLink: false })
    .add('ftp:', null)
    .add('//', null)
    .add('http:', { validate: (text, start) => (text.startsWith('//', start) ? addressLength(text, start) : 0) })
    .add('www.', {
      validate: addressLength,
      normalize(match) {
        match.url = `http://${match.url}`
      },
    })
  md.normalizeLinkText = (link) => link
}

/** Up to the first bracket that closes one from outside, less the punctuation at its end. */
function addressLength(text: string, start: number): number {
  const found = matchAt(ADDRESS, text, start) ?? ''
  const open: string[] = []
  let length = 0
  for (const [index, char] of found.split('').entries()) {
    if (OPENERS.has(char) && open.pop() !== OPENERS.get(char)) break
    if ('([{'.includes(char)) open.push(char)
    else if (!".,;:!?'*~".includes(char)) length = index + 1
  }
  return /\w/.test(found.slice(0, length)) ? length : 0
}
