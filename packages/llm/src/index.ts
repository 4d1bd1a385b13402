export { type ContentBlock, type ProviderData, type ToolSchema, textOf } from '@x/dsh-tools'
export * from './protocol.ts'
export * from './retry.ts'
export { LlmService, LlmService as default } from './service.ts'
