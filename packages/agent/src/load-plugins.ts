import type { Context } from '@deepseek-ai/cordis'
import { memorySessions } from '@x/sessions'
import { missingServices, toPlugin } from '@x/tool-service/internal'

/** A tool, a plugin, a whole module (`import * as plugin`), or `[plugin, config]`. */
export type Pluggable = object | readonly [plugin: object, config: unknown]

/** Loads plugins, and sessions in memory if none of them provides any. Throws if one of them cannot start. */
export async function loadPlugins(ctx: Context, plugins: readonly Pluggable[], fallbackName = 'plugin'): Promise<void> {
  const fibers = []
  for (const each of plugins) {
    const [source, config] = Array.isArray(each) ? each : [each]
    fibers.push(await ctx.plugin(toPlugin(source, fallbackName), config ?? {}))
  }
  // A provider may have waited for a later plugin, such as the one that has the app's pool.
  for (const fiber of fibers) await fiber.await()
  if (!ctx.get('sessions')) await ctx.plugin(memorySessions)
  for (const fiber of fibers) {
    await fiber.await()
    const missing = missingServices(fiber)
    if (missing.length)
      throw new Error(`Plugin "${fiber.name}" waits for a service that nothing provides: ${missing.join(', ')}.`)
  }
}
