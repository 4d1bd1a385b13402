// The entry for `module.register`, on versions of Node that have no `module.registerHooks`.
import type { InitializeHook, LoadHook, ResolveHook } from 'node:module'
import type { MessagePort } from 'node:worker_threads'
import { explainMissing } from './loader/aliases.ts'
import { createHooks, type HookSettings, type ModuleHooks } from './loader/hooks.ts'

let hooks: ModuleHooks

export const initialize: InitializeHook<{ settings: HookSettings; port: MessagePort }> = ({ settings, port }) => {
  hooks = createHooks(settings, port)
}

export const resolve: ResolveHook = async (specifier, context, next) => {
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
