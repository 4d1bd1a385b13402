// Works out, from a `ctx` and the running code, where a call is made from and for whom.
import type { Context, Fiber } from '@deepseek-ai/cordis'
import type { CallingAgent } from '@x/dsh-tools'
import { ambient, type Frame, originIn } from './ambient.ts'
import type { Call, CallSite } from './call.ts'
import { callOf } from './call-context.ts'
import { LOADING, lineageOf } from './cordis-internals.ts'
import { outermostPlugin } from './create-scope.ts'
import { type Scope, scopeOf } from './scope.ts'

const pluginsWithTools = new WeakSet<Fiber>()

/** What never changes about a context. Each read of one passes through Cordis's proxy, which is slow. */
const facts = new WeakMap<Context, { scope: Scope; call: Call | undefined; plugin: Fiber | undefined }>()

function factsOf(ctx: Context): NonNullable<ReturnType<typeof facts.get>> {
  let known = facts.get(ctx)
  if (!known) {
    known = { scope: scopeOf(ctx), call: callOf(ctx), plugin: outermostPlugin(ctx) }
    facts.set(ctx, known)
  }
  return known
}

export function noteToolOwner(owner: Context): void {
  const plugin = outermostPlugin(owner)
  if (plugin) pluginsWithTools.add(plugin)
}

/**
 * Whether code that is part of no call may still be working for a model, as a queue that a body feeds is. That is so
 * in a plugin that has tools, once it has started, and in whatever a fenced call has left running.
 */
export const mayServeModel = (ctx: Context): boolean => servesModel(ctx, ambient.getStore(), factsOf(ctx).plugin)

function servesModel(ctx: Context, frame: Frame | undefined, plugin: Fiber | undefined): boolean {
  if (frame?.call?.isFenced) return true
  return !!plugin && pluginsWithTools.has(plugin) && !lineageOf(ctx.fiber).some(({ state }) => state === LOADING)
}

export function callSiteOf(ctx: Context, agent?: CallingAgent, knownOrigin?: Call): CallSite {
  const frame = ambient.getStore()
  const known = factsOf(ctx)
  const origin = knownOrigin ?? known.call ?? originIn(frame)
  const outer = origin ?? frame?.call
  const own = agent ? factsOf(agent.ctx ?? ctx).scope : known.scope
  // A nested call stays in its parent's scope, so that scope's restrictions and hooks hold for it too.
  const scope = outer?.scope.chain.includes(own) ? outer.scope : own
  // What a call leaves running after a normal end lives on by itself. After a cancellation it is cancelled too.
  const parent = outer?.isOver && !outer.interruption ? undefined : outer
  const depth = parent ? parent.depth + 1 : frame?.call ? 0 : (frame?.depth ?? 0)
  const inherited = origin ?? (servesModel(ctx, frame, known.plugin) ? { caller: 'plugin' as const } : undefined)
  const user = agent?.user ?? (scope === origin?.scope ? origin.user : (scope.user ?? origin?.user))
  return { scope, inherited, user, parent, depth, place: undefined }
}
