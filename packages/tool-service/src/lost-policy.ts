import type { Context, Fiber } from '@deepseek-ai/cordis'
import { ACTIVE, lineageOf, UNLOADING } from './cordis-internals.ts'
import type { Hooks } from './hooks.ts'
import { type Scope, scopeOf } from './scope.ts'

const POLICY_EVENTS = ['tools/pre-execute', 'tools/execute', 'tools/post-execute', 'approval/request']

export interface Loss {
  /** The plugin that has stopped. The hook or guard was its own, or a child's. */
  fiber: Fiber
  scope: Scope
  /** It reviewed results, so those of the calls in flight cannot be given either. */
  reviewed: boolean
}

/**
 * Cordis stops a plugin when a service that it needs goes away, and its hooks and guards go with it. Nobody has
 * decided that, so calls are denied until the plugin runs again or is unloaded.
 */
export class LostPolicy {
  private losses: Loss[] = []

  constructor(hooks: Hooks) {
    // These were added before there was a tool service to watch them.
    for (const event of POLICY_EVENTS) {
      for (const { ctx } of hooks.listeners(event)) {
        if (ctx.fiber.state !== UNLOADING) ctx.effect(() => this.watch(ctx, () => {}, event))
      }
    }
  }

  /** Wraps the undo of a listener, a guard or a restriction. */
  readonly watch = (
    owner: Context,
    undo: () => void,
    event = 'tools/pre-execute',
    scope = scopeOf(owner),
  ): (() => void) => {
    if (!POLICY_EVENTS.includes(event)) return undo
    return () => {
      if (scope.isEnding) return
      undo()
      const fiber = lineageOf(owner.fiber).find(({ uid, state }) => uid !== null && state === UNLOADING)
      if (fiber) this.losses = [...this.list(), { fiber, scope, reviewed: event === 'tools/post-execute' }]
    }
  }

  list(): readonly Loss[] {
    if (this.losses.length)
      this.losses = this.losses.filter(({ fiber }) => fiber.uid !== null && fiber.state !== ACTIVE)
    return this.losses
  }

  find(scope: Scope, onlyReviewers = false): Loss | undefined {
    if (!this.losses.length) return undefined
    return this.list().find((loss) => scope.chain.includes(loss.scope) && (loss.reviewed || !onlyReviewers))
  }

  /** A person has chosen to go on without these. */
  waive(isWaived: (loss: Loss) => boolean): void {
    this.losses = this.losses.filter((loss) => !isWaived(loss))
  }
}
