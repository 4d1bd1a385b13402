import { randomUUID } from 'node:crypto'
import type { Context } from '@deepseek-ai/cordis'
import {
  type CallToolRequest,
  type CallToolResult,
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  type InputRequiredResult,
  inputRequired,
  ProtocolError,
  ProtocolErrorCode,
  Server,
} from '@modelcontextprotocol/server'
import type { Progress, ToolResult } from '@x/dsh-tools'
import type { ApprovalAnswer, ApprovalRequest, CallInput } from '@x/tool-service'
import { IDENTITY } from '../peer.ts'
import { type Catalog, outputSchemaOf } from './catalog.ts'
import { ANSWER_MS, answerOf, canAsk, questionFor } from './question.ts'
import { type McpRequest, type Question, Relay, type Reply } from './relay.ts'
import { progressCounter, toCallResult } from './results.ts'

type Params = CallToolRequest['params']

interface Paused {
  relay: Relay
  question: Question
  /** The name and arguments, which the request that brings the answer must repeat. */
  identity: string
  expiry: NodeJS.Timeout
}

const identityOf = ({ name, arguments: args }: Params): string => JSON.stringify([name, args])

/** One client's dealings with the tools: the order of its calls, and what it has approved. */
export class ClientCalls {
  private readonly sequences = new WeakMap<Context['tools'], (input: CallInput) => Promise<ToolResult>>()
  private readonly grants = new Set<string>()
  private readonly paused = new Map<string, Paused>()

  /** A shared one stands for clients that cannot be told apart, so it remembers no approval. */
  constructor(
    private readonly catalog: Catalog,
    private readonly isShared = false,
  ) {}

  createServer(): Server {
    const server = new Server(IDENTITY, { capabilities: { tools: { listChanged: true } } })
    server.setRequestHandler('tools/list', () => ({ tools: this.catalog.list() }))
    server.setRequestHandler('tools/call', ({ params }, { mcpReq }) => this.call(server, params, mcpReq))
    return server
  }

  close(): void {
    for (const state of this.paused.keys()) this.unpause(state)?.relay.cancel()
  }

  private async call(
    server: Server,
    params: Params,
    request: McpRequest,
  ): Promise<CallToolResult | InputRequiredResult> {
    const { tools } = this.catalog
    const tool = tools.get(params.name)
    const state = request.requestState<string>()
    const relay = state === undefined ? new Relay() : this.resume(state, params, request)
    const next = relay.follow(request)
    if (state === undefined) {
      // These two kinds are meant to run beside others, so they do not queue behind a slow call or an open question.
      const skipsQueue = tool?.isConcurrencySafe === true || tool?.background === true
      const input = this.inputFor(server, params, request, relay)
      void (skipsQueue ? tools.execute(input) : this.inOrder(tools, input)).then((result) => relay.finish(result))
    }
    const outcome = await next
    if ('form' in outcome) return this.pause(relay, outcome, params)
    const schema = outputSchemaOf(tool)
    return server.projectCallToolResult(toCallResult(outcome, !!schema), schema)
  }

  private inOrder(tools: Context['tools'], input: CallInput): Promise<ToolResult> {
    const execute = this.sequences.get(tools) ?? tools.sequence()
    this.sequences.set(tools, execute)
    return execute(input)
  }

  private inputFor(server: Server, params: Params, request: McpRequest, relay: Relay): CallInput {
    const count = progressCounter()
    const onProgress = (update: Progress): void => {
      const progressToken = relay.request?._meta?.progressToken
      if (progressToken === undefined) return
      relay.request
        ?.notify({ method: 'notifications/progress', params: { progressToken, ...count(update) } })
        .catch((error) => server.onerror?.(error))
    }
    const approve = async (approval: ApprovalRequest): Promise<ApprovalAnswer> => {
      // Only revision 2026-07-28 and later have an envelope.
      const declared = (request.envelope as Record<string, ClientCapabilities>)?.[CLIENT_CAPABILITIES_META_KEY]
      if (!canAsk(declared ?? server.getClientCapabilities())) return 'unavailable'
      const form = questionFor(approval, !this.isShared)
      if (declared) return answerOf(await relay.ask(form))
      const options = { signal: approval.signal, timeout: ANSWER_MS }
      return request.send({ method: 'elicitation/create', params: form }, options).then(answerOf, () => 'cancelled')
    }
    const { name, arguments: args } = params
    const grants = this.isShared ? undefined : this.grants
    return { name, arguments: args, caller: 'client', signal: relay.signal, grants, approve, onProgress }
  }

  private pause(relay: Relay, question: Question, params: Params): InputRequiredResult {
    const requestState = randomUUID()
    const expiry = setTimeout(() => this.unpause(requestState)?.relay.cancel(), ANSWER_MS)
    this.paused.set(requestState, { relay, question, identity: identityOf(params), expiry })
    return inputRequired({ requestState, inputRequests: { approval: inputRequired.elicit(question.form) } })
  }

  private resume(state: string, params: Params, request: McpRequest): Relay {
    const paused = this.unpause(state)
    if (paused?.identity !== identityOf(params)) {
      paused?.relay.cancel()
      const message = 'This answer is too late, already used, or for another call. Make the call again.'
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, message)
    }
    paused.question.answer(request.inputResponses?.approval as Reply)
    return paused.relay
  }

  private unpause(state: string): Paused | undefined {
    const paused = this.paused.get(state)
    this.paused.delete(state)
    clearTimeout(paused?.expiry)
    return paused
  }
}
