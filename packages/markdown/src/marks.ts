import type MarkdownIt from 'markdown-it'
import { matchAt } from './scanning.ts'

/** Runs of marks that belong to the text around them, and so start no style. A lone `~` never starts one. */
const PART_OF_THE_TEXT = new RegExp(
  [
    /(?<=[\da-z)])[*~]+\d/, // 3~~5, 2*3, x**2, 138****1234
    /(?<=[\da-z)])(?:\*|==)[\da-z(]/, // a*b, a==b
    /\*\.[a-z]/, // *.log
    /__[a-z_]{1,30}__(?:\(|\.[a-z])/, // __init__.py
  ]
    .map(({ source }) => source)
    .join('|'),
  'iy',
)

/** Keeps the marks in ranges, arithmetic and file names, which emphasis would take out. */
export function plainMarks(md: MarkdownIt): void {
  md.inline.State = class extends md.inline.State {
    override scanDelims(start: number, canSplitWord: boolean) {
      const run = super.scanDelims(start, canSplitWord)
      return matchAt(PART_OF_THE_TEXT, this.src, start) ? { ...run, can_open: false } : run
    }
  }
}
