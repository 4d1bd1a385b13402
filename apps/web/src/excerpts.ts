// The starts of values that may be huge, which is all that a past call keeps.
import type { Excerpt } from './protocol.ts'

export const EXCERPT_CHARS = 50_000

/** A copy, since a slice would keep the whole of a huge text in memory. */
export const startOf = (text: string, length = EXCERPT_CHARS): string =>
  text.length > length ? Buffer.from(text.slice(0, length)).toString() : text

export const excerpt = (text: string): Excerpt => ({ text: startOf(text), length: text.length })

/** JSON that is right for more than an excerpt's length. The rest of a huge value is never visited. */
export function startOfJson(value: unknown): string {
  let room = EXCERPT_CHARS + 1
  return JSON.stringify(value ?? null, (_, part) => {
    if (room < 0) return undefined
    room -= typeof part === 'string' ? part.length + 1 : 1
    return typeof part === 'string' || Array.isArray(part) ? part.slice(0, EXCERPT_CHARS + 1) : part
  })
}
