import { styleText } from 'node:util'

/** Text from models and tools must not move the cursor, retitle the window or reorder what a person approves. */
export function printable(text: string): string {
  const escapeOf = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`
  return text.replaceAll('\r\n', '\n').replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, escapeOf)
}

export function oneLine(text: string, length = 200): string {
  const line = printable(
    text
      .slice(0, length * 2)
      .replace(/\s+/g, ' ')
      .trim(),
  )
  return line.length > length || text.length > length * 2 ? `${line.slice(0, length - 1).toWellFormed()}…` : line
}

/** Colours text for stderr, where that is a terminal. */
export function paint(style: 'dim' | 'red' | 'green' | 'yellow' | 'bold', text: string): string {
  return process.stderr.isTTY && !process.env.NO_COLOR ? styleText(style, text, { validateStream: false }) : text
}

export function columns(rows: readonly string[][], indent = ''): string {
  const widths: number[] = []
  for (const row of rows) for (const [i, cell] of row.entries()) widths[i] = Math.max(widths[i] ?? 0, cell.length)
  return rows
    .map(
      (row) =>
        indent +
        row
          .map((cell, i) => cell.padEnd(widths[i] ?? 0))
          .join('  ')
          .trimEnd(),
    )
    .join('\n')
}

/** Swedish writes dates as ISO does, in local time. */
export const shortTime = (at: number): string => {
  timeFormat ??= new Intl.DateTimeFormat('sv', { dateStyle: 'short', timeStyle: 'short' })
  return timeFormat.format(at)
}
let timeFormat: Intl.DateTimeFormat | undefined
