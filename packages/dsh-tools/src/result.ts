import type { ResultCard } from './cards.ts'
import { type ContentBlock, textContent, textOf } from './content.ts'
import { type Failure, ToolError } from './errors.ts'
import type { Json } from './json.ts'

export type ToolResult<Value = Json> = {
  /** What the model reads. */
  content: readonly ContentBlock[]
  /** From `output.presentationMeta`. */
  meta?: Json
  /** Messages for the agent to add after this result. */
  additionalContexts?: readonly { content: readonly ContentBlock[] }[]
} & (
  | {
      isError: false
      value: Value
      /** Set when the value is only the handle of a background job. */
      jobId?: string
      /** A plugin hid part of the content, and what is left spells no value, so the result has no `value`. */
      isValueWithheld?: true
    }
  | { isError: true; error: Failure }
)

export function failureResult(error: Failure): ToolResult {
  return { isError: true, content: textContent(`Tool error: ${error.message}`), error }
}

/** A result's value. Throws a `ToolError` if the call of `tool` failed, or if its value is withheld. */
export function resultValue<Value>(result: ToolResult<Value>, tool: string): Value {
  if (result.isError) throw new ToolError(result.error.code, result.error.message, { ...result.error, tool })
  if (!result.isValueWithheld) return result.value
  const message = `${tool} did run, but its value is withheld, because a plugin edited its result to this:`
  throw new ToolError('DENIED', `${message}\n${textOf(result.content)}`, { stage: 'post-execute', tool })
}

const FINISHED: unique symbol = Symbol.for('dsh.finished')

/** What `forward` and `reply` give a body to return. */
export type Finished<Value = Json> =
  | { [FINISHED]: 'forward'; result: ToolResult<Value>; card: ResultCard | undefined }
  | { [FINISHED]: 'reply'; value: Value; content: readonly ContentBlock[] | string; meta?: Json }

export const isFinished = (returned: unknown): returned is Finished<unknown> =>
  typeof returned === 'object' && returned !== null && FINISHED in returned

/**
 * Passes on another call's whole result, success or failure, as this call's own. `card` shows it to people.
 *
 * @example execute: async (args, ctx) => forward(await ctx.tools.execute({ name: 'get_order', arguments: args }))
 */
export function forward<Value = never>(result: ToolResult<NoInfer<Value> | Json>, card?: ResultCard): Finished<Value> {
  if (typeof result?.isError !== 'boolean' || !Array.isArray(result.content)) {
    throw new TypeError('forward() takes a whole result, from ctx.tools.execute({ name, arguments }).')
  }
  return { [FINISHED]: 'forward', result: result as ToolResult<Value>, card }
}

/**
 * Gives both sides of a result at once: the value for programs, and the content for the model.
 *
 * @example return reply({ value: { width, height }, content: [{ type: 'image', mediaType: 'image/png', data }] })
 */
export function reply<Value>(sides: {
  value: Value
  content: readonly ContentBlock[] | string
  meta?: Json
}): Finished<Value> {
  return { [FINISHED]: 'reply', value: sides.value, content: sides.content, meta: sides.meta }
}
