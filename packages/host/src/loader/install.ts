import Module, { createRequire } from 'node:module'
import { explainMissing, type HookSettings } from './aliases.ts'
import { createHooks, type ImportEdge, type Versions } from './hooks.ts'

const require = createRequire(import.meta.url)

interface HookContext {
  parentURL?: string | undefined
  conditions?: string[]
  importAttributes?: { type?: string }
}
type SyncHook = (target: string, context: HookContext, next: (target: string, context: HookContext) => object) => object

/** Added in Node 22. */
const { registerHooks, setSourceMapsSupport } = Module as {
  registerHooks?(hooks: { resolve: SyncHook; load: SyncHook }): void
  setSourceMapsSupport?(enabled: boolean, options: { nodeModules: boolean }): void
}

export const hooksNeedThread = !registerHooks

export function enableSourceMaps(): void {
  if (setSourceMapsSupport) setSourceMapsSupport(true, { nodeModules: false })
  else process.setSourceMapsEnabled(true)
}

/** Keeps hooks in another thread in step with this one. */
export interface HookLink {
  send(changed: Versions): void
  /** Reports the imports that they have seen since the last time. */
  receive(): void
}

/** Installs the module hooks. Those in this thread share `versions` and report at once, so they need no link. */
export function installHooks(
  settings: HookSettings,
  versions: Versions,
  report: (edge: ImportEdge) => void,
): HookLink | undefined {
  if (!registerHooks) return installInThread(settings, versions, report)
  const hooks = createHooks(settings, versions, report)
  // These hooks also see require(), which the threaded ones do not; it is left alone, so that both behave alike.
  const isRequire = ({ conditions = [] }: HookContext): boolean => [...conditions].includes('require')
  registerHooks({
    resolve(specifier, context, next) {
      const { parentURL } = context
      const redirect = isRequire(context) ? undefined : hooks.redirect(specifier, parentURL)
      try {
        return redirect
          ? next(redirect.specifier, { ...context, parentURL: redirect.parentURL })
          : next(specifier, context)
      } catch (error) {
        if (!redirect?.isPreference) throw explainMissing(error, specifier)
        return next(specifier, { ...context, parentURL })
      }
    },
    load: (url, context, next) =>
      (!isRequire(context) && hooks.load(url, context.importAttributes)) || next(url, context),
  })
  return undefined
}

function installInThread(settings: HookSettings, versions: Versions, report: (edge: ImportEdge) => void): HookLink {
  const { MessageChannel, receiveMessageOnPort }: typeof import('node:worker_threads') = require('node:worker_threads')
  const { port1, port2 } = new MessageChannel()
  Module.register('#hooks-thread', import.meta.url, {
    data: { settings, versions, port: port2 },
    transferList: [port2],
  })
  return {
    send: (changed) => port1.postMessage(changed),
    receive() {
      for (let next = receiveMessageOnPort(port1); next; next = receiveMessageOnPort(port1)) report(next.message)
    },
  }
}
