import type { Context } from '@deepseek-ai/cordis'
import { Config, checkSettings, type QueueConfig, type Settings } from './config.ts'

/**
 * Offers tools to other machines, or uses those that they offer.
 *
 * @example await ctx.plugin(queue, { redis: 'redis://127.0.0.1:6379', role: 'worker', tools: ['render_video'] })
 */
export const queue = {
  name: 'queue',
  inject: ['tools', 'approval'],
  Config,
  async apply(ctx: Context, config: QueueConfig): Promise<void> {
    const settings = config as Settings
    checkSettings(settings)
    const { start } = await (settings.role === 'host' ? import('./host/start.ts') : import('./worker/start.ts'))
    // Timers and sockets would otherwise carry the load's exemption from waiting for policy plugins.
    await ctx.tools.detach(() => start(ctx, settings))
  },
}
