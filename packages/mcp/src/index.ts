export type { McpConfig, ServerConfig } from './remote/config.ts'
export { mcp as default } from './remote/plugin.ts'
