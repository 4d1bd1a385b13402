import type { FinishReason, StreamChunk, Usage } from '@x/llm'
import { createParser } from 'eventsource-parser'
import { ModelError } from '../failure.ts'
import { parseObject } from '../json-text.ts'
import { attach, type Fields, keepOpaque } from '../provider-data.ts'
import { ChunkQueue, ProseBlock } from './blocks.ts'
import { CallBlocks } from './calls.ts'
import { EventDecoder } from './event-decoder.ts'
import { MarkupGate, recoverCalls } from './markup.ts'
import { reportedError } from './server-errors.ts'
import { splitAtLoneClose, ThinkTags } from './think-tags.ts'
import { errorIn, reasoningOf, textOfParts, usageOf, type WireDelta, type WireEvent } from './wire.ts'

export interface ReaderOptions {
  /** Real tool names by wire name. Empty when no tools were offered. */
  realNames: ReadonlyMap<string, string>
  /** False under `toolChoice: 'none'`. */
  callsAllowed: boolean
  host: string
}

const INTERRUPTED = /^(insufficient_system_resource|abort(ed)?|(network_)?error)$|malformed_function_call/i
const FILTERED = /^(content_filter|sensitive|safety|recitation|prohibited_content)/i
const CUT_OFF = /^(length|max_tokens|model_length|model_context_window_exceeded)$/i
const PROMISES_CALLS = /tool_calls|tool_use|function_call/i

/** Turns the text of one response into chunks. How the text is split makes no difference to them. */
export class ResponseReader {
  readonly queue = new ChunkQueue()
  /** Whether `[DONE]` has come. */
  done = false
  usage: Usage | undefined
  private readonly options: ReaderOptions
  private readonly reasoning = new ProseBlock(this.queue, 'reasoning')
  private readonly text = new ProseBlock(this.queue, 'text')
  private readonly calls: CallBlocks
  private readonly gate: MarkupGate | undefined
  private readonly thinkTags = new ThinkTags(
    (text) => this.think(text),
    (text) => this.say(text),
  )
  private readonly decoder = new EventDecoder()
  private readonly parser = createParser({
    onEvent: ({ event, data }) => this.readData(data, event === 'error'),
    onError: ({ field, value = '', line = '' }) => {
      // Older builds of llama.cpp give an error a field of its own, and a gateway may write one with no field at all.
      if (field === 'error') this.readData(value, true)
      else if (errorIn(parseObject(line) ?? {})) this.readData(line)
    },
  })
  /** The body so far, until its first event shows that it is a stream. */
  private preamble: string | undefined = ''
  private hasThought = false
  private opaque: Fields | undefined
  private finishReason: string | undefined

  constructor(options: ReaderOptions) {
    this.options = options
    this.calls = new CallBlocks(this.queue, options.realNames)
    this.gate = options.realNames.size ? new MarkupGate() : undefined
  }

  /** Throws a `ModelError` at an event that is broken or reports a failure. */
  feed(text: string): void {
    const isFirst = this.preamble === ''
    if (this.preamble !== undefined) this.preamble += text
    this.parser.feed(isFirst ? text.replace(/^\uFEFF/, '') : text)
  }

  /** Called when the body has ended: says why the answer did, or throws if it is not whole. */
  conclude(): FinishReason {
    if (!this.done) this.readRemainder()
    const reason = this.finishReason ?? (this.done ? 'stop' : undefined)
    if (!reason) throw new ModelError('INTERRUPTED', 'The stream ended before the answer was complete.')
    if (INTERRUPTED.test(reason)) throw new ModelError('INTERRUPTED', `The server broke off its answer (${reason}).`)
    if (FILTERED.test(reason)) throw new ModelError('CONTENT_FILTER', "The server's content filter stopped the answer.")
    const isCutOff = CUT_OFF.test(reason)
    this.thinkTags.end()
    this.calls.settle(isCutOff)
    this.recoverLeaks(isCutOff)
    // Some servers report `stop` for a call that ran into the token limit.
    if (isCutOff || (reason === 'stop' && this.calls.lastIsCutOff)) return { kind: 'max-tokens' }
    if (this.calls.count) return { kind: 'tool-calls' }
    if (PROMISES_CALLS.test(reason) && this.options.callsAllowed) {
      const message = `The server ended its answer with "${reason}" but sent no call. Its tool parser may not fit the model.`
      throw new ModelError('BAD_RESPONSE', message, { retryable: true })
    }
    if (!this.text.text) throw new ModelError('EMPTY_RESPONSE', 'The model gave an empty answer.')
    return { kind: 'stop' }
  }

  /** The remaining chunks: the end of every open block, usage, and the finish. */
  finish(reason: FinishReason): StreamChunk[] {
    const { host } = this.options
    // A message's own data goes on one of its blocks.
    const bearer = this.calls.count ? this.calls : this.text.isOpen ? this.text : this.reasoning
    for (const block of [this.reasoning, this.text])
      block.end(block === bearer ? attach({ host, message: this.opaque }) : undefined)
    this.calls.end(host, this.opaque)
    if (this.usage) this.queue.push({ type: 'usage', usage: this.usage })
    this.queue.push({ type: 'finish', reason })
    return this.queue.take()
  }

  /** Puts in its place what the server left in the wrong one, which shows only once the answer is whole. */
  private recoverLeaks(isCutOff: boolean): void {
    const { text, reasoning, calls, gate } = this
    const { realNames, callsAllowed } = this.options
    const isOffered = (name: string): boolean => realNames.has(name)
    const thought = this.hasThought ? undefined : splitAtLoneClose(text.text + (gate?.held ?? ''))
    if (thought) {
      reasoning.append(thought.reasoning)
      text.text = ''
    }
    const held = thought?.text ?? gate?.held
    if (held) {
      const leak = gate ? recoverCalls(text.text, held, isOffered) : { text: held, calls: [] }
      if (thought && text.isOpen) text.text = leak.text
      else text.append(leak.text)
      if (callsAllowed) calls.adopt(leak.calls)
    }
    if (gate && callsAllowed && !isCutOff && !calls.count && !text.text) {
      // Markup earlier in the reasoning is a draft that the model thought better of.
      const leak = recoverCalls('', reasoning.text, isOffered)
      if (leak.closing.length) reasoning.text = leak.text
      calls.adopt(leak.closing)
    }
  }

  private readRemainder(): void {
    const body = this.preamble?.trim()
    if (!body || /^(:|data:|event:|error:)/.test(body)) {
      // The last event may lack its blank line.
      this.parser.feed('\n\n')
      return
    }
    const whole: WireEvent = parseObject(body) ?? {}
    if (!whole.choices && !errorIn(whole)) {
      throw new ModelError(
        'BAD_RESPONSE',
        'The server did not answer with a chat completion. Check the base URL; many servers need it to end in /v1.',
      )
    }
    this.readEvent(whole)
    this.done = true
  }

  private readData(data: string, isError = false): void {
    this.preamble = undefined
    if (this.done) return
    if (isError) {
      const event = parseObject(data)
      throw reportedError(event?.error ?? event ?? data)
    }
    try {
      if (data.startsWith('[DONE]')) this.done = true
      else if (data) this.readEvent(this.decoder.decode(data))
    } catch (error) {
      if (error instanceof ModelError) throw error
      throw new ModelError('BAD_RESPONSE', `The server sent a broken event: ${data}`, { retryable: true })
    }
  }

  private readEvent(event: WireEvent): void {
    const choice = event.choices?.[0]
    const error = errorIn(event)
    if (event.usage) this.usage = usageOf(event.usage)
    if (error) throw reportedError(error)
    if (!choice) return
    if (choice.delta) this.readDelta(choice.delta)
    else if (choice.message) this.readMessage(choice.message)
    if (choice.finish_reason) this.finishReason = choice.finish_reason
  }

  /** The whole answer, from a server that does not stream, or that says it all again at the end. */
  private readMessage({ tool_calls: calls, ...message }: WireDelta): void {
    const isRepeat = this.queue.blockCount > 0
    this.readDelta({ ...(!isRepeat && message), tool_calls: calls?.map((call, index) => ({ ...call, index })) })
  }

  private readDelta(delta: WireDelta): void {
    const { tool_calls: calls } = delta
    let content = delta.content || delta.refusal
    this.opaque = keepOpaque(this.opaque, delta)
    this.think(reasoningOf(delta))
    if (Array.isArray(content)) {
      this.think(textOfParts(content, 'thinking'))
      content = textOfParts(content, 'text')
    }
    if (content) this.thinkTags.feed(checked(content))
    if (!calls?.length) return
    this.reasoning.end()
    for (const call of calls) this.calls.append(call)
  }

  private think(text: string | null | undefined): void {
    if (!text) return
    this.hasThought = true
    this.reasoning.append(checked(text))
  }

  private say(text: string): void {
    this.reasoning.end()
    this.text.append(this.gate ? this.gate.pass(text) : text)
  }
}

function checked(text: unknown): string {
  if (typeof text !== 'string') throw new TypeError('Not text')
  return text
}
