// The one path that every call takes: validate, admit, execute, review, finalize.
import type { ToolResult } from '@x/dsh-tools'
import { isThenable } from '@x/dsh-tools/internal'
import { ambient, type Hold } from './ambient.ts'
import type { Call } from './call.ts'
import { failureOf } from './results.ts'
import type { Runtime, Step } from './runtime.ts'
import {
  assessRemotely,
  awaitCaller,
  awaitEarlier,
  judge,
  preExecute,
  runGuards,
  seekApproval,
} from './stages/admit.ts'
import { announce, execute, startJob } from './stages/execute.ts'
import { finalize, isHandedOn } from './stages/finalize.ts'
import { review } from './stages/review.ts'
import { open, tooDeep, validate } from './stages/validate.ts'

const VALIDATE = [open, validate]
// A call waits for earlier ones twice, since a hook's rewrite may make it unsafe to overlap with them.
const ADMIT = [awaitEarlier, preExecute, assessRemotely, judge, awaitEarlier, seekApproval, awaitCaller, runGuards]
const EXECUTE = [announce, startJob, execute]

export const NEW_CALL: readonly Step[] = [...VALIDATE, ...ADMIT, ...EXECUTE]
/** For a job, which policy passed when it was started. */
export const ADMITTED_CALL: readonly Step[] = [open, execute]

export function run(call: Call, runtime: Runtime, steps = NEW_CALL): Promise<ToolResult> {
  const { maxCallDepth } = runtime.settings
  // Hooks hear of the first call that goes too deep. If they answer it with another, they are not told of that one.
  if (call.depth > maxCallDepth && !call.parent)
    return Promise.resolve(failureOf(call, tooDeep(call.name, maxCallDepth)))
  // The frame gives the calls that hooks and guards make their depth.
  const outer = ambient.getStore()
  if (!outer && !runtime.hooks.watchesCalls(call.scope) && !runtime.registry.guards(call.scope).length)
    return drive(call, runtime, steps)
  const driver = call.listeners('tools/around').length ? surrounded : drive
  return ambient.run({ depth: call.depth + 1, hold: outer?.hold }, driver, call, runtime, steps, outer?.hold)
}

const surrounded: typeof drive = (call, runtime, ...rest) =>
  runtime.hooks.surround('tools/around', call.scope, call, () => drive(call, runtime, ...rest))

/**
 * Takes the steps until one gives a result or throws, and then has that reviewed. Only here does a call wait for a
 * reload or give way to a cancellation. It awaits only what is pending, since each await costs.
 */
async function drive(call: Call, runtime: Runtime, steps: readonly Step[], ownHold?: Hold): Promise<ToolResult> {
  let result: ToolResult | undefined
  for (let taken = 0, isReviewed = false; !isReviewed; ) {
    try {
      isReviewed = result !== undefined
      for (let { hold } = runtime; hold && hold !== ownHold; hold = runtime.hold) {
        const { done } = hold
        await call.offTheClock(() => call.until(done))
      }
      let outcome: ReturnType<Step>
      if (result) outcome = review(call, runtime, result)
      else {
        // The first step is taken alone, so that observers hear even of a call that was cancelled from the start.
        if (taken) call.throwIfInterrupted()
        do outcome = steps[taken++]?.(call, runtime)
        while (outcome === undefined && taken > 1 && !runtime.hold)
      }
      result = (isThenable(outcome) ? await call.until(outcome) : outcome) ?? undefined
    } catch (error) {
      result = failureOf(call, error)
    }
    if (result && (call.interruption || isHandedOn(call, result))) break
  }
  return finalize(call, runtime, result as ToolResult)
}
