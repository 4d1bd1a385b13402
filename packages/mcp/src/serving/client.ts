// A client and its requests, as every transport presents them.
import type {
  CallToolRequest,
  ClientCapabilities,
  ElicitRequestFormParams,
  ElicitResult,
  ProgressNotification,
} from '@modelcontextprotocol/server'
import type { User } from '@x/dsh-tools'

export type Form = ElicitRequestFormParams
export type Reply = Partial<ElicitResult> | undefined
export type CallParams = CallToolRequest['params'] & {
  requestState?: unknown
  inputResponses?: Record<string, unknown>
}

export const identityOf = ({ name, arguments: args = {} }: CallParams): string => JSON.stringify([name, args])

export const CAPABILITIES = { tools: { listChanged: true } }

/** From revision 2026-07-28, each message says in `_meta` what a handshake used to. */
export const META = {
  revision: 'io.modelcontextprotocol/protocolVersion',
  capabilities: 'io.modelcontextprotocol/clientCapabilities',
  clientInfo: 'io.modelcontextprotocol/clientInfo',
  serverInfo: 'io.modelcontextprotocol/serverInfo',
  subscription: 'io.modelcontextprotocol/subscriptionId',
} as const

export interface Client {
  user: User | undefined
  /** It speaks revision 2026-07-28 or later. */
  isModern: boolean
  /** It can put a form to its user. */
  canAsk: boolean
  isModelHost: boolean
}

export interface ClientRequest {
  client: Client
  signal: AbortSignal
  progress(params: ProgressNotification['params']): void
  /** Only before revision 2026-07-28 can a server send a request of its own. */
  elicit(form: Form, signal: AbortSignal): Promise<Reply>
}

/**
 * These give their model `structuredContent` in place of the content, and keep progress to a log or one line. MCP has
 * no capability that says so, which leaves the name.
 */
const MODEL_HOSTS = /^(claude-code|claude-ai|codex|visual studio code|code - oss)/i

export function describeClient(
  user: User | undefined,
  isModern: boolean,
  capabilities: ClientCapabilities | undefined,
  info: { name?: unknown } | undefined,
): Client {
  const elicitation = capabilities?.elicitation
  // An `elicitation` that names no mode means forms.
  const canAsk = !!elicitation && (!!elicitation.form || !elicitation.url)
  return { user, isModern, canAsk, isModelHost: MODEL_HOSTS.test(String(info?.name)) }
}

export const modernClient = (user: User | undefined, meta: Record<string, unknown>): Client =>
  describeClient(user, true, meta[META.capabilities] as ClientCapabilities, meta[META.clientInfo] as object)

/** Answers a request with a JSON-RPC error. */
export class RpcError extends Error {
  constructor(
    readonly code: number,
    message: string,
    readonly data?: unknown,
  ) {
    super(message)
  }
}

export const RPC = {
  parse: -32700,
  noMethod: -32601,
  badParams: -32602,
  internal: -32603,
  refused: -32000,
  noSession: -32001,
  badRevision: -32022,
} as const
