import { randomUUID } from 'node:crypto'
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@x/agent'
import type { JsonSchema, ToolSchema, User } from '@x/dsh-tools'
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

/** The tools that a person can try, as a user or as none. */
export class Toolbox {
  private readonly views = new WeakMap<ToolEntry, ToolView>()
  /** Some plugins give their tools to each agent as it is made. These, one a user, receive them and never run. */
  private readonly receivers = new Map<string, Agent | undefined>()

  constructor(private readonly ctx: Context) {
    ctx.on('host/change', () => {
      for (const agent of this.receivers.values()) void agent?.dispose()
      this.receivers.clear()
    })
  }

  list(user: User | undefined): ToolView[] {
    const tools = this.receiver(user)?.tools ?? this.ctx.get('tools')
    const names = new Set(
      [tools, this.ctx.get('tools')].flatMap((each) => each?.list({ user }).map(({ name }) => name) ?? []),
    )
    return [...names].map((name) => {
      const entry = this.entry(name, user) as ToolEntry
      const { tool, plugin } = entry
      const view = this.views.get(entry) ?? {
        ...schemaOf(entry),
        title: tool.title,
        examples: tool.examples,
        plugin,
        tokens: toolTokens(tool),
        traits: TRAITS.filter((trait) => tool[trait]),
        revision: randomUUID(),
      }
      this.views.set(entry, view)
      return { ...view, replaces: tools?.replacedBy(entry)?.plugin }
    })
  }

  /** Apart from the list, since a tool from an OpenAPI document works it out when it is first read. */
  outputSchema(name: string, user: User | undefined): JsonSchema | undefined {
    return this.entry(name, user)?.tool.output?.schema
  }

  /** A tool as the adapter words it for the model, which may differ from what its author wrote. */
  wireSchema(name: string, user: User | undefined): unknown {
    const schema = schemaOf(this.entry(name, user) ?? refuse(404, `There is no tool "${name}".`))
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
    const { name, user } = input
    const agent = this.entry(name, user) === tools.entry(name, { user }) ? undefined : this.receiver(user)
    // The end of an agent's job would start a turn.
    void tools.execute({ ...input, agent, caller: 'person', background: !agent })
  }

  private receiver(user: User | undefined): Agent | undefined {
    const key = JSON.stringify(user ?? null)
    if (!this.receivers.get(key)) this.receivers.set(key, this.ctx.get('agents')?.create({ user }))
    return this.receivers.get(key)
  }

  /** An agent's own tool comes first, as it does for a model. */
  private entry(name: string, user: User | undefined): ToolEntry | undefined {
    return this.receiver(user)?.tools.entry(name, { user }) ?? this.ctx.get('tools')?.entry(name, { user })
  }
}
