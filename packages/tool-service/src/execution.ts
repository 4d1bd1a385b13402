import type { Context } from '@deepseek-ai/cordis'
import type {
  Ask,
  Awaitable,
  CallCard,
  CallingAgent,
  ContentBlock,
  JsonObject,
  Progress,
  ResultCard,
  ToolDefinition,
  ToolResult,
} from '@x/dsh-tools'
import type { ApprovalService } from './approval.ts'
import type { ToolService } from './service.ts'
import type { Trace } from './trace.ts'

/** Only a person's own call is trusted with paths outside the workspace. */
export type Caller = 'person' | 'model' | 'client'

/** A nested call inherits from its parent whatever it leaves out, except `callId`, `background` and the `on…` callbacks. */
export interface CallInput {
  name: string
  /** An object, or JSON text. */
  arguments?: unknown
  callId?: string
  signal?: AbortSignal
  agent?: CallingAgent
  /** Default: `model` with an agent, else `person`. */
  caller?: Caller
  cwd?: string
  /** What "allow for this conversation" is remembered on. Default: the agent. */
  conversation?: object
  /** Answers the asks that no `approval/request` listener does. */
  approve?(request: ApprovalRequest): Awaitable<ApprovalAnswer>
  /** Called once the arguments are valid and it is this call's turn. */
  onStart?(exec: Execution): void
  onProgress?(update: Progress): void
  /** Receives the call's trace, which fills in as the call runs. */
  onTrace?(trace: Trace): void
  /** The caller can take a job handle in place of a `background` tool's result. */
  background?: boolean
}

/** One call, as hooks, guards and observers see it. */
export interface Execution {
  readonly name: string
  /** Frozen. A `tools/pre-execute` hook rewrites the call by assigning new arguments. */
  arguments: JsonObject
  /** A `tools/execute` hook may assign another signal, which can then stop the body too. */
  signal: AbortSignal
  /** Whether the content hides part of the value. A tool that passes on a `redacted` result sets it. */
  isRedacted: boolean
  readonly callId: string
  readonly rootCallId: string
  readonly token: symbol
  readonly agent: CallingAgent | undefined
  readonly caller: Caller
  readonly cwd: string
  readonly conversation: object | undefined
  readonly approve: CallInput['approve']
  readonly parent: Execution | undefined
  /** Absent for an unknown tool. */
  readonly tool: ToolDefinition | undefined
  /** Present when the caller passed `onTrace`, or something listens to `tools/start`. */
  readonly trace: Trace | undefined
  /** The tool's cards, from `presentCall` and `presentResult`. One that throws is logged and left out. */
  callCard(): CallCard | undefined
  resultCard(result: ToolResult): ResultCard | undefined
  /** Runs `wait` with the deadlines of this call and its parents stopped. */
  offTheClock<T>(wait: () => Promise<T>): Promise<T>
}

export type PreDecision = { kind: 'allow' } | { kind: 'deny'; reason: string } | ({ kind: 'ask' } & Ask)

export type PostDecision = Pick<ToolResult, 'additionalContexts'> &
  (
    | { kind: 'accept'; content?: readonly ContentBlock[]; value?: unknown }
    | { kind: 'block'; feedback: readonly ContentBlock[] }
  )

/** Returns the reason to refuse a call, or nothing. */
export type Guard = (exec: Execution) => Awaitable<string | undefined | false>

export interface ApprovalRequest extends Ask {
  toolName: string
  callId?: string
  agent?: CallingAgent
  signal?: AbortSignal
  /** The arguments that will run. */
  arguments?: JsonObject
  /** What "allow for this conversation" covers, where that is not the whole tool: one path, say. */
  subject?: string
  /** Who asks: the tool's `needsApproval`, its body, or policy such as a hook or the file fence. */
  source?: 'tool' | 'body' | 'policy'
  exec?: Execution
}

export type ApprovalOutcome = 'allowed-once' | 'rejected' | 'cancelled' | 'unavailable'
export type ApprovalAnswer = ApprovalOutcome | 'allowed-session'

declare module '@deepseek-ai/cordis' {
  interface Context {
    tools: ToolService
    approval: ApprovalService
  }
  interface Events {
    'tools/pre-execute'(exec: Execution, next: () => Promise<PreDecision>): Awaitable<PreDecision>
    'tools/execute'(exec: Execution, next: () => Promise<ToolResult>): Awaitable<ToolResult>
    'tools/post-execute'(
      exec: Execution,
      result: ToolResult,
      next: () => Promise<PostDecision>,
    ): Awaitable<PostDecision>
    'tools/result'(exec: Execution, result: ToolResult): void
    /** Before validation. Listening turns tracing on. */
    'tools/start'(exec: Execution): void
    'tools/progress'(exec: Execution, update: Progress): void
    /** A tool or a restriction came or went. */
    'tools/change'(): void
    'approval/request'(request: ApprovalRequest, next: () => Promise<ApprovalAnswer>): Awaitable<ApprovalAnswer>
  }
}

declare module '@x/dsh-tools' {
  interface ToolContext extends Context {}
  interface CallingAgent {
    /** The agent's scope. */
    readonly ctx: Context
  }
}
