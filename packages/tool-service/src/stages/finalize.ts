// Stage 5: the tool's last word, and then the observers. This runs however the call has ended.
import { type EditedContent, messageOf, ToolError, type ToolResult } from '@x/dsh-tools'
import { atOnce, isRecord } from '@x/dsh-tools/internal'
import type { Call } from '../call.ts'
import { contextFor } from '../call-context.ts'
import { awaitingApproval, edited, failureOf } from '../results.ts'
import type { Runtime } from '../runtime.ts'

/** Whether the call's real result comes later, from a job or after an approval, and is reviewed then. */
export const isHandedOn = (call: Call, result: ToolResult): boolean =>
  call.deferredAsk !== undefined || (!result.isError && result.jobId !== undefined)

export function finalize(call: Call, { hooks }: Runtime, reviewed: ToolResult): ToolResult {
  call.end()
  const { deferredAsk, given, parent } = call
  let result = isHandedOn(call, reviewed) ? reviewed : withLastWord(call, reviewed)
  if (deferredAsk && !call.interruption) {
    result = awaitingApproval(deferredAsk.toolName)
    call.place?.suspend()
    hooks.attempt(() => given.onDefer?.(deferredAsk))
  }
  if (call.contexts) result = { ...result, additionalContexts: call.contexts }
  parent?.addContexts(call.contexts)
  call.trace?.finish(result.isError ? result.error.code : undefined, call.body !== 'not started')
  if (call.listeners('tools/result').length) hooks.notify('tools/result', call.scope, call, call.sealed(result))
  return result
}

function withLastWord(call: Call, result: ToolResult): ToolResult {
  const { tool, owner } = call.registration ?? {}
  if (!tool?.finalizeContent || !owner) return result
  call.enter('finalize')
  try {
    const word = atOnce(tool.finalizeContent(contextFor(owner, call), call.sealed(result)))
    if (word === undefined) return result
    const { content, keepValue } = (isRecord(word) ? word : { content: word }) as EditedContent
    return edited(call, result, { content: content ?? null, keepValue })
  } catch (cause) {
    return failureOf(call, new ToolError('TOOL_FAILED', `Its finalizeContent failed: ${messageOf(cause)}`, { cause }))
  }
}
