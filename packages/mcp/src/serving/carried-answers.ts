import { createHash, createHmac, randomUUID, timingSafeEqual } from 'node:crypto'
import type { Awaitable } from '@x/dsh-tools'
import type { ApprovalAnswer, ApprovalRequest, DeferredAsk } from '@x/tool-service'
import { grantKey } from '@x/tool-service/internal'
import { type CallParams, type Form, identityOf, type Reply, RPC, RpcError } from './client.ts'
import { ANSWER_MS, answerOf, questionFor } from './question.ts'

const PREFIX = 'asked.'

interface State {
  /** Tells apart two calls that are alike. */
  id: string
  /** What the client has been asked so far. It said yes to all but the last. */
  digests: string[]
  /** Those of the asks for which a schema library may have computed defaults. */
  asks: DeferredAsk[]
  /** What "for this session" would cover, as an answer to the last ask. */
  grant?: string | undefined
}

/** True for the first caller with that id within `ms`, and false for the rest. */
export type ClaimAnswer = (id: string, ms: number) => Awaitable<boolean>

export const isCarried = (state: unknown): state is string => typeof state === 'string' && state.startsWith(PREFIX)

/**
 * Approval with nothing kept here. The call ends at its ask, and starts afresh with the request that brings the
 * answer, in whichever process that reaches. A forged digest only says a yes that the client may say anyway, but
 * computed defaults must be our own, so those count only under our signature.
 */
export class CarriedAnswers {
  private readonly state: State = { id: randomUUID(), digests: [], asks: [] }
  private readonly answer: ApprovalAnswer = 'allowed-once'
  private form: Form | undefined

  constructor(
    private readonly params: CallParams,
    private readonly userId: string | undefined,
    private readonly secret: string,
  ) {
    if (!isCarried(params.requestState)) return
    const [, payload = '', signature = ''] = params.requestState.split('.')
    const { until, ...state } = decode(payload)
    const [given, own] = [signature, this.sign(payload)].map((text) => Buffer.from(digest(text))) as [Buffer, Buffer]
    this.answer = answerOf(params.inputResponses?.approval as Reply)
    // An old yes must not outlive a change of the rules, or the memory that it was used.
    if (this.isYes && Date.now() < until) this.state = timingSafeEqual(given, own) ? state : { ...state, asks: [] }
  }

  /** The same before and after the answer, in every process. No client can choose another user's. */
  get callId(): string {
    return `call_${digest(JSON.stringify([this.userId, this.state.id, identityOf(this.params)]))}`
  }

  /** What to remember, if the answer was "for this session". */
  get grant(): string | undefined {
    return this.answer === 'allowed-session' ? this.state.grant : undefined
  }

  /** Whether the request brings a yes that is still good. */
  get hasYes(): boolean {
    return this.state.digests.length > 0
  }

  /** Uses that yes up, so that a request which is sent twice runs once. */
  async claim(claimAnswer: ClaimAnswer): Promise<void> {
    if (await claimAnswer(digest(this.callId + this.params.requestState), ANSWER_MS)) return
    throw new RpcError(RPC.badParams, 'This answer is already used, and its call may have run.')
  }

  get approved(): readonly DeferredAsk[] {
    return this.state.asks
  }

  decide(request: ApprovalRequest): ApprovalAnswer {
    if (!this.isYes) return this.answer
    const asked = digest(JSON.stringify([this.userId, request.toolName, request.arguments, request.reason]))
    if (this.state.digests.includes(asked)) return 'allowed-once'
    this.state.digests.push(asked)
    this.state.grant = request.canRemember ? grantKey(request.toolName, request.subject, this.userId) : undefined
    this.form = questionFor(request)
    return 'deferred'
  }

  keep(ask: DeferredAsk): void {
    if (ask.input) this.state.asks.push(ask)
  }

  /** What the call ended at, if it did. */
  question(): { form: Form; requestState: string } | undefined {
    if (!this.form) return undefined
    const state = { ...this.state, until: Date.now() + ANSWER_MS }
    const payload = Buffer.from(JSON.stringify(state)).toString('base64url')
    return { form: this.form, requestState: `${PREFIX}${payload}.${this.sign(payload)}` }
  }

  private get isYes(): boolean {
    return this.answer.startsWith('allowed')
  }

  private sign(payload: string): string {
    return createHmac('sha256', this.secret)
      .update(JSON.stringify([this.userId, payload]))
      .digest('base64url')
  }
}

export function claimsInMemory(): ClaimAnswer {
  const used = new Set<string>()
  return (id, ms) => {
    if (used.has(id)) return false
    used.add(id)
    setTimeout(() => used.delete(id), ms).unref()
    return true
  }
}

const digest = (text: string): string => createHash('sha256').update(text).digest('base64url')

function decode(payload: string): State & { until: number } {
  try {
    const { id, digests, asks, grant, until } = JSON.parse(Buffer.from(payload, 'base64url').toString())
    return { id, digests: [...digests], asks: [...asks], grant, until }
  } catch {
    throw new RpcError(RPC.badParams, 'This requestState is damaged. Make the call again.')
  }
}
