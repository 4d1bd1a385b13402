// Stage 3: run the body, inside the `tools/execute` hooks, and check what it returns.
import {
  type Awaitable,
  type CheckedArguments,
  type Finished,
  failureResult,
  type Json,
  type JsonObject,
  messageOf,
  ToolError,
  type ToolResult,
  textOf,
} from '@x/dsh-tools'
import { copyParsed, isFinished, isRecord, isThenable } from '@x/dsh-tools/internal'
import { unlessAborted } from '../abort.ts'
import { ambient } from '../ambient.ts'
import type { Call } from '../call.ts'
import { contextFor } from '../call-context.ts'
import type { Listener } from '../cordis-internals.ts'
import type { WrapperResult } from '../execution.ts'
import { pluginOf } from '../hooks.ts'
import type { Registration } from '../registry.ts'
import { edited, failureOf, noteOfRun, successOf, toContent, withoutValue } from '../results.ts'
import type { Step } from '../runtime.ts'
import { waterfall } from '../waterfall.ts'

/** Tells the caller and the sequence that policy has passed the call. One that delegates leaves that to its delegate. */
export const announce: Step = (call) => {
  if (call.registration?.route?.delegates) return
  if (call.traits.isConcurrencySafe) call.place?.release()
  const telling = call.given.onAdmitted?.(call)
  if (isThenable(telling)) return call.offTheClock(async () => void (await telling))
}

export const startJob: Step = (call, runtime) => {
  if (!call.traits.background || !call.given.background || !runtime.startJob) return
  call.enter('execute')
  return runtime.startJob(call)
}

const isResult = (value: unknown): value is WrapperResult => isRecord(value) && typeof value.isError === 'boolean'

export const execute: Step = (call, { hooks }) => {
  call.enter('execute')
  // A wrapper takes what it gets for a body's work: a cache would serve a made-up result to real calls.
  // Even where an eval runs the bodies, a mode's tool passes on what the case has made up.
  const mayBeMadeUp = call.scope.eval && (call.isDryRun || call.registration?.route?.isModeTool)
  const wrappers = mayBeMadeUp ? [] : call.listeners('tools/execute')
  // Reading the arguments keeps a copy for those who look after the body, which may change its own.
  if (!call.canReadAgain && (call.trace || hooks.watchesCalls(call.scope))) void call.arguments
  return wrappers.length ? wrapped(call, wrappers) : runBody(call)
}

function wrapped(call: Call, wrappers: readonly Listener[]): Promise<ToolResult> {
  const { args, input } = call.checked as CheckedArguments
  const untouched = input === args ? undefined : copyParsed(input)
  // An earlier run of the body may have changed the object that it was given.
  const fresh = (): CheckedArguments => {
    const again = copyParsed(untouched ?? call.input)
    return { args: untouched ? args : (again as JsonObject), input: again }
  }
  return waterfall<WrapperResult>(
    {
      event: 'tools/execute',
      code: 'TOOL_FAILED',
      isAnswer: isResult,
      call: ({ callback }, next) => callback(call, next),
      last() {
        if (call.body !== 'not started') call.checked = fresh()
        const result = runBody(call)
        return isThenable(result) ? result.then((late) => call.sealed(late)) : call.sealed(result)
      },
      onAnswer: (listener, answer, inner) =>
        answer === inner ? answer : call.sealed(adopt(call, answer, inner, pluginOf(listener))),
    },
    wrappers,
  ).then((answer) => call.unsealed(answer))
}

/** The one route to a body. Whatever the body does, this gives a result. */
function runBody(call: Call): Awaitable<ToolResult> {
  const { tool, owner } = call.registration as Registration
  const { hookSignal, depth } = call
  const fail = (error: unknown): ToolResult => {
    const { aborted, reason } = hookSignal ?? {}
    const code = reason?.name === 'TimeoutError' ? 'TIMEOUT' : 'ABORTED'
    const stopped = aborted && new ToolError(code, `${call.name} was stopped: ${messageOf(reason)}`)
    if (call.body === 'running') call.body = 'ended'
    return failureOf(call, stopped || error, '')
  }
  try {
    // A wrapper may call next() late, or again.
    call.throwIfInterrupted()
    hookSignal?.throwIfAborted()
    if (call.isOver || call.deferredAsk) throw new Error('The call has already ended.')
    call.body = 'running'
    const frame = { call, depth: depth + 1, hold: ambient.getStore()?.hold }
    const running = ambient.run(frame, call.execute ?? tool.execute, call.checked?.input, contextFor(owner, call))
    if (!isThenable(running)) return conclude(call, running)
    return (hookSignal ? unlessAborted(running, hookSignal) : Promise.resolve(running)).then(
      (returned) => conclude(call, returned),
      fail,
    )
  } catch (error) {
    return fail(error)
  }
}

/** The result for what a body returned. */
function conclude(call: Call, returned: unknown): Awaitable<ToolResult> {
  const { output, tool } = call.registration as Registration
  call.body = 'ended'
  const finished = isFinished(returned) ? returned : undefined
  try {
    if (!finished && output.isFailure(returned))
      return failureOf(call, new ToolError('TOOL_FAILED', returned.message), '')
    call.enter('output')
    if (finished && 'result' in finished) return forwarded(call, finished)
    const silence = returned === undefined && !tool.output?.render && `${tool.name} ran, and returned no value.`
    const render = (value: Json): ToolResult =>
      successOf(call, value, finished?.content ?? (silence || undefined), finished?.meta)
    const value = output.parse(finished ? finished.value : returned)
    return isThenable(value) ? value.then(render).catch((error) => failureOf(call, error)) : render(value)
  } catch (error) {
    return failureOf(call, error)
  }
}

function forwarded(call: Call, { result, card }: Extract<Finished<unknown>, { result: unknown }>): ToolResult {
  const { additionalContexts, ...rest } = result as ToolResult
  if (!rest.isError && !rest.jobId && !rest.isValueWithheld)
    rest.value = (call.registration as Registration).output.check(rest.value)
  call.addContexts(additionalContexts)
  call.isForwarded = true
  call.givenResultCard = card
  return { ...rest, content: toContent(rest.content) }
}

/** A result that a wrapper made or altered. */
function adopt(call: Call, answer: WrapperResult, inner: ToolResult | undefined, plugin: string): ToolResult {
  call.trace?.note('replaced the result', plugin)
  const { keepValue } = answer
  const content = answer.content === inner?.content ? undefined : answer.content
  if (!answer.isError) {
    if (answer.isValueWithheld) return withoutValue(toContent(answer.content))
    // With no result of the body's to take anything out of, as from a cache, the wrapper gives both sides.
    if (!inner)
      return successOf(call, (call.registration as Registration).output.check(answer.value), content, answer.meta)
    return edited(call, inner, { value: answer.value, content, keepValue })
  }
  if (inner?.isError && answer.error === inner.error) return edited(call, inner, { content, keepValue })
  const blocks = content === undefined ? undefined : toContent(content)
  const { code = 'TOOL_FAILED', message = textOf(blocks ?? []), stage = 'execute' } = answer.error ?? {}
  const failure = failureResult({ code, message: String(message), stage, plugin: answer.error?.plugin ?? plugin })
  const note = inner?.isError ? [] : noteOfRun(call)
  call.forgetResult()
  call.trace?.forgetError()
  return { ...failure, content: [...(blocks ?? failure.content), ...note] }
}
