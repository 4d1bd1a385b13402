import { type Context, Service } from '@deepseek-ai/cordis'
import { runningCall } from './ambient.ts'
import type { Call } from './call.ts'
import { callOf } from './call-context.ts'
import type { ApprovalAnswer, ApprovalOutcome, ApprovalRequest } from './execution.ts'
import { type Hooks, type Waterfall, waterfall } from './hooks.ts'
import { scopeOf } from './scope.ts'

const ANSWERS = new Set<unknown>(['allowed-once', 'allowed-session', 'rejected', 'cancelled', 'unavailable'])
const REQUEST: Waterfall<ApprovalAnswer> = {
  event: 'approval/request',
  code: 'DENIED',
  isAnswer: (value): value is ApprovalAnswer => ANSWERS.has(value),
}

/** `ctx.approval`: asks whoever listens to `approval/request`, and remembers "for this conversation". */
export class ApprovalService extends Service {
  private readonly grants = new WeakMap<object, Set<string>>()

  constructor(
    ctx: Context,
    private readonly hooks: Hooks,
  ) {
    super(ctx, 'approval')
  }

  /** Only `allowed-once` means yes. Asked from a body, the request takes its details from the running call. */
  async request(given: ApprovalRequest): Promise<ApprovalOutcome> {
    const call = (given.exec as Call | undefined) ?? callOf(this.ctx) ?? runningCall()
    const conversation = call?.conversation ?? given.agent
    const grant = JSON.stringify([given.toolName, given.subject])
    if (!given.always && conversation && this.grants.get(conversation)?.has(grant)) return 'allowed-once'

    const details = call && {
      exec: call,
      callId: call.callId,
      agent: call.agent,
      signal: call.signal,
      arguments: call.arguments,
    }
    const source = call && !given.exec ? 'body' : 'policy'
    const request: ApprovalRequest = Object.freeze({ source, ...details, ...given })
    const ask = (): Promise<ApprovalAnswer> => this.ask(request, call)
    const answer = await (call ? call.offTheClock(ask) : ask())
    if (answer !== 'allowed-session') return answer
    if (conversation && !given.always)
      this.grants.set(conversation, (this.grants.get(conversation) ?? new Set<string>()).add(grant))
    return 'allowed-once'
  }

  private ask(request: ApprovalRequest, call: Call | undefined): Promise<ApprovalAnswer> {
    const { signal } = request
    if (signal?.aborted) return Promise.resolve('cancelled')
    const listeners = this.hooks.listeners(REQUEST.event, call?.scope ?? scopeOf(request.agent?.ctx ?? this.ctx))
    return new Promise((resolve) => {
      const cancel = (): void => resolve('cancelled')
      signal?.addEventListener('abort', cancel)
      waterfall(REQUEST, listeners, [request], () => call?.approve?.(request) ?? 'unavailable')
        .then((answer) => resolve(ANSWERS.has(answer) ? answer : 'rejected'))
        .catch((error) => {
          this.ctx.logger.error(error)
          resolve('unavailable')
        })
        .finally(() => signal?.removeEventListener('abort', cancel))
    })
  }
}
