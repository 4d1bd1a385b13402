// A hook that takes something out of a result's content has hidden nothing from a caller that reads the value.
import { isDeepStrictEqual } from 'node:util'
import { type ContentBlock, type ToolResult, textContent, textOf } from '@x/dsh-tools'
import type { Call } from './call.ts'
import type { Registration } from './registry.ts'

/** A result with content that a plugin gave it. Content that only gained something hides nothing. */
export function withContent(call: Call, result: ToolResult, content: readonly ContentBlock[]): ToolResult {
  const text = textOf(content)
  const isKept = (block: ContentBlock): boolean =>
    block.type === 'text' ? text.includes(block.text) : content.some((other) => isDeepStrictEqual(other, block))
  call.isRedacted ||= !result.content.every(isKept)
  return { ...result, content }
}

/** Adds the value that the edited content spells out, if it still spells out one that the tool could have returned. */
export function markRedacted(call: Call, result: ToolResult): ToolResult {
  if (result.isError || result.value === null) return result
  const text = textOf(result.content)
  try {
    const { output } = call.registration as Registration
    return { ...result, redacted: { value: output.check(typeof result.value === 'string' ? text : JSON.parse(text)) } }
  } catch {
    return { ...result, redacted: {} }
  }
}

/** A result whose value a model's program or a client may read. */
export function disclosed(result: ToolResult): ToolResult {
  if (result.isError || !result.redacted) return result
  const { value } = result.redacted
  if (value !== undefined) return { ...result, value }
  const message = 'The tool did run, but its value is withheld, because a plugin edited its result to this:'
  const { content, additionalContexts } = result
  const error = { code: 'DENIED', message, stage: 'post-execute' } as const
  return { isError: true, content: [...textContent(message), ...content], additionalContexts, error }
}
