import { randomUUID } from 'node:crypto'
import type { Context } from '@deepseek-ai/cordis'
import type { ToolDefinition, ToolSchema } from '@x/dsh-tools'
import type { ToolEntry } from '@x/tool-service'
import type { ToolView, Trait } from './protocol.ts'

const BYTES_PER_TOKEN = 4
const TRAITS: Trait[] = ['needsApproval', 'background', 'readOnly', 'idempotent', 'isConcurrencySafe', 'agentOnly']

const views = new WeakMap<ToolEntry, ToolView>()

const schemaOf = ({ name, description, parameters }: ToolDefinition): ToolSchema => ({ name, description, parameters })

export function listTools(ctx: Context): ToolView[] {
  const tools = ctx.get('tools')
  const host = ctx.get('host')
  return (tools?.list() ?? []).map((tool) => {
    const entry = tools?.entry(tool.name) as ToolEntry
    const view = views.get(entry) ?? {
      ...schemaOf(tool),
      title: tool.title,
      outputSchema: tool.output?.schema,
      plugin: host?.rowOf(entry.owner) ?? entry.plugin,
      tokens: Math.ceil(Buffer.byteLength(JSON.stringify(schemaOf(tool))) / BYTES_PER_TOKEN),
      traits: TRAITS.filter((trait) => tool[trait]),
      revision: randomUUID(),
    }
    views.set(entry, view)
    return view
  })
}

/** A tool as the adapter words it for the model, which may differ from what its author wrote. */
export function wireSchema(ctx: Context, tool: ToolDefinition): unknown {
  const schema = schemaOf(tool)
  const body = ctx
    .get('llm')
    ?.adapter()
    .serialize?.({ messages: [], tools: [schema] })
  const sent = body && JSON.parse(body).tools?.[0]
  return sent?.function ?? sent ?? schema
}
