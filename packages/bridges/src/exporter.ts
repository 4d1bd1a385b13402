import { isDeepStrictEqual } from 'node:util'
import type { Awaitable, ContentBlock, Progress, ToolResult } from '@x/dsh-tools'
import type { ToolService } from '@x/tool-service'
import { mayAsk } from '@x/tool-service/internal'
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

/** A call that has been judged, and that the framework has yet to run. */
interface Waiting {
  call: HeldCall
  result: Promise<ToolResult>
  /** Cancels the call when `signal` aborts. */
  follow(signal: AbortSignal | undefined): void
  expiry: NodeJS.Timeout
}

/** The calls that a framework would start all at once. */
interface Batch {
  waiting: Set<Waiting>
  running: Set<HeldCall>
  lastAnswer?: Promise<boolean>
}

/** What the bridges share: it takes a framework's two phases of a call through the pipeline as one. */
export class Exporter {
  private readonly batches = new WeakMap<object, Batch>()

  constructor(
    private readonly tools: ToolService,
    private readonly options: ExportOptions,
  ) {}

  mayAsk(toolName: string): boolean {
    return mayAsk(this.tools, toolName, this.options)
  }

  /** A framework may ask of all its calls at once, and starts each when it is answered. So answers keep their order. */
  needsApproval(given: FrameworkCall): Promise<boolean> {
    const batch = this.batchOf(given)
    // Most calls cannot ask, and are spared the cost of being held.
    const answer = (): Awaitable<boolean> => this.mayAsk(given.toolName) && this.judge(given)
    batch.lastAnswer = batch.lastAnswer?.then(answer, answer) ?? Promise.resolve(answer())
    return batch.lastAnswer
  }

  /** A call that is not held, as after a pause, goes through the whole pipeline here. */
  async execute(given: FrameworkCall, hasYes: HasYes, onProgress?: (update: Progress) => void): Promise<ToolResult> {
    const { toolName, callId, signal } = given
    const { waiting, running } = this.batchOf(given)
    const held = take(waiting, given)
    held?.follow(signal)
    const call = held?.call ?? this.callOf(given, signal)
    call.onProgress = (update) => {
      onProgress?.(update)
      this.options.onProgress?.(update, { callId, toolName })
    }
    void call.releaseAfter([...running])
    running.add(call)
    const result = await (held?.result ?? call.start(this.tools, hasYes))
    running.delete(call)
    return result
  }

  private async judge(given: FrameworkCall): Promise<boolean> {
    // The framework gives its signal only with the second phase.
    const controller = new AbortController()
    const cancel = (): void => controller.abort()
    const call = this.callOf(given, controller.signal)
    const result = call.start(this.tools)
    await call.judged
    if (call.ask) {
      this.options.onAsk?.({ ...call.ask, callId: given.callId })
      return true
    }
    const follow = (signal: AbortSignal | undefined): void => {
      if (signal?.aborted) cancel()
      signal?.addEventListener('abort', cancel)
      if (signal) void result.then(() => signal.removeEventListener('abort', cancel))
    }
    const { waiting } = this.batchOf(given)
    const expiry = setTimeout(() => waiting.delete(entry) && cancel(), MAX_HOLD_MS).unref()
    const entry: Waiting = { call, result, follow, expiry }
    waiting.add(entry)
    return false
  }

  private callOf({ toolName: name, callId, input }: FrameworkCall, signal: AbortSignal | undefined): HeldCall {
    const { user, cwd, roots } = this.options
    return new HeldCall({ name, arguments: input, callId, user, cwd, roots, signal })
  }

  private batchOf({ batch: key }: FrameworkCall): Batch {
    const batch = this.batches.get(key) ?? { waiting: new Set(), running: new Set() }
    this.batches.set(key, batch)
    return batch
  }
}

function take(waiting: Set<Waiting>, { toolName, callId, input }: FrameworkCall): Waiting | undefined {
  for (const entry of waiting) {
    const { name, callId: id, arguments: args } = entry.call.input
    if (name !== toolName || id !== callId || !isDeepStrictEqual(args, input)) continue
    clearTimeout(entry.expiry)
    waiting.delete(entry)
    return entry
  }
  return undefined
}

/** All that the model is to read. Other frameworks have no place for a plugin's added messages but the result. */
export const contentOf = ({ content, additionalContexts }: ToolResult): readonly ContentBlock[] =>
  additionalContexts ? [...content, ...additionalContexts.flatMap((each) => each.content)] : content
