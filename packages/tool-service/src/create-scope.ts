import { Context, type Fiber } from '@deepseek-ai/cordis'
import type { User } from '@x/dsh-tools'
import { lineageOf } from './cordis-internals.ts'
import { scopeOf } from './scope.ts'

export interface ScopeOptions {
  /** Whom the scope's calls and lists are for. */
  user?: User | undefined
  /** Names the scope in logs and errors. */
  name?: string
  /** Services besides `tools` that it needs. */
  inject?: readonly string[]
}

export interface DisposableScope {
  ctx: Context
  /** Removes what was added through `ctx`. Its policy still holds for the calls and jobs that go on. */
  dispose(): Promise<void>
}

const IS_SCOPE = Symbol('scope')
const isScope = (fiber: Fiber): boolean => IS_SCOPE in (fiber.runtime?.callback ?? {})

/** A scope is a plugin that does nothing, so that what is added through it has an owner that can be unloaded. */
export function createScope(parent: Context, { user, name = 'scope', inject = [] }: ScopeOptions): DisposableScope {
  const apply = Object.assign(() => {}, { [IS_SCOPE]: true })
  const fiber = parent.plugin({ name, inject: ['tools', ...inject], apply })
  const ctx = fiber.ctx.isolate('tools')
  Object.assign(scopeOf(ctx), { fiber: fiber.ctx.fiber }, user && { user })
  return { ctx, dispose: fiber.dispose }
}

/** The plugin that a context belongs to: the outermost one, or the scope that it is in. Nothing for the root. */
export function outermostPlugin(ctx: Context): Fiber | undefined {
  const lineage = lineageOf(ctx.fiber)
  return lineage.find(isScope) ?? lineage.at(-1)
}

/** Cordis would hand such a service to every other scope, and so to every other user. */
export function refuseSharedService(provider: Context, name: string): void {
  const scope = lineageOf(provider.fiber).find(isScope)
  if (!scope || provider[Context.isolate][name] !== scope.parent[Context.isolate][name]) return
  const advice = `For this scope alone, provide it on ctx.isolate('${name}'), and add its consumers there. For all, provide it outside the scope.`
  throw new TypeError(
    `The service "${name}" cannot be provided on the ctx of one ${scope.name}: every other would get it. ${advice}`,
  )
}
