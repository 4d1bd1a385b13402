import { inspect } from 'node:util'
import { type Context, Service } from '@deepseek-ai/cordis'
import type { Awaitable } from '@x/dsh-tools'
import { unlessAborted } from './abort.ts'
import { originOf } from './ambient.ts'
import type { Call } from './call.ts'
import type { ApprovalAnswer, ApprovalOutcome, ApprovalRequest, Grants } from './execution.ts'
import { Hooks, pluginOf } from './hooks.ts'
import { scopeOf } from './scope.ts'
import { waterfall } from './waterfall.ts'

declare module '@deepseek-ai/cordis' {
  interface Context {
    approval: ApprovalService
  }
}

type Answerer = (request: ApprovalRequest) => Awaitable<ApprovalAnswer>

export interface Verdict {
  outcome: ApprovalOutcome
  /** The plugin whose listener answered. Absent when a person or the caller did. */
  plugin?: string | undefined
}

const REFUSALS = {
  rejected: 'the user rejected it.',
  cancelled: 'the request for approval was cancelled.',
  unavailable: 'it needs approval, and nobody is there to ask.',
  deferred:
    'its approval was put off until later, but only a call that an agent makes itself can wait for that. A running tool or program cannot.',
}
const isAnswer = (value: unknown): value is ApprovalAnswer =>
  value === 'allowed-once' || value === 'allowed-session' || Object.hasOwn(REFUSALS, value as string)

/** Why a verdict is not a yes, as the end of a sentence. */
export const explainRefusal = ({ outcome, plugin }: Verdict): string =>
  outcome === 'rejected' && plugin ? `a rule of plugin "${plugin}" rejected it.` : REFUSALS[outcome as 'rejected']

/** What "for this session" is remembered under. Sessions store it, so it must not change. */
export const grantKey = (toolName: string, subject: string | undefined, userId: string | undefined): string =>
  JSON.stringify([toolName, subject, userId])

/** `ctx.approval`: asks the rules that listen to `approval/request`, then the call's own `approve`, then a person. */
export class ApprovalService extends Service {
  private readonly hooks: Hooks
  private readonly people: { ctx: Context; ask: Answerer }[] = []
  private readonly waiting = new Set<{ grants: Grants; grant: string; granted: AbortController }>()

  constructor(ctx: Context) {
    super(ctx, 'approval')
    this.hooks = new Hooks(ctx)
  }

  /** Adds a way to put to a person the asks that nothing else answers. The one added last is used. */
  answerWith(ask: Answerer): () => void {
    const { ctx, people } = this
    const person = { ctx, ask }
    return ctx.effect(() => {
      people.push(person)
      return () => void people.splice(people.indexOf(person), 1)
    })
  }

  /** Only `allowed-once` means yes. Asked from a body, the request takes its details from the running call. */
  async request(given: ApprovalRequest): Promise<ApprovalOutcome> {
    return (await this.decide(given)).outcome
  }

  /** Like `request`, and also says who answered. */
  async decide(given: ApprovalRequest): Promise<Verdict> {
    const call = (given.exec as Call | undefined) ?? originOf(this.ctx)
    const grants = given.always ? undefined : (call?.grants ?? given.agent?.grants)
    const user = call?.user ?? given.agent?.user
    const grant = grantKey(given.toolName, given.subject, user?.id)
    if (grants?.has(grant)) return { outcome: 'allowed-once' }

    const { callId, agent, signal, arguments: args } = call ?? {}
    const waiter = grants && { grants, grant, granted: new AbortController() }
    const request: ApprovalRequest = Object.freeze({
      source: call && !given.exec ? 'body' : 'policy',
      canDefer: false,
      ...(call && { exec: call, callId, agent, signal, arguments: args }),
      ...given,
      // An answerer withdraws its question when this aborts, so it also does once the same ask is granted elsewhere.
      ...(waiter && { signal: AbortSignal.any([given.signal ?? signal ?? [], waiter.granted.signal].flat()) }),
      user,
      canRemember: grants !== undefined,
    })
    const ask = (): ReturnType<ApprovalService['ask']> => this.ask(request, call)
    if (waiter) this.waiting.add(waiter)
    const { answer, plugin } = await (call ? call.offTheClock(ask) : ask()).finally(
      () => waiter && this.waiting.delete(waiter),
    )
    if (answer === 'cancelled' && waiter?.granted.signal.aborted) return { outcome: 'allowed-once' }
    if (answer !== 'allowed-session') return { outcome: answer, plugin }
    await grants?.add(grant)
    for (const other of this.waiting) if (other.grants === grants && other.grant === grant) other.granted.abort()
    return { outcome: 'allowed-once', plugin }
  }

  private async ask(request: ApprovalRequest, call?: Call): Promise<{ answer: ApprovalAnswer; plugin?: string }> {
    const { signal } = request
    const scope = call?.scope ?? scopeOf(request.agent?.ctx ?? this.ctx)
    let plugin: string | undefined
    try {
      signal?.throwIfAborted()
      const answering = waterfall<ApprovalAnswer>(
        {
          event: 'approval/request',
          code: 'DENIED',
          isAnswer,
          call: ({ callback }, next) => callback(request, next),
          last: async () => {
            const own = (await call?.approve?.(request)) ?? 'unavailable'
            const person = this.people.findLast(({ ctx }) => scope.chain.includes(scopeOf(ctx)))
            const answer = own === 'unavailable' && person ? await person.ask(request) : own
            if (isAnswer(answer)) return answer
            if (!answer) return 'rejected'
            throw new TypeError(`An ask was answered with ${inspect(answer)}. Answer 'allowed-once' or 'rejected'.`)
          },
          onAnswer(listener, answer, inner) {
            if (answer !== inner) plugin = pluginOf(listener)
            return answer
          },
        },
        this.hooks.listeners('approval/request', scope),
      )
      return { answer: await (signal ? unlessAborted(answering, signal) : answering), plugin }
    } catch (error) {
      if (signal?.aborted) return { answer: 'cancelled' }
      this.ctx.logger.error(error)
      return { answer: 'unavailable' }
    }
  }
}
