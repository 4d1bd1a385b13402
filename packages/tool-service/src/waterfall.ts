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
  /** Gives the error to report in place of one that a listener threw. */
  onThrow?(listener: Listener, thrown: unknown): unknown
  /** A listener that has called `next()` can neither outrun the later ones nor swallow their failure. */
  awaitsInner?: boolean
}

/** What one listener's `next()` has come to. */
interface Rest<T> {
  promise: Promise<T> | undefined
  answer: T | undefined
}

/**
 * Passes through the listeners. Each `next()` runs the rest anew, so a retry skips no wrapper. It makes one promise
 * a listener, where `async` would make three.
 */
export function waterfall<T>(
  flow: Waterfall<T>,
  listeners: readonly Listener[],
  index = 0,
  outer?: Rest<T>,
): Promise<T> {
  const pass = (answer: T): T => {
    if (outer) outer.answer = answer
    return answer
  }
  const reject = (error: unknown): never => {
    // The outer listener may have dropped this promise.
    queueMicrotask(() => outer?.promise?.catch(ignore))
    throw error
  }
  const listener = listeners[index]
  if (!listener) {
    const answer = flow.last()
    return isThenable(answer) ? answer.then(pass, reject) : Promise.resolve(pass(answer))
  }
  const rest: Rest<T> = { promise: undefined, answer: undefined }
  const runRest = (): Promise<T> => waterfall(flow, listeners, index + 1, rest)
  const next = (): Promise<T> => {
    const before = flow.beforeNext?.(listener)
    rest.answer = undefined
    rest.promise = before ? before.then(runRest) : runRest()
    if (before) rest.promise.catch(ignore)
    return rest.promise
  }
  const fail = (cause: unknown): never => {
    const plugin = pluginOf(listener)
    const message = `The ${flow.event} hook of plugin "${plugin}" failed: ${messageOf(cause)}`
    return reject(cause instanceof HookError ? cause : new HookError(flow.code, message, { plugin, cause }))
  }
  const threw = (thrown: unknown): never =>
    fail(flow.onThrow && !(thrown instanceof HookError) ? flow.onThrow(listener, thrown) : thrown)
  const conclude = (given: unknown): Awaitable<T> => {
    // A listener that called next() but forgot to return its answer has still let the call through.
    const answer = given ?? rest.answer
    const isEarly = rest.answer === undefined && (answer === undefined || flow.awaitsInner)
    if (isEarly && rest.promise) return rest.promise.then(() => conclude(given), fail)
    try {
      if (answer === undefined) throw new Error('it returned nothing. Return next(), or an answer of its own.')
      if (!flow.isAnswer(answer)) throw new Error(`it returned ${messageOf(answer).slice(0, 200)}, which is no answer.`)
      const passed = flow.onAnswer(listener, answer, rest.answer)
      return isThenable(passed) ? passed.then(pass, fail) : pass(passed)
    } catch (cause) {
      return fail(cause)
    }
  }
  try {
    return Promise.resolve(flow.call(listener, next)).then(conclude, threw)
  } catch (cause) {
    return Promise.reject(cause).catch(threw)
  }
}

function ignore(): void {}
