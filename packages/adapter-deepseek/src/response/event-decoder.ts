import type { WireEvent } from './wire.ts'

/** Matches the events that differ only in their fragment, and holds one of them parsed, with the fragment's place. */
interface Envelope {
  pattern: RegExp
  event: WireEvent
  holder: Record<string, unknown>
  field: string
}

/** The inside of a JSON string. */
const CHARACTERS = String.raw`[^"\\\0-\x1f]*(?:\\.[^"\\\0-\x1f]*)*`
const FRAGMENT = new RegExp(`"(content|reasoning_content|reasoning|arguments)": ?"(?!")(${CHARACTERS})"`)
const MAX_EVENT_LENGTH = 2000
/** Compiling a pattern costs as much as parsing this many events. */
const MISSES_BEFORE_LEARNING = 64

const literal = (text: string): string => text.replace(/[^\w\s]/g, '\\$&')

/**
 * `JSON.parse` for the events of one stream. Most repeat the one before except for a few characters of text, and then
 * only those are read. The object returned is valid until the next call.
 */
export class EventDecoder {
  private envelope: Envelope | undefined
  private misses = 0

  decode(data: string): WireEvent {
    const { envelope } = this
    const isShort = data.length <= MAX_EVENT_LENGTH
    const fragment = isShort ? envelope?.pattern.exec(data)?.[1] : undefined
    if (envelope && fragment !== undefined) {
      envelope.holder[envelope.field] = fragment.includes('\\') ? JSON.parse(`"${fragment}"`) : fragment
      this.misses = 0
      return envelope.event
    }
    // Only at powers of two, so that a server whose events all differ costs next to nothing more.
    const misses = ++this.misses
    if (isShort && misses >= MISSES_BEFORE_LEARNING && (misses & (misses - 1)) === 0) this.learn(data)
    return JSON.parse(data)
  }

  private learn(data: string): void {
    const match = FRAGMENT.exec(data)
    if (!match) return
    const [whole, field = '', fragment = ''] = match
    const end = match.index + whole.length - 1
    const [before, after] = [data.slice(0, end - fragment.length), data.slice(end)]
    // No envelope this short can hold the marker already, so finding it proves where the gap is.
    const marker = ' '.repeat(data.length)
    const event: WireEvent = JSON.parse(before + marker + after)
    const delta = event.choices?.[0]?.delta
    const holder = (field === 'arguments' ? delta?.tool_calls?.[0]?.function : delta) as Envelope['holder'] | undefined
    const pattern = new RegExp(`^${literal(before)}(${CHARACTERS})${literal(after)}$`)
    if (holder?.[field] === marker) this.envelope = { pattern, event, holder, field }
  }
}
