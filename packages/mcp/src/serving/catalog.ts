import type { Context } from '@deepseek-ai/cordis'
import type { Tool } from '@modelcontextprotocol/server'
import type { JsonSchema, ToolDefinition, ToolSchema } from '@x/dsh-tools'
import type {} from '@x/tool-service'

const SETTLE_MS = 25

/** What the configured mode offers a model, as MCP tools. */
export function listTools(tools: Context['tools']): Tool[] {
  return tools.offered().flatMap((offer) => {
    const tool = tools.get(offer.name)
    return tool?.agentOnly ? [] : describe(offer, tool)
  })
}

/** Calls `listener` once for a burst of changes, such as a plugin's reload. */
export function onToolsChange(ctx: Context, listener: () => void): () => void {
  let timer: NodeJS.Timeout | undefined
  const stop = ctx.on('tools/change', () => {
    timer ??= setTimeout(() => {
      timer = undefined
      listener()
    }, SETTLE_MS)
  })
  return () => {
    stop()
    clearTimeout(timer)
  }
}

function describe({ name, description, parameters }: ToolSchema, tool: ToolDefinition | undefined): Tool {
  const { title, readOnly, idempotent, output } = tool ?? {}
  const hasHints = (title ?? readOnly ?? idempotent) !== undefined
  return {
    name,
    title,
    description,
    inputSchema: portable(parameters) as Tool['inputSchema'],
    outputSchema: output?.schema && (portable(output.schema) as Tool['outputSchema']),
    annotations: hasHints ? { title, readOnlyHint: readOnly, idempotentHint: idempotent } : undefined,
  }
}

/** Some clients refuse the whole list over one property whose schema is `true` or `false`. */
function portable(schema: JsonSchema): JsonSchema {
  const properties = Object.entries<JsonSchema | boolean>(schema.properties ?? {})
  if (properties.every(([, property]) => typeof property !== 'boolean')) return schema
  const spelled = (property: JsonSchema | boolean) => (property === true ? {} : property || { not: {} })
  return { ...schema, properties: Object.fromEntries(properties.map(([key, property]) => [key, spelled(property)])) }
}
