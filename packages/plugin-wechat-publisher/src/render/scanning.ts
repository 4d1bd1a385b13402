import type { StateBlock } from 'markdown-it'

/** What a sticky pattern matches at `start`, if that ends by `max`. */
export function matchAt(pattern: RegExp, text: string, start: number, max: number): string | undefined {
  pattern.lastIndex = start
  const found = pattern.exec(text)?.[0]
  return found !== undefined && start + found.length <= max ? found : undefined
}

/** Ends a block on the line `last`. What follows it on that line becomes a paragraph. */
export function resumeAfter(state: StateBlock, last: number, rest: string): void {
  state.line = last + 1
  if (!rest) return
  state.push('paragraph_open', 'p', 1)
  Object.assign(state.push('inline', '', 0), { content: rest, children: [] })
  state.push('paragraph_close', 'p', -1)
}
