// Everything that reaches past Cordis's public interface. Cordis is pinned to a minor version for this file's sake.
import { Context, type Fiber, symbols } from '@deepseek-ai/cordis'

/** Cordis's `FiberState`, which is a const enum and so cannot be imported. */
export const LOADING = 1
export const ACTIVE = 2
export const UNLOADING = 5

/** A plugin's fiber and those of the plugins that loaded it, without the root's. */
export const lineageOf = (fiber: Fiber): Fiber[] => (fiber.runtime ? [fiber, ...lineageOf(fiber.parent.fiber)] : [])

export interface Listener {
  ctx: Context
  global?: boolean
  prepend?: boolean
  callback(...args: unknown[]): unknown
}

/** A service without the proxy that Cordis wraps it in on each lookup. */
export const unproxied = <T extends object>(service: T): T =>
  (service as Record<symbol, T>)[symbols.original] ?? service

/** The live table of listeners. `ctx.waterfall` would cost microseconds, and skip listeners on a second `next()`. */
export const listenerTable = (ctx: Context): Record<string, Listener[] | undefined> =>
  unproxied(ctx.events)._hooks as Record<string, Listener[]>

/** Gives a service's methods the caller's context as `this.ctx`, without a derived context for each method call. */
export function trackCallerCheaply(service: object): void {
  Object.defineProperty(service, symbols.tracker, { value: { property: 'ctx', noShadow: true } })
}

/** Lets `ctx.isolate(name)` fall back to this provider, where Cordis would leave the scope without the service. */
export function serveIsolates(ctx: Context, name: string): void {
  const reflect = unproxied(ctx.reflect)
  const home = ctx.reflect
  const lookUp = reflect._getImpl
  if (ctx[Context.isolate][name] !== ctx.root[Context.isolate][name]) return
  ctx.effect(() => {
    reflect._getImpl = function (wanted, strict) {
      return lookUp.call(this, wanted, strict) ?? (wanted === name ? lookUp.call(home, wanted, strict) : undefined)
    }
    return () => {
      reflect._getImpl = lookUp
    }
  })
}

/** Has `check` look at each service before it is provided, and refuse it by throwing. */
export function beforeProviding(ctx: Context, check: (provider: Context, name: string) => void): void {
  const reflect = unproxied(ctx.reflect)
  const { provide } = reflect
  ctx.effect(() => {
    reflect.provide = function (name, ...rest) {
      check(this.ctx, name)
      return provide.call(this, name, ...rest)
    }
    return () => {
      reflect.provide = provide
    }
  })
}

export const isService = (ctx: Context, name: string): boolean => ctx.reflect.props[name]?.type === 'service'
