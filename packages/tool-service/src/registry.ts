import type { Context } from '@deepseek-ai/cordis'
import type { ArgumentValidator, ToolDefinition } from '@x/dsh-tools'
import type { OutputValidator } from '@x/dsh-tools/internal'
import type { Guard } from './execution.ts'
import type { Scope } from './scope.ts'

export interface ToolEntry {
  readonly tool: ToolDefinition
  /** The name of the plugin that registered it. */
  readonly plugin: string
  readonly owner: Context
}

export interface Registration extends ToolEntry {
  readonly input: ArgumentValidator
  readonly output: OutputValidator
  readonly fallback: boolean
}

/** Tool names, in which `*` stands for any text. */
export interface Restriction {
  allow?: readonly string[]
  deny?: readonly string[]
  /** Hides the tools for which it is true. */
  hide?(tool: ToolDefinition): boolean
}

export interface GuardEntry {
  guard: Guard
  plugin: string
}

/** What was registered directly in one scope. */
class Shelf {
  /** For each name, the last one is in force. */
  readonly tools = new Map<string, Registration[]>()
  readonly filters: ((tool: ToolDefinition) => boolean)[] = []
  readonly guards: GuardEntry[] = []
}

/** What a scope sees, its ancestors' registrations included. */
export interface View {
  readonly tools: ReadonlyMap<string, Registration>
  readonly guards: readonly GuardEntry[]
  /** In order of name, so that a prompt does not depend on which plugin loaded first. */
  sorted?: readonly ToolDefinition[]
}

export class Registry {
  private readonly shelves = new WeakMap<Scope, Shelf>()
  private views = new WeakMap<Scope, View>()

  /** Each `add…` method returns its undo. */
  addTool(scope: Scope, registration: Registration): () => void {
    const { tools } = this.shelf(scope)
    const { name } = registration.tool
    const stack = tools.get(name) ?? []
    tools.set(name, stack)
    const remove = this.add(stack, registration, registration.fallback)
    return () => {
      remove()
      if (!stack.length) tools.delete(name)
    }
  }

  addRestriction(scope: Scope, { allow, deny, hide, ...rest }: Restriction): () => void {
    if (Object.keys(rest).length || !(hide || [allow, deny].some(Array.isArray))) {
      throw new TypeError('restrict() takes { allow, deny }, each a list of tool names.')
    }
    const allowed = allow && matcher(allow)
    const denied = deny && matcher(deny)
    // The agent's own tools, such as `read_result`, serve whichever others are allowed.
    const admits = (tool: ToolDefinition): boolean =>
      (tool.agentOnly || allowed?.test(tool.name) !== false) && !denied?.test(tool.name) && !hide?.(tool)
    return this.add(this.shelf(scope).filters, admits)
  }

  addGuard(scope: Scope, entry: GuardEntry): () => void {
    return this.add(this.shelf(scope).guards, entry)
  }

  /** The registrations of a name made directly in a scope, oldest first. */
  stack(scope: Scope, name: string): readonly Registration[] {
    return this.shelf(scope).tools.get(name) ?? []
  }

  sort(scope: Scope, compare: (a: Context, b: Context) => number): void {
    for (const stack of this.shelf(scope).tools.values()) {
      stack.sort((a, b) => Number(b.fallback) - Number(a.fallback) || (a.fallback ? 0 : compare(a.owner, b.owner)))
    }
    this.views = new WeakMap()
  }

  view(scope: Scope): View {
    let view = this.views.get(scope)
    if (!view) {
      const shelves = scope.chain.map((each) => this.shelf(each)).reverse()
      const filters = shelves.flatMap((shelf) => shelf.filters)
      const tools = new Map<string, Registration>()
      for (const [name, stack] of shelves.flatMap((shelf) => [...shelf.tools])) {
        const registration = stack.at(-1) as Registration
        if (filters.every((admits) => admits(registration.tool))) tools.set(name, registration)
        else tools.delete(name)
      }
      view = { tools, guards: shelves.flatMap((shelf) => shelf.guards) }
      this.views.set(scope, view)
    }
    return view
  }

  /** One tool, without building the whole view again after each of many registrations. */
  find(scope: Scope, name: string): Registration | undefined {
    const view = this.views.get(scope)
    if (view) return view.tools.get(name)
    const shelves = scope.chain.map((each) => this.shelf(each))
    const found = shelves
      .find(({ tools }) => tools.has(name))
      ?.tools.get(name)
      ?.at(-1)
    return found && shelves.every(({ filters }) => filters.every((admits) => admits(found.tool))) ? found : undefined
  }

  private add<T>(list: T[], item: T, first = false): () => void {
    list[first ? 'unshift' : 'push'](item)
    this.views = new WeakMap()
    return () => {
      list.splice(list.indexOf(item), 1)
      this.views = new WeakMap()
    }
  }

  private shelf(scope: Scope): Shelf {
    const shelf = this.shelves.get(scope) ?? new Shelf()
    this.shelves.set(scope, shelf)
    return shelf
  }
}

function matcher(patterns: readonly string[]): RegExp {
  const sources = patterns.map((pattern) => pattern.replace(/[^\w*]/g, '\\$&').replaceAll('*', '.*'))
  return new RegExp(`^(?:${sources.join('|')})$`)
}
