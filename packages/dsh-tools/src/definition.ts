import type { CallCard, ResultCard } from './cards.ts'
import type { ContentBlock } from './content.ts'
import type { JsonObject } from './json.ts'
import type { Finished, ToolResult } from './result.ts'
import type { JsonSchema } from './schema/json-schema.ts'

export type Awaitable<T> = T | Promise<T>

export interface Progress {
  message?: string
  current?: number
  total?: number
  /** A `data:` URL to show the person, such as a login code. */
  image?: string
  /** The same picture drawn in text, for a terminal. */
  textImage?: string
}

/**
 * Whom a call is for. Only `id` is ever stored or logged, so the app's own fields may hold credentials.
 *
 * @example declare module '@x/dsh-tools' { interface User { role: 'customer' | 'manager' } }
 */
export interface User {
  readonly id: string
}

/** The agent behind a call. `@x/agent` adds the rest of its members. */
export interface CallingAgent {
  readonly id: string
  readonly cwd: string
  readonly user?: User | undefined
  /** The folders that its calls reach without asking, in place of the global ones. */
  readonly roots?: readonly string[] | undefined
}

/** A body's second argument. With `@x/tool-service` it is also the registering plugin's Cordis context. */
export interface ToolContext {
  readonly name: string
  readonly callId: string
  readonly arguments: JsonObject
  /** Aborts when the caller cancels or the deadline passes. */
  readonly signal: AbortSignal
  /** Unique to this call, also where a model reuses an id. */
  readonly token: symbol
  readonly agent: CallingAgent | undefined
  /** Whom the call is for. A model can neither read nor set it. */
  readonly user: User | undefined
  /** The folder that relative paths start from. */
  readonly cwd: string
  progress(update: string | Progress): void
}

/** A request for approval. With `always`, an earlier "for this conversation" does not answer it. */
export interface Ask {
  reason?: string
  /** `reason` in other languages, by code, such as `zh`. The Web UI shows the one for its language. */
  translations?: Record<string, string>
  always?: boolean
}

// Written as a method, so that a tool with any arguments can pass as a plain `ToolDefinition`.
type Decide<Args, T> = { decide(args: Args, call: Pick<ToolContext, 'agent' | 'user'>): T }['decide']

/** A fixed answer, or one that depends on the arguments. */
export type PerCall<Args, T> = T | Decide<Args, T>

/** Content for the model in place of a result's own. `keepValue` says that it only rewords, and hides nothing. */
export interface EditedContent {
  content: readonly ContentBlock[]
  keepValue?: boolean
}

export interface ToolTraits<Args, Value> {
  /** A name for people. */
  title?: string
  timeoutMs?: number
  /** Whether the call may overlap other safe calls. */
  isConcurrencySafe?: PerCall<Args, boolean>
  needsApproval?: boolean | Ask | Decide<Args, Awaitable<boolean | Ask>>
  /** A user for whom this is false cannot see, find or call the tool. */
  visibleTo?(user: User | undefined): boolean
  /** Running it twice does no harm, so it may be retried after a crash. */
  idempotent?: boolean
  /** It changes nothing. A hint for MCP clients. */
  readOnly?: boolean
  /** The same call may rightly be made again and again, so the agent does not treat that as a loop. */
  polling?: PerCall<Args, boolean>
  /** It only makes sense within an agent's session, so it is not served to other clients. */
  agentOnly?: boolean
  /** An agent gets a job handle at once, and the result later. */
  background?: PerCall<Args, boolean>
  /** The last word on what the model reads, for failures too. */
  finalizeContent?(ctx: ToolContext, result: ToolResult<Value>): readonly ContentBlock[] | EditedContent | undefined
  presentCall?(args: Args): CallCard | undefined
  presentResult?(args: Args, result: ToolResult<Value>): ResultCard | undefined
}

export interface ToolOutput<Args, Value, Schema = JsonSchema> {
  schema?: Schema
  render?(args: Args, value: Value): readonly ContentBlock[] | string
  /** With `false`, a value that breaks the schema is still delivered. For tools that another server runs. */
  enforce?: boolean
  /** Set by `defineTool` when the schema came from a library. */
  parse?(value: unknown): Awaitable<Parsed>
  presentationMeta?(args: Args, value: Value): unknown
}

/** A tool as a model is told of it. */
export interface ToolSchema {
  readonly name: string
  readonly description: string
  readonly parameters: JsonSchema
}

/** A request that the tool should answer, and the arguments that a model should then send. */
export interface Example {
  readonly ask: string
  readonly arguments: JsonObject
}

export type Parsed = { value: unknown; violations?: undefined } | { violations: string[] }

/** The one shape that every spelling of `defineTool` is reduced to. */
export interface ToolDefinition<Args = unknown, Value = unknown> extends ToolSchema, Readonly<ToolTraits<Args, Value>> {
  readonly output?: ToolOutput<Args, Value>
  /** For `dsh check`, the Web UI's form, search and evals. They are not sent to a model. */
  readonly examples?: readonly Example[]
  /** A schema library's own check, with its refinements and transforms. */
  readonly parse?: (args: JsonObject) => Awaitable<Parsed>
  execute(args: Args, ctx: ToolContext): Awaitable<Value | ReturnedFailure | Finished<Value>>
}

/** Returning this fails the call, as a throw does, unless the output schema declares `error`. */
export interface ReturnedFailure {
  error: true
  message: string
}

export type ArgsOf<T> = T extends ToolDefinition<infer Args, infer _Value> ? Args : never
export type ValueOf<T> = T extends ToolDefinition<infer _Args, infer Value> ? Value : never
