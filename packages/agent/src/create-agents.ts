import { LlmService } from '@x/llm'
import { createTools } from '@x/tool-service'
import { loadPlugins } from './load-plugins.ts'
import { AGENTS_OPTIONS, type AgentsOptions, checkOptions } from './options.ts'
import { AgentService } from './service.ts'

/**
 * `ctx.agents` on a context of its own, which is `agents.ctx`. Sessions are in memory unless a plugin provides `sessions`.
 *
 * @example
 * const agents = await createAgents({ model, plugins: [refund] })
 * await using agent = agents.create({ session, user })
 * const { text } = await agent.run('Refund order 7')
 */
export async function createAgents(options: AgentsOptions): Promise<AgentService> {
  const { model, plugins = [], toolsConfig, ...config } = checkOptions('createAgents()', options, AGENTS_OPTIONS)
  if (!model) throw new TypeError('createAgents() needs a model: an adapter, such as new DeepSeekAdapter({ apiKey }).')
  const { ctx } = await createTools(toolsConfig)
  try {
    await ctx.plugin(LlmService)
    ctx.llm.registerAdapter('default', model)
    await ctx.plugin(AgentService, { ...config, fallBackOnFiles: false, describeFolder: false })
    await loadPlugins(ctx, plugins)
    return ctx.agents
  } catch (error) {
    await ctx.fiber.dispose()
    throw error
  }
}
