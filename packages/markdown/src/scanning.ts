import type { StateBlock } from 'markdown-it'

/** Is told of each place where the writer may have meant something else. */
export type Warn = (message: string) => void

/** What a sticky pattern matches at `start`, if that ends by `max`. */
export function matchAt(pattern: RegExp, text: string, start: number, max = text.length): string | undefined {
  pattern.lastIndex = start
  const found = pattern.exec(text)?.[0]
  return found !== undefined && start + found.length <= max ? found : undefined
}

/** A line without its indent, or the markers of the quotes and lists around it. */
export const lineAt = (state: StateBlock, line: number): string =>
  state.src.slice((state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0), state.eMarks[line])

/** Adds an element whose content is inline Markdown. */
export function pushText(state: StateBlock, type: string, tag: string, content: string, attrs: string[][] = []): void {
  Object.assign(state.push(`${type}_open`, tag, 1), { attrs })
  Object.assign(state.push('inline', '', 0), { content, children: [] })
  state.push(`${type}_close`, tag, -1)
}

/** Ends a block on the line `last`. What follows it on that line becomes a paragraph. */
export function resumeAfter(state: StateBlock, last: number, rest: string): void {
  state.line = last + 1
  if (rest) pushText(state, 'paragraph', 'p', rest)
}

/** The start of some source, on one line, for a warning. */
export const excerpt = (source: string): string => source.replace(/\s+/g, ' ').trim().slice(0, 80)
