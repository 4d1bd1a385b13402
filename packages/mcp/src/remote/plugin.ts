import type { Context } from '@deepseek-ai/cordis'
import type {} from '@x/tool-service'
import { Config, checkServer, type McpConfig } from './config.ts'

/** Registers the tools of each configured MCP server, as `server__tool`. */
export const mcp = {
  name: 'mcp',
  inject: ['tools'],
  Config,
  async apply(ctx: Context, config: McpConfig): Promise<void> {
    const servers = Object.entries(config.servers ?? {}).filter(([, server]) => !server.disabled)
    for (const [name, server] of servers) checkServer(name, server)
    if (!servers.length) return
    // The SDK is slow to load, and most runs have no server.
    const { RemoteServer } = await import('./remote-server.ts')
    await Promise.all(
      servers.map(([name, server]) => {
        const remote = new RemoteServer(ctx, name, server)
        ctx.effect(() => () => remote.close())
        ctx.on('mcp/servers', (all) => void all.push(remote))
        return remote.start(config.startupWaitMs)
      }),
    )
  },
}
