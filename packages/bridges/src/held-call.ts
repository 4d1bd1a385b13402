import { failureResult, type Progress, type ToolResult } from '@x/dsh-tools'
import type { ApprovalRequest, CallInput, DeferredAsk, ToolService } from '@x/tool-service'

/** Whether the framework has recorded a yes that answers this ask. */
export type HasYes = (request: ApprovalRequest) => boolean

/**
 * One call in the two phases of another framework, which first asks whether the call needs approval and later runs it.
 * The call waits in the pipeline between the two, so its hooks see it once, and its guards just before its body.
 */
export class HeldCall {
  /** Resolves once the call is held, or has ended. */
  readonly judged: Promise<unknown>
  /** Set if the call has ended because it needs approval. */
  ask: DeferredAsk | undefined = undefined
  isConcurrencySafe = true
  onProgress: ((update: Progress) => void) | undefined = undefined
  private readonly result: Promise<ToolResult>
  private readonly controller = new AbortController()
  private release: (() => void) | undefined = undefined

  constructor(
    tools: ToolService,
    readonly input: CallInput,
    hasYes?: HasYes,
  ) {
    let onHeld: (value?: unknown) => void
    this.judged = new Promise((resolve) => {
      onHeld = resolve
    })
    this.result = tools.execute({
      ...input,
      caller: 'model',
      signal: this.controller.signal,
      // The framework's yes is to the call that it showed, and not to what a running body or program asks.
      approve: (request) => (request.canDefer && hasYes?.(request) ? 'allowed-once' : 'deferred'),
      onDefer: (ask) => {
        this.ask = ask
      },
      onProgress: (update) => this.onProgress?.(update),
      beforeGuards: ({ traits }) =>
        new Promise<void>((resolve) => {
          this.isConcurrencySafe = traits.isConcurrencySafe
          this.release = resolve
          onHeld()
        }),
    })
    void this.result.then(() => onHeld())
  }

  /** Cancels the call if `signal` aborts before it has ended. */
  follow(signal: AbortSignal | undefined): void {
    if (signal?.aborted) this.cancel()
    else if (signal) {
      signal.addEventListener('abort', this.cancel)
      void this.result.then(() => signal.removeEventListener('abort', this.cancel))
    }
  }

  readonly cancel = (): void => this.controller.abort()

  /** Lets the call go on once `turn` has resolved. A cancelled call ends without waiting for that. */
  async run(turn: Promise<unknown>): Promise<ToolResult> {
    void turn.then(() => this.release?.())
    const result = await this.result
    if (!this.ask) return result
    const message = `${this.ask.toolName} was denied: it needs approval, and none was recorded for this call.`
    return failureResult({ code: 'DENIED', message, stage: 'approval' })
  }
}
