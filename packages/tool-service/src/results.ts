// How results are made: from what was thrown, from a value, and from a plugin's edit.
import { isDeepStrictEqual } from 'node:util'
import {
  type ContentBlock,
  type EditedContent,
  failureResult,
  type Json,
  messageOf,
  ToolError,
  type ToolResult,
  textContent,
  textOf,
} from '@x/dsh-tools'
import { atOnce, cloneJson, isRecord } from '@x/dsh-tools/internal'
import type { Call } from './call.ts'
import { pluginOf } from './hooks.ts'
import type { Loss } from './lost-policy.ts'
import type { Registration } from './registry.ts'

/** From a nested call, these would wrongly blame the outer call's name, arguments or output. */
const NOT_INHERITED = new Set(['UNKNOWN_TOOL', 'INVALID_ARGS', 'INVALID_TOOL_OUTPUT', 'AWAITING_APPROVAL'])

/** A model that is not told this may do the work a second time. */
const didRun = ({ name }: Call): string => `${name} did run, but its result cannot be given.`

export const noteOfRun = (call: Call): ContentBlock[] => (call.body === 'not started' ? [] : textContent(didRun(call)))

/** The result for anything thrown while `call` was at its present stage. */
export function failureOf(call: Call, thrown: unknown, lead = call.body === 'ended' ? didRun(call) : ''): ToolResult {
  const known = thrown instanceof ToolError ? thrown : undefined
  const own = known?.tool === undefined ? known : undefined
  const code = known && (own || !NOT_INHERITED.has(known.code)) ? known.code : 'TOOL_FAILED'
  const stage = own?.stage ?? call.stage
  const isToolsFault = thrown !== call.interruption && (!own || /^(execute|output|finalize)$/.test(stage))
  const plugin = known?.plugin ?? (isToolsFault ? call.registration?.plugin : undefined)
  const cause = own ? own.cause : thrown
  if (call.trace && cause instanceof Error) call.trace.stack = cause.stack
  call.trace?.explain(thrown)
  call.givenResultCard = undefined
  const message = `${lead}${lead && ' '}${messageOf(thrown)}`
  return failureResult({ code, message, stage, ...(plugin && { plugin }) })
}

export const awaitingApproval = (name: string): ToolResult =>
  failureResult({
    code: 'AWAITING_APPROVAL',
    message: `${name} is waiting for approval, and has not run.`,
    stage: 'approval',
  })

export const describeLoss = ({ fiber }: Loss): string =>
  `plugin "${pluginOf(fiber)}" has stopped, and its hooks and guards with it. A service that it needs may have gone. The user must mend or unload it.`

/** Renders a value that has been checked. `content` takes the place of the tool's own rendering. */
export function successOf(call: Call, value: Json, content?: unknown, givenMeta?: Json): ToolResult {
  const { output } = (call.registration as Registration).tool
  const args = call.checked?.input
  call.givenResultCard = undefined
  try {
    const plain = (): string => (typeof value === 'string' ? value : JSON.stringify(value))
    const blocks = toContent(content ?? (output?.render ? atOnce(output.render(args, value)) : plain()))
    const meta = givenMeta ?? atOnce(output?.presentationMeta?.(args, value))
    if (meta === undefined) return { isError: false, value, content: blocks }
    return { isError: false, value, content: blocks, meta: JSON.parse(JSON.stringify(meta)) }
  } catch (cause) {
    throw new ToolError('INVALID_TOOL_OUTPUT', `Rendering the result failed: ${messageOf(cause)}`, { cause })
  }
}

/** Content from a plugin, as blocks that are safe to store and send. */
export function toContent(given: unknown): ContentBlock[] {
  if (typeof given === 'string') return textContent(given)
  if (!Array.isArray(given)) throw new TypeError('expected a string, or an array of content blocks.')
  return given.map((block: unknown) => {
    if (!isRecord(block) || typeof block.type !== 'string') throw new TypeError('each content block needs a type.')
    if (block.type !== 'text') return JSON.parse(JSON.stringify(block))
    if (typeof block.text !== 'string')
      throw new TypeError(`a text block's text is ${typeof block.text}, not a string.`)
    return { type: 'text', text: block.text }
  })
}

/** Whether the new content still has all of the old. */
export function keepsAll(before: readonly ContentBlock[], after: readonly ContentBlock[]): boolean {
  const text = textOf(after)
  return before.every((block) =>
    block.type === 'text' ? text.includes(block.text) : after.some((other) => isDeepStrictEqual(other, block)),
  )
}

/**
 * A result as a plugin has edited it. Every edit passes through here. Where the content loses something, all else
 * that could hold it goes too: the value, the meta, the error's message and stack, and the card.
 */
export function edited(call: Call, result: ToolResult, edit: Partial<EditedContent> & { value?: unknown }): ToolResult {
  const { output } = call.registration ?? {}
  const content = edit.content === undefined ? undefined : toContent(edit.content)
  if (output && 'value' in edit && (result.isError || !isDeepStrictEqual(edit.value, result.value))) {
    if (!result.isError && result.isValueWithheld) {
      throw new Error(
        'it gave a new value, but the value is withheld: a later hook hid part of the result. Edit the content.',
      )
    }
    call.forgetResult()
    return successOf(call, cloneJson(output.check(edit.value)), content)
  }
  if (!content) return result
  if (edit.keepValue || keepsAll(result.content, content)) return { ...result, content }
  call.forgetResult()
  if (result.isError) {
    return { isError: true, content, error: { ...result.error, message: textOf(content).replace(/^Tool error: /, '') } }
  }
  const value = result.value === null ? null : valueSpeltBy(content, result.value)
  if (value === null || (value !== undefined && output?.fits(value))) return { isError: false, value, content }
  return withoutValue(content)
}

export const withoutValue = (content: readonly ContentBlock[]): ToolResult =>
  ({ isError: false, content, isValueWithheld: true }) as unknown as ToolResult

/** The value of the same kind that edited content spells out, as a whole or in its first block. */
function valueSpeltBy(content: readonly ContentBlock[], before: Json | undefined): Json | undefined {
  if (typeof before === 'string') return textOf(content)
  for (const text of [textOf(content), textOf(content.slice(0, 1))]) {
    try {
      const value = JSON.parse(text)
      if (value !== null && typeof value === typeof before && Array.isArray(value) === Array.isArray(before))
        return value
    } catch {
      // It is prose, or JSON that the edit has broken.
    }
  }
  return undefined
}
