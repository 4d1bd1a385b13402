import type { ElicitRequestFormParams, ElicitResult, ServerContext } from '@modelcontextprotocol/server'
import type { ToolResult } from '@x/dsh-tools'

export type McpRequest = ServerContext['mcpReq']
export type Reply = Partial<ElicitResult> | undefined

export interface Question {
  form: ElicitRequestFormParams
  answer(reply: Reply): void
}

/**
 * One call that may span several requests. From revision 2026-07-28 a server asks by ending the request, and the
 * client sends another with the answer. The call waits meanwhile, so no part of it runs twice.
 */
export class Relay {
  /** The request that is waiting on the call, if any. */
  request: McpRequest | undefined
  private readonly controller = new AbortController()
  readonly signal: AbortSignal = this.controller.signal
  private readonly questions: Question[] = []
  private result: ToolResult | undefined
  private wake: (() => void) | undefined

  readonly cancel = (): void => {
    this.controller.abort()
  }

  ask(form: ElicitRequestFormParams): Promise<Reply> {
    return new Promise((answer) => {
      this.questions.push({ form, answer })
      this.wake?.()
    })
  }

  finish(result: ToolResult): void {
    this.result = result
    this.wake?.()
  }

  /** Waits, on behalf of `request`, for the call's result or its next question. */
  async follow(request: McpRequest): Promise<ToolResult | Question> {
    this.request = request
    if (request.signal.aborted) this.cancel()
    request.signal.addEventListener('abort', this.cancel)
    if (!this.result && !this.questions.length) {
      await new Promise<void>((resolve) => {
        this.wake = resolve
      })
    }
    request.signal.removeEventListener('abort', this.cancel)
    this.request = undefined
    return this.result ?? (this.questions.shift() as Question)
  }
}
