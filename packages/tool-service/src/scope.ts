import { Context } from '@deepseek-ai/cordis'

type Isolates = Record<string, symbol>

/** The part of the context tree under one `ctx.isolate('tools')`. It sees its own tools and its ancestors'. */
export class Scope {
  /** This scope first, the root last. */
  readonly chain: readonly Scope[]

  constructor(parent?: Scope) {
    this.chain = [this, ...(parent?.chain ?? [])]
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
