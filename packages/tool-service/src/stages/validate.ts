// Stage 1: find the tool, and check the arguments.
import { type Awaitable, type CheckedArguments, nearest, ToolError } from '@x/dsh-tools'
import { isThenable } from '@x/dsh-tools/internal'
import type { Call } from '../call.ts'
import type { Registration } from '../registry.ts'
import type { Runtime } from '../runtime.ts'
import { Trace } from '../trace.ts'

const MAX_NAMES_LISTED = 40
const FENCING_FIELDS = ['user', 'caller', 'roots']

export function open(call: Call, { registry, hooks, settings }: Runtime): void {
  const { name, scope, user, parent, given } = call
  if (user && (typeof user.id !== 'string' || !user.id)) {
    throw new ToolError('BAD_USER', `${name} was not run: a user is an object with an id in text, such as { id: '7' }.`)
  }
  if (!call.isFenced) refuseMisspeltOrigin(given)
  call.registration ??= registry.findToCall(scope, name, user)
  if (given.onTrace || parent?.trace || call.listeners('tools/start').length) {
    const trace = new Trace(name, call.callId, user?.id)
    call.trace = trace
    call.enter('validate')
    parent?.trace?.adopt(trace)
    hooks.attempt(() => given.onTrace?.(trace))
    hooks.notify('tools/start', scope, call)
  }
  if (!call.registration) throw unknownTool(name, registry.list(scope, user))
  if (call.depth > settings.maxCallDepth) throw tooDeep(name, settings.maxCallDepth)
  if (!call.isParsed) call.traits = call.registration.traits
  call.limitTo(call.registration.timeoutMs)
}

/** A call that says `userId` or `calller` would run as a person's own, with no fence. */
function refuseMisspeltOrigin(given: Call['given']): void {
  for (const key in given) {
    if (key === 'name' || key === 'arguments' || key === 'callId' || key === 'signal') continue
    const meant = nearest(key, FENCING_FIELDS)
    if (meant && meant !== key)
      throw new ToolError(
        'BAD_USER',
        `${given.name} was not run: a call has no field "${key}". Did you mean "${meant}"?`,
      )
  }
}

function unknownTool(name: unknown, tools: readonly { name: string }[]): ToolError {
  const known = tools.map((tool) => tool.name)
  const meant = nearest(String(name), known)
  const more = known.length - MAX_NAMES_LISTED
  const list = `${known.slice(0, MAX_NAMES_LISTED).join(', ')}${more > 0 ? `, and ${more} more` : ''}`
  const hint = meant ? ` Did you mean "${meant}"?` : ''
  const message = `Unknown tool "${String(name).slice(0, 200)}".${hint} Available: ${list || 'none'}.`
  return new ToolError('UNKNOWN_TOOL', message)
}

export const tooDeep = (name: string, limit: number): ToolError =>
  new ToolError(
    'LIMIT',
    `${name} went past the limit of ${limit} nested calls. Do tools or hooks call each other in a circle?`,
  )

export function validate(call: Call, { settings }: Runtime): Awaitable<void> {
  const checked = (call.registration as Registration).input.check(call.given.arguments, settings.repair)
  return isThenable(checked) ? checked.then((late) => accept(call, late)) : accept(call, checked)
}

function accept(call: Call, checked: CheckedArguments): void {
  call.accept(checked)
  call.canReadAgain = typeof call.given.arguments === 'string' && !checked.repairs && !call.tool?.parse
  if (checked.repairs && call.trace) for (const repair of checked.repairs) call.trace.note(`repaired: ${repair}`)
}
