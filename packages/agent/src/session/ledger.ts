import type { Json, ToolCallBlock } from '@x/dsh-tools'
import type { AskEntry, SessionRecord } from '@x/sessions'

export const FINAL_ANSWER = 'final_answer'

type RecordOf<Type> = Extract<SessionRecord, { type: Type }>

export interface PluginEvent {
  seq: number
  time: number
  type: string
  data: Json
}

/** A call that has no result yet. */
export interface OpenCall {
  readonly block: ToolCallBlock
  /** The `seq` of the answer that made it. */
  readonly step: number
  mayHaveRun: boolean
  /** The ask that it waits on. */
  ask?: RecordOf<'ask'> | undefined
  /** Its asks that have had a yes. */
  readonly approved: AskEntry['request'][]
}

export type AskingCall = OpenCall & { ask: RecordOf<'ask'> }

/** What a session has left open, and what it must remember. Like `History`, it follows from the records alone. */
export class Ledger {
  /** In the order that they were made. */
  readonly calls = new Map<string, OpenCall>()
  readonly answers = new Map<string, RecordOf<'answer'>>()
  /** Messages that the model has yet to be given, by `seq`. */
  readonly queued = new Map<number, RecordOf<'queued'>>()
  /** Jobs whose end the model has yet to be told. */
  readonly jobs = new Map<string, RecordOf<'job'>>()
  /** The answers that made a call which failed, other than one of `final_answer`, by `seq`. */
  readonly failedSteps = new Set<number>()
  readonly grants = new Set<string>()
  readonly events: PluginEvent[] = []

  get asking(): AskingCall[] {
    return [...this.calls.values()].filter((call): call is AskingCall => call.ask !== undefined)
  }

  callAsking(id: string): AskingCall | undefined {
    return this.asking.find(({ ask }) => ask.id === id)
  }

  /** The open calls of one answer. */
  callsOf(step: number): OpenCall[] {
    return [...this.calls.values()].filter((call) => call.step === step)
  }

  apply(record: SessionRecord): void {
    const call = 'callId' in record ? this.calls.get(record.callId) : undefined
    switch (record.type) {
      case 'assistant':
        for (const block of record.content) {
          if (block.type === 'tool-call')
            this.calls.set(block.id, { block, step: record.seq, mayHaveRun: !record.tracked, approved: [] })
        }
        break
      case 'started':
        if (call) call.mayHaveRun = true
        break
      case 'result':
        if (call && record.error && call.block.name !== FINAL_ANSWER) this.failedSteps.add(call.step)
        this.calls.delete(record.callId)
        break
      case 'ask':
        if (call) call.ask = record
        break
      case 'answer':
        this.answer(record)
        break
      case 'queued':
        this.queued.set(record.seq, record)
        break
      case 'user':
        if (record.from !== undefined) this.queued.delete(record.from)
        break
      case 'job':
        if (record.state === 'reported') this.jobs.delete(record.id)
        else this.jobs.set(record.id, record)
        break
      case 'grant':
        this.grants.add(record.key)
        break
      case 'plugin':
        this.events.push({ seq: record.seq, time: record.at, type: record.name, data: record.data })
    }
  }

  private answer(record: RecordOf<'answer'>): void {
    this.answers.set(record.id, record)
    const call: OpenCall | undefined = this.callAsking(record.id)
    if (!call?.ask) return
    if (record.answer.startsWith('allowed')) call.approved.push(call.ask.request)
    call.ask = undefined
  }
}
