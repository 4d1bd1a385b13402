import type { Context } from '@deepseek-ai/cordis'
import type { Progress, ToolContext } from '@x/dsh-tools'
import type { Call } from './call.ts'
import { isService } from './cordis-internals.ts'

const CALL = Symbol('call')

interface Carrier {
  [CALL]?: Call | undefined
}

/** The call that a context was made for, if it is a body's context or derives from one. */
export const callOf = (ctx: Context): Call | undefined => (ctx as Carrier)[CALL]

const read = (pick: (call: Call) => unknown): PropertyDescriptor => ({
  get(this: Carrier) {
    return pick(this[CALL] as Call)
  },
})

const members: PropertyDescriptorMap = {
  // Declared here so that assigning it stops short of Cordis's proxy.
  [CALL]: { value: undefined, writable: true },
  name: read((call) => call.name),
  callId: read((call) => call.callId),
  rootCallId: read((call) => call.rootCallId),
  arguments: read((call) => call.arguments),
  signal: read((call) => call.signal),
  token: read((call) => call.token),
  agent: read((call) => call.agent),
  user: read((call) => call.user),
  cwd: read((call) => call.cwd),
  progress: read((call) => (update: string | Progress) => call.progress(update)),
}

// A plugin's context throws on unknown names, and loses its services when the plugin reloads. A body may probe
// optional fields, and a call in flight must be able to finish.
const lenient: ProxyHandler<Context> = {
  get(owner, key, receiver: Context) {
    if (typeof key === 'symbol') return Reflect.get(owner, key, receiver)
    if (!(key in owner)) return undefined
    return isService(owner, key) ? receiver.reflect.get(key, false) : Reflect.get(owner, key, receiver)
  },
}

const prototypes = new WeakMap<Context, object>()

/** The registering plugin's context, extended with the call. */
export function contextFor(owner: Context, call: Call): ToolContext {
  let prototype = prototypes.get(owner)
  if (!prototype) {
    prototype = Object.create(new Proxy(owner, lenient), members) as object
    prototypes.set(owner, prototype)
  }
  const ctx: Carrier = Object.create(prototype)
  ctx[CALL] = call
  return ctx as ToolContext
}
