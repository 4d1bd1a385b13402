import { defineTool, type ToolDefinition } from '@x/dsh-tools'
import { delegate, withRoute } from '@x/tool-service/internal'

export const CALL_TOOL = 'call_tool'

/** Calls whichever tool it is asked to, and gives that tool's whole result. */
export const callTool: ToolDefinition = withRoute(
  defineTool({
    name: CALL_TOOL,
    description: 'Run a tool that search_tools found, or that a tool result told you to call.',
    parameters: {
      name: { type: 'string', required: true, description: "The tool's exact name." },
      arguments: { type: 'object', description: "Arguments that match the tool's parameters." },
    },
    examples: [
      { ask: 'Run current_time for Tokyo', arguments: { name: 'current_time', arguments: { timezone: 'Asia/Tokyo' } } },
    ],
    output: { schema: { description: "The tool's own value." } },
    // The inner call has the deadline.
    timeoutMs: Number.POSITIVE_INFINITY,
    presentCall: ({ name, arguments: rawInput }) => ({ card: 'generic', title: name, rawInput }),
    execute: (target, ctx) => delegate(ctx, target),
  }),
  { delegates: true, isModeTool: true },
)
