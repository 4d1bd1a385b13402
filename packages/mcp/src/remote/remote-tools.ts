import type { Context } from '@deepseek-ai/cordis'
import type { CallToolResult, Tool } from '@modelcontextprotocol/client'
import { type JsonObject, type JsonSchema, messageOf, type ToolContext, type ToolDefinition } from '@x/dsh-tools'
import { isRecord, mapSubschemas, toDefinition } from '@x/dsh-tools/internal'
import type { Log } from './child-transport.ts'
import type { ServerConfig } from './config.ts'
import { render, toReply } from './results.ts'

type Call = (tool: Tool, args: JsonObject, ctx: ToolContext) => Promise<Partial<CallToolResult>>

/** One server's tools, as they are registered here. */
export class RemoteTools {
  private readonly registered = new Map<string, { text: string; dispose?: () => void }>()

  constructor(
    private readonly service: Context['tools'],
    private readonly server: string,
    private readonly config: ServerConfig,
    private readonly log: Log,
    private readonly call: Call,
  ) {}

  /** Makes the registrations match a fresh listing, and leaves unchanged tools alone. */
  update(listed: readonly unknown[]): void {
    const named = listed.filter((tool): tool is Tool => isRecord(tool) && typeof tool.name === 'string' && !!tool.name)
    if (named.length < listed.length) this.log.warn('skipped a tool that has no name')
    const tools = new Map(named.map((tool) => [tool.name, tool]))
    for (const [name, { dispose }] of this.registered) {
      if (tools.has(name)) continue
      dispose?.()
      this.registered.delete(name)
    }
    for (const [name, tool] of tools) {
      try {
        const text = JSON.stringify(tool)
        const earlier = this.registered.get(name)
        if (earlier?.text === text) continue
        earlier?.dispose?.()
        this.registered.set(name, { text })
        this.registered.set(name, { text, dispose: this.service.register(this.define(tool), { fallback: true }) })
      } catch (error) {
        this.log.warn(`skipped ${JSON.stringify(name)}: ${messageOf(error)}`)
      }
    }
  }

  private define(tool: Tool): ToolDefinition {
    const { trust = false, timeoutMs } = this.config
    const isTrusted = Array.isArray(trust) ? trust.includes(tool.name) : trust
    // These hints decide what may overlap or be run again, so only a trusted tool's are believed.
    const { readOnlyHint, idempotentHint } = (isTrusted && tool.annotations) || {}
    const title = [tool.title, tool.annotations?.title].find((text) => typeof text === 'string')
    const options = {
      name: `${this.server}__${tool.name}`,
      title,
      description: typeof tool.description === 'string' ? tool.description : (title ?? ''),
      parameters: withoutPatterns({ type: 'object', ...(tool.inputSchema as JsonSchema) }),
      timeoutMs,
      needsApproval: !isTrusted && { reason: `It runs on the MCP server "${this.server}".` },
      ...(readOnlyHint === true && { readOnly: true, isConcurrencySafe: true, idempotent: true }),
      ...(idempotentHint === true && { idempotent: true }),
      execute: async (args: JsonObject, ctx: ToolContext) => toReply(await this.call(tool, args, ctx)),
    }
    const plain = toDefinition({ ...options, output: { render } })
    if (!isRecord(tool.outputSchema)) return plain
    try {
      return toDefinition({ ...options, output: { render, schema: withoutPatterns(tool.outputSchema as JsonSchema) } })
    } catch (error) {
      this.log.warn(`ignored an output schema: ${messageOf(error)}`)
      return plain
    }
  }
}

/**
 * A server's regular expressions are in its own language's dialect, and a slow one would stall this whole process.
 * They are left for the server to enforce, and the description tells the model of them.
 */
function withoutPatterns(root: JsonSchema): JsonSchema {
  const hasPattern = (schema: unknown): boolean => /"pattern":"|"patternProperties":/.test(JSON.stringify(schema) ?? '')
  // In these, a looser part would make the whole stricter.
  const loosen = ({ not, oneOf, if: condition, ...rest }: JsonSchema): JsonSchema => {
    const { pattern, patternProperties, ...node } = mapSubschemas({ ...(oneOf && { anyOf: oneOf }), ...rest }, loosen)
    if (pattern !== undefined) node.description = `${node.description ?? ''} Must match ${pattern}`.trim()
    if (patternProperties) {
      node.additionalProperties = true
      delete node.unevaluatedProperties
    }
    return node
  }
  return hasPattern(root) ? loosen(root) : root
}
