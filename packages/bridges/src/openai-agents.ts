export type { ImportedTool } from './imported.ts'
export { fromOpenAIAgents } from './openai-agents/from-openai-agents.ts'
export { toOpenAIAgents } from './openai-agents/to-openai-agents.ts'
export type { ExportOptions, ImportOptions } from './options.ts'
