import type { CallToolResult, Tool } from '@modelcontextprotocol/client'
import type { JsonObject, JsonSchema, ToolContext } from '@x/dsh-tools'
import { isRecord } from '@x/dsh-tools/internal'
import { type RemoteTool, withoutPatterns } from '@x/tool-service/internal'
import { render, toReply } from './results.ts'

type Call = (tool: Tool, args: JsonObject, ctx: ToolContext) => Promise<Partial<CallToolResult>>

/** A tool that a server has listed, as one of ours. */
export function toRemoteTool(tool: Tool, isTrusted: boolean, call: Call): RemoteTool {
  // These hints decide what may overlap or be run again, so only a trusted tool's are believed.
  const { readOnlyHint, idempotentHint } = (isTrusted && tool.annotations) || {}
  const title = [tool.title, tool.annotations?.title].find((text) => typeof text === 'string')
  const schema = isRecord(tool.outputSchema) ? withoutPatterns(tool.outputSchema as JsonSchema) : undefined
  return {
    title,
    description: typeof tool.description === 'string' ? tool.description : (title ?? ''),
    parameters: withoutPatterns({ type: 'object', ...(tool.inputSchema as JsonSchema) }),
    output: { render, schema },
    ...(readOnlyHint === true && { readOnly: true, isConcurrencySafe: true, idempotent: true }),
    ...(idempotentHint === true && { idempotent: true }),
    execute: async (args: JsonObject, ctx: ToolContext) => toReply(await call(tool, args, ctx)),
  }
}
