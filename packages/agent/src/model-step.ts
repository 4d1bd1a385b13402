import { setTimeout } from 'node:timers/promises'
import { type ContentBlock, messageOf } from '@x/dsh-tools'
import { type FinishReason, type LlmAdapter, type LlmRequest, retryDelay, type Usage } from '@x/llm'
import type { LiveEvent } from './events.ts'

export interface Answer {
  content: ContentBlock[]
  usage: Usage | undefined
  finish: FinishReason
  /** When its first block began, by `performance.now()`. */
  begunAt?: number | undefined
}

export interface Model {
  adapter: LlmAdapter
  signal: AbortSignal
  /** Runs each try at a request. */
  aroundRequest(request: LlmRequest, ask: () => Promise<Answer>): Promise<Answer>
}

/** One answer from the model. A stream that breaks is discarded and asked for again, before any of its calls run. */
export async function askModel(
  { adapter, signal, aroundRequest }: Model,
  given: LlmRequest,
  emit: (event: LiveEvent) => void,
): Promise<Answer> {
  const request: LlmRequest = {
    ...given,
    signal,
    onRetry: (notice) => emit({ type: 'retry', ...notice }),
    onNotice: (message) => emit({ type: 'notice', message }),
  }
  for (let attempt = 1; ; attempt++) {
    const answer = await aroundRequest(request, () => collect(adapter, request, emit))
    if (signal.aborted) return { ...answer, finish: { kind: 'aborted' } }
    if (answer.finish.kind !== 'error') return answer
    const { error } = answer.finish
    const delayMs = retryDelay(error, attempt, adapter.retryPolicy)
    if (delayMs === undefined) return answer
    emit({ type: 'retry', attempt, delayMs, error })
    await setTimeout(delayMs, undefined, { signal })
  }
}

async function collect(adapter: LlmAdapter, request: LlmRequest, emit: (event: LiveEvent) => void): Promise<Answer> {
  const blocks: ContentBlock[] = []
  let usage: Usage | undefined
  let begunAt: number | undefined
  let finish: FinishReason = {
    kind: 'error',
    error: { code: 'INTERRUPTED', message: "The model's stream ended before its answer did.", retryable: true },
  }
  try {
    for await (const chunk of adapter.stream(request)) {
      if (chunk.type === 'text-delta' || chunk.type === 'reasoning-delta') emit({ type: chunk.type, text: chunk.text })
      else if (chunk.type === 'block-start') begunAt ??= performance.now()
      else if (chunk.type === 'block-end') blocks[chunk.index] = chunk.block
      else if (chunk.type === 'usage') usage = chunk.usage
      else if (chunk.type === 'finish') finish = chunk.reason
    }
  } catch (error) {
    finish = { kind: 'error', error: { code: 'BAD_RESPONSE', message: messageOf(error), retryable: false } }
  }
  return { content: blocks.filter(Boolean), usage, finish, begunAt }
}
