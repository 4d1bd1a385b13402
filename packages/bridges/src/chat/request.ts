// Reads what `useChat` posts. All of it is a browser's word, so only the new message or an answer is taken.
import type { ContentBlock } from '@x/dsh-tools'
import { isRecord } from '@x/dsh-tools/internal'

/** A request that is turned away before any turn begins. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message)
  }
}

export interface Answer {
  id: string
  approved: boolean
  note: string | undefined
}

export type ChatRequest = { content: ContentBlock[]; isRetry: boolean } | { answers: Answer[] }

type Fields = Record<string, unknown>

export function readRequest(body: unknown): ChatRequest {
  const { messages, message: alone, messageId, trigger } = isRecord(body) ? body : ({} as Fields)
  const given: unknown[] = Array.isArray(messages) ? messages : [alone]
  const isRetry = trigger === 'regenerate-message'
  const named = messageId && !isRetry ? given.find((each) => isRecord(each) && each.id === messageId) : undefined
  const message = named ?? given.at(-1)
  if (!isRecord(message) || !Array.isArray(message.parts) || !message.parts.every(isRecord)) {
    throw new Refusal(400, 'Expected the body that useChat posts: { messages }, each with a role and parts.')
  }
  const parts = message.parts as Fields[]
  if (message.role === 'user') {
    if (named) throw new Refusal(400, 'A message that has been sent cannot be edited. Send a new one.')
    const content = parts.flatMap(blockOf)
    if (!content.length) throw new Refusal(400, 'The message is empty.')
    return { content, isRetry }
  }
  const answers = message.role === 'assistant' ? parts.flatMap(answerOf) : []
  if (!answers.length) throw new Refusal(400, 'The request has neither a new message nor an answer to an ask.')
  return { answers }
}

function blockOf({ type, text, url, filename }: Fields): ContentBlock[] {
  if (type === 'text' && typeof text === 'string') return text.trim() ? [{ type, text }] : []
  if (type !== 'file') return []
  // A link is never fetched: it could name anything that the server reaches.
  const [head, mediaType] = /^data:(image\/(?:png|jpeg|gif|webp));base64,/.exec(String(url)) ?? []
  if (head && mediaType) return [{ type: 'image', mediaType, data: String(url).slice(head.length) }]
  const name = typeof filename === 'string' ? `"${filename.slice(0, 100)}"` : 'A file'
  throw new Refusal(400, `${name} cannot be attached. Only PNG, JPEG, GIF and WebP images can, as data: URLs.`)
}

function answerOf({ state, approval }: Fields): Answer[] {
  if (state !== 'approval-responded' || !isRecord(approval)) return []
  const { id, approved, reason } = approval
  if (typeof id !== 'string' || typeof approved !== 'boolean') return []
  return [{ id, approved, note: typeof reason === 'string' ? reason : undefined }]
}
