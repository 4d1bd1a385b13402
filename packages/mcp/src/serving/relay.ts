import type { CallToolResult } from '@modelcontextprotocol/server'
import type { Progress, ToolResult } from '@x/dsh-tools'
import { type ClientRequest, type Form, type Reply, RPC, RpcError } from './client.ts'
import { ANSWER_MS } from './question.ts'
import { progressCounter } from './results.ts'

const STOPPED = 'The server is stopping. This call was cancelled, and may or may not have run.'

export interface Question {
  form: Form
  /** Aborts once the question no longer matters. */
  signal: AbortSignal
  answer(reply: Reply): void
}

/** An answer to the request that says the call is not over. */
export interface Interim {
  interim: CallToolResult
  signal: AbortSignal
}

/**
 * One call that may span several requests. From revision 2026-07-28 a server asks by ending the request, and the
 * client sends another with the answer. The call waits meanwhile, so no part of it runs twice.
 */
export class Relay {
  private readonly controller = new AbortController()
  readonly signal: AbortSignal = this.controller.signal
  private readonly count = progressCounter()
  private readonly waiting: (Question | Interim)[] = []
  /** The request that is waiting on the call, if any. */
  private follower: { request: ClientRequest; progressToken: string | number | undefined } | undefined
  private result: ToolResult | undefined
  private isStopped = false
  private wake: (() => void) | undefined

  readonly cancel = (): void => {
    this.controller.abort()
  }

  /** Cancels the call, and fails its request without waiting for the body to notice. */
  stop(): void {
    this.isStopped = true
    this.cancel()
    this.wake?.()
  }

  progress(update: Progress): void {
    const { request, progressToken } = this.follower ?? {}
    if (progressToken !== undefined) request?.progress({ progressToken, ...this.count(update) })
  }

  ask(form: Form, signal = this.signal): Promise<Reply> {
    return new Promise((answer) => this.pass({ form, signal, answer }))
  }

  pass(message: Question | Interim): void {
    this.waiting.push(message)
    this.wake?.()
  }

  finish(result: ToolResult): void {
    this.result = result
    this.wake?.()
  }

  /** Waits, on behalf of `request`, for the call's result, or for whatever else must end that request. */
  async follow(request: ClientRequest, progressToken?: string | number): Promise<ToolResult | Question | Interim> {
    this.follower = { request, progressToken }
    if (request.signal.aborted) this.cancel()
    request.signal.addEventListener('abort', this.cancel)
    try {
      while (!this.result) {
        if (this.isStopped) throw new RpcError(RPC.refused, STOPPED)
        const next = this.waiting.shift()
        if (!next) await this.news()
        else if (next.signal.aborted) continue
        else if ('form' in next && !request.client.isModern) void elicit(request, next)
        else return next
      }
      return this.result
    } finally {
      request.signal.removeEventListener('abort', this.cancel)
      this.follower = undefined
    }
  }

  private news(): Promise<void> {
    return new Promise((resolve) => {
      this.wake = resolve
    })
  }
}

async function elicit(request: ClientRequest, { form, signal, answer }: Question): Promise<void> {
  const controller = new AbortController()
  const withdraw = (): void => controller.abort()
  const timer = setTimeout(withdraw, ANSWER_MS)
  signal.addEventListener('abort', withdraw)
  answer(await request.elicit(form, controller.signal).catch(() => undefined))
  signal.removeEventListener('abort', withdraw)
  clearTimeout(timer)
}
