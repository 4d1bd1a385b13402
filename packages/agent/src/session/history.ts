import { type ContentBlock, type ToolCallBlock, type ToolSchema, textContent, textOf } from '@x/dsh-tools'
import { cloneJson } from '@x/dsh-tools/internal'
import { contentTokens, type LlmRequest, type Message, type ModelOptions, textTokens } from '@x/llm'
import type { SessionEntry, SessionRecord } from '@x/sessions'
import { toolListOf } from './tool-list.ts'

const RECALLED_CHARS = 300
const WITHHELD = textContent("[This was removed, because the provider's content filter refused it.]")

export const tokensOf = (messages: readonly Message[]): number =>
  messages.reduce((total, { content }) => total + contentTokens(content), 0)

/** What the model is sent, derived from the log's records alone, so that a resumed session sends the same bytes. */
export class History {
  messages: Message[] = []
  options: ModelOptions & { provider?: string } = {}
  /** Absent until the first request, and again after a compaction, when it may be written afresh. */
  system: string | undefined
  sections: Record<string, string> = {}
  tools: readonly ToolSchema[] = []
  /** Calls of the last answer that have no result yet. */
  unanswered: ToolCallBlock[] = []
  /** What the person last asked for. */
  task = ''
  readonly callIds = new Set<string>()
  /** The size of the messages: an estimate, raised whenever the server counts more. */
  messageTokens = 0
  private toolTokens = 0
  /** The calls that the model has been told still wait, by id. */
  private waiting = new Map<string, ToolCallBlock>()
  /** Their results, held back while a later answer's calls have none. */
  private late: (readonly ContentBlock[])[] = []

  get tokens(): number {
    return this.messageTokens + this.toolTokens + textTokens(this.system ?? '')
  }

  request(): LlmRequest {
    return { ...this.options, system: this.system, tools: this.tools, messages: this.messages.slice() }
  }

  /** A copy that can be changed. Only for a history in which every call has been given something. */
  fork(): History {
    return Object.assign(new History(), this, {
      messages: [...this.messages],
      waiting: new Map(this.waiting),
      late: [],
    })
  }

  apply(record: SessionEntry): void {
    switch (record.type) {
      case 'user':
        if (!record.source) this.task = textOf(record.content)
        this.add('user', record.content)
        break
      case 'assistant':
        this.add('assistant', record.content)
        this.unanswered = record.content.filter((block) => block.type === 'tool-call')
        for (const { id } of this.unanswered) this.callIds.add(id)
        this.messageTokens += Math.max(
          0,
          (record.usage?.inputTokens ?? 0) + (record.usage?.outputTokens ?? 0) - this.tokens,
        )
        break
      case 'result':
      case 'waiting':
        this.answer(record)
        break
      case 'request':
        this.options = record.options ?? this.options
        this.system = record.system ?? this.system
        this.sections = record.sections ?? this.sections
        if (record.tools) {
          const { schemas, tokens } = toolListOf(record.tools)
          this.tools = schemas
          this.toolTokens = tokens
        }
        break
      case 'compaction':
        this.rewriteFrom(0, [
          { role: 'user', content: textContent(record.summary) },
          ...this.messages.slice(this.messages.length - record.kept),
        ])
        this.system = undefined
        break
      case 'retracted':
        this.rewriteFrom(this.messages.length - 1, [])
        break
      case 'withheld': {
        const start = this.messages.findLastIndex(({ role }) => role === 'assistant') + 1
        this.rewriteFrom(start, this.messages.slice(start).map(withhold))
        this.task = ''
      }
    }
  }

  private answer(entry: Extract<SessionEntry, { type: 'result' | 'waiting' }>): void {
    const { callId, content } = entry
    const waited = this.waiting.get(callId)
    if (waited) {
      this.waiting.delete(callId)
      // By now a compaction may have taken the call itself out of the history.
      const args = waited.arguments.slice(0, RECALLED_CHARS).toWellFormed()
      const opening = `The call of ${waited.name} (${callId}) that waited for approval has ended. Its arguments began: ${args}\nThe tool's output follows.`
      this.late.push([...textContent(opening), ...content])
    } else {
      const call = entry.type === 'waiting' && this.unanswered.find(({ id }) => id === callId)
      if (call) this.waiting.set(callId, call)
      const isError = entry.type === 'result' && !!entry.error
      this.add('tool', [{ type: 'tool-result', toolCallId: callId, content, isError }])
      this.unanswered = this.unanswered.filter(({ id }) => id !== callId)
    }
    if (!this.unanswered.length) for (const late of this.late.splice(0)) this.add('user', late)
  }

  private add(role: Message['role'], content: readonly ContentBlock[]): void {
    this.messages.push(cloneJson({ role, content }, true))
    this.messageTokens += contentTokens(content)
  }

  private rewriteFrom(start: number, replacements: Message[]): void {
    this.messages = this.messages.slice(0, start)
    this.messageTokens = tokensOf(this.messages)
    for (const { role, content } of replacements) this.add(role, content)
  }
}

/** The request that the record at `seq` answered. `adapter.serialize` turns it into the bytes that were sent. */
export function requestBefore(records: readonly SessionRecord[], seq: number): LlmRequest {
  const history = new History()
  for (const record of records) if (record.seq < seq) history.apply(record)
  return history.request()
}

function withhold({ role, content: [first] }: Message): Message {
  return { role, content: first?.type === 'tool-result' ? [{ ...first, content: WITHHELD }] : WITHHELD }
}
