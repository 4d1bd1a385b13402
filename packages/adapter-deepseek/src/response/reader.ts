import type { FinishReason, StreamChunk, Usage } from '@x/llm'
import { createParser } from 'eventsource-parser'
import { ModelError } from '../failure.ts'
import { parseObject } from '../json-text.ts'
import { ChunkQueue, ProseBlock } from './blocks.ts'
import { CallBlocks } from './calls.ts'
import { EventDecoder } from './event-decoder.ts'
import { MarkupGate, recoverCalls } from './markup.ts'
import { reportedError } from './server-errors.ts'
import { reasoningOf, usageOf, type WireDelta, type WireEvent } from './wire.ts'

export interface ReaderOptions {
  /** Real tool names by wire name. Empty when no tools were offered. */
  realNames: ReadonlyMap<string, string>
  /** False under `toolChoice: 'none'`. */
  callsAllowed: boolean
}

const INTERRUPTIONS = ['insufficient_system_resource', 'aborted', 'abort', 'error']

/** Turns the text of one response into chunks. How the text is split makes no difference to them. */
export class ResponseReader {
  readonly queue = new ChunkQueue()
  /** Whether `[DONE]` has come. */
  done = false
  private readonly reasoning = new ProseBlock(this.queue, 'reasoning')
  private readonly text = new ProseBlock(this.queue, 'text')
  private readonly calls: CallBlocks
  private readonly gate: MarkupGate | undefined
  private readonly callsAllowed: boolean
  private readonly decoder = new EventDecoder()
  private readonly parser = createParser({ onEvent: ({ data }) => this.readData(data) })
  /** The body so far, until its first event shows that it is a stream. */
  private preamble: string | undefined = ''
  private finishReason: string | undefined
  private usage: Usage | undefined

  constructor({ realNames, callsAllowed }: ReaderOptions) {
    this.calls = new CallBlocks(this.queue, realNames)
    this.gate = realNames.size ? new MarkupGate() : undefined
    this.callsAllowed = callsAllowed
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
    if (INTERRUPTIONS.includes(reason))
      throw new ModelError('INTERRUPTED', `The server broke off its answer (${reason}).`)
    if (reason === 'content_filter')
      throw new ModelError('CONTENT_FILTER', "The server's content filter stopped the answer.")
    if (this.gate?.held) {
      const { calls, text } = recoverCalls(this.text.text, this.gate.held)
      this.text.append(text)
      if (this.callsAllowed) this.calls.adopt(calls)
    }
    // Some servers report `stop` for a call that ran into the token limit.
    if (reason === 'length' || (reason === 'stop' && this.calls.lastIsCutOff)) return { kind: 'max-tokens' }
    if (this.calls.count) return { kind: 'tool-calls' }
    if (!this.text.text) throw new ModelError('EMPTY_RESPONSE', 'The model gave an empty answer.')
    return { kind: 'stop' }
  }

  /** The remaining chunks: the end of every open block, usage, and the finish. */
  finish(reason: FinishReason): StreamChunk[] {
    this.reasoning.end()
    this.text.end()
    this.calls.end()
    if (this.usage) this.queue.push({ type: 'usage', usage: this.usage })
    this.queue.push({ type: 'finish', reason })
    return this.queue.take()
  }

  private readRemainder(): void {
    const body = this.preamble?.trim()
    if (!body || /^(:|data:|event:)/.test(body)) {
      // The last event may lack its blank line.
      this.parser.feed('\n\n')
      return
    }
    const whole: WireEvent | undefined = parseObject(body)
    if (!whole?.choices && !whole?.error) {
      throw new ModelError(
        'BAD_RESPONSE',
        'The server did not answer with a chat completion. Check the base URL; many servers need it to end in /v1.',
      )
    }
    this.readEvent(whole)
    this.done = true
  }

  private readData(data: string): void {
    this.preamble = undefined
    if (this.done) return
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
    const error = event.error ?? choice?.error ?? (event.object === 'error' && event)
    if (event.usage) this.usage = usageOf(event.usage)
    if (error) throw reportedError(error)
    if (!choice) return
    if (choice.delta) this.readDelta(choice.delta)
    else if (choice.message) {
      const { tool_calls: calls, ...message } = choice.message
      this.readDelta({ ...message, tool_calls: calls?.map((call, index) => ({ ...call, index })) })
    }
    if (choice.finish_reason) this.finishReason = choice.finish_reason
  }

  private readDelta(delta: WireDelta): void {
    const { content, tool_calls: calls } = delta
    const reasoning = reasoningOf(delta) ?? ''
    if (typeof reasoning !== 'string' || typeof (content ?? '') !== 'string') throw new TypeError('Not text')
    this.reasoning.append(reasoning)
    if (content || calls?.length) this.reasoning.end()
    if (content) this.text.append(this.gate ? this.gate.pass(content) : content)
    if (calls) for (const call of calls) this.calls.append(call)
  }
}
