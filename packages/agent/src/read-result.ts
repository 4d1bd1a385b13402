import { defineTool, type ToolDefinition, ToolError } from '@x/dsh-tools'
import type { Agent } from './agent.ts'
import { boundary, NOTE_ROOM } from './large-results.ts'

export const readResultTool: ToolDefinition = defineTool({
  name: 'read_result',
  description: 'Read more of a tool result that was too long to show whole.',
  parameters: {
    id: {
      type: 'string',
      required: true,
      pattern: '^[0-9a-f]{16}$',
      description: 'The id that the shortened result gave.',
    },
    offset: { type: 'integer', minimum: 0, default: 0, description: 'The character to start at.' },
  },
  examples: [
    {
      ask: 'Read on in result 5f1c09e2b7a4d386, from character 50000',
      arguments: { id: '5f1c09e2b7a4d386', offset: 50000 },
    },
  ],
  agentOnly: true,
  readOnly: true,
  isConcurrencySafe: true,
  async execute({ id, offset }, ctx) {
    const agent = ctx.agent as Agent | undefined
    const text = await agent?.session.readResult(id)
    if (!agent || !text) throw new ToolError('UNKNOWN_RESULT', `This session has no stored result ${id}.`)
    if (offset >= text.length) throw new ToolError('INVALID_ARGS', `The result has only ${text.length} characters.`)
    const from = boundary(text, offset)
    const to = boundary(text, Math.min(text.length, from + agent.budget.resultRoom - NOTE_ROOM))
    const next =
      to < text.length ? `To read on, call read_result with {"id":"${id}","offset":${to}}` : 'This is the end'
    return `${text.slice(from, to)}\n[Characters ${from} to ${to} of ${text.length}. ${next}]`
  },
})
