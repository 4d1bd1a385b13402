import { type Awaitable, messageOf, ToolError, type ToolResult } from '@x/dsh-tools'
import { cloneJson, isThenable } from '@x/dsh-tools/internal'
import { preExecute, runGuards, seekApproval, unknownTool, validate } from './admission.ts'
import { ambient, type Hold } from './ambient.ts'
import type { ApprovalService } from './approval.ts'
import { Call } from './call.ts'
import { contextFor } from './call-context.ts'
import type { Settings } from './config.ts'
import type { CallInput, Execution } from './execution.ts'
import type { Hooks } from './hooks.ts'
import { markRedacted, withContent } from './redaction.ts'
import { type Registration, Registry } from './registry.ts'
import { failureOf, sealed, successOf, toContent } from './results.ts'
import type { Scope } from './scope.ts'
import type { Place } from './sequence.ts'
import { Trace } from './trace.ts'
import { executeWrapped, postExecute } from './wrappers.ts'

/** Takes over an admitted call, and answers with its job's handle. */
export type JobStarter = (exec: Execution) => Awaitable<ToolResult>

export interface RunOptions {
  place?: Place
  /** Policy has already passed this call. */
  admitted?: boolean
}

/** The one path that every call takes. It awaits only what is really pending, since each await costs. */
export class Pipeline {
  readonly registry = new Registry()
  hold: Hold | undefined
  startJob: JobStarter | undefined

  constructor(
    readonly settings: Settings,
    readonly hooks: Hooks,
    readonly approval: ApprovalService,
  ) {}

  start(input: CallInput, scope: Scope, origin: Call | undefined, options?: RunOptions): Promise<ToolResult> {
    const outer = ambient.getStore()
    return new Promise((resolve) => {
      const call = new Call(this, input, scope, origin, resolve)
      const hookDepth = outer && !(outer instanceof Call) && 'depth' in outer ? outer.depth + 1 : 0
      if (hookDepth > this.settings.maxCallDepth) {
        // Hooks are not told of this one, or they would make the next.
        call.end()
        return resolve(failureOf(call, this.tooDeep(call)))
      }
      call.depth = Math.max(call.depth, hookDepth)
      call.isWatched = this.hooks.watchesCalls() || this.registry.view(scope).guards.length > 0
      if (!outer && !call.isWatched) void this.run(call, outer, options)
      else void ambient.run({ depth: call.depth }, () => this.run(call, outer, options))
    })
  }

  private async run(call: Call, outer: unknown, options: RunOptions | undefined): Promise<void> {
    const { hooks, settings } = this
    const { scope } = call
    const place = options?.place
    let result: ToolResult
    try {
      while (this.hold && this.hold !== outer) await this.hold.done
      if (call.isOver) return
      this.open(call)
      const validating = validate(call, call.input.arguments, settings.repair)
      if (validating) await validating
      if (place) await place.wait(call)
      if (!call.isLive()) return
      if (call.input.onStart) hooks.attempt(() => call.input.onStart?.(call))

      if (!options?.admitted) {
        while (this.hold && this.hold !== outer) await this.hold.done
        const policy = hooks.listeners('tools/pre-execute', scope)
        const ask = policy.length ? await preExecute(call, policy) : undefined
        if ((ask || call.tool?.needsApproval) && call.isLive()) await seekApproval(call, ask)
        // A rewrite may have made the call unsafe to overlap.
        if (place) await place.wait(call)
        while (this.hold && this.hold !== outer) await this.hold.done
        const { guards } = this.registry.view(scope)
        if (guards.length && call.isLive()) await runGuards(call, guards)
        if (!call.isLive()) return
      }

      place?.yieldTo(call)
      call.enter('execute')
      if (call.input.background && this.startJob && call.isBackground)
        return this.settle(call, await this.startJob(call))
      const wrappers = hooks.listeners('tools/execute', scope)
      if (wrappers.length) result = await executeWrapped(call, wrappers)
      else {
        const running = this.invoke(call)
        const returned = isThenable(running) ? await running : running
        call.enter('output')
        result = successOf(call, returned)
      }
    } catch (error) {
      result = failureOf(call, error)
    }

    while (this.hold && this.hold !== outer) await this.hold.done
    if (call.isOver) return
    const reviewers = hooks.listeners('tools/post-execute', scope)
    if (reviewers.length) result = await postExecute(call, reviewers, result)
    if (!call.isOver) this.settle(call, this.finalize(call, result))
  }

  /** Finds the tool, starts the trace, and checks the depth. */
  private open(call: Call): void {
    const { hooks, settings } = this
    const { parent, input } = call
    const { tools } = this.registry.view(call.scope)
    call.registration = tools.get(call.name)
    if (input.onTrace || parent?.trace || hooks.has('tools/start')) {
      const trace = new Trace(call.name, call.callId)
      call.trace = trace
      call.enter('validate')
      parent?.trace?.adopt(trace)
      hooks.attempt(() => input.onTrace?.(trace))
      hooks.notify('tools/start', call.scope, call)
    }
    if (!call.registration) throw unknownTool(call.name, [...tools.keys()])
    if (call.depth > settings.maxCallDepth) throw this.tooDeep(call)
  }

  private tooDeep({ name }: Call): ToolError {
    const limit = `the limit of ${this.settings.maxCallDepth} nested calls`
    return new ToolError('LIMIT', `${name} went past ${limit}. Do tools or hooks call each other in a circle?`)
  }

  /** Runs the body, which gets arguments that nobody else holds. */
  invoke(call: Call): unknown {
    if (!call.isLive()) throw call.interruption ?? new Error('The call has already ended.')
    const { tool, owner } = call.registration as Registration
    // Reading them keeps a copy as they were approved, for those who look after the body has had its way.
    if (call.trace || call.isWatched) void call.arguments
    call.hasStarted = true
    return ambient.run(call, tool.execute, call.checked?.input, contextFor(owner, call))
  }

  interrupt(call: Call, error: ToolError): void {
    // Ended first, since `finalizeContent` may read the signal.
    call.end()
    this.settle(call, this.finalize(call, failureOf(call, error)), true)
  }

  private finalize(call: Call, result: ToolResult): ToolResult {
    const { registration } = call
    if (!registration?.tool.finalizeContent) return result
    call.enter('finalize')
    try {
      const content = registration.tool.finalizeContent(contextFor(registration.owner, call), sealed(result))
      return content === undefined ? result : withContent(call, result, toContent(content))
    } catch (cause) {
      const message = `The result of ${call.name} was withheld, because finalizeContent failed: ${messageOf(cause)}`
      return failureOf(call, new ToolError('TOOL_FAILED', message, { cause }))
    }
  }

  private settle(call: Call, given: ToolResult, isInterruption = false): void {
    if (call.isOver && !isInterruption) return
    call.end()
    const { parent, nestedContexts } = call
    const own = call.isRedacted ? markRedacted(call, given) : given
    const result = nestedContexts
      ? { ...own, additionalContexts: [...nestedContexts, ...(own.additionalContexts ?? [])] }
      : own
    if (parent && result.additionalContexts)
      parent.nestedContexts = [...(parent.nestedContexts ?? []), ...result.additionalContexts]
    call.trace?.finish(result.isError ? result.error.code : undefined)
    if (this.hooks.has('tools/result')) this.hooks.notify('tools/result', call.scope, call, sealed(result))
    // The caller may change its result, whether or not hooks had a frozen look at it.
    call.resolve(
      Object.isFrozen(result.content) || (!result.isError && isFrozenObject(result.value)) ? cloneJson(result) : result,
    )
  }
}

const isFrozenObject = (value: unknown): boolean =>
  typeof value === 'object' && value !== null && Object.isFrozen(value)
