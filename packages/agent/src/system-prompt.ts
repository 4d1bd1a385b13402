import { type Context, Service } from '@deepseek-ai/cordis'
import type { Awaitable, CallingAgent } from '@x/dsh-tools'
import { type Scope, scopeOf } from '@x/tool-service/internal'

declare module '@deepseek-ai/cordis' {
  interface Context {
    systemPrompt: SystemPromptService
  }
}

export interface PromptContext {
  agent: CallingAgent
  /** The agent again, under the name that Harness plugins read. */
  scope: CallingAgent
  signal: AbortSignal
}

export interface PromptSection {
  name: string
  /** Lower comes first. Default: 100. */
  order?: number
  text: string | ((context: PromptContext) => Awaitable<string | undefined>)
  /** This section alone is the whole prompt. */
  complete?: boolean
}

type Variable = (context: PromptContext) => string | undefined
type Owned<T> = T & { scope: Scope }

/** `ctx.systemPrompt`. What is added on an agent's `ctx` applies to that agent alone. */
export class SystemPromptService extends Service {
  private readonly sections: Owned<PromptSection>[] = []
  private readonly variables: Owned<{ name: string; read: Variable }>[] = []

  constructor(ctx: Context) {
    super(ctx, 'systemPrompt')
  }

  /** Adds a section, in place of any earlier one of that name. */
  section(section: PromptSection): () => void {
    return this.keep(this.sections, section)
  }

  /** A section of facts that change, which comes after the instructions. */
  context(section: PromptSection): () => void {
    return this.section({ ...section, name: `context:${section.name}`, order: 1e6 + (section.order ?? 0) })
  }

  /** Gives `{{name}}` a value in every section. */
  variable(name: string, read: Variable): () => void {
    return this.keep(this.variables, { name, read })
  }

  /** The text of each section that has any, in order. */
  async assemble(agent: CallingAgent, signal: AbortSignal): Promise<Record<string, string>> {
    const context = { agent, scope: agent, signal }
    const { chain } = scopeOf(agent.ctx)
    const inScope = ({ scope }: Owned<object>): boolean => chain.includes(scope)
    const sections = [...new Map(this.sections.filter(inScope).map((section) => [section.name, section])).values()]
    sections.sort((a, b) => (a.order ?? 100) - (b.order ?? 100) || (a.name < b.name ? -1 : 1))
    const whole = sections.findLast((section) => section.complete)
    const fill = (placeholder: string, name: string): string => {
      const variable = this.variables.findLast((each) => each.name === name && inScope(each))
      return variable ? (variable.read(context) ?? '') : placeholder
    }
    const texts: Record<string, string> = {}
    for (const { name, text } of whole ? [whole] : sections) {
      const filled = (typeof text === 'function' ? await text(context) : text)?.replace(/\{\{([\w.-]+)\}\}/g, fill)
      if (filled) texts[name] = filled
    }
    return texts
  }

  private keep<T extends object>(list: Owned<T>[], item: T): () => void {
    const entry = { ...item, scope: scopeOf(this.ctx) }
    return this.ctx.effect(() => {
      list.push(entry)
      return () => void list.splice(list.indexOf(entry), 1)
    })
  }
}
