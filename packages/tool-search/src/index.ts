export { ToolSearch, ToolSearch as default, type ToolSearchConfig } from './plugin.ts'
