import type { Context } from '@deepseek-ai/cordis'
import type { Tool } from '@modelcontextprotocol/server'
import type { JsonSchema, ToolDefinition, ToolSchema } from '@x/dsh-tools'
import type {} from '@x/tool-service'

const SETTLE_MS = 25

/** The tools that clients may reach, directly or through a program or `call_tool`. */
export class Catalog {
  /** Hears once of a burst of changes, such as a plugin's reload. */
  onChange: (() => void) | undefined
  private scope: { tools: Context['tools']; dispose(): void }
  private timer: NodeJS.Timeout | undefined
  private readonly stopWatching: () => void

  constructor(private readonly ctx: Context) {
    this.scope = withoutAgentTools(ctx)
    this.stopWatching = ctx.on('tools/change', () => {
      this.timer ??= setTimeout(() => {
        this.timer = undefined
        this.onChange?.()
      }, SETTLE_MS)
    })
  }

  /** The same object until the tool service is reloaded, as a change of mode does. */
  get tools(): Context['tools'] {
    const service = this.ctx.get('tools')
    if (!service) throw new Error('The tool service is not running. Try again, or see the log of dsh mcp.')
    if (service.settings !== this.scope.tools.settings) {
      this.scope.dispose()
      this.scope = withoutAgentTools(this.ctx)
    }
    return this.scope.tools
  }

  /** What the configured mode offers a model, as MCP tools. */
  list(): Tool[] {
    const { tools } = this
    return tools.offered().map((offer) => describe(offer, tools.get(offer.name)))
  }

  close(): void {
    this.stopWatching()
    clearTimeout(this.timer)
    this.scope.dispose()
  }
}

function withoutAgentTools(ctx: Context): Catalog['scope'] {
  const { tools } = ctx.isolate('tools')
  return { tools, dispose: tools.restrict({ hide: ({ agentOnly }) => agentOnly === true }) }
}

/** A schema that admits any value, as that of `call_tool` does, promises a client nothing. */
export function outputSchemaOf(tool: ToolDefinition | undefined): JsonSchema | undefined {
  const { description, properties = {}, ...rules } = tool?.output?.schema ?? {}
  return [rules, ...Object.values(properties)].some((part) => Object.keys(part).length)
    ? tool?.output?.schema
    : undefined
}

function describe({ name, description, parameters }: ToolSchema, tool: ToolDefinition | undefined): Tool {
  const { title, readOnly, idempotent } = tool ?? {}
  const output = outputSchemaOf(tool)
  const hasHints = (title ?? readOnly ?? idempotent) !== undefined
  return {
    name,
    title,
    description,
    inputSchema: portable(parameters) as Tool['inputSchema'],
    outputSchema: output && (portable(output) as Tool['outputSchema']),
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
