import { failureResult, type Progress, type ToolResult } from '@x/dsh-tools'
import type { ApprovalRequest, CallInput, DeferredAsk, ToolService } from '@x/tool-service'

/** Whether the framework has recorded a yes that answers this ask. */
export type HasYes = (request: ApprovalRequest) => boolean

/**
 * One call in the two phases of another framework, which first asks whether the call needs approval and later runs it.
 * The call waits in the pipeline between the two, so its hooks see it once, and its guards just before its body.
 */
export class HeldCall {
  /** Set if the call has ended because it needs approval. */
  ask: DeferredAsk | undefined = undefined
  onProgress: ((update: Progress) => void) | undefined = undefined
  /** Resolves once the call needs no more approval, or has ended, to whether it may overlap others. */
  readonly judged: Promise<boolean>
  private onJudged!: (isConcurrencySafe: boolean) => void
  private result!: Promise<ToolResult>
  private release: (() => void) | undefined = undefined
  private isHeld = true

  constructor(readonly input: Pick<CallInput, 'name' | 'arguments' | 'callId' | 'user' | 'cwd' | 'roots' | 'signal'>) {
    this.judged = new Promise((resolve) => {
      this.onJudged = resolve
    })
  }

  start(tools: ToolService, hasYes?: HasYes): Promise<ToolResult> {
    const { name, arguments: args, callId, user, cwd, roots, signal } = this.input
    const running = tools.execute({
      name,
      arguments: args,
      callId,
      user,
      cwd,
      roots,
      signal,
      caller: 'model',
      // The framework's yes is to the call that it showed, and not to what a running body or program asks.
      approve: (request) => (request.canDefer && hasYes?.(request) ? 'allowed-once' : 'deferred'),
      onDefer: (ask) => {
        this.ask = ask
      },
      onProgress: (update) => this.onProgress?.(update),
      beforeGuards: ({ traits }) => {
        this.onJudged(traits.isConcurrencySafe)
        return (
          this.isHeld &&
          new Promise<void>((resolve) => {
            this.release = resolve
          })
        )
      },
    })
    this.result = running.then((result) => {
      this.onJudged(true)
      if (!this.ask) return result
      const message = `${this.ask.toolName} was denied: it needs approval, and none was recorded for this call.`
      return failureResult({ code: 'DENIED', message, stage: 'approval' })
    })
    return this.result
  }

  /** Lets the call go on, once those of the earlier calls that it may not overlap have ended. */
  async releaseAfter(earlier: readonly HeldCall[]): Promise<void> {
    for (const other of earlier) if (!((await this.judged) && (await other.judged))) await other.result
    this.isHeld = false
    this.release?.()
  }
}
