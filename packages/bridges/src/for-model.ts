import type { ToolResult, ToolSchema } from '@x/dsh-tools'
import { realNames } from '@x/dsh-tools/wire'
import type { CallInput, ToolService } from '@x/tool-service'
import { contentOf } from './exporter.ts'
import { offersFor } from './offer.ts'
import type { Caller } from './options.ts'

export type ForModelOptions = Caller & Pick<CallInput, 'approve' | 'signal'>

export interface ModelCall {
  id: string
  name: string
  /** An object, or JSON text as the model wrote it. */
  arguments: unknown
}

export interface ModelTools {
  /** With names and schemas that OpenAI and Anthropic take. */
  schemas: ToolSchema[]
  /** Always resolves. Calls run in the order made, and overlap only where their tools say that is safe. */
  call(call: ModelCall): Promise<ToolResult>
}

/**
 * The tools for a loop of your own. Each call is a model's: repaired, fenced, hooked and guarded.
 *
 * @example
 * const { schemas, call } = forModel(tools, { user })
 * const result = await call({ id: block.id, name: block.name, arguments: block.input })
 */
export function forModel(tools: ToolService, options: ForModelOptions = {}): ModelTools {
  const { user, cwd, roots, approve, signal } = options
  const offers = offersFor(tools, options)
  const names = realNames(offers.map(({ toolName }) => toolName))
  const execute = tools.sequence()
  const origin = { caller: 'model', user, cwd, roots, approve, signal } as const
  return {
    schemas: offers.map(({ name, description, parameters }) => ({ name, description, parameters })),
    async call({ id, name, arguments: args }) {
      const result = await execute({ ...origin, name: names.get(name) ?? name, arguments: args, callId: id })
      const { additionalContexts, ...rest } = result
      return { ...rest, content: contentOf(result) }
    },
  }
}
