import { type Awaitable, messageOf, ToolError } from '@x/dsh-tools'
import { isThenable } from '@x/dsh-tools/internal'
import type { Listener } from './cordis-internals.ts'
import { pluginOf } from './hooks.ts'

/** A failure that is already put down to one hook. It passes through the outer hooks unchanged. */
export class HookError extends ToolError {}

export interface Waterfall<T> {
  event: string
  /** The code of the failure when a listener throws or gives no answer. */
  code: string
  isAnswer(value: unknown): value is T
  /** Calls one listener with the event's arguments. */
  call(listener: Listener, next: () => Promise<T>): unknown
  /** What the last listener's `next()` leads to. */
  last(): Awaitable<T>
  /** Runs when a listener calls `next()`, before the following one is called. */
  beforeNext?(listener: Listener): Promise<void> | undefined
  /** Gives what the outer listeners get for an answer. `inner` is what this listener's `next()` gave, if anything. */
  onAnswer(listener: Listener, answer: T, inner: T | undefined): Awaitable<T>
  /** A listener that has called `next()` can neither outrun the later ones nor swallow their failure. */
  awaitsInner?: boolean
}

/** Passes through the listeners. Each `next()` runs the rest anew, so a retry skips no wrapper. */
export async function waterfall<T>(flow: Waterfall<T>, listeners: readonly Listener[], index = 0): Promise<T> {
  const listener = listeners[index]
  if (!listener) return flow.last()
  let rest: Promise<T> | undefined
  let inner: T | undefined
  const next = (): Promise<T> => {
    const runRest = (): Promise<T> => waterfall(flow, listeners, index + 1)
    rest = flow.beforeNext?.(listener)?.then(runRest) ?? runRest()
    // Also marks the promise as handled, in case the listener drops it.
    rest.then((answer) => (inner = answer), ignore)
    return rest
  }
  try {
    // A listener that called next() but forgot to return its answer has still let the call through.
    const answer = (await flow.call(listener, next)) ?? (await rest)
    if (flow.awaitsInner && rest && !inner) await rest
    if (answer === undefined) throw new Error('it returned nothing. Return next(), or an answer of its own.')
    if (!flow.isAnswer(answer)) throw new Error(`it returned ${messageOf(answer).slice(0, 200)}, which is no answer.`)
    const passed = flow.onAnswer(listener, answer, inner)
    return isThenable(passed) ? await passed : passed
  } catch (cause) {
    if (cause instanceof HookError) throw cause
    const plugin = pluginOf(listener)
    const message = `The ${flow.event} hook of plugin "${plugin}" failed: ${messageOf(cause)}`
    throw new HookError(flow.code, message, { plugin, cause })
  }
}

function ignore(): void {}
