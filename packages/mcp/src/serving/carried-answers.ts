import { createHash, createHmac, randomUUID, timingSafeEqual } from 'node:crypto'
import type { ApprovalAnswer, ApprovalRequest, DeferredAsk } from '@x/tool-service'
import { type CallParams, type Form, type Reply, RPC, RpcError } from './client.ts'
import { ANSWER_MS, answerOf, questionFor } from './question.ts'

const PREFIX = 'asked.'

interface State {
  /** What the client has been asked so far. It said yes to all but the last. */
  digests: string[]
  /** Those of the asks for which a schema library may have computed defaults. */
  asks: DeferredAsk[]
}

export const isCarried = (state: unknown): state is string => typeof state === 'string' && state.startsWith(PREFIX)

/**
 * Approval with nothing kept here. The call ends at its ask, and starts afresh with the request that brings the
 * answer, in whichever process that reaches. A forged digest only says a yes that the client may say anyway, but
 * computed defaults must be our own, so those count only under our signature.
 */
export class CarriedAnswers {
  private readonly state: State = { digests: [], asks: [] }
  private readonly answer: ApprovalAnswer = 'allowed-once'
  private form: Form | undefined

  constructor(
    params: CallParams,
    private readonly userId: string | undefined,
    private readonly secret: string,
  ) {
    if (!isCarried(params.requestState)) return
    const [, payload = '', signature = ''] = params.requestState.split('.')
    const { digests, asks, until } = decode(payload)
    const [given, own] = [signature, this.sign(payload)].map((text) => Buffer.from(digest(text))) as [Buffer, Buffer]
    this.answer = answerOf(params.inputResponses?.approval as Reply)
    // An old yes must not outlive a change of the rules, or the memory that it was used.
    if (this.isYes && Date.now() < until) this.state = { digests, asks: timingSafeEqual(given, own) ? asks : [] }
  }

  get approved(): readonly DeferredAsk[] {
    return this.state.asks
  }

  decide(request: ApprovalRequest): ApprovalAnswer {
    if (!this.isYes) return this.answer
    const asked = digest(JSON.stringify([this.userId, request.toolName, request.arguments, request.reason]))
    if (this.state.digests.includes(asked)) return 'allowed-once'
    this.state.digests.push(asked)
    this.form = questionFor(request)
    return 'deferred'
  }

  keep(ask: DeferredAsk): void {
    if (ask.input) this.state.asks.push(ask)
  }

  /** What the call ended at, if it did. */
  question(): { form: Form; requestState: string } | undefined {
    if (!this.form) return undefined
    // The id tells apart the answers to two calls that are alike.
    const state = { ...this.state, until: Date.now() + ANSWER_MS, id: randomUUID() }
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

/** The carried answers that this process has acted on, so that a request which is sent twice runs once. */
export class UsedAnswers {
  private readonly expiries = new Map<string, NodeJS.Timeout>()

  /** Marks the answer that `params` carries, if any, as used. The result gives it back. */
  take({ requestState }: CallParams, userId: string | undefined): (() => void) | undefined {
    if (!isCarried(requestState)) return undefined
    const key = digest(JSON.stringify([userId, requestState]))
    if (this.expiries.has(key)) {
      throw new RpcError(RPC.badParams, 'This answer is already used, and its call may have run.')
    }
    const giveBack = (): void => {
      clearTimeout(this.expiries.get(key))
      this.expiries.delete(key)
    }
    this.expiries.set(key, setTimeout(giveBack, ANSWER_MS).unref())
    return giveBack
  }
}

const digest = (text: string): string => createHash('sha256').update(text).digest('base64url')

function decode(payload: string): State & { until: number } {
  try {
    const { digests, asks, until } = JSON.parse(Buffer.from(payload, 'base64url').toString())
    return { digests: [...digests], asks: [...asks], until }
  } catch {
    throw new RpcError(RPC.badParams, 'This requestState is damaged. Make the call again.')
  }
}
