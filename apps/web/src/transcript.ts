import type { AgentEvent, SessionRecord } from '@x/agent'
import type { Usage } from '@x/llm'
import type { Draft } from './protocol.ts'

// The server and the page fold events in the same way, so a page that joins mid-answer sees what the others do.

const EMPTY: Draft = { text: '', reasoning: '' }

/** The unfinished answer after `event`, or nothing once the turn is over. */
export function advance(draft: Draft | undefined, event: AgentEvent): Draft | undefined {
  const { text, reasoning, isReplacing } = draft ?? EMPTY
  switch (event.type) {
    case 'text-delta':
      return { isReplacing, reasoning, text: text + event.text }
    case 'reasoning-delta':
      return { isReplacing, text, reasoning: reasoning + event.text }
    case 'retry':
    case 'notice':
      return { ...EMPTY, isReplacing, notice: event }
    case 'replacing':
      return { ...EMPTY, isReplacing: true }
    case 'turn-start':
    case 'assistant':
      return EMPTY
    case 'turn-end':
      return undefined
    default:
      return draft
  }
}

export const NO_USAGE: Usage = { inputTokens: 0, outputTokens: 0, cacheReadTokens: 0 }

export function addUsage(total: Usage, event: AgentEvent): Usage {
  if (event.type !== 'turn-end') return total
  return {
    inputTokens: total.inputTokens + event.usage.inputTokens,
    outputTokens: total.outputTokens + event.usage.outputTokens,
    cacheReadTokens: total.cacheReadTokens + event.usage.cacheReadTokens,
  }
}

/** Where about the last `count` records begin: never between a call and its result. */
export function pageStart(records: readonly SessionRecord[], count: number): number {
  let start = Math.max(0, records.length - count)
  while (start > 0 && records[start]?.type !== 'user' && records[start]?.type !== 'assistant') start--
  return start
}
