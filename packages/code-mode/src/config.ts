import Schema from '@deepseek-ai/schemastery'
import type { TypeDepths } from './declarations.ts'

/** What one program may use. */
export interface Limits {
  /** Time spent running its own code. Waiting for a tool, a timer or a person does not count. */
  computeMs: number
  memoryMb: number
  maxCalls: number
  /** Calls beyond this wait inside the sandbox, where they count against its memory. */
  maxConcurrentCalls: number
  /** Logs and result together. */
  maxOutputChars: number
}

export interface CodeModeConfig extends Partial<Limits>, TypeDepths {
  /** The deadline of a whole program. Default: that of any other call. */
  timeoutMs?: number
  /** How many programs run at once. Each has a thread. */
  maxPrograms?: number
}

export const Config: Schema<CodeModeConfig> = Schema.object({
  computeMs: Schema.number().min(1).max(86_400_000).default(10_000),
  memoryMb: Schema.natural().min(16).max(2048).default(256),
  maxCalls: Schema.natural().default(10_000),
  maxConcurrentCalls: Schema.natural().min(1).default(32),
  maxOutputChars: Schema.natural().default(1_000_000),
  timeoutMs: Schema.number().min(1),
  maxPrograms: Schema.natural().min(1).default(16),
  argumentDepth: Schema.natural().min(1),
  resultDepth: Schema.natural(),
})
