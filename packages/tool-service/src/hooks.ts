import type { Context } from '@deepseek-ai/cordis'
import { messageOf, nearest, ToolError } from '@x/dsh-tools'
import { isThenable } from '@x/dsh-tools/internal'
import { type Listener, listenerTable } from './cordis-internals.ts'
import { type Scope, scopeOf } from './scope.ts'

export const NO_LISTENERS: readonly Listener[] = []

export const pluginOf = (listener: { ctx: Context }): string => listener.ctx.fiber.name

export interface Waterfall<T> {
  event: string
  /** The code of the failure when a listener throws or gives no answer. */
  code: string
  isAnswer(value: unknown): value is T
}

/** Runs the listeners that plugins added with `ctx.on`, each within the scope that it was added in. */
export class Hooks {
  private readonly table: Record<string, Listener[] | undefined>

  constructor(private readonly ctx: Context) {
    this.table = listenerTable(ctx)
  }

  has(event: string): boolean {
    const listeners = this.table[event]
    return listeners !== undefined && listeners.length > 0
  }

  watchesCalls(): boolean {
    const { table } = this
    return !!(
      table['tools/pre-execute']?.length ||
      table['tools/execute']?.length ||
      table['tools/post-execute']?.length ||
      table['tools/result']?.length ||
      table['tools/start']?.length
    )
  }

  /** A snapshot of an event's listeners, for one scope or for all. */
  listeners(event: string, scope?: Scope): readonly Listener[] {
    const all = this.table[event]
    if (!all?.length) return NO_LISTENERS
    return all.filter(({ ctx, global }) => !scope || global || scope.chain.includes(scopeOf(ctx)))
  }

  /** Puts the listeners in order of rank. Those added with `prepend` stay in front, last first. */
  sort(compare: (a: Context, b: Context) => number): void {
    for (const [event, listeners] of Object.entries(this.table)) {
      if (!/^(tools|approval)\//.test(event)) continue
      listeners?.sort(
        (a, b) => Number(!!b.prepend) - Number(!!a.prepend) || compare(a.ctx, b.ctx) * (a.prepend ? -1 : 1),
      )
    }
  }

  notify(event: string, scope: Scope | undefined, ...args: unknown[]): void {
    for (const listener of this.listeners(event, scope)) this.attempt(() => listener.callback(...args), listener.ctx)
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

/**
 * Passes through the listeners to `last`. Each `next()` runs the rest anew, so a retry skips no wrapper.
 * `checkpoint` runs whenever a listener lets go: as it calls `next()`, and with its answer as it returns.
 */
export function waterfall<T>(
  kind: Waterfall<T>,
  listeners: readonly Listener[],
  args: unknown[],
  last: () => T | Promise<T>,
  checkpoint?: (listener: Listener, answer?: T, inner?: T) => T | undefined | Promise<T | undefined>,
): Promise<T> {
  const run = async (index: number): Promise<T> => {
    const listener = listeners[index]
    if (!listener) return last()
    let rest: Promise<T> | undefined
    let inner: T | undefined
    const next = (): Promise<T> => {
      const checked = checkpoint?.(listener)
      rest = isThenable(checked) ? checked.then(() => run(index + 1)) : run(index + 1)
      // Also marks the promise as handled, in case the listener drops it.
      rest.then((answer) => (inner = answer), ignore)
      return rest
    }
    try {
      // A listener that called next() but forgot to return its answer has still let the call through.
      const answer = (await listener.callback(...args, next)) ?? (await rest)
      if (answer === undefined) throw new Error('it returned nothing. Return next(), or an answer of its own.')
      if (!kind.isAnswer(answer)) throw new Error(`it returned ${messageOf(answer).slice(0, 200)}, which is no answer.`)
      const checked = checkpoint?.(listener, answer, inner)
      return (isThenable(checked) ? await checked : checked) ?? answer
    } catch (cause) {
      if (cause instanceof ToolError && cause.plugin && !cause.tool) throw cause
      const plugin = pluginOf(listener)
      const message = `The ${kind.event} hook of plugin "${plugin}" failed: ${messageOf(cause)}`
      throw new ToolError(kind.code, message, { plugin, cause })
    }
  }
  return run(0)
}

function ignore(): void {}

const EVENTS = ['pre-execute', 'execute', 'post-execute', 'result', 'start', 'progress', 'change'].map(
  (name) => `tools/${name}`,
)

/** A hook on `tools/pre_execute` would never run, and its author would think the policy in force. */
export function refuseMisspeltEvent(event: unknown): void {
  if (typeof event !== 'string' || !/^tools?\W/.test(event) || EVENTS.includes(event)) return
  const meant = nearest(
    event.replace(/^tools?\W/, ''),
    EVENTS.map((name) => name.slice('tools/'.length)),
  )
  if (meant && Math.abs(`tools/${meant}`.length - event.length) <= 2)
    throw new TypeError(`There is no event "${event}". Did you mean "tools/${meant}"?`)
}
