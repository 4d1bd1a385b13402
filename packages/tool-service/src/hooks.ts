import type { Context } from '@deepseek-ai/cordis'
import { nearest } from '@x/dsh-tools'
import { isThenable } from '@x/dsh-tools/internal'
import { type Listener, listenerTable, unwrapped } from './cordis-internals.ts'
import { type Scope, scopeOf } from './scope.ts'

const NO_LISTENERS: readonly Listener[] = []

/** On a context, the name of every plugin beneath it. A host gives its row's id, which is what a person configures. */
export const PLUGIN_NAME = Symbol.for('dsh.plugin-name')

export const pluginOf = ({ ctx }: { ctx: Context }): string =>
  (ctx as { [PLUGIN_NAME]?: string })[PLUGIN_NAME] ?? ctx.fiber.name

/** Runs the listeners that plugins added with `ctx.on`, each within the scope that it was added in. */
export class Hooks {
  private readonly table: Record<string, (Listener & { scope?: Scope })[] | undefined>

  constructor(private readonly ctx: Context) {
    this.table = listenerTable(ctx)
  }

  /**
   * Keeps the listeners of some events with their scopes, so that an event costs the same however many scopes listen.
   * Such an event must be sent through this class, and for a scope.
   */
  keepInScopes(
    events: readonly string[],
    watch?: (owner: Context, undo: () => void, event: string, scope: Scope) => () => void,
  ): this {
    const { table } = this
    function keep(this: Context, event: string, callback: Listener['callback'], options: unknown): unknown {
      if (!events.includes(event)) return undefined
      const listener: Listener = { ctx: this, callback: unwrapped(callback), ...(options as object) }
      const scope = scopeOf(this)
      const isShared = listener.global || !scope.parent
      const list = (isShared ? table[event] : scope.listeners.get(event)) ?? []
      if (isShared) table[event] = list
      else scope.listeners.set(event, list)
      return this.effect(() => {
        list[listener.prepend ? 'unshift' : 'push'](listener)
        const undo = (): void => void list.splice(list.indexOf(listener), 1)
        return watch?.(this, undo, event, listener.global ? scopeOf(this.root) : scope) ?? undo
      })
    }
    this.ctx.on('internal/listener', keep, { global: true })
    return this
  }

  /** A snapshot of an event's listeners: the outermost scope's first, but any added with `prepend` before those. */
  listeners(event: string, scope?: Scope): readonly Listener[] {
    const shared = this.table[event]
    const found = shared?.length ? within(shared, scope) : NO_LISTENERS
    return scope?.parent ? withOwn(found, event, scope) : found
  }

  /** False only if no listener could look at a call in this scope. */
  watchesCalls(scope: Scope): boolean {
    const { table } = this
    return !!(
      scope.parent ||
      table['tools/pre-execute']?.length ||
      table['tools/execute']?.length ||
      table['tools/post-execute']?.length ||
      table['tools/result']?.length ||
      table['tools/start']?.length ||
      table['tools/progress']?.length ||
      table['tools/around']?.length ||
      table['approval/request']?.length
    )
  }

  /** Puts the root scope's listeners in order of rank. Those added with `prepend` stay in front, last first. */
  sort(events: readonly string[], compare: (a: Context, b: Context) => number): void {
    for (const event of events) {
      this.table[event]?.sort(
        (a, b) => Number(!!b.prepend) - Number(!!a.prepend) || compare(a.ctx, b.ctx) * (a.prepend ? -1 : 1),
      )
    }
  }

  notify(event: string, scope: Scope | undefined, ...args: unknown[]): void {
    for (const listener of this.listeners(event, scope)) this.attempt(() => listener.callback(...args), listener.ctx)
  }

  /** Runs `work` inside each listener's `next`, once, whatever the listeners do. They cannot change what it gives. */
  surround<T>(event: string, scope: Scope, subject: unknown, work: () => Promise<T>): Promise<T> {
    const listeners = this.listeners(event, scope)
    const enter = (index: number): Promise<T> => {
      const listener = listeners[index]
      if (!listener) return work()
      let inner: Promise<T> | undefined
      const next = (): Promise<T> => {
        inner ??= enter(index + 1)
        return inner
      }
      this.attempt(() => listener.callback(subject, next), listener.ctx)
      return next()
    }
    return enter(0)
  }

  /** Runs an observer, whose failure is logged and harms nothing else. */
  attempt(observe: () => unknown, ctx = this.ctx): void {
    try {
      const outcome = observe()
      if (isThenable(outcome)) outcome.then(undefined, (error) => ctx.logger.error(error))
    } catch (error) {
      ctx.logger.error(error)
    }
  }
}

const within = (listeners: (Listener & { scope?: Scope })[], scope: Scope | undefined): Listener[] =>
  listeners.filter((listener) => {
    listener.scope ??= scopeOf(listener.ctx)
    return !scope || listener.global || !listener.scope.parent || scope.chain.includes(listener.scope)
  })

function withOwn(shared: readonly Listener[], event: string, scope: Scope): readonly Listener[] {
  const outer = scope.parent ? withOwn(shared, event, scope.parent) : shared
  const own = scope.listeners.get(event)
  if (!own?.length) return outer
  return [...own.filter(({ prepend }) => prepend), ...outer, ...own.filter(({ prepend }) => !prepend)]
}

const STAGES = ['pre-execute', 'execute', 'post-execute', 'result', 'start', 'progress', 'around']
/** The events that are about one call. */
export const CALL_EVENTS = [...STAGES.map((name) => `tools/${name}`), 'approval/request']

/** A hook on `tools/pre_execute` would never run, and its author would think the policy in force. */
export function refuseMisspeltEvent(event: unknown): void {
  if (typeof event !== 'string' || !/^tools?\W/.test(event)) return
  const meant = `tools/${nearest(event.replace(/^tools?\W/, ''), [...STAGES, 'change']) ?? ''}`
  if (meant !== event && meant !== 'tools/' && Math.abs(meant.length - event.length) <= 2)
    throw new TypeError(`There is no event "${event}". Did you mean "${meant}"?`)
}
