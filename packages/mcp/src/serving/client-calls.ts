import { randomUUID } from 'node:crypto'
import type { CallToolResult, InputRequiredResult } from '@modelcontextprotocol/server'
import type { ToolDefinition } from '@x/dsh-tools'
import type { ApprovalAnswer, ApprovalRequest, CallInput } from '@x/tool-service'
import { CarriedAnswers, type ClaimAnswer, claimsInMemory, isCarried } from './carried-answers.ts'
import type { Catalog } from './catalog.ts'
import {
  type CallParams,
  type Client,
  type ClientRequest,
  type Form,
  identityOf,
  type Reply,
  RPC,
  RpcError,
} from './client.ts'
import { Pictures } from './pictures.ts'
import { ANSWER_MS, answerOf, questionFor } from './question.ts'
import { type Question, Relay } from './relay.ts'
import { toCallResult } from './results.ts'
import { Turns } from './turns.ts'

export interface CallOptions {
  /** Whether the client's own user may approve its calls. */
  askClient: boolean
  /** No approval is then remembered. */
  isSessionless?: boolean
  /** Signs what clients carry for us. */
  secret?: string | undefined
  claimAnswer?: ClaimAnswer | undefined
}

/** A call that goes on while no request waits for it. */
interface Paused {
  relay: Relay
  question: Question | undefined
  userId: string | undefined
  /** The name and arguments, which the request that takes it up must repeat. */
  identity: string
  expiry: NodeJS.Timeout
}

const textsIn = (meta: object): Record<string, string> =>
  Object.fromEntries(Object.entries(meta).filter(([, value]) => typeof value === 'string'))

/** The calls of one session, or of all the clients that have none: their order, and what has been approved. */
export class ClientCalls {
  private readonly turns = new Turns()
  private readonly grants: Set<string> | undefined
  private readonly paused = new Map<string, Paused>()
  private readonly running = new Set<Relay>()
  private readonly claimAnswer: ClaimAnswer
  private secret: string | undefined

  constructor(
    private readonly catalog: Catalog,
    private readonly options: CallOptions,
  ) {
    this.grants = options.isSessionless ? undefined : new Set()
    this.claimAnswer = options.claimAnswer ?? claimsInMemory()
    this.secret = options.secret
  }

  async call(params: CallParams, request: ClientRequest): Promise<CallToolResult | InputRequiredResult> {
    const { client } = request
    const { tools } = this.catalog
    const tool = this.catalog.find(params.name, client.user, tools)
    const carried = this.carriedBy(params, client)
    if (carried?.hasYes) await carried.claim(this.claimAnswer)
    if (carried?.grant) this.grants?.add(carried.grant)
    const resumed = this.resume(params, client)
    const relay = resumed ?? new Relay()
    const next = relay.follow(request, params._meta?.progressToken)
    if (!resumed) void this.run(tools, tool, params, client, relay, carried)

    const outcome = await next
    if ('form' in outcome) return inputRequired(outcome.form, this.pause(relay, params, client, outcome))
    if ('interim' in outcome) {
      this.pause(relay, params, client)
      return outcome.interim
    }
    const asked = carried?.question()
    return asked ? inputRequired(asked.form, asked.requestState) : toCallResult(outcome, tool, client)
  }

  /** Cancels every call, and fails the requests that wait for one. */
  close(): void {
    for (const key of this.paused.keys()) this.unpause(key)
    for (const relay of this.running) relay.stop()
  }

  /** From revision 2026-07-28 a client may drop a form without a word, so a call does not wait here for the answer. */
  private carriedBy(params: CallParams, { isModern, canAsk, user }: Client): CarriedAnswers | undefined {
    if (!this.options.askClient || !isModern || !canAsk) return undefined
    this.secret ||= randomUUID()
    return new CarriedAnswers(params, user?.id, this.secret)
  }

  private async run(
    tools: Catalog['tools'],
    tool: ToolDefinition | undefined,
    params: CallParams,
    client: Client,
    relay: Relay,
    carried: CarriedAnswers | undefined,
  ): Promise<void> {
    const pictures = new Pictures(relay, client, params._meta?.progressToken !== undefined)
    const approve = async (ask: ApprovalRequest): Promise<ApprovalAnswer> => {
      if (carried && ask.canDefer) return carried.decide(ask)
      return answerOf(await relay.ask(questionFor(ask), ask.signal))
    }
    const input: CallInput = {
      name: tool?.name ?? params.name,
      arguments: params.arguments,
      caller: 'client',
      user: client.user,
      signal: relay.signal,
      grants: this.grants,
      incoming: params._meta && textsIn(params._meta),
      onProgress(update) {
        relay.progress(update)
        pictures.notice(update)
      },
    }
    if (this.options.askClient && client.canAsk) input.approve = approve
    if (carried) {
      const { callId, approved } = carried
      Object.assign(input, { callId, approved, onDefer: carried.keep.bind(carried) })
    }
    // These two kinds are meant to run beside others, so they do not queue behind a slow call or an open question.
    const skipsQueue = tool?.isConcurrencySafe === true || tool?.background === true
    this.running.add(relay)
    const result = await (skipsQueue ? tools.execute(input) : this.turns.take(tools, input))
    this.running.delete(relay)
    pictures.withdraw()
    relay.finish(result)
  }

  private pause(relay: Relay, params: CallParams, { user }: Client, question?: Question): string {
    const key = randomUUID()
    const expiry = setTimeout(() => this.unpause(key)?.relay.cancel(), ANSWER_MS)
    this.paused.set(key, { relay, question, userId: user?.id, identity: identityOf(params), expiry })
    return key
  }

  /** The paused call that this request answers, or repeats after an interim result. */
  private resume(params: CallParams, client: Client): Relay | undefined {
    const { requestState: state } = params
    if (isCarried(state) || (state === undefined && !this.paused.size)) return undefined
    const identity = identityOf(params)
    const own = [...this.paused].filter(([, each]) => each.userId === client.user?.id)
    if (state === undefined) {
      const [key] = own.find(([, each]) => !each.question && each.identity === identity) ?? []
      return key ? this.unpause(key)?.relay : undefined
    }
    const paused = own.some(([key]) => key === state) ? this.unpause(String(state)) : undefined
    if (paused?.identity !== identity) {
      paused?.relay.cancel()
      const message = 'This answer is too late, already used, or for another call or server. Make the call again.'
      throw new RpcError(RPC.badParams, message)
    }
    paused.question?.answer(params.inputResponses?.approval as Reply)
    return paused.relay
  }

  private unpause(key: string): Paused | undefined {
    const paused = this.paused.get(key)
    this.paused.delete(key)
    clearTimeout(paused?.expiry)
    return paused
  }
}

const inputRequired = (form: Form, requestState: string): InputRequiredResult => ({
  resultType: 'input_required',
  requestState,
  inputRequests: { approval: { method: 'elicitation/create', params: form } },
})
