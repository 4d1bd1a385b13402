import type { WireEvent } from './wire.ts'

/** An event's JSON around its fragment, and the parsed event with the place where a fragment goes. */
interface Envelope {
  before: string
  after: string
  event: WireEvent
  holder: Record<string, unknown>
  field: string
}

const FRAGMENT = /"(content|reasoning_content|reasoning|arguments)": ?("(?:[^"\\]|\\.)+")/
const MAX_ENVELOPE_LENGTH = 2000

/**
 * `JSON.parse` for the events of one stream. Most repeat the one before except for a few characters of text, and then
 * only those are parsed. The object returned is valid until the next call.
 */
export class EventDecoder {
  private envelope: Envelope | undefined
  private misses = 0

  decode(data: string): WireEvent {
    const event = this.refill(data)
    this.misses = event ? 0 : this.misses + 1
    if (event) return event
    // Only at powers of two, so that a server whose events all differ costs next to nothing more.
    if ((this.misses & (this.misses - 1)) === 0) this.learn(data)
    return JSON.parse(data)
  }

  private refill(data: string): WireEvent | undefined {
    if (!this.envelope) return undefined
    const { before, after, event, holder, field } = this.envelope
    const end = data.length - after.length
    if (data.slice(0, before.length) !== before || data.slice(end) !== after) return undefined
    try {
      holder[field] = JSON.parse(data.slice(before.length, end))
      return event
    } catch {
      return undefined
    }
  }

  private learn(data: string): void {
    const match = data.length <= MAX_ENVELOPE_LENGTH && FRAGMENT.exec(data)
    if (!match) return
    const [whole, field = '', fragment = ''] = match
    const end = match.index + whole.length
    const before = data.slice(0, end - fragment.length)
    const after = data.slice(end)
    // No envelope this short can hold the marker already, so finding it proves where the gap is.
    const marker = ' '.repeat(data.length)
    const event: WireEvent = JSON.parse(`${before}"${marker}"${after}`)
    const delta = event.choices?.[0]?.delta
    const holder = (field === 'arguments' ? delta?.tool_calls?.[0]?.function : delta) as Envelope['holder'] | undefined
    if (holder?.[field] === marker) this.envelope = { before, after, event, holder, field }
  }
}
