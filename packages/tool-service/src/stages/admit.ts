// Stage 2: decide whether the call runs. Each step throws a ToolError to refuse it.
import { isDeepStrictEqual } from 'node:util'
import { type Ask, messageOf, ToolError } from '@x/dsh-tools'
import { isThenable, withEarlierDefaults } from '@x/dsh-tools/internal'
import { explainRefusal } from '../approval.ts'
import type { Call } from '../call.ts'
import type { Listener } from '../cordis-internals.ts'
import type { PreDecision } from '../execution.ts'
import { pluginOf } from '../hooks.ts'
import type { GuardEntry, Registration } from '../registry.ts'
import { awaitingApproval, describeLoss } from '../results.ts'
import type { Runtime, Step } from '../runtime.ts'
import { judgeTrait, judgeTraits } from '../traits.ts'
import { HookError, waterfall } from '../waterfall.ts'

/** In a sequence, a call that may not overlap waits for the earlier ones. */
export const awaitEarlier: Step = (call) => {
  const earlier = call.place?.earlier
  if (!earlier?.length) return
  const { tool, route } = call.registration as Registration
  // Until a worker has judged its call, that may well be safe.
  const isSafe = call.isParsed
    ? call.traits.isConcurrencySafe
    : route?.assess || judgeTrait(tool, 'isConcurrencySafe', call.checked?.input, call)
  if (!isSafe && !route?.delegates) return call.offTheClock(async () => void (await Promise.all(earlier)), false)
}

const ALLOW: PreDecision = Object.freeze({ kind: 'allow' })
const isPreDecision = (value: unknown): value is PreDecision => /^(allow|deny|ask)$/.test((value as PreDecision).kind)

export const preExecute: Step = (call, { hooks }) => {
  if (call.given.onStart) hooks.attempt(() => call.given.onStart?.(call))
  const listeners = call.listeners('tools/pre-execute')
  if (!listeners.length) return
  call.enter('pre-execute')
  let plugin: string | undefined
  const deciding = waterfall<PreDecision>(
    {
      event: 'tools/pre-execute',
      code: 'DENIED',
      isAnswer: isPreDecision,
      call: ({ callback }, next) => callback(call, next),
      last: () => ALLOW,
      beforeNext: (listener) => call.rewrite && validateRewrite(call, listener),
      onAnswer(listener, answer, inner) {
        if (answer.kind !== inner?.kind) plugin = pluginOf(listener)
        return call.rewrite ? validateRewrite(call, listener).then(() => answer) : answer
      },
    },
    listeners,
  )
  return deciding.then((decision) => {
    if (decision.kind === 'deny') throw denial(call, decision.reason, plugin)
    if (decision.kind === 'ask') call.hookAsk = { ...decision, plugin }
  })
}

/** Done before the next hook looks, and with no repair, so that each hook judges exactly what would run. */
async function validateRewrite(call: Call, listener: Listener): Promise<void> {
  const plugin = pluginOf(listener)
  const { input: before, rewrite, registration } = call
  try {
    const isSame = isDeepStrictEqual(rewrite?.arguments, before)
    const checked = isSame ? call.checked : await registration?.input.check(rewrite?.arguments, false)
    // A hook that did not wait for next() may finish late, when approval has already seen the arguments.
    if (call.isParsed || !checked) return
    call.accept(checked)
    if (!isSame) call.trace?.note('rewrote the arguments', plugin, { before, after: call.input })
  } catch (error) {
    const code = error instanceof ToolError ? error.code : 'INVALID_ARGS'
    throw new HookError(code, `Plugin "${plugin}" rewrote the call. ${messageOf(error)}`, { plugin })
  }
}

/** A worker's own schema and functions see the arguments only if this host's guards have let those through. */
export const assessRemotely: Step = (call, { registry }) => {
  const assess = call.registration?.route?.assess
  if (!assess) return
  const assessing = async (): Promise<void> => {
    // A guard that throws may only be expecting parsed arguments, and it is asked again once there are some.
    const passed = await checkGuards(call, registry.guards(call.scope), () => {})
    call.throwIfInterrupted()
    call.enter('validate')
    const assessment = await assess(call, call.given.arguments)
    if (!assessment || isDeepStrictEqual(assessment.arguments, call.input)) call.passedGuards = passed
    if (!assessment) return
    call.accept({ args: assessment.input, input: assessment.arguments })
    call.traits = assessment.traits
    call.givenCallCard = assessment.card
  }
  return assessing()
}

/** From here on the arguments are fixed, and are what the body gets. */
export const judge: Step = (call) => {
  const { checked, given } = call
  const { tool, plugin, hasPerCallTraits, route } = call.registration as Registration
  call.isParsed = true
  call.rewrite = undefined
  const before = given.parsedBefore ?? given.approved?.findLast(({ toolName }) => toolName === call.name)
  if (before?.input && checked && isDeepStrictEqual(before.input, checked.args)) {
    call.accept({ ...checked, input: withEarlierDefaults(checked.input, checked.args, before.arguments) })
  }
  if (!hasPerCallTraits || route?.assess) return
  const refuse = (cause: unknown): never => {
    call.enter('approval')
    throw failedCheck(call, plugin, cause)
  }
  try {
    const traits = judgeTraits(tool, call.checked?.input, call)
    if (isThenable(traits)) return traits.then((late) => void Object.assign(call, { traits: late }), refuse)
    call.traits = traits
  } catch (cause) {
    refuse(cause)
  }
}

export const seekApproval: Step = (call, runtime) => {
  if (call.hookAsk || call.traits.needsApproval) return ask(call, runtime)
}

async function ask(call: Call, { approval }: Runtime): Promise<Awaited<ReturnType<Step>>> {
  call.enter('approval')
  call.passedGuards = undefined
  const { name: toolName, hookAsk, traits, given, arguments: args } = call
  if (given.approved?.some((yes) => yes.toolName === toolName && isDeepStrictEqual(yes.arguments, args))) {
    return call.trace?.note('approved earlier')
  }
  const toolAsk: Ask = typeof traits.needsApproval === 'object' ? traits.needsApproval : {}
  const { reason, translations, always } = joinAsks([hookAsk ?? {}, toolAsk])
  const canDefer = given.onDefer !== undefined
  const source = hookAsk ? 'policy' : 'tool'
  const verdict = await approval.decide({ toolName, exec: call, reason, translations, always, source, canDefer })
  if (verdict.outcome === 'allowed-once') return call.trace?.note('approved', verdict.plugin)
  if (verdict.outcome !== 'deferred' || !canDefer) {
    throw denial(call, explainRefusal(verdict), verdict.plugin ?? hookAsk?.plugin)
  }
  const input = isDeepStrictEqual(call.input, args) ? undefined : call.input
  call.deferredAsk = JSON.parse(JSON.stringify({ toolName, arguments: args, input, reason, translations, always }))
  return awaitingApproval(toolName)
}

/** One ask that says what each does. A reason with no translation is given as it is. */
function joinAsks(asks: Ask[]): Ask {
  const join = (language = ''): string =>
    asks.flatMap((ask) => ask.translations?.[language] || ask.reason || []).join(' ')
  const languages = asks.flatMap((ask) => Object.keys(ask.translations ?? {}))
  return {
    reason: join() || undefined,
    translations: languages.length ? Object.fromEntries(languages.map((each) => [each, join(each)])) : undefined,
    always: asks.find(({ always }) => always)?.always,
  }
}

/** A tool that delegates leaves the wait to its delegate, which may yet need approval. */
export const awaitCaller: Step = (call) => {
  const { beforeGuards } = call.given
  if (!beforeGuards || call.registration?.route?.delegates) return
  const waiting = beforeGuards(call)
  if (!isThenable(waiting)) return
  call.passedGuards = undefined
  return call.offTheClock(async () => void (await waiting))
}

export const runGuards: Step = (call, { registry, lostPolicy }) => {
  const loss = lostPolicy.find(call.scope)
  if (loss) {
    call.enter('guard')
    throw denial(call, describeLoss(loss), pluginOf(loss.fiber))
  }
  const guards = registry.guards(call.scope)
  if (!guards.length) return
  const due = guards.filter((guard) => !call.passedGuards?.includes(guard))
  return checkGuards(call, due, (plugin, cause) => {
    throw failedCheck(call, plugin, cause)
  }).then(() => {})
}

/** Resolves to the guards that let the call pass. */
async function checkGuards(
  call: Call,
  guards: readonly GuardEntry[],
  onThrow: (plugin: string, cause: unknown) => void,
): Promise<GuardEntry[]> {
  call.enter('guard')
  const passed: GuardEntry[] = []
  for (const entry of [...guards]) {
    let reason: unknown
    try {
      reason = await entry.guard(call)
      passed.push(entry)
    } catch (cause) {
      onThrow(entry.plugin, cause)
    }
    if (reason || reason === '') throw denial(call, reason, entry.plugin)
  }
  return passed
}

/** Policy that cannot answer denies. */
const failedCheck = (call: Call, plugin: string, cause: unknown): ToolError =>
  denial(call, `a check in plugin "${plugin}" failed: ${messageOf(cause)}`, plugin, cause)

function denial(call: Call, reason: unknown, plugin: string | undefined, cause?: unknown): ToolError {
  const why = typeof reason === 'string' && reason ? reason : 'no reason was given.'
  call.trace?.note(`denied: ${why}`, plugin)
  return new ToolError('DENIED', `${call.name} was denied: ${why}`, { plugin, cause })
}
