import { isCutOff, parseObject } from '../json-text.ts'
import { attach, type Fields, keepOpaque } from '../provider-data.ts'
import { claimId } from '../request/messages.ts'
import type { ChunkQueue } from './blocks.ts'
import { type LeakedCall, recoverArguments } from './markup.ts'
import { finalVersion, isPlaceholder, isSame, settleArguments } from './revisions.ts'
import type { WireCall } from './wire.ts'

interface Call {
  index: number
  wireIndex: number | undefined
  wireId: string
  wireName: string
  text: string
  /** Where in `text` a fragment began with a brace. */
  restarts: number[]
  opaque?: Fields
  /** Set when the block starts. */
  id?: string
  /** Whether the last fragment closed a brace, and whether the name has come again since. */
  mayBeComplete: boolean
  namedAgain: boolean
}

/** Sorts fragments into calls, on servers whose ids, indexes and names may be missing, blank, repeated or late. */
export class CallBlocks {
  private calls: Call[] = []
  private readonly usedIds = new Set<string>()
  private readonly queue: ChunkQueue
  private readonly realNames: ReadonlyMap<string, string>

  constructor(queue: ChunkQueue, realNames: ReadonlyMap<string, string>) {
    this.queue = queue
    this.realNames = realNames
  }

  get count(): number {
    return this.calls.length
  }

  get lastIsCutOff(): boolean {
    return isCutOff(this.calls.at(-1)?.text ?? '')
  }

  append(delta: WireCall): void {
    const wireIndex = delta.index ?? undefined
    const id = String(delta.id ?? '')
    const name = String(delta.function?.name ?? '')
    const given = delta.function?.arguments ?? ''
    const fragment = typeof given === 'string' ? given : JSON.stringify(given)
    const known = this.find(wireIndex, id, name, fragment)
    if (!id && !name && !fragment) {
      if (known) known.opaque = keepOpaque(known.opaque, delta)
      return
    }
    const call = known && !startsAnother(known, name, fragment) ? known : this.add(wireIndex)
    call.wireId ||= id || (known?.wireId ?? '')
    call.wireName ||= name || (known?.wireName ?? '')
    call.opaque = keepOpaque(call.opaque, delta)
    const trimmed = fragment.trim()
    if (trimmed[0] === '{') call.restarts.push(call.text.length)
    call.text += fragment
    if (trimmed) {
      call.mayBeComplete = trimmed[trimmed.length - 1] === '}'
      call.namedAgain = false
    } else if (name) call.namedAgain = true
    if (!call.id) {
      // One with an id that was seen before waits for the end, since it may be that call sent again.
      if (call.wireId && call.wireName && !this.usedIds.has(call.wireId)) this.start(call)
    } else if (fragment) {
      this.queue.push({ type: 'tool-call-delta', index: call.index, id: call.id, argumentsDelta: fragment })
    }
  }

  /** Leaves each call once, with the last version of its arguments. One that was cut off stays broken. */
  settle(isCutOff: boolean): void {
    const kept: Call[] = []
    for (const call of this.calls) {
      if (!isCutOff || call !== this.calls.at(-1))
        call.text = settleArguments(recoverArguments(call.text), call.restarts)
      const first = call.id ? undefined : kept.findLast((earlier) => isSentAgain(earlier, call))
      if (!first) kept.push(call)
      else
        Object.assign(first, {
          text: finalVersion([first.text, call.text]) ?? first.text,
          opaque: first.opaque ?? call.opaque,
        })
    }
    this.calls = kept
  }

  /** Adds calls recovered from text, except those that the server also sent properly. */
  adopt(leaked: readonly LeakedCall[]): void {
    const sent = [...this.calls]
    for (const { name, arguments: text } of leaked) {
      if (!sent.some((call) => call.wireName === name && isSame(call.text, text)))
        Object.assign(this.add(undefined), { wireName: name, text })
    }
  }

  /** Calls end only with the stream, since a fragment of any of them may still come. The first carries `message`. */
  end(host: string, message: Fields | undefined): void {
    for (const [position, call] of this.calls.entries()) {
      const id = call.id ?? this.start(call)
      const attached = attach({
        host,
        ...(!position && message && { message }),
        ...(call.opaque && { call: call.opaque }),
      })
      const block = { type: 'tool-call', id, name: this.nameOf(call), arguments: call.text, ...attached } as const
      this.queue.push({ type: 'block-end', index: call.index, block })
    }
  }

  private find(wireIndex: number | undefined, id: string, name: string, fragment: string): Call | undefined {
    const last = this.calls[this.calls.length - 1]
    if (!id && last?.wireIndex === wireIndex) return last
    const inSlot = (call: Call): boolean => wireIndex === undefined || call.wireIndex === wireIndex
    const latest = this.calls.findLast(inSlot) ?? (name ? undefined : this.reindex(wireIndex, id, fragment))
    if (!id || !latest?.wireId) return latest
    const same = this.calls.findLast((call) => inSlot(call) && call.wireId === id)
    // A new id means a new call, unless the server makes one up for every fragment.
    const continues = !name && fragment && !latest.mayBeComplete && (latest.text || latest.wireName)
    return same ?? (continues ? latest : undefined)
  }

  /** A new index goes on with the last call if that had none, or if its fragment cannot be the start of arguments. */
  private reindex(wireIndex: number | undefined, id: string, fragment: string): Call | undefined {
    const last = this.calls.at(-1)
    if (!last || (id && id !== last.wireId)) return undefined
    const continues = /^\s*(\{|$)/.test(fragment) ? last.wireIndex === undefined && !last.mayBeComplete : last.text
    return continues ? Object.assign(last, { wireIndex }) : undefined
  }

  private add(wireIndex: number | undefined): Call {
    const index = this.queue.blockCount++
    const call = {
      index,
      wireIndex,
      wireId: '',
      wireName: '',
      text: '',
      restarts: [],
      mayBeComplete: false,
      namedAgain: false,
    }
    this.calls.push(call)
    return call
  }

  private start(call: Call): string {
    const { index } = call
    call.id = claimId(call.wireId, this.usedIds)
    this.queue.push({ type: 'block-start', index, blockType: 'tool-call' })
    this.queue.push({ type: 'tool-call-delta', index, id: call.id, name: this.nameOf(call), argumentsDelta: call.text })
    return call.id
  }

  private nameOf({ wireName }: Call): string {
    return this.realNames.get(wireName) ?? wireName
  }
}

/** Where index and id do not tell calls apart: another name does, and so does a second object under the same name. */
function startsAnother(call: Call, name: string, fragment: string): boolean {
  if (name && call.wireName && name !== call.wireName) return true
  if (!call.mayBeComplete || !(name || call.namedAgain)) return false
  return fragment.trimStart().startsWith('{') && parseObject(call.text) !== undefined
}

/** Calls with ids of their own are never the same call. With no ids, nor are those that have indexes of their own. */
function isSentAgain(earlier: Call, later: Call): boolean {
  if (earlier.wireName !== later.wireName || earlier.wireId !== later.wireId) return false
  const sameSlot = earlier.wireIndex === later.wireIndex || later.wireIndex === undefined
  if (!later.wireId)
    return sameSlot && ([earlier.text, later.text].some(isPlaceholder) || isSame(earlier.text, later.text))
  return sameSlot ? finalVersion([earlier.text, later.text]) !== undefined : isSame(earlier.text, later.text)
}
