// Stands for `@deepseek-ai/dsh-llm`.
import { randomUUID } from 'node:crypto'
import type { ContentBlock } from '@x/dsh-tools'
import { cloneJson } from '@x/dsh-tools/internal'
import { HarnessError } from '../harness-error.ts'

export { HarnessError }

export const isHarnessError = (value: unknown): value is HarnessError => value instanceof HarnessError

// In Harness these only give a string a type of its own.
export const CallId = (id: string): string => id
export const MessageId = (id: string): string => id

export const CONTEXT_SUMMARY_MAX_CHARS = 120

export function boundContextSummary(summary: string): string {
  if (summary.length <= CONTEXT_SUMMARY_MAX_CHARS) return summary
  return `${summary.slice(0, CONTEXT_SUMMARY_MAX_CHARS - 1).replace(/\p{Surrogate}$/u, '')}…`
}

/** A frozen message, for `agent.inject`, `agent.followup` or a hook's `additionalContexts`. */
export function createUserMessage<T extends { content: readonly ContentBlock[] }>(
  fields: T,
): T & { id: string; role: 'user' } {
  return cloneJson({ ...fields, id: randomUUID(), role: 'user' as const }, true)
}
