import type { Context } from '@deepseek-ai/cordis'
import { ArgumentValidator, type ToolDefinition, type User } from '@x/dsh-tools'
import { atOnce, OutputValidator } from '@x/dsh-tools/internal'
import type { Limits } from './config.ts'
import type { Guard, Traits } from './execution.ts'
import { pluginOf } from './hooks.ts'
import { type Route, routeOf } from './route.ts'
import type { Scope } from './scope.ts'
import { fixedTraits, hasPerCallTraits } from './traits.ts'

const MAX_LISTS_KEPT = 64

export interface ToolEntry {
  readonly tool: ToolDefinition
  /** The name of the plugin that registered it. */
  readonly plugin: string
  readonly owner: Context
}

/** A tool, with all that its calls can share. */
export class Registration implements ToolEntry {
  readonly plugin: string
  readonly route: Route | undefined
  readonly input: ArgumentValidator
  readonly output: OutputValidator
  readonly traits: Traits
  readonly hasPerCallTraits: boolean
  readonly timeoutMs: number

  constructor(
    readonly tool: ToolDefinition,
    readonly owner: Context,
    limits: Limits,
    readonly fallback = false,
  ) {
    this.plugin = pluginOf({ ctx: owner })
    this.route = routeOf(tool)
    this.input = new ArgumentValidator(
      { ...tool, parameters: this.route?.inputSchema ?? tool.parameters },
      { maxBytes: limits.maxArgumentBytes, maxDepth: limits.maxArgumentDepth },
    )
    this.output = new OutputValidator(tool.output)
    this.traits = fixedTraits(tool)
    this.hasPerCallTraits = hasPerCallTraits(tool)
    this.timeoutMs = tool.timeoutMs ?? (tool.background ? limits.jobTimeoutMs : limits.timeoutMs)
  }

  /** A check that throws, or answers with a promise, hides the tool. */
  isVisibleTo(user: User | undefined): boolean {
    if (!this.tool.visibleTo) return true
    try {
      return Boolean(atOnce(this.tool.visibleTo(user)))
    } catch (error) {
      this.owner.logger.error('%s is hidden, because its visibleTo failed: %s', this.tool.name, error)
      return false
    }
  }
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
  /** Rises with each change to the tools or the filters. */
  edition = 0
  view: View | undefined

  constructor(readonly parent: Shelf | undefined) {}

  get chainEdition(): number {
    return this.edition + (this.parent?.chainEdition ?? 0)
  }
}

/** The tools that a scope has, its ancestors' included. */
interface View {
  edition: number
  /** In order of name, so that a prompt does not depend on which plugin loaded first. */
  all: Registration[]
  personal: Registration[]
  /** By which of the `personal` tools are visible, so that users who see the same tools share one list. */
  lists: Map<string, readonly ToolDefinition[]>
}

export class Registry {
  private readonly shelves = new WeakMap<Scope, Shelf>()

  /** Each `add…` method returns its undo. */
  addTool(scope: Scope, registration: Registration): () => void {
    const shelf = this.shelf(scope)
    const { name } = registration.tool
    const stack = shelf.tools.get(name) ?? []
    shelf.tools.set(name, stack)
    const remove = add(shelf, stack, registration, registration.fallback)
    return () => {
      remove()
      if (!stack.length) shelf.tools.delete(name)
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
    const shelf = this.shelf(scope)
    return add(shelf, shelf.filters, admits)
  }

  addGuard(scope: Scope, entry: GuardEntry): () => void {
    const { guards } = this.shelf(scope)
    guards.push(entry)
    return () => void guards.splice(guards.indexOf(entry), 1)
  }

  /** The outermost scope's first. Copy the list before an await. */
  guards(scope: Scope): readonly GuardEntry[] {
    const { guards } = this.shelf(scope)
    // Guards stand before bodies, and a dry run has none. A rate limit would spend real users' calls on it.
    const isCutOff = scope.eval === 'dry' && scope.parent?.eval !== 'dry'
    return scope.parent && !isCutOff ? [...this.guards(scope.parent), ...guards] : guards
  }

  /** The registrations of a name made directly in a scope, oldest first. */
  stack(scope: Scope, name: string): readonly Registration[] {
    return this.shelf(scope).tools.get(name) ?? []
  }

  stacks(scope: Scope): readonly (readonly Registration[])[] {
    return [...this.shelf(scope).tools.values()]
  }

  sort(scope: Scope, compare: (a: Context, b: Context) => number): void {
    const shelf = this.shelf(scope)
    for (const stack of shelf.tools.values()) {
      stack.sort((a, b) => Number(b.fallback) - Number(a.fallback) || (a.fallback ? 0 : compare(a.owner, b.owner)))
    }
    shelf.edition++
  }

  find(scope: Scope, name: string, user: User | undefined): Registration | undefined {
    const found = findOn(this.shelf(scope), name)
    return found?.isVisibleTo(user) ? found : undefined
  }

  findToCall(scope: Scope, name: string, user: User | undefined): Registration | undefined {
    const found = findOn(this.shelf(scope), name)
    return found?.route?.checksUser || found?.isVisibleTo(user) ? found : undefined
  }

  /** The same array is returned until something changes. */
  list(scope: Scope, user: User | undefined): readonly ToolDefinition[] {
    const { all, personal, lists } = viewOf(this.shelf(scope))
    const hidden = new Set(personal.filter((each) => !each.isVisibleTo(user)))
    const key = personal.map((each) => Number(hidden.has(each))).join('')
    if (!lists.has(key)) {
      if (lists.size === MAX_LISTS_KEPT) lists.clear()
      lists.set(key, Object.freeze(all.filter((each) => !hidden.has(each)).map(({ tool }) => tool)))
    }
    return lists.get(key) as readonly ToolDefinition[]
  }

  private shelf(scope: Scope): Shelf {
    let shelf = this.shelves.get(scope)
    if (!shelf) {
      shelf = new Shelf(scope.parent && this.shelf(scope.parent))
      this.shelves.set(scope, shelf)
    }
    return shelf
  }
}

function add<T>(shelf: Shelf, list: T[], item: T, first = false): () => void {
  list[first ? 'unshift' : 'push'](item)
  shelf.edition++
  return () => {
    list.splice(list.indexOf(item), 1)
    shelf.edition++
  }
}

/** The innermost tool of a name, unless any scope on the way to the root hides it. */
function findOn(shelf: Shelf, name: string): Registration | undefined {
  let found: Registration | undefined
  for (let each: Shelf | undefined = shelf; each && !found; each = each.parent) found = each.tools.get(name)?.at(-1)
  for (let each: Shelf | undefined = shelf; each && found; each = each.parent) {
    for (const admits of each.filters) if (!admits(found.tool)) return undefined
  }
  return found
}

function viewOf(shelf: Shelf): View {
  // A scope that adds nothing shares its parent's lists, and so whatever is cached by them.
  if (shelf.parent && !shelf.tools.size && !shelf.filters.length) return viewOf(shelf.parent)
  const edition = shelf.chainEdition
  if (shelf.view?.edition !== edition) {
    const all = [...new Set(namesOn(shelf))].sort().flatMap((name) => findOn(shelf, name) ?? [])
    shelf.view = { edition, all, personal: all.filter(({ tool }) => tool.visibleTo), lists: new Map() }
  }
  return shelf.view
}

const namesOn = (shelf: Shelf | undefined): string[] => (shelf ? [...shelf.tools.keys(), ...namesOn(shelf.parent)] : [])

function matcher(patterns: readonly string[]): RegExp {
  const sources = patterns.map((pattern) => pattern.replace(/[^\w*]/g, '\\$&').replaceAll('*', '.*'))
  return new RegExp(`^(?:${sources.join('|')})$`)
}
