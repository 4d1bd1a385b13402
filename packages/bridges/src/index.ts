export { type ForModelOptions, forModel, type ModelCall, type ModelTools } from './for-model.ts'
export type { ExportOptions, ImportOptions } from './options.ts'
