import { AsyncLocalStorage } from 'node:async_hooks'
import { Call } from './call.ts'

/** Set while plugins are being swapped, so that no call passes a stage whose hooks are briefly missing. */
export interface Hold {
  done: Promise<unknown>
}

/** The hooks of a call at this depth are running. They act for their own plugin, but what they call is nested. */
export interface HookFrame {
  depth: number
}

/**
 * The call whose body is running, or else the hooks or the hold whose work is. It lets the fence and the limits
 * follow a body that uses its plugin's `ctx` in place of its own.
 */
export const ambient = new AsyncLocalStorage<Call | HookFrame | Hold | undefined>()

export function runningCall(): Call | undefined {
  const store = ambient.getStore()
  return store instanceof Call ? store : undefined
}
