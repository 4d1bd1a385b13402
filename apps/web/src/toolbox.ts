import { randomUUID } from 'node:crypto'
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@x/agent'
import type { ToolSchema } from '@x/dsh-tools'
import { toolTokens } from '@x/llm'
import type { CallInput, ToolEntry } from '@x/tool-service'
import { refuse } from './http.ts'
import type { ToolView, Trait } from './protocol.ts'

const TRAITS: Trait[] = ['needsApproval', 'background', 'readOnly', 'idempotent', 'isConcurrencySafe', 'agentOnly']

const schemaOf = ({ tool: { name, description, parameters } }: ToolEntry): ToolSchema => ({
  name,
  description,
  parameters,
})

/** The tools that a person can try. */
export class Toolbox {
  private readonly views = new WeakMap<ToolEntry, ToolView>()
  /** Some plugins give their tools to each agent as it is made. This one is there to receive them, and never runs. */
  private receiver: Agent | undefined

  constructor(private readonly ctx: Context) {
    ctx.on('host/change', () => {
      void this.receiver?.dispose()
      this.receiver = undefined
    })
  }

  list(): ToolView[] {
    return [...this.entries().values()].map((entry) => {
      const { tool, plugin } = entry
      const view = this.views.get(entry) ?? {
        ...schemaOf(entry),
        title: tool.title,
        outputSchema: tool.output?.schema,
        plugin,
        tokens: toolTokens(tool),
        traits: TRAITS.filter((trait) => tool[trait]),
        revision: randomUUID(),
      }
      this.views.set(entry, view)
      return { ...view, replaces: this.ctx.get('tools')?.replacedBy(entry)?.plugin }
    })
  }

  /** A tool as the adapter words it for the model, which may differ from what its author wrote. */
  wireSchema(name: string): unknown {
    const schema = schemaOf(this.entries().get(name) ?? refuse(404, `There is no tool "${name}".`))
    const body = this.ctx
      .get('llm')
      ?.adapter()
      .serialize?.({ messages: [], tools: [schema] })
    const sent = body && JSON.parse(body).tools?.[0]
    return sent?.function ?? sent ?? schema
  }

  /** Runs a person's call. */
  execute(input: CallInput): void {
    const tools = this.ctx.get('tools') ?? refuse(503, 'The "tools" plugin is not running.')
    const agent = !tools.get(input.name) && this.agent?.tools.get(input.name) ? this.agent : undefined
    // The end of an agent's job would start a turn.
    void tools.execute({ ...input, agent, caller: 'person', background: !agent })
  }

  private get agent(): Agent | undefined {
    this.receiver ??= this.ctx.get('agents')?.create()
    return this.receiver
  }

  private entries(): Map<string, ToolEntry> {
    const entries = new Map<string, ToolEntry>()
    for (const tools of [this.ctx.get('tools'), this.agent?.tools]) {
      for (const { name } of tools?.list() ?? [])
        if (!entries.has(name)) entries.set(name, tools?.entry(name) as ToolEntry)
    }
    return entries
  }
}
