export {
  type PendingAsk,
  type SessionEntry,
  SessionError,
  type SessionRecord,
  type SessionStore,
  type SessionSummary,
  type StoredAnswer,
  type TurnReason,
} from '@x/sessions'
export type { Agent } from './agent.ts'
export type { AgentConfig } from './config.ts'
export { createAgents } from './create-agents.ts'
export type * from './events.ts'
export { loadPlugins, type Pluggable } from './load-plugins.ts'
export type { Answer } from './model-step.ts'
export type { AgentInput, AgentOptions, AgentsOptions, AnswerOptions, RunOptions } from './options.ts'
export { AgentService, AgentService as default } from './service.ts'
export { requestBefore } from './session/history.ts'
export type { Session } from './session/session.ts'
export { type PromptContext, type PromptSection, SystemPromptService } from './system-prompt.ts'
