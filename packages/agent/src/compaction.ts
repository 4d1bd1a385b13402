import { type ContentBlock, textContent, textOf } from '@x/dsh-tools'
import { contentTokens, type LlmRequest, type Message } from '@x/llm'
import type { SessionEntry } from '@x/sessions'
import { clip } from './large-results.ts'
import { type History, tokensOf } from './session/history.ts'

const INSTRUCTIONS =
  'Summarise this transcript for the assistant who will carry on the work. Keep what the user asked for and ' +
  'decided, what has been done (so that it is not done twice), names, paths and figures, and what remains.'
const MIN_MESSAGE_CHARS = 200

/**
 * Shrinks the history to well under half: the newest messages stay, and a summary replaces the rest.
 * `summarise` asks the model; when that gives nothing, a shortened transcript serves, so compaction cannot fail.
 */
export async function compact(
  history: History,
  window: number,
  keepsLastStep: boolean,
  summarise: (request: LlmRequest) => Promise<string>,
): Promise<SessionEntry | undefined> {
  const { messages, task } = history
  if (messages.length < 2) return undefined
  // Used as tokens for the tail and as characters for text, which is safe in any language.
  const room = Math.floor(Math.min(window, tokensOf(messages)) / 4)
  const start = startOfTail(messages, room, keepsLastStep)
  const older = messages.slice(0, start)
  const prompt = `${INSTRUCTIONS}\n\n${transcript(older, room * 4)}`
  const { provider, model } = history.options
  const written = await summarise({
    provider,
    model,
    thinking: false,
    messages: [{ role: 'user', content: textContent(prompt) }],
  })
  const summary = written ? clip(written, Math.max(room, 1000)) : transcript(older, Math.min(room, 40_000))
  const isTaskKept = messages.slice(start).some(({ role, content }) => role === 'user' && textOf(content) === task)
  const reminder = task && !isTaskKept ? `\n\nThe user's current request:\n${clip(task, Math.max(room, 2000))}` : ''
  return {
    type: 'compaction',
    summary: `[The earlier conversation was compacted to fit the context window.]\n\n${summary}${reminder}`,
    kept: messages.length - start,
  }
}

/** Where the messages that stay begin: never at a result, which must follow its call. */
function startOfTail(messages: readonly Message[], room: number, keepsLastStep: boolean): number {
  let start = messages.length
  // What the person has just typed stays whole, whatever its size.
  if (messages.at(-1)?.role === 'user') start--
  // So do results that the model has yet to read, unless keeping them has already failed.
  else if (keepsLastStep)
    start = Math.max(
      1,
      messages.findLastIndex(({ role }) => role === 'assistant'),
    )
  for (let index = messages.length - 1, tokens = 0; index > 0; index--) {
    const { role, content } = messages[index] as Message
    tokens += contentTokens(content)
    if (tokens > room) break
    if (role !== 'tool') start = Math.min(start, index)
  }
  return start
}

/** The person's messages get the most room, and the first message too, since it may be an earlier summary. */
function transcript(messages: readonly Message[], room: number): string {
  const share = Math.max(MIN_MESSAGE_CHARS, Math.floor(room / messages.length))
  const lines = messages.map(({ role, content }, index) => {
    const allowance = index === 0 ? Math.max(share, room / 4) : role === 'user' ? share * 4 : share
    return `${role}: ${clip(content.map(describe).join(' ').trim(), allowance)}`
  })
  return clip(lines.join('\n'), Math.max(room, MIN_MESSAGE_CHARS))
}

const describe = (block: ContentBlock): string =>
  block.type === 'tool-call' ? `${block.name}(${block.arguments})` : textOf([block])
