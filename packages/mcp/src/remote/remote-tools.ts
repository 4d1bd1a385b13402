import type { CallToolResult, Tool } from '@modelcontextprotocol/client'
import type { JsonObject, JsonSchema, ToolContext } from '@x/dsh-tools'
import { isRecord, mapSubschemas } from '@x/dsh-tools/internal'
import { withoutInvalidHeaders } from '@x/dsh-tools/wire'
import { type RemoteTool, withoutPatterns } from '@x/tool-service/internal'
import { render, toReply } from './results.ts'

export type Call = (tool: Tool, args: JsonObject, ctx: ToolContext) => Promise<Partial<CallToolResult>>

/** A tool that a server has listed, as one of ours. Throws for one that could never be called. */
export function toRemoteTool(tool: Tool, isTrusted: boolean, isHttp: boolean, call: Call): RemoteTool {
  if (tool.execution?.taskSupport === 'required') throw new Error('it runs only as an MCP task, which we cannot start')
  const input = { ...(tool.inputSchema as JsonSchema) }
  if (isHttp && withoutInvalidHeaders(input) !== input) throw new Error('its x-mcp-header is not valid')
  // These hints decide what may overlap or be run again, so only a trusted tool's are believed.
  const { readOnlyHint, idempotentHint } = (isTrusted && tool.annotations) || {}
  const title = [tool.title, tool.annotations?.title].find((text) => typeof text === 'string')
  const schema = isRecord(tool.outputSchema) ? readable(tool.outputSchema as JsonSchema) : undefined
  return {
    title,
    description: typeof tool.description === 'string' ? tool.description : (title ?? ''),
    parameters: { type: 'object', ...readable(input) },
    output: { render, schema },
    ...(readOnlyHint === true && { readOnly: true, isConcurrencySafe: true, idempotent: true }),
    ...(idempotentHint === true && { idempotent: true }),
    execute: async (args: JsonObject, ctx: ToolContext) => toReply(await call(tool, args, ctx)),
  }
}

const readable = (schema: JsonSchema): JsonSchema => withoutPatterns(withoutNulls(schema))

/** Go writes an empty list or map as `null`, and Java and C# write every field that is unset so. */
function withoutNulls(schema: JsonSchema): JsonSchema {
  const entries = Object.entries(mapSubschemas(schema, withoutNulls))
  return Object.fromEntries(entries.filter(([keyword, value]) => value !== null || /^(const|default)$/.test(keyword)))
}
