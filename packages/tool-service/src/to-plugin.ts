import type { Context, Fiber, Plugin } from '@deepseek-ai/cordis'
import { isTool, toDefinition } from '@x/dsh-tools/internal'
import type {} from './service.ts'

type Exports = Record<string, unknown>

const hasApply = (value: unknown): value is Plugin.Object =>
  typeof value === 'object' && typeof (value as Exports | null)?.apply === 'function'

/** Bare options count only where nothing else could be meant: as the default export. */
const looksLikeTool = (value: unknown): boolean =>
  typeof value === 'object' && value !== null && 'description' in value && ('execute' in value || 'handle' in value)

/**
 * The plugin that a module stands for: its default export, its `apply`, or else one that registers the tools it
 * exports. A plugin or a tool may also be passed by itself. `fallbackName` is for one that has no name of its own.
 */
export function toPlugin(source: object, fallbackName: string): Plugin {
  const exports = (typeof source === 'function' || isTool(source) ? { default: source } : source) as Exports
  const main = exports.default
  const name = typeof exports.name === 'string' ? exports.name : fallbackName
  const { inject, Config } = exports as Plugin.Base

  if (typeof main === 'function' && !isToolClass(main)) {
    if (/^class\b/.test(Function.prototype.toString.call(main))) return main as Plugin
    const ownName = /^(default|apply|)$/.test(main.name) ? name : main.name
    return { inject, Config, ...main, name: ownName, apply: asEffect(main as Plugin.Function) }
  }
  if (hasApply(main)) return { name, inject, Config, ...main, apply: asEffect(main.apply.bind(main)) }

  const tools = new Set(
    [main, ...Object.values(exports)]
      .flat()
      .filter((value) => isTool(value) || (value === main && looksLikeTool(value))),
  )
  if (hasApply(exports)) {
    const apply = asEffect(exports.apply)
    return { name, inject, Config, apply: tools.size ? withReminder(apply, [...tools]) : apply }
  }
  if (!tools.size) {
    const hint = Object.values(exports).some(isToolClass)
      ? 'an instance of the tool class'
      : 'a tool from defineTool(), or apply(ctx)'
    throw new TypeError(`It exports neither a plugin nor a tool. Export ${hint}.`)
  }
  return {
    name,
    Config,
    inject: Array.isArray(inject) ? ['tools', ...inject] : { tools: null, ...inject },
    apply(ctx: Context): void {
      for (const tool of tools) ctx.tools.register(tool as never)
    },
  }
}

/** Cordis calls a `function` with `new`, which loses the disposer or the promise that it returns. */
function asEffect(apply: (ctx: Context, config: unknown) => unknown): Plugin.Function {
  const disposerIn = (returned: unknown): unknown => (typeof returned === 'function' ? returned : undefined)
  return (ctx, config) => {
    const returned = apply(ctx, config)
    if (returned instanceof Promise) return returned.then(disposerIn)
    return /Generator\]$/.test(Object.prototype.toString.call(returned)) ? returned : disposerIn(returned)
  }
}

/** With an `apply`, registering is its job. If it registers none of the tools beside it, that is likely a slip. */
function withReminder(apply: Plugin.Function, tools: unknown[]): Plugin.Function {
  return async (ctx, config) => {
    const disposer = await apply(ctx, config)
    const names = tools.map((tool) => toDefinition(tool).name)
    if (!names.some((name) => ctx.get('tools')?.get(name))) {
      ctx.logger.warn('it exports %s, but its apply() did not call ctx.tools.register().', names.join(', '))
    }
    return disposer
  }
}

const isToolClass = (value: unknown): boolean => typeof value === 'function' && isTool(value.prototype)

/** The services that a plugin is still waiting for. */
export const missingServices = (fiber: Fiber): string[] =>
  Object.keys(fiber.inject).filter((name) => !fiber.ctx.get(name))
