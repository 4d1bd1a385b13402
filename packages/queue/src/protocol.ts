// What hosts and workers say to each other. All of it is JSON.
import type {
  Ask,
  Example,
  JsonObject,
  JsonSchema,
  Progress,
  ResultCard,
  ToolResult,
  ToolSchema,
  ToolTraits,
  User,
} from '@x/dsh-tools'
import { failureResult } from '@x/dsh-tools'
import type { ApprovalRequest, Caller, CallMetadata, ParsedCall, Trace, Traits } from '@x/tool-service'
import type { Assessment } from '@x/tool-service/internal'

/** Part of every key and channel, so that releases with different formats never read each other's. */
export const FORMAT = 'v1'

/** The longest wait that a timer takes. It stands for no deadline, since JSON has no Infinity. */
export const LONGEST_MS = 2 ** 31 - 1

/** A tool without its code. */
export interface ToolSpec
  extends ToolSchema,
    Pick<ToolTraits<unknown, unknown>, 'title' | 'timeoutMs' | 'idempotent' | 'readOnly'> {
  outputSchema?: JsonSchema
  examples?: readonly Example[] | undefined
  /** It has `visibleTo`, which only a worker can run. */
  isPersonal?: boolean
  /** Where a trait is a function, the answer that is safe for any arguments. */
  traits: Traits
  /** What only a worker can work out: the traits, or the validity of the arguments as well. */
  consult?: 'traits' | 'arguments'
}

/** Rises when hosts and workers must be updated together. Stored calls and jobs keep their `FORMAT`. */
export const PROTOCOL = 2

export interface Offer {
  protocol?: number
  /** The worker's id. */
  worker: string
  madeAt: number
  tools: ToolSpec[]
}

/** A worker's view of some arguments, from the tool's own schema and functions. */
export type WorkersView = Assessment | { refusal: { code: string; message: string } }

/** It does not name the tool: the queue that it came by does, so only an offered tool can be reached. */
export interface Request {
  /** The input, which the worker parses again. */
  arguments: JsonObject
  /** What the host's guards and approver took the body to get, where a schema library makes that. */
  parsed?: ParsedCall
  callId: string
  caller: Caller
  user?: User
  /** The tool's own request for approval, where the host has had a yes to it. */
  approved?: boolean | Ask
  /** The channel of the process that made the call. */
  host: string
  /** The channel for its progress and result. */
  channel: string
  isTraced: boolean
  metadata?: CallMetadata
}

export interface Reply {
  result: ToolResult
  worker?: string
  card?: ResultCard
  trace?: Pick<Trace, 'notes' | 'logs' | 'stack'> & Partial<Pick<Trace, 'causes'>>
}

export type RelayedAsk = Pick<
  ApprovalRequest,
  'toolName' | 'reason' | 'translations' | 'always' | 'subject' | 'arguments'
>

export type Question =
  { type: 'assess'; name: string; args: JsonObject; user?: User } | { type: 'approve'; id: string; ask: RelayedAsk }

export type Notice =
  | { type: 'start'; id: string; worker: string }
  | { type: 'progress'; id: string; progress: Progress }
  /** A large reply is left out, and read from the call's record. */
  | { type: 'end'; id: string; reply?: Reply }
  | { type: 'cancel'; id: string }

/** BullMQ forbids colons in a queue's name, and a tool's name may have anything. */
export const queueName = (tool: string): string => `tool-${encodeURIComponent(tool)}`

export const failure = (code: string, message: string): Reply => ({
  result: failureResult({ code, message, stage: 'execute' }),
})

export const outcomeUnknown = (tool: string, why: string): Reply =>
  failure('OUTCOME_UNKNOWN', `The outcome of ${tool} is unknown: ${why}. It may have done some or all of its work.`)
