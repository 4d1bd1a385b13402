// The stages that decide whether a call runs. Each throws a ToolError to refuse it.
import { type Ask, type Awaitable, type CheckedArguments, messageOf, nearest, ToolError } from '@x/dsh-tools'
import { isThenable } from '@x/dsh-tools/internal'
import type { Call } from './call.ts'
import type { Listener } from './cordis-internals.ts'
import type { ApprovalOutcome, PreDecision } from './execution.ts'
import { pluginOf, type Waterfall, waterfall } from './hooks.ts'
import type { GuardEntry, Registration } from './registry.ts'

const MAX_NAMES_LISTED = 40

export function unknownTool(name: unknown, known: readonly string[]): ToolError {
  const meant = nearest(String(name), known)
  const more = known.length - MAX_NAMES_LISTED
  const list = `${known.toSorted().slice(0, MAX_NAMES_LISTED).join(', ')}${more > 0 ? `, and ${more} more` : ''}`
  const hint = meant ? ` Did you mean "${meant}"?` : ''
  return new ToolError(
    'UNKNOWN_TOOL',
    `Unknown tool "${String(name).slice(0, 200)}".${hint} Available: ${list || 'none'}.`,
  )
}

export function validate(call: Call, given: unknown, repair: boolean): Awaitable<void> {
  const checked = (call.registration as Registration).input.check(given, repair)
  return isThenable(checked) ? checked.then((late) => accept(call, late)) : accept(call, checked)
}

function accept(call: Call, checked: CheckedArguments): void {
  call.accept(checked)
  if (checked.repairs && call.trace) for (const repair of checked.repairs) call.trace.note(`repaired: ${repair}`)
}

const PRE_EXECUTE: Waterfall<PreDecision> = {
  event: 'tools/pre-execute',
  code: 'DENIED',
  isAnswer: (value): value is PreDecision => /^(allow|deny|ask)$/.test((value as PreDecision).kind),
}
const ALLOW: PreDecision = Object.freeze({ kind: 'allow' })

export interface PluginAsk extends Ask {
  plugin?: string | undefined
}

/** Runs the pre-execute hooks. Resolves to their request for approval, if they made one. */
export async function preExecute(call: Call, listeners: readonly Listener[]): Promise<PluginAsk | undefined> {
  call.enter('pre-execute')
  let decider: Listener | undefined
  const decision = await waterfall(
    PRE_EXECUTE,
    listeners,
    [call],
    () => ALLOW,
    (listener, answer, inner) => {
      if (answer && answer.kind !== inner?.kind) decider = listener
      return call.rewrite && validateRewrite(call, pluginOf(listener))
    },
  )
  if (decision.kind === 'allow') return undefined
  const plugin = decider && pluginOf(decider)
  if (decision.kind === 'ask') return { ...decision, plugin }
  throw denial(call, decision.reason, plugin)
}

/** Done before the next hook looks, and with no repair, so that each hook judges exactly what would run. */
async function validateRewrite(call: Call, plugin: string): Promise<undefined> {
  call.trace?.note('rewrote the arguments', plugin)
  try {
    await validate(call, call.rewrite?.arguments, false)
  } catch (error) {
    const code = error instanceof ToolError ? error.code : 'INVALID_ARGS'
    throw new ToolError(code, `Plugin "${plugin}" rewrote the call. ${messageOf(error)}`, { plugin })
  }
}

const REFUSALS: Record<Exclude<ApprovalOutcome, 'allowed-once'>, string> = {
  rejected: 'the user rejected it.',
  cancelled: 'the request for approval was cancelled.',
  unavailable: 'it needs approval, and nobody is there to ask.',
}

export async function seekApproval(call: Call, hookAsk: PluginAsk | undefined): Promise<void> {
  call.enter('approval')
  const { tool, plugin: owner } = call.registration as Registration
  const { needsApproval } = tool
  const need = await asPolicy(call, owner, () =>
    typeof needsApproval === 'function' ? needsApproval(call.checked?.input) : needsApproval,
  )
  if (!need && !hookAsk) return
  const toolAsk: Ask = typeof need === 'object' ? need : {}
  const reason = [hookAsk?.reason, toolAsk?.reason].filter(Boolean).join(' ') || undefined
  const always = hookAsk?.always || toolAsk?.always
  const source = hookAsk ? 'policy' : 'tool'
  const outcome = await call.pipeline.approval.request({ toolName: call.name, exec: call, reason, always, source })
  if (outcome !== 'allowed-once') throw denial(call, REFUSALS[outcome], hookAsk?.plugin)
  call.trace?.note('approved', hookAsk?.plugin)
}

export async function runGuards(call: Call, guards: readonly GuardEntry[]): Promise<void> {
  call.enter('guard')
  for (const { guard, plugin } of guards) {
    const reason = await asPolicy(call, plugin, () => guard(call))
    if (reason || reason === '') throw denial(call, reason, plugin)
  }
}

/** Policy that cannot answer denies. */
async function asPolicy<T>(call: Call, plugin: string, decide: () => Awaitable<T>): Promise<T> {
  try {
    return await decide()
  } catch (cause) {
    throw denial(call, `a check in plugin "${plugin}" failed: ${messageOf(cause)}`, plugin, cause)
  }
}

function denial(call: Call, reason: unknown, plugin: string | undefined, cause?: unknown): ToolError {
  const why = typeof reason === 'string' && reason ? reason : 'no reason was given.'
  call.trace?.note(`denied: ${why}`, plugin)
  return new ToolError('DENIED', `${call.name} was denied: ${why}`, { plugin, cause })
}
