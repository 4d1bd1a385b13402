import { defineTool, type ToolDefinition } from '@x/dsh-tools'
import { withRoute } from '@x/tool-service/internal'
import { CALL_TOOL } from './call-tool.ts'
import type { IndexCache } from './ranking.ts'

export const SEARCH_TOOLS = 'search_tools'

const NO_MATCH = 'No tool matches. Try other words, or the language that the tools are described in, usually English.'

export function searchTool(): ToolDefinition {
  let indexes: Promise<IndexCache> | undefined
  const tool = defineTool({
    name: SEARCH_TOOLS,
    description:
      'Find tools. Many more exist than you are shown, so search before you say that something cannot be done. ' +
      `Gives the best matches with their parameters. Run one with ${CALL_TOOL}.`,
    parameters: {
      query: {
        type: 'string',
        required: true,
        minLength: 1,
        maxLength: 20_000,
        description: 'A few words for the action and its object, such as "list open issues", or a tool name.',
      },
      limit: { type: 'integer', minimum: 1, maximum: 50, default: 5 },
    },
    output: {
      schema: {
        type: 'array',
        items: {
          type: 'object',
          properties: { name: { type: 'string' }, description: { type: 'string' }, parameters: { type: 'object' } },
          required: ['name', 'description', 'parameters'],
        },
      },
      render: (_args, found) => found.map((tool) => JSON.stringify(tool)).join('\n') || NO_MATCH,
    },
    examples: [{ ask: 'Is there a tool that counts files?', arguments: { query: 'count files' } }],
    readOnly: true,
    isConcurrencySafe: true,
    presentCall: ({ query }) => ({ card: 'generic', kind: 'search', title: `Find tools: ${query}` }),
    async execute({ query, limit }, ctx) {
      indexes ??= import('./ranking.ts').then(({ IndexCache }) => new IndexCache())
      const tools = ctx.tools.list().filter(({ name }) => name !== SEARCH_TOOLS && name !== CALL_TOOL)
      const found = (await indexes).for(tools).search(query).slice(0, limit)
      return found.map(({ name, description, parameters }) => ({ name, description, parameters: parameters as never }))
    },
  })
  return withRoute(tool, { isModeTool: true })
}
