import { mendName, mendSchema, NotStrictError, realNames, strictSchema } from '@x/dsh-tools/wire'
import type { ToolSchema } from '@x/llm'
import type { Dialect } from '../dialects.ts'
import { wireJson } from '../json-text.ts'

const CUSTOMARY_TOOL_LIMIT = 128

export interface Toolset {
  /** The body's `"tools":[…],` or nothing, since servers refuse an empty list. */
  json: Buffer
  realNames: ReadonlyMap<string, string>
  strict: boolean
  warnings: string[]
}

const toolsets = new WeakMap<
  readonly ToolSchema[],
  { tools: ToolSchema[]; strict: boolean; dialect: Dialect; toolset: Toolset }
>()

/** The wire form of a list of tools, made once for as long as the list holds the same ones. */
export function toolsetOf(tools: readonly ToolSchema[], strict: boolean, dialect: Dialect): Toolset {
  const known = toolsets.get(tools)
  const unchanged = known?.tools.length === tools.length && known.tools.every((tool, i) => tool === tools[i])
  if (unchanged && known.strict === strict && known.dialect === dialect) return known.toolset
  const toolset = convertTools(tools, strict, dialect)
  toolsets.set(tools, { tools: [...tools], strict, dialect, toolset })
  return toolset
}

function convertTools(given: readonly ToolSchema[], wantStrict: boolean, dialect: Dialect): Toolset {
  const tools = [...new Map(given.map((tool) => [tool.name, tool])).values()]
  const warnings: string[] = []
  const schemas = tools.map((tool) => mendSchema(tool.parameters ?? {}, dialect.schemas))
  const strictSchemas = (wantStrict ? schemas : []).flatMap((schema, index) => {
    try {
      return [strictSchema(schema)]
    } catch (error) {
      if (!(error instanceof NotStrictError)) throw error
      warnings.push(`Strict mode is off while "${tools[index]?.name}" is offered: its schema has ${error.message}.`)
      return []
    }
  })
  // The server takes strict mode for every tool or for none.
  const strict = strictSchemas.length > 0 && strictSchemas.length === tools.length
  if (tools.length > CUSTOMARY_TOOL_LIMIT) {
    warnings.push(`Some servers refuse more than ${CUSTOMARY_TOOL_LIMIT} tools. The "search" tool mode offers fewer.`)
  }
  const functions = tools.map(({ name, description }, index) => ({
    type: 'function',
    function: {
      name: mendName(name),
      description,
      parameters: (strict ? strictSchemas : schemas)[index],
      strict: strict || undefined,
    },
  }))
  const json = Buffer.from(tools.length ? `"tools":${wireJson(functions)},` : '')
  return { json, realNames: realNames(tools.map((tool) => tool.name)), strict, warnings }
}
