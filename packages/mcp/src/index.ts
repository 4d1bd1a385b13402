export type { McpConfig, OAuthConfig, ServerConfig } from './remote/config.ts'
export { mcp as default } from './remote/plugin.ts'
export { type LoginOptions, type McpServer, mcpServers, type ServerStatus } from './remote/servers.ts'
