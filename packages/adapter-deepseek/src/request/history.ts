import type { Message } from '@x/llm'
import { wireJson } from '../json-text.ts'
import { MessageConverter, type MessageFormat } from './messages.ts'

/** Each message with a comma before it. */
const listed = (messages: object[]): string => messages.map((message) => `,${wireJson(message)}`).join('')

/** One conversation's messages as bytes. It only grows, so a request in flight may go on reading its part. */
class WireHistory {
  private readonly format: MessageFormat
  private readonly converter: MessageConverter
  private readonly messages: Message[] = []
  private bytes = Buffer.alloc(0)
  private length = 0

  constructor(format: MessageFormat) {
    this.format = format
    this.converter = new MessageConverter(format)
  }

  leadsTo(messages: readonly Message[], { dialect, images, host }: MessageFormat): boolean {
    const sameFormat = dialect === this.format.dialect && images === this.format.images && host === this.format.host
    return sameFormat && this.messages.every((message, index) => message === messages[index])
  }

  extendTo(messages: readonly Message[]): Buffer[] {
    for (const message of messages.slice(this.messages.length)) {
      const json = listed(this.converter.convert(message))
      const needed = this.length + Buffer.byteLength(json)
      if (needed > this.bytes.length) this.bytes = Buffer.concat([this.bytes], needed * 2)
      this.length += this.bytes.write(json, this.length)
      this.messages.push(message)
    }
    return [this.bytes.subarray(0, this.length), Buffer.from(listed(this.converter.loose()))]
  }

  isFrozenFrom(start: number): boolean {
    return this.messages.slice(start).every(Object.isFrozen)
  }

  get size(): number {
    return this.messages.length
  }
}

/** Found by a conversation's first message, and freed with it. */
const histories = new WeakMap<Message, WireHistory>()

/** The items of the body's `messages` list. Frozen messages that an earlier request held are not serialised again. */
export function serializeMessages(
  system: string | undefined,
  messages: readonly Message[],
  format: MessageFormat,
): Buffer[] {
  const [first = { role: 'user', content: [] }] = messages
  const known = histories.get(first)
  const history = known?.leadsTo(messages, format) ? known : new WireHistory(format)
  const start = history.size
  // A message of the wrong shape throws half way, and that history must not be used again.
  if (history === known) histories.delete(first)
  const parts = history.extendTo(messages)
  if (history.isFrozenFrom(start)) histories.set(first, history)

  const opening = Buffer.from(listed(system ? [{ role: 'system', content: system }] : []))
  const [head = Buffer.from(listed([{ role: 'user', content: '' }])), ...rest] = [opening, ...parts].filter(
    (part) => part.length,
  )
  return [head.subarray(1), ...rest]
}
