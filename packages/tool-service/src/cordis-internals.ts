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

type Reflection = Context['reflect']

/** Replaces one of the methods behind all contexts, for as long as `ctx` lives. */
function override<Name extends keyof Reflection>(
  ctx: Context,
  name: Name,
  replace: (original: Reflection[Name]) => Reflection[Name],
): void {
  const reflect = unproxied(ctx.reflect)
  const original = reflect[name]
  ctx.effect(() => {
    reflect[name] = replace(original)
    return () => {
      reflect[name] = original
    }
  })
}

/** Lets `ctx.isolate(name)` fall back to this provider, where Cordis would leave the scope without the service. */
export function serveIsolates(ctx: Context, name: string): void {
  const home = ctx.reflect
  if (ctx[Context.isolate][name] !== ctx.root[Context.isolate][name]) return
  override(
    ctx,
    '_getImpl',
    (lookUp) =>
      function (this: Reflection, wanted, strict) {
        return lookUp.call(this, wanted, strict) ?? (wanted === name ? lookUp.call(home, wanted, strict) : undefined)
      },
  )
}

/** Has `check` look at each service before it is provided, and refuse it by throwing. */
export function beforeProviding(ctx: Context, check: (provider: Context, name: string) => void): void {
  override(
    ctx,
    'provide',
    (provide) =>
      function (this: Reflection, name, ...rest) {
        check(this.ctx, name)
        return provide.call(this, name, ...rest)
      },
  )
}

const listenersAsGiven = new WeakMap<object, unknown>()

/** Cordis wraps each listener to look for services among its arguments. Ours get none, and it costs more than a hook. */
export const unwrapped = <T extends object>(listener: T): T => (listenersAsGiven.get(listener) as T) ?? listener

export function noteListenersAsGiven(ctx: Context): void {
  override(
    ctx,
    'bind',
    (bind) =>
      function (this: Reflection, given) {
        const wrapped = bind.call(this, given) as typeof given
        listenersAsGiven.set(wrapped, given)
        return wrapped
      },
  )
}

export const isService = (ctx: Context, name: string): boolean => ctx.reflect.props[name]?.type === 'service'
