// Our messages in the conventions' shape. An attribute cannot nest, so each is JSON text.
import type { Attributes } from '@opentelemetry/api'
import { type ContentBlock, textOf } from '@x/dsh-tools'
import type { FinishReason, LlmRequest } from '@x/llm'

const FINISH_REASONS: Record<string, string> = { 'tool-calls': 'tool_call', 'max-tokens': 'length' }

export function finishReasonOf(finish: FinishReason): string {
  if (finish.kind === 'error' && finish.error.code === 'CONTENT_FILTER') return 'content_filter'
  return FINISH_REASONS[finish.kind] ?? finish.kind
}

export const requestAttributes = ({ system, messages, tools }: LlmRequest): Attributes => ({
  'gen_ai.system_instructions': system ? JSON.stringify([{ type: 'text', content: system }]) : undefined,
  'gen_ai.input.messages': JSON.stringify(messages.map(({ role, content }) => ({ role, parts: content.map(partOf) }))),
  'gen_ai.tool.definitions': JSON.stringify(
    tools?.map(({ name, description, parameters }) => ({ type: 'function', name, description, parameters })),
  ),
})

export const answerAttributes = (content: readonly ContentBlock[], reason: string): Attributes => ({
  'gen_ai.output.messages': JSON.stringify([{ role: 'assistant', parts: content.map(partOf), finish_reason: reason }]),
})

function partOf(block: ContentBlock): object {
  switch (block.type) {
    case 'reasoning':
      return { type: 'reasoning', content: block.text }
    case 'tool-call':
      return { type: 'tool_call', id: block.id, name: block.name, arguments: block.arguments }
    case 'tool-result':
      return { type: 'tool_call_response', id: block.toolCallId, response: textOf(block.content) }
    default:
      // An image becomes a placeholder, since one would outweigh the rest of a trace.
      return { type: 'text', content: textOf([block]) }
  }
}
