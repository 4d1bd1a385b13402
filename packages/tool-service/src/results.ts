import { type ContentBlock, type Failure, messageOf, ToolError, type ToolResult, textContent } from '@x/dsh-tools'
import { cloneJson, isRecord } from '@x/dsh-tools/internal'
import type { Call } from './call.ts'
import type { Registration } from './registry.ts'

export function failureResult(error: Failure): ToolResult {
  return { isError: true, content: textContent(`Tool error: ${error.message}`), error }
}

/** From a nested call, these would wrongly blame the outer call's name, arguments or output. */
const NOT_INHERITED = new Set(['UNKNOWN_TOOL', 'INVALID_ARGS', 'INVALID_TOOL_OUTPUT'])

/** The result for anything thrown while `call` was at its present stage. */
export function failureOf(call: Call, thrown: unknown): ToolResult {
  const known = thrown instanceof ToolError ? thrown : undefined
  const own = known?.tool === undefined ? known : undefined
  const code = known && (own || !NOT_INHERITED.has(known.code)) ? known.code : 'TOOL_FAILED'
  const stage = own?.stage ?? call.stage
  const isToolsFault = thrown !== call.interruption && (!own || /^(execute|output|finalize)$/.test(stage))
  const plugin = known?.plugin ?? (isToolsFault ? call.registration?.plugin : undefined)
  const cause = own ? own.cause : thrown
  if (call.trace && cause instanceof Error) call.trace.stack = cause.stack
  return failureResult({ code, message: messageOf(thrown), stage, ...(plugin && { plugin }) })
}

/** Checks and renders what a body returned, or what a hook put in its place. */
export function successOf(call: Call, returned: unknown): ToolResult {
  const { tool, output } = call.registration as Registration
  const value = output.check(returned)
  const args = call.checked?.input
  try {
    let content: readonly ContentBlock[]
    if (tool.output?.render) content = toContent(tool.output.render(args, value))
    else if (returned === undefined) content = textContent(`${tool.name} ran, and returned no value.`)
    else content = textContent(typeof value === 'string' ? value : JSON.stringify(value))
    const meta = tool.output?.presentationMeta?.(args, value)
    if (meta === undefined) return { isError: false, value, content }
    return { isError: false, value, content, meta: JSON.parse(JSON.stringify(meta)) }
  } catch (cause) {
    const message = `${tool.name} did run, but rendering its result failed: ${messageOf(cause)}`
    throw new ToolError('INVALID_TOOL_OUTPUT', message, { cause })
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

/** A frozen copy to show to plugins. */
export const sealed = (result: ToolResult): ToolResult => (Object.isFrozen(result) ? result : cloneJson(result, true))
