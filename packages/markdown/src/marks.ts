import type MarkdownIt from 'markdown-it'
import { excerpt, lineAt, matchAt, resumeAfter, type Warn } from './scanning.ts'

/** Runs of marks that belong to the text around them, and so start no style. A lone `~` never starts one. */
const PART_OF_THE_TEXT = new RegExp(
  [
    /(?<=[\da-z)])[*~]+\d/, // 3~~5, 2*3, x**2, 138****1234
    /(?<=\d[^\s\d，。；：~]{1,2})~~-?\d/, // 3天~~5天
    /(?<=[一二两三四五六七八九十])~~(?:周|星期)?[一二两三四五六七八九十]/, // 三~~五天, 周一~~周五
    /(?<=\S)[*~]+[，。、；！？）,;)]/, // 张**、李**, COUNT(*)
    /(?<=\/)\*+\/|\*\*\/\*/, // src/**/*.ts
    /(?<=[\da-z)])(?:\*|==)[\da-z(]/, // a*b, a==b
    /(?<==[^\s，。；：]{0,30}[^\s，。；：*=])\*(?!\*)|(?<=[^\s，。；*])\*[^\s，。；*]{1,15}=/, // 体积=长*宽*高
    /\*\.[a-z]/, // *.log
    /(?<=[\^>-])_+[\^<-]|\*\^_/, // ^_^, >_<, (*^_^*)
    /__[a-z_]{1,30}__(?:\(|\.[a-z])/, // __init__.py
  ]
    .map(({ source }) => source)
    .join('|'),
  'iy',
)

/** In `C:\Users\me\.ssh` and `\\server\share`, a writer who left the other backslashes bare is escaping nothing. */
const PART_OF_A_PATH =
  /\\(?=[._$%{@#*(~-])(?<=(?:\b[A-Z]:|%\w{1,30}%)\\(?:[^\s\\]{1,99}\\){0,20})|\\\\(?=[\w.$-]{1,99}\\\w)(?<![\w:}]\\\\)/iy

/** `>=90分` and `>60`, but not a quote that opens with an item's number or a year. */
const COMPARISON = /^>(?:=|(?!\d+[.、)）]\D|\d{4} ?年)\d)/

/** Keeps the marks in ranges, arithmetic and paths, which emphasis, escapes and quotes would take out. */
export function plainMarks(md: MarkdownIt, warn: Warn): void {
  md.block.ruler.before('blockquote', 'comparison', (state, first) => {
    const line = lineAt(state, first)
    if (!COMPARISON.test(line)) return false
    if (line[1] !== '=') warn(`${excerpt(line)} is shown as written. For a quote, put a space after the >.`)
    resumeAfter(state, first, line)
    return true
  })

  md.inline.ruler.before('escape', 'path', (state, silent) => {
    const found = matchAt(PART_OF_A_PATH, state.src, state.pos, state.posMax)
    if (!found) return false
    if (!silent) state.pending += found
    state.pos += found.length
    return true
  })

  md.inline.State = class extends md.inline.State {
    override scanDelims(start: number, canSplitWord: boolean) {
      const run = super.scanDelims(start, canSplitWord)
      return matchAt(PART_OF_THE_TEXT, this.src, start) ? { ...run, can_open: false } : run
    }
  }
}
