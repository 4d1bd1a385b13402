import { createHash } from 'node:crypto'
import { type ContentBlock, textContent, textOf } from '@x/dsh-tools'
import type { Session } from './session/session.ts'

/** Kept free for the line that says what is missing. */
export const NOTE_ROOM = 250

/** `index`, or one less where that would split a surrogate pair. */
export const boundary = (text: string, index: number): number =>
  (text.codePointAt(index - 1) ?? 0) > 0xffff ? index - 1 : index

/** The start and end of a text in `room` characters, around a note of what is left out. */
export function clip(
  text: string,
  room: number,
  note = (count: number, _from: number) => `${count} characters left out`,
): string {
  if (text.length <= room) return text
  const from = boundary(text, Math.floor(room * 0.75))
  const to = boundary(text, text.length - Math.floor(room * 0.25))
  // Joined, since a slice would keep the whole of a huge text in memory.
  return [text.slice(0, from), `[… ${note(to - from, from)} …]`, text.slice(to)].join('\n')
}

/** Content that a model may see whole, or its start and end, with the whole text stored with the session. */
export async function capResult(
  session: Session,
  content: readonly ContentBlock[],
  limit: number,
): Promise<readonly ContentBlock[]> {
  const text = textOf(content.filter((block) => block.type === 'text'))
  if (text.length <= limit) return content
  const id = createHash('sha1').update(text).digest('hex').slice(0, 16)
  await session.putResult(id, text.toWellFormed())
  const note = (count: number, from: number): string =>
    `${count} of ${text.length} characters left out. To read on, call read_result with {"id":"${id}","offset":${from}}`
  return [...textContent(clip(text, limit - NOTE_ROOM, note)), ...content.filter((block) => block.type !== 'text')]
}
