import { createHash } from 'node:crypto'
import { readFile } from 'node:fs/promises'
import { type ContentBlock, defineTool, type ToolDefinition, ToolError, textContent, textOf } from '@x/dsh-tools'
import { writePrivateFile } from '@x/storage'
import type { Agent } from './agent.ts'
import { writing } from './session/errors.ts'
import type { Session } from './session/session.ts'

/** Kept free for the line that says what is missing. */
const NOTE_ROOM = 250

/** `index`, or one less where that would split a surrogate pair. */
const boundary = (text: string, index: number): number =>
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

/** Content that a model may see whole, or its start and end, with the whole text stored beside the log. */
export function capResult(session: Session, content: readonly ContentBlock[], limit: number): readonly ContentBlock[] {
  const text = textOf(content.filter((block) => block.type === 'text'))
  if (text.length <= limit) return content
  const id = createHash('sha1').update(text).digest('hex').slice(0, 16)
  const file = session.store.sideFile(session.id, `${id}.txt`)
  writing(file, () => writePrivateFile(file, text))
  const note = (count: number, from: number): string =>
    `${count} of ${text.length} characters left out. To read on, call read_result with {"id":"${id}","offset":${from}}`
  return [...textContent(clip(text, limit - NOTE_ROOM, note)), ...content.filter((block) => block.type !== 'text')]
}

export const readResultTool: ToolDefinition = defineTool({
  name: 'read_result',
  description: 'Read more of a tool result that was too long to show whole.',
  parameters: {
    id: {
      type: 'string',
      required: true,
      pattern: '^[0-9a-f]{16}$',
      description: 'The id that the shortened result gave.',
    },
    offset: { type: 'integer', minimum: 0, default: 0, description: 'The character to start at.' },
  },
  agentOnly: true,
  readOnly: true,
  isConcurrencySafe: true,
  async execute({ id, offset }, ctx) {
    const agent = ctx.agent as Agent | undefined
    const file = agent?.session.store.sideFile(agent.id, `${id}.txt`)
    const text = file && (await readFile(file, 'utf8').catch(() => undefined))
    if (!agent || !text) throw new ToolError('UNKNOWN_RESULT', `This session has no stored result ${id}.`)
    if (offset >= text.length) throw new ToolError('INVALID_ARGS', `The result has only ${text.length} characters.`)
    const from = boundary(text, offset)
    const to = boundary(text, Math.min(text.length, from + agent.resultRoom - NOTE_ROOM))
    const next =
      to < text.length ? `To read on, call read_result with {"id":"${id}","offset":${to}}` : 'This is the end'
    return `${text.slice(from, to)}\n[Characters ${from} to ${to} of ${text.length}. ${next}]`
  },
})
