import { isDeepStrictEqual } from 'node:util'
import {
  ArgumentValidator,
  type ContentBlock,
  type Json,
  type JsonObject,
  type Parsed,
  type ToolContext,
  type ToolDefinition,
  ToolError,
  type ToolResult,
} from '@x/dsh-tools'
import { toDefinition } from '@x/dsh-tools/internal'
import { failureResult } from '@x/tool-service'
import type { Assessment, Reply, ToolSpec, Traits } from '../protocol.ts'

export interface Remote {
  /** Resolves to nothing if no worker answers. */
  assess(args: JsonObject): Promise<Assessment | undefined>
  call(args: JsonObject, traits: Traits, ctx: ToolContext): Promise<Reply>
  /** Told the traits that policy went by, for a call that is about to become a job. */
  onBackground?(call: object, traits: Traits): void
}

/**
 * An ordinary tool that has a worker do its work. The pipeline hands each of a tool's functions the same arguments
 * object for one call, so what the worker says of a call is kept under that object.
 */
export function standIn(spec: ToolSpec, remote: Remote): ToolDefinition {
  const { outputSchema, traits: usual, consult, ...fixed } = spec
  const assessed = new WeakMap<object, Traits>()
  const replies = new WeakMap<object, Reply>()
  const traitsOf = (args: JsonObject): Traits => assessed.get(args) ?? usual
  const validator = new ArgumentValidator(spec)

  async function checkHere(args: JsonObject): Promise<Assessment> {
    const verdict = await validator.judge(args)
    return verdict.args ? { args: verdict.args, traits: usual } : verdict
  }

  async function parse(args: JsonObject): Promise<Parsed> {
    const here = consult === 'traits' ? await checkHere(args) : undefined
    const verdict = here?.violations ? here : ((await remote.assess(args)) ?? here ?? (await checkHere(args)))
    if (verdict.violations) return verdict
    assessed.set(verdict.args, verdict.traits)
    return { value: verdict.args }
  }

  function background(args: JsonObject, call: object): boolean {
    remote.onBackground?.(call, traitsOf(args))
    return traitsOf(args).background === true
  }

  /** The reply, unless a hook here has put another value in its place, perhaps to hide something in it. */
  function replyWith(args: object, value: unknown): Reply | undefined {
    const reply = replies.get(args)
    return reply && !reply.result.isError && isDeepStrictEqual(reply.result.value, value) ? reply : undefined
  }

  function replyFailing(args: object, result: ToolResult): Reply | undefined {
    const reply = replies.get(args)
    if (!reply?.result.isError || !result.isError || result.error.message !== reply.result.error.message) return
    const isUntouched = [failureResult(result.error), reply.result].some(({ content }) =>
      isDeepStrictEqual(content, result.content),
    )
    return isUntouched ? reply : undefined
  }

  const perCall = {
    parse,
    needsApproval: usual.needsApproval && ((args: JsonObject) => traitsOf(args).needsApproval ?? false),
    isConcurrencySafe: usual.isConcurrencySafe || ((args: JsonObject) => traitsOf(args).isConcurrencySafe === true),
    presentCall: (args: JsonObject) => traitsOf(args).card,
  }

  return toDefinition({
    ...fixed,
    ...usual,
    ...(consult && perCall),
    background: usual.background && consult ? background : usual.background,
    async execute(args: JsonObject, ctx: ToolContext): Promise<Json> {
      const reply = await remote.call(args, traitsOf(args), ctx)
      replies.set(args, reply).set(ctx.arguments, reply)
      const { result } = reply
      if (result.isError) throw new ToolError(result.error.code, result.error.message, result.error)
      return result.value
    },
    output: {
      schema: outputSchema,
      render: (args: object, value: Json): readonly ContentBlock[] | string =>
        replyWith(args, value)?.result.content ?? (typeof value === 'string' ? value : JSON.stringify(value)),
      presentationMeta: (args: object, value: Json) => replyWith(args, value)?.result.meta,
    },
    finalizeContent: (ctx: ToolContext, result: ToolResult) => replyFailing(ctx.arguments, result)?.result.content,
    presentResult(args: object, result: ToolResult) {
      const reply = result.isError ? replyFailing(args, result) : replyWith(args, result.value)
      return isDeepStrictEqual(reply?.result.content, result.content) ? reply?.card : undefined
    },
  })
}
