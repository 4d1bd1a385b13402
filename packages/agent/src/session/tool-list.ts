import type { ToolSchema } from '@x/dsh-tools'
import { cloneJson } from '@x/dsh-tools/internal'
import { textTokens } from '@x/llm'

export interface ToolList {
  /** Frozen, and only what a model is told. */
  schemas: readonly ToolSchema[]
  json: string
  tokens: number
}

// Every new session starts from the same list, and with hundreds of tools its copying was most of a short turn's cost.
const lists = new WeakMap<readonly ToolSchema[], ToolList>()

/** A list of tools as it is logged and sent. The list must not change afterwards. */
export function toolListOf(tools: readonly ToolSchema[]): ToolList {
  const known = lists.get(tools)
  if (known) return known
  const schemas = cloneJson(
    tools.map(({ name, description, parameters }) => ({ name, description, parameters })),
    true,
  )
  const json = JSON.stringify(schemas)
  const list = { schemas, json, tokens: textTokens(json) }
  lists.set(tools, list).set(schemas, list)
  return list
}
