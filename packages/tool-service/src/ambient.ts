import { AsyncLocalStorage } from 'node:async_hooks'
import type { Context } from '@deepseek-ai/cordis'
import type { Call } from './call.ts'
import { callOf } from './call-context.ts'

/** Set while plugins are being swapped, so that no call passes a stage whose hooks are briefly missing. */
export interface Hold {
  done: Promise<unknown>
}

/** What the running code is a part of. */
export interface Frame {
  /** Set in a body. Hooks have none, since they act for their own plugin. */
  call?: Call
  /** The depth of a call that is made here. */
  depth: number
  /** Set in the work of a reload, whose own calls must not wait for it. */
  hold?: Hold | undefined
}

/** Lets the user, the fence and the limits follow a body that uses its plugin's `ctx` in place of its own. */
export const ambient = new AsyncLocalStorage<Frame | undefined>()

/** An ended call does not count: a queue or a timer that it started may by now be doing work for someone else. */
export const originIn = (frame: Frame | undefined): Call | undefined => (frame?.call?.isOver ? undefined : frame?.call)

/** The call that `ctx` is being used for. A body's own `ctx` always leads to its call. */
export const originOf = (ctx: Context): Call | undefined => callOf(ctx) ?? originIn(ambient.getStore())
