import { Logger } from '@deepseek-ai/cordis'
import type { ToolsConfig } from './config.ts'
import { createRootContext } from './root-context.ts'
import { ToolService } from './service.ts'

/**
 * The tool service on a context of its own, which is `tools.ctx`. Errors that plugins log go to stderr.
 *
 * @example
 * const tools = await createTools()
 * tools.register(greet)
 */
export async function createTools(config: ToolsConfig = {}): Promise<ToolService> {
  const ctx = createRootContext()
  const exporter: Parameters<typeof Logger.format>[0] = {
    levels: { default: 0 },
    export: (message) => console.error(`[${message.name}] ${Logger.format(exporter, message)}`),
  }
  ctx.logger.exporter(exporter)
  return new ToolService(ctx, config)
}
