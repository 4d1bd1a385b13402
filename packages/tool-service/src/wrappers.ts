// The hooks around and after a body, and the checks on what they put in place of its result.

import { type ContentBlock, messageOf, ToolError, type ToolResult, textOf } from '@x/dsh-tools'
import { isRecord } from '@x/dsh-tools/internal'
import { unlessAborted } from './abort.ts'
import { validate } from './admission.ts'
import type { Call } from './call.ts'
import type { Listener } from './cordis-internals.ts'
import type { PostDecision } from './execution.ts'
import { pluginOf, type Waterfall, waterfall } from './hooks.ts'
import { disclosed, markRedacted, withContent } from './redaction.ts'
import { failureOf, failureResult, sealed, successOf, toContent } from './results.ts'

const EXECUTE: Waterfall<ToolResult> = {
  event: 'tools/execute',
  code: 'TOOL_FAILED',
  isAnswer: (value): value is ToolResult => isRecord(value) && typeof value.isError === 'boolean',
}

export function executeWrapped(call: Call, listeners: readonly Listener[]): Promise<ToolResult> {
  return waterfall(
    EXECUTE,
    listeners,
    [call],
    () => attempt(call),
    (listener, answer, inner) =>
      answer && answer !== inner ? sealed(adopt(call, answer, inner, pluginOf(listener))) : undefined,
  )
}

/** One run of the body on behalf of the wrappers, who may ask for several. */
async function attempt(call: Call): Promise<ToolResult> {
  try {
    // An earlier attempt may have changed the object that it was given.
    if (call.hasStarted) await validate(call, call.arguments, false)
    call.hookSignal?.throwIfAborted()
    const running = call.pipeline.invoke(call)
    const returned = await (call.hookSignal ? unlessAborted(running, call.hookSignal) : running)
    call.enter('output')
    return sealed(successOf(call, returned))
  } catch (error) {
    const { aborted, reason } = call.hookSignal ?? {}
    const code = reason?.name === 'TimeoutError' ? 'TIMEOUT' : 'ABORTED'
    return sealed(
      failureOf(call, aborted ? new ToolError(code, `${call.name} was stopped: ${messageOf(reason)}`) : error),
    )
  }
}

/** A result that a wrapper made or altered. */
function adopt(call: Call, answer: ToolResult, inner: ToolResult | undefined, plugin: string): ToolResult {
  call.trace?.note('replaced the result', plugin)
  const ownContent = answer.content !== undefined && answer.content !== inner?.content
  const content = ownContent ? toContent(answer.content) : undefined
  if (!answer.isError) {
    const rendered = successOf(call, answer.value)
    return content ? withContent(call, rendered, content) : rendered
  }
  const { code = 'TOOL_FAILED', message = textOf(content ?? []), stage = 'execute' } = answer.error ?? {}
  const error = { code, message: String(message), stage, plugin: answer.error?.plugin ?? plugin }
  return { ...failureResult(error), ...(content && { content }) }
}

const POST_EXECUTE: Waterfall<PostDecision> = {
  event: 'tools/post-execute',
  code: 'DENIED',
  isAnswer: (value): value is PostDecision => /^(accept|block)$/.test((value as PostDecision).kind),
}
const ACCEPT: PostDecision = Object.freeze({ kind: 'accept' })

const READ_ONLY: ProxyHandler<ToolResult> = {
  set() {
    throw new TypeError("a result is read-only. Return { kind: 'accept', value } or { kind: 'accept', content }.")
  },
}

/**
 * Decisions apply from the innermost hook outwards, and a block is final. The `result` that hooks hold shows what
 * the inner ones made of it once `next()` has resolved, so that two redactors add up.
 */
export async function postExecute(call: Call, listeners: readonly Listener[], given: ToolResult): Promise<ToolResult> {
  call.enter('post-execute')
  let result = given
  const shown: Record<string, unknown> = { ...sealed(given) }
  const contexts = new Set<{ content: readonly ContentBlock[] }>()
  let isBlocked = false
  const decided = (listener: Listener, decision?: PostDecision, inner?: PostDecision): undefined => {
    if (!decision || decision === inner) return
    for (const context of decision.additionalContexts ?? []) contexts.add(context)
    if (isBlocked) return
    isBlocked = decision.kind === 'block'
    result = applyDecision(call, result, decision, pluginOf(listener))
    // A hook that builds on the value must not bring back what an inner one took out of the content.
    const edited = call.isRedacted ? disclosed(markRedacted(call, result)) : result
    Object.assign(shown, { value: undefined, error: undefined }, sealed(edited.isError ? result : edited))
  }
  try {
    await waterfall(POST_EXECUTE, listeners, [call, new Proxy(shown as ToolResult, READ_ONLY)], () => ACCEPT, decided)
    if (!contexts.size) return result
    return { ...result, additionalContexts: [...contexts].map(({ content }) => ({ content: toContent(content) })) }
  } catch (error) {
    const { plugin, cause = error } = error as ToolError
    const code = cause instanceof ToolError && !cause.tool ? cause.code : 'DENIED'
    const message = `${call.hasStarted ? `${call.name} did run, but its result was withheld. ` : ''}${messageOf(error)}`
    return failureOf(call, new ToolError(code, message, { plugin, cause }))
  }
}

function applyDecision(call: Call, result: ToolResult, decision: PostDecision, plugin: string): ToolResult {
  if (decision.kind === 'block') {
    call.trace?.note('blocked the result', plugin)
    const content = toContent(decision.feedback)
    return {
      isError: true,
      content,
      error: { code: 'DENIED', message: textOf(content), stage: 'post-execute', plugin },
    }
  }
  // A value cannot turn a call that never ran into a success.
  const replacesValue = 'value' in decision && (call.hasStarted || !result.isError)
  if (replacesValue || decision.content) call.trace?.note('replaced the result', plugin)
  const content = decision.content && toContent(decision.content)
  if (replacesValue) return { ...successOf(call, decision.value), ...(content && { content }) }
  return content ? withContent(call, result, content) : result
}
