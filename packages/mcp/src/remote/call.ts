// One call on one connection, and what its caller is told when that fails.
import { type CallToolResult, ProtocolError, type RequestOptions, type Tool } from '@modelcontextprotocol/client'
import { type JsonObject, type ToolContext, ToolError } from '@x/dsh-tools'
import type { Connection } from './connection.ts'
import { refusalOf } from './refusal.ts'

export async function callRemote(
  connection: Connection,
  tool: Tool,
  args: JsonObject,
  ctx: ToolContext,
): Promise<Partial<CallToolResult>> {
  const { signal } = ctx
  const { name, login } = connection.options
  const onprogress: RequestOptions['onprogress'] = ({ progress, total, message }) =>
    ctx.progress({ current: progress, total, message })
  // Done as the deadline passes, so that the next call already waits for the verdict.
  signal.addEventListener('abort', () => signal.reason?.code === 'TIMEOUT' && connection.probe())
  try {
    return await connection.call(tool, args, { signal, onprogress }, ctx.tools.current?.outgoing)
  } catch (cause) {
    if (signal.aborted || cause instanceof ProtocolError) throw cause
    const reason = connection.explain(cause)
    const refusal = refusalOf(cause)
    if (refusal) {
      const code = refusal.wantsLogin && login?.needsPerson ? 'LOGIN_REQUIRED' : 'TOOL_FAILED'
      throw new ToolError(code, `MCP server "${name}" refused the call: ${reason}`, { cause })
    }
    const message = `The call to MCP server "${name}" got no result, and may or may not have run: ${reason}`
    throw new ToolError('OUTCOME_UNKNOWN', message, { cause })
  }
}

/** Ends a connection that could not be opened, and gives the error for the calls that needed it. */
export function unavailable(connection: Connection, cause: unknown): ToolError {
  connection.fail(cause)
  const code = connection.wantsLogin ? 'LOGIN_REQUIRED' : 'TOOL_FAILED'
  return new ToolError(code, `MCP server "${connection.options.name}" is unavailable: ${connection.endReason}`, {
    cause,
  })
}
