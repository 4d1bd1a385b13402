import { type ContentBlock, type ImageBlock, type ToolCallBlock, type ToolResultBlock, textOf } from '@x/dsh-tools'
import { mendName } from '@x/dsh-tools/wire'
import type { Message } from '@x/llm'
import type { Dialect } from '../dialects.ts'
import { mendSurrogates, parseObject } from '../json-text.ts'
import { fieldsToReturn } from '../provider-data.ts'

export interface MessageFormat {
  dialect: Dialect
  images: boolean
  /** The server's host name. What another one attached to a message is not sent. */
  host: string
}

const NO_RESULT = 'Tool error: no result was recorded for this call, so its outcome is unknown.'
export const IMAGE_TYPES = /^image\/(png|jpeg|gif|webp)$/

/**
 * Turns a history into wire messages, one message at a time, mending whatever a server would refuse.
 * What a message becomes depends only on those before it, so a longer history extends a shorter one.
 */
export class MessageConverter {
  private readonly format: MessageFormat
  private readonly usedIds = new Set<string>()
  private unanswered: { id: string; wireId: string }[] = []
  /** User content that must wait, because nothing may come between calls and their results. */
  private waiting: ContentBlock[] = []

  constructor(format: MessageFormat) {
    this.format = format
  }

  convert({ role, content }: Message): object[] {
    const results = content.filter((block) => block.type === 'tool-result')
    const rest = content.filter((block) => block.type !== 'tool-result')
    const wire = results.flatMap((result) => this.answer(result))
    if (role === 'tool') this.waiting.push(...rest)
    const speaks = role !== 'tool' && (rest.length > 0 || !results.length)
    if (speaks || !this.unanswered.length) {
      wire.push(...this.loose())
      this.unanswered = []
      this.waiting = []
    }
    if (!speaks) return wire
    if (role === 'assistant') return [...wire, this.assistant(rest)]
    return [...wire, role === 'user' ? this.user(rest) : { role, content: textOf(rest) }]
  }

  /** What has to follow if the history ends here. */
  loose(): object[] {
    const results = this.unanswered.map(({ wireId }) => ({ role: 'tool', tool_call_id: wireId, content: NO_RESULT }))
    return this.waiting.length ? [...results, this.user(this.waiting)] : results
  }

  private answer({ toolCallId, content }: ToolResultBlock): object[] {
    const position = this.unanswered.findIndex(({ id }) => id === toolCallId)
    const [call] = position < 0 ? [] : this.unanswered.splice(position, 1)
    if (!call) {
      this.waiting.push({ type: 'text', text: `Output of the earlier tool call ${toolCallId}:` }, ...content)
      return []
    }
    // Only a user message may hold an image.
    const images = content.filter(this.isShown)
    if (images.length) this.waiting.push({ type: 'text', text: `Images from tool call ${call.wireId}:` }, ...images)
    const text = textOf(
      content.map((block) => (this.isShown(block) ? { type: 'text', text: '[image follows]' } : block)),
    )
    return [{ role: 'tool', tool_call_id: call.wireId, content: text }]
  }

  private user(content: readonly ContentBlock[]): object {
    if (!content.some(this.isShown)) return { role: 'user', content: textOf(content) }
    const parts = content.map((block) =>
      this.isShown(block)
        ? { type: 'image_url', image_url: { url: `data:${block.mediaType};base64,${block.data}` } }
        : { type: 'text', text: textOf([block]) },
    )
    return { role: 'user', content: parts }
  }

  private assistant(content: readonly ContentBlock[]): object {
    const wire: Record<string, unknown> = { role: 'assistant', content: textOf(content) }
    const reasoning = content.map((block) => (block.type === 'reasoning' ? block.text : '')).join('')
    for (const field of this.format.dialect.reasoningFields) wire[field] = reasoning
    for (const block of content) Object.assign(wire, fieldsToReturn(block, this.format.host)?.message)
    const calls = content.filter((block) => block.type === 'tool-call')
    if (calls.length) wire.tool_calls = calls.map((call) => this.call(call))
    return wire
  }

  private call(block: ToolCallBlock): object {
    const { id, name, arguments: text } = block
    const wireId = claimId(id.toWellFormed(), this.usedIds)
    this.unanswered.push({ id, wireId })
    const call = { id: wireId, type: 'function', function: { name: mendName(name), arguments: replayable(text) } }
    return { ...call, ...fieldsToReturn(block, this.format.host)?.call }
  }

  private readonly isShown = (block: ContentBlock): block is ImageBlock =>
    this.format.images && block.type === 'image' && IMAGE_TYPES.test(block.mediaType)
}

/** `wanted` if it is not blank or used, or else an id like it. */
export function claimId(wanted: string, used: Set<string>): string {
  let id = wanted.trim() && wanted
  for (let n = used.size; !id || used.has(id); n++) id = `${wanted.trim() || 'call'}_${n}`
  used.add(id)
  return id
}

/** Some servers parse replayed arguments. Broken ones are wrapped, so the model can still see what it wrote. */
function replayable(text: string): string {
  if (!text.trim()) return '{}'
  return mendSurrogates(parseObject(text) ? text : JSON.stringify({ invalid_arguments: text }))
}
