import { Context, type Fiber } from '@deepseek-ai/cordis'
import type { User } from '@x/dsh-tools'
import { type Listener, UNLOADING } from './cordis-internals.ts'

type Isolates = Record<string, symbol>

/** The part of the context tree under one `ctx.isolate('tools')`. It sees its own tools and its ancestors'. */
export class Scope {
  /** This scope first, the root last. */
  readonly chain: readonly Scope[]
  /** Kept here, and not in Cordis's one table, so that a call never looks at another scope's. */
  readonly listeners = new Map<string, Listener[]>()
  /** Whom its calls and lists are for, unless they say otherwise. */
  user: User | undefined
  /** Set by an eval. A `dry` one has put doubles in place of the tools. */
  eval: 'dry' | 'live' | undefined
  /** Set for a scope that can be disposed of. */
  fiber: Fiber | undefined

  constructor(readonly parent?: Scope) {
    this.chain = [this, ...(parent?.chain ?? [])]
    this.user = parent?.user
    this.eval = parent?.eval
  }

  /**
   * A scope that is being disposed of keeps its hooks, guards and restrictions, since a job or a call may outlive it.
   * They take no room once nothing refers to the scope.
   */
  get isEnding(): boolean {
    return this.chain.some(({ fiber }) => fiber && (fiber.uid === null || fiber.state === UNLOADING))
  }
}

const scopes = new WeakMap<Isolates, Scope>()

export const scopeOf = (ctx: Context): Scope => scopeAt(ctx[Context.isolate])

/** Whether what was registered on `owner` applies in `ctx`. */
export const appliesIn = (owner: Context, ctx: Context): boolean => scopeOf(ctx).chain.includes(scopeOf(owner))

function scopeAt(isolates: Isolates): Scope {
  let scope = scopes.get(isolates)
  if (!scope) {
    const outer: Isolates | null = Object.getPrototypeOf(isolates)
    if (!outer) scope = new Scope()
    else scope = Object.hasOwn(isolates, 'tools') ? new Scope(scopeAt(outer)) : scopeAt(outer)
    scopes.set(isolates, scope)
  }
  return scope
}
