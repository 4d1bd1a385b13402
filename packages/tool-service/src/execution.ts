// What callers pass in, and what hooks, guards and approvers see.
import type { Context } from '@deepseek-ai/cordis'
import type {
  Ask,
  Awaitable,
  CallCard,
  CallingAgent,
  EditedContent,
  JsonObject,
  Progress,
  ResultCard,
  ToolDefinition,
  ToolResult,
  User,
} from '@x/dsh-tools'
import type { Trace } from './trace.ts'

/** `plugin` is a plugin that has tools and calls one outside any call, so that it may be acting for a model. */
export type Caller = 'person' | 'model' | 'client' | 'plugin'

/** Where "allow for this session" is remembered. A `Set` will do. */
export interface Grants {
  has(key: string): boolean
  add(key: string): unknown
}

/** Who is behind a call. Whatever a call leaves out comes from its agent, and then from the call that made it. */
export interface Origin {
  agent?: CallingAgent | undefined
  user?: User | undefined
  /** Default: `model` with an agent, else `person`. */
  caller?: Caller | undefined
  cwd?: string | undefined
  /** The folders that the call reaches without asking, in place of the global ones. */
  roots?: readonly string[] | undefined
  grants?: Grants | undefined
  /** Answers the asks that no `approval/request` listener does. */
  approve?: ((request: ApprovalRequest) => Awaitable<ApprovalAnswer>) | undefined
}

export interface CallInput extends Origin {
  name: string
  /** An object, or JSON text. */
  arguments?: unknown
  callId?: string
  signal?: AbortSignal
  /** The caller can take a job handle in place of a `background` tool's result. */
  background?: boolean
  /** Called once the arguments are valid and it is this call's turn. */
  onStart?(exec: Execution): void
  /** Awaited once the call needs no more approval, before its guards. A caller that runs it later holds it here. */
  beforeGuards?(exec: Execution): Awaitable<unknown>
  /** Awaited once policy has passed the call, just before its body or job starts. If it throws, nothing runs. */
  onAdmitted?(exec: Execution): Awaitable<unknown>
  onProgress?(update: Progress): void
  /** Receives the call's trace, which fills in as the call runs. */
  onTrace?(trace: Trace): void
  /** Lets an answerer say `deferred`. This then gets the ask to store, and the call ends with `AWAITING_APPROVAL`. */
  onDefer?(ask: DeferredAsk): void
  /** The deferred asks of this call that have had a yes. One counts only if the final arguments are still its own. */
  approved?: readonly DeferredAsk[]
  /** What the calling process sent beside the call. */
  incoming?: CallMetadata | undefined
  /** How another process parsed this call. Defaults that were computed there are used again. */
  parsedBefore?: ParsedCall
}

/** Text that goes with a call between processes. Only plugins give it a meaning. */
export type CallMetadata = Readonly<Record<string, string>>

export interface ParsedCall {
  /** What the body gets. */
  arguments: JsonObject
  /** What a schema library made `arguments` from, where the two differ. */
  input?: JsonObject
}

/** An ask to be answered later. Plain JSON: store it whole. */
export interface DeferredAsk extends Ask, ParsedCall {
  toolName: string
}

/** What a tool's options come to for one call. */
export interface Traits {
  needsApproval: boolean | Ask
  isConcurrencySafe: boolean
  background: boolean
  polling: boolean
}

/** One call, as hooks, guards and observers see it. */
export interface Execution extends Readonly<Origin> {
  readonly name: string
  /**
   * Frozen. In `tools/pre-execute` it is the input, and a hook rewrites the call by assigning another. From approval
   * on it is what the body gets, as JSON, with a schema library's transforms applied.
   */
  arguments: JsonObject
  /** The input that `arguments` was parsed from. */
  readonly input: JsonObject
  /** A `tools/execute` hook may assign another signal, which can then stop the body too. */
  signal: AbortSignal
  readonly callId: string
  readonly rootCallId: string
  readonly token: symbol
  readonly caller: Caller
  readonly cwd: string
  /** False only for a person's own call with no user, which is trusted with paths outside the workspace. */
  readonly isFenced: boolean
  /** An eval's call, whose result is made up. It reaches no guard, `tools/execute` hook or body. */
  readonly isDryRun: boolean
  readonly parent: Execution | undefined
  /** Absent for an unknown tool. */
  readonly tool: ToolDefinition | undefined
  /** Judged once, before approval. Until then, a trait that is a function has its cautious answer. */
  readonly traits: Traits
  /** Present when the caller passed `onTrace`, or something listens to `tools/start`. */
  readonly trace: Trace | undefined
  /** What a worker's host sent beside the call, or an MCP client in `_meta`. It is the sender's word. */
  readonly incoming: CallMetadata | undefined
  /** A plugin assigns this to have it sent with the call to a worker, or to an MCP server in `_meta`. */
  outgoing?: CallMetadata | undefined
  /** The tool's cards, from `presentCall` and `presentResult`. One that throws is logged and left out. */
  callCard(): CallCard | undefined
  resultCard(result: ToolResult): ResultCard | undefined
  /** Runs `wait` with the deadlines of this call and its parents stopped. */
  offTheClock<T>(wait: () => Promise<T>): Promise<T>
}

export type PreDecision = { kind: 'allow' } | { kind: 'deny'; reason: string } | ({ kind: 'ask' } & Ask)

export type PostDecision = Pick<ToolResult, 'additionalContexts'> &
  (({ kind: 'accept'; value?: unknown } & Partial<EditedContent>) | { kind: 'block'; feedback: ToolResult['content'] })

/** What a `tools/execute` hook returns. */
export type WrapperResult = ToolResult & Pick<EditedContent, 'keepValue'>

/** Returns the reason to refuse a call, or nothing. */
export type Guard = (exec: Execution) => Awaitable<string | undefined | false>

export interface ApprovalRequest extends Ask {
  toolName: string
  callId?: string
  agent?: CallingAgent
  user?: User
  signal?: AbortSignal
  /** The arguments that will run. */
  arguments?: JsonObject
  /** What "allow for this session" covers, where that is not the whole tool: one path, say. */
  subject?: string
  /** Who asks: the tool's `needsApproval`, its body, or policy such as a hook or the file fence. */
  source?: 'tool' | 'body' | 'policy'
  /** Whether `allowed-session` would be remembered. */
  canRemember?: boolean
  /** Whether the call can wait for a later answer. If not, `deferred` denies it. */
  canDefer?: boolean
  exec?: Execution
}

export type ApprovalOutcome = 'allowed-once' | 'rejected' | 'cancelled' | 'unavailable' | 'deferred'
export type ApprovalAnswer = ApprovalOutcome | 'allowed-session'

declare module '@deepseek-ai/cordis' {
  interface Events {
    'tools/pre-execute'(exec: Execution, next: () => Promise<PreDecision>): Awaitable<PreDecision>
    'tools/execute'(exec: Execution, next: () => Promise<ToolResult>): Awaitable<WrapperResult>
    'tools/post-execute'(
      exec: Execution,
      result: ToolResult,
      next: () => Promise<PostDecision>,
    ): Awaitable<PostDecision>
    'tools/result'(exec: Execution, result: ToolResult): void
    /** Gives a whole call an async context. Call `next` at once: it runs the call either way, and is only to be read. */
    'tools/around'(exec: Execution, next: () => Promise<Readonly<ToolResult>>): unknown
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
    readonly grants?: Grants | undefined
  }
}
