import type { Awaitable, ToolResult } from '@x/dsh-tools'
import type { Hold } from './ambient.ts'
import type { ApprovalService } from './approval.ts'
import type { Call } from './call.ts'
import type { Settings } from './config.ts'
import type { Execution } from './execution.ts'
import type { Hooks } from './hooks.ts'
import type { LostPolicy } from './lost-policy.ts'
import type { Registry } from './registry.ts'

/** Takes over an admitted call, and answers with its job's handle. */
export type JobStarter = (exec: Execution) => Awaitable<ToolResult>

/** The key under which the service keeps its runtime, for the `/internal` entry. */
export const RUNTIME: unique symbol = Symbol.for('dsh.tool-runtime')

/** What the stages of all calls share. */
export interface Runtime {
  readonly settings: Settings
  readonly registry: Registry
  readonly hooks: Hooks
  readonly approval: ApprovalService
  readonly lostPolicy: LostPolicy
  hold: Hold | undefined
  startJob: JobStarter | undefined
}

/** Returns nothing to let the call go on, or returns its result, or throws to fail it. */
// biome-ignore lint/suspicious/noConfusingVoidType: most steps are plain functions that return nothing.
export type Step = (call: Call, runtime: Runtime) => Awaitable<ToolResult | void>
