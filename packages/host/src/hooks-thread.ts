// The entry for `module.register`, on versions of Node that have no `module.registerHooks`.
import type { InitializeHook, LoadHook, ResolveHook } from 'node:module'
import { type MessagePort, receiveMessageOnPort } from 'node:worker_threads'
import { explainMissing, type HookSettings } from './loader/aliases.ts'
import { createHooks, type ModuleHooks, type Versions } from './loader/hooks.ts'

let hooks: ModuleHooks
/** Takes in the versions that the host has sent since the last import. */
let catchUp: () => void

export const initialize: InitializeHook<{ settings: HookSettings; versions: Versions; port: MessagePort }> = ({
  settings,
  versions,
  port,
}) => {
  hooks = createHooks(settings, versions, (edge) => {
    versions.set(edge[1], versions.get(edge[1]) ?? 0)
    port.postMessage(edge)
  })
  catchUp = () => {
    for (let next = receiveMessageOnPort(port); next; next = receiveMessageOnPort(port)) {
      for (const [file, version] of next.message as Versions) versions.set(file, version)
    }
  }
}

export const resolve: ResolveHook = async (specifier, context, next) => {
  catchUp()
  const { parentURL } = context
  const redirect = hooks.redirect(specifier, parentURL)
  try {
    return await (redirect
      ? next(redirect.specifier, { ...context, parentURL: redirect.parentURL })
      : next(specifier, context))
  } catch (error) {
    if (!redirect?.isPreference) throw explainMissing(error, specifier)
    return next(specifier, { ...context, parentURL })
  }
}

export const load: LoadHook = (url, context, next) => hooks.load(url, context.importAttributes) ?? next(url, context)
