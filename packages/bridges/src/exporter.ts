import { isDeepStrictEqual } from 'node:util'
import type { ContentBlock, Progress, ToolResult } from '@x/dsh-tools'
import type { ToolService } from '@x/tool-service'
import { type HasYes, HeldCall } from './held-call.ts'
import type { ExportOptions } from './options.ts'

/** A framework does not say when it drops a call, as it does after an answer that was cut short. */
const MAX_HOLD_MS = 5 * 60_000

export interface FrameworkCall {
  /** The framework's object for the step or the run. Models reuse call ids, so one means nothing without it. */
  batch: object
  toolName: string
  callId: string
  input: unknown
  signal?: AbortSignal | undefined
}

/** The calls that a framework would start all at once. */
class Batch {
  readonly held = new Map<HeldCall, NodeJS.Timeout>()
  private allEnded: Promise<unknown> = Promise.resolve()
  private unsafeEnded: Promise<unknown> = Promise.resolve()

  take({ toolName, callId, input }: FrameworkCall): HeldCall | undefined {
    for (const [call, expiry] of this.held) {
      const { name, callId: id, arguments: args } = call.input
      if (name !== toolName || id !== callId || !isDeepStrictEqual(args, input)) continue
      clearTimeout(expiry)
      this.held.delete(call)
      return call
    }
    return undefined
  }

  /** Runs calls in the order given. One overlaps the others only where its tool says that is safe. */
  run(call: HeldCall): Promise<ToolResult> {
    const { allEnded, unsafeEnded } = this
    const result = call.run(call.judged.then(() => (call.isConcurrencySafe ? unsafeEnded : allEnded)))
    const ended = allEnded.then(() => result).then(() => {})
    this.allEnded = ended
    this.unsafeEnded = call.judged.then(() => (call.isConcurrencySafe ? unsafeEnded : ended))
    return result
  }
}

/** What the bridges share: it takes a framework's two phases of a call through the pipeline as one. */
export class Exporter {
  private readonly batches = new WeakMap<object, Batch>()

  constructor(
    private readonly tools: ToolService,
    private readonly options: ExportOptions,
  ) {}

  async needsApproval(given: FrameworkCall): Promise<boolean> {
    const call = this.start(given)
    call.follow(given.signal)
    await call.judged
    if (call.ask) {
      this.options.onAsk?.({ ...call.ask, callId: given.callId })
      return true
    }
    const { held } = this.batchOf(given)
    const expire = (): void => {
      held.delete(call)
      call.cancel()
    }
    held.set(call, setTimeout(expire, MAX_HOLD_MS).unref())
    return false
  }

  /** A call that is not held, as after a pause, goes through the whole pipeline here. */
  execute(given: FrameworkCall, hasYes: HasYes, onProgress?: (update: Progress) => void): Promise<ToolResult> {
    const { toolName, callId, signal } = given
    const batch = this.batchOf(given)
    const call = batch.take(given) ?? this.start(given, hasYes)
    call.follow(signal)
    call.onProgress = (update) => {
      onProgress?.(update)
      this.options.onProgress?.(update, { callId, toolName })
    }
    return batch.run(call)
  }

  private start({ toolName: name, callId, input }: FrameworkCall, hasYes?: HasYes): HeldCall {
    const { user, cwd, roots } = this.options
    return new HeldCall(this.tools, { name, arguments: input, callId, user, cwd, roots }, hasYes)
  }

  private batchOf({ batch: key }: FrameworkCall): Batch {
    const batch = this.batches.get(key) ?? new Batch()
    this.batches.set(key, batch)
    return batch
  }
}

/** All that the model is to read. Other frameworks have no place for a plugin's added messages but the result. */
export const contentOf = ({ content, additionalContexts }: ToolResult): readonly ContentBlock[] =>
  additionalContexts ? [...content, ...additionalContexts.flatMap((each) => each.content)] : content
