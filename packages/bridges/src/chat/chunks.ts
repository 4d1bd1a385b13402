import type { AgentEvent } from '@x/agent'
import type { ContentBlock, ToolCallBlock } from '@x/dsh-tools'
import { inputOf } from '../ai-sdk/prompt.ts'
import { outcomeOf } from './parts.ts'

export interface Chunk {
  type: string
  [field: string]: unknown
}

/** Writes an agent's events as the chunks of one UI message. It passes on only those that it names. */
export class ChunkWriter {
  /** The calls that belong to this message. A chunk for any other would stop the client. */
  readonly calls = new Map<string, ToolCallBlock>()
  private readonly shown = new Set<string>()
  private readonly rejected = new Set<string>()
  /** `streaming` until the step's answer is logged. */
  private step: 'none' | 'streaming' | 'answered' = 'none'
  private open: { kind: 'text' | 'reasoning'; id: string } | undefined
  private partCount = 0

  constructor(
    private readonly send: (chunk: Chunk) => void,
    private readonly canReset: boolean,
  ) {}

  /** For a call that the message already shows, with the person's answer to its ask. */
  resume(callId: string, approved: boolean): void {
    this.shown.add(callId)
    if (!approved) this.rejected.add(callId)
  }

  write(event: AgentEvent): void {
    const { send } = this
    switch (event.type) {
      case 'text-delta':
      case 'reasoning-delta':
        this.delta(event.type === 'text-delta' ? 'text' : 'reasoning', event.text)
        break
      // A server may find that its window is full after it has begun to answer.
      case 'compaction':
      case 'retry':
        if (this.step !== 'streaming') break
        this.endPart()
        send(this.canReset ? { type: 'reset-step' } : { type: 'data-retry', data: {} })
        break
      case 'assistant':
        this.answered(event.content)
        break
      case 'call-start':
        this.show(event.callId, event.arguments)
        break
      case 'call-progress': {
        const output = { content: [], progress: event.progress }
        if (this.show(event.callId))
          send({ type: 'tool-output-available', toolCallId: event.callId, output, preliminary: true })
        break
      }
      case 'result': {
        const toolCallId = event.callId
        if (!this.show(toolCallId)) break
        if (this.rejected.has(toolCallId)) send({ type: 'tool-output-denied', toolCallId })
        else
          send({ type: event.error ? 'tool-output-error' : 'tool-output-available', toolCallId, ...outcomeOf(event) })
        this.calls.delete(toolCallId)
        break
      }
      case 'notice':
        send({ type: 'data-notice', data: { message: event.message }, transient: true })
    }
  }

  /**
   * Shows a call, if it is this message's. That waits until the call starts, since a page sends an answer only once
   * every other call in sight has ended, and those behind an ask never would.
   */
  show(toolCallId: string, input?: object): boolean {
    const call = this.calls.get(toolCallId)
    if (call && !this.shown.has(toolCallId)) {
      this.shown.add(toolCallId)
      // `providerExecuted` keeps the page's `onToolCall` from running it a second time.
      const fields = { toolName: call.name, input: input ?? inputOf(call.arguments), providerExecuted: true }
      this.send({ type: 'tool-input-available', toolCallId, ...fields })
    }
    return call !== undefined
  }

  endStep(): void {
    this.endPart()
    if (this.step !== 'none') this.send({ type: 'finish-step' })
    this.step = 'none'
  }

  private startStep(): void {
    if (this.step === 'streaming') return
    this.endStep()
    this.send({ type: 'start-step' })
    this.step = 'streaming'
  }

  private delta(kind: 'text' | 'reasoning', delta: string): void {
    this.startStep()
    if (this.open?.kind !== kind) {
      this.endPart()
      this.open = { kind, id: String(this.partCount++) }
      this.send({ type: `${kind}-start`, id: this.open.id })
    }
    this.send({ type: `${kind}-delta`, id: this.open.id, delta })
  }

  private endPart(): void {
    if (this.open) this.send({ type: `${this.open.kind}-end`, id: this.open.id })
    this.open = undefined
  }

  private answered(content: readonly ContentBlock[]): void {
    this.startStep()
    this.endPart()
    this.step = 'answered'
    for (const block of content) if (block.type === 'tool-call') this.calls.set(block.id, block)
  }
}
