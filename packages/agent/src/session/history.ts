import { type ContentBlock, type ToolCallBlock, type ToolSchema, textContent, textOf } from '@x/dsh-tools'
import { cloneJson } from '@x/dsh-tools/internal'
import { contentTokens, type LlmRequest, type Message, type ModelOptions, textTokens } from '@x/llm'
import type { SessionRecord } from '../events.ts'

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

  get tokens(): number {
    return this.messageTokens + this.toolTokens + textTokens(this.system ?? '')
  }

  request(): LlmRequest {
    return { ...this.options, system: this.system, tools: this.tools, messages: this.messages.slice() }
  }

  apply(record: SessionRecord): void {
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
        this.add('tool', [
          { type: 'tool-result', toolCallId: record.callId, content: record.content, isError: !!record.error },
        ])
        this.unanswered = this.unanswered.filter(({ id }) => id !== record.callId)
        break
      case 'request':
        this.options = record.options ?? this.options
        this.system = record.system ?? this.system
        this.sections = record.sections ?? this.sections
        if (record.tools) {
          this.tools = cloneJson(record.tools, true)
          this.toolTokens = textTokens(JSON.stringify(record.tools))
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

function withhold({ role, content: [first] }: Message): Message {
  return { role, content: first?.type === 'tool-result' ? [{ ...first, content: WITHHELD }] : WITHHELD }
}
