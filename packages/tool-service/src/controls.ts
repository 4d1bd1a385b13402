// What the host, jobs, search and the queue do to the service, beyond its public methods.
import type { Context } from '@deepseek-ai/cordis'
import {
  type ArgumentValidator,
  defineTool,
  type Finished,
  forward,
  type JsonObject,
  type ToolContext,
  type ToolResult,
} from '@x/dsh-tools'
import { ambient, type Hold } from './ambient.ts'
import { Call } from './call.ts'
import { callOf } from './call-context.ts'
import { callSiteOf } from './call-site.ts'
import type { CallInput, Execution, Guard } from './execution.ts'
import { CALL_EVENTS } from './hooks.ts'
import type { LostPolicy } from './lost-policy.ts'
import { ADMITTED_CALL, run } from './pipeline.ts'
import { Registration, type ToolEntry } from './registry.ts'
import { type JobStarter, RUNTIME } from './runtime.ts'
import { type Scope, scopeOf } from './scope.ts'
import type { ToolService, Viewer } from './service.ts'

/** Makes calls wait between steps until `work` ends. A host swaps plugins in here; `work`'s own calls go on. */
export async function holdCalls<T>({ [RUNTIME]: runtime }: ToolService, work: () => Promise<T>): Promise<T> {
  while (runtime.hold) await runtime.hold.done
  const hold: Hold = { done: Promise.resolve() }
  runtime.hold = hold
  const outcome = ambient
    .run({ depth: 0, hold }, async () => work())
    .finally(() => {
      runtime.hold = undefined
    })
  hold.done = Promise.allSettled([outcome])
  return outcome
}

/** Orders hooks and same-named tools by their plugins' ranks, so that a reload keeps the order. */
export function reorder({ ctx, [RUNTIME]: runtime }: ToolService, rankOf: (owner: Context) => number): void {
  const compare = (a: Context, b: Context): number => rankOf(a) - rankOf(b)
  runtime.hooks.sort(CALL_EVENTS, compare)
  runtime.registry.sort(scopeOf(ctx), compare)
  runtime.hooks.notify('tools/change', undefined)
}

/** Adds a guard in the name of a plugin that is not there to add its own. Returns the undo. */
export const guardFor = ({ ctx, [RUNTIME]: runtime }: ToolService, plugin: string, guard: Guard): (() => void) =>
  runtime.registry.addGuard(scopeOf(ctx), { guard, plugin })

export const lostPolicyOf = (tools: ToolService): LostPolicy => tools[RUNTIME].lostPolicy

/** Every tool that was registered directly in this scope, whoever may see it, with those that it has replaced. */
export const registered = ({ ctx, [RUNTIME]: runtime }: ToolService): readonly (readonly ToolEntry[])[] =>
  runtime.registry.stacks(scopeOf(ctx))

/** What checks the arguments of a tool that is in this scope's list. */
export const validatorOf = (tools: ToolService, name: string): ArgumentValidator =>
  (tools.entry(name) as Registration).input

/** False only if nothing could ask for approval before this tool's body starts. */
export function mayAsk({ ctx, [RUNTIME]: { registry, hooks } }: ToolService, name: string, viewer: Viewer): boolean {
  const { scope, user } = callSiteOf(ctx)
  const { tool, route } = registry.findToCall(scope, name, viewer.user ?? user) ?? {}
  return Boolean(tool?.needsApproval || route || hooks.listeners('tools/pre-execute', scope).length)
}

/** A body's arguments as they were before a schema library parsed them. */
export const unparsedArguments = (ctx: ToolContext): unknown => (callOf(ctx) as Call).input

export const scopeOfCall = (exec: Execution): Scope => (exec as Call).scope

/** Has `background` calls handed to `starter` once policy has passed them. */
export function startJobsWith({ ctx, [RUNTIME]: runtime }: ToolService, starter: JobStarter): void {
  ctx.effect(() => {
    runtime.startJob = starter
    return () => {
      if (runtime.startJob === starter) runtime.startJob = undefined
    }
  })
}

/** The body of a tool whose route `delegates`. The named tool is called as if the caller had called it directly. */
export async function delegate(
  ctx: ToolContext,
  target: Pick<CallInput, 'name' | 'arguments'>,
): Promise<Finished<never>> {
  const own = callOf(ctx) as Call
  const runtime = ctx.tools[RUNTIME]
  const { background, beforeGuards, onAdmitted, onDefer, approved } = own.given
  const input: CallInput = {
    name: target.name,
    arguments: target.arguments,
    callId: `${own.callId}.1`,
    background,
    beforeGuards,
    onAdmitted,
    approved,
    onProgress: ctx.progress,
    onDefer: onDefer && ((ask) => Object.assign(own, { deferredAsk: ask })),
  }
  const call = new Call(input, { ...callSiteOf(ctx), place: own.place }, runtime.hooks, runtime.settings)
  const result = await run(call, runtime)
  own.traits = call.traits
  return forward(result, call.resultCard(result))
}

/** Passes the outcome of a job that an earlier process started through this one's hooks. Its tool may be gone. */
export function reviewOutcome(
  tools: ToolService,
  input: CallInput,
  outcome: () => Finished<never>,
): Promise<ToolResult> {
  const { ctx, [RUNTIME]: runtime } = tools
  const tool = defineTool({ name: input.name, description: '', execute: outcome })
  const call = new Call(input, callSiteOf(ctx), runtime.hooks, runtime.settings)
  call.registration = new Registration(tool, ctx, runtime.settings)
  call.accept({ args: input.arguments as JsonObject, input: input.arguments })
  return run(call, runtime, ADMITTED_CALL)
}
