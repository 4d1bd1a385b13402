export { ApprovalService } from './approval.ts'
export type { Limits, ToolMode, ToolsConfig } from './config.ts'
export type { DisposableScope, ScopeOptions } from './create-scope.ts'
export { createTools } from './create-tools.ts'
export type * from './execution.ts'
export type { Restriction, ToolEntry } from './registry.ts'
export {
  type CallOptions,
  type Presenter,
  type ResumeInput,
  ToolService,
  ToolService as default,
  type Viewer,
} from './service.ts'
export type { Trace, TraceNote } from './trace.ts'
