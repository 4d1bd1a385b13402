import type { ContentBlock, LlmAdapter, LlmRequest, StreamChunk } from '@x/llm'

/** Text for an answer, or calls to make. */
export type ScriptedReply = string | { text?: string; calls: { name: string; arguments?: unknown }[] }

export type Script =
  readonly ScriptedReply[] | ((request: LlmRequest, step: number) => ScriptedReply | Promise<ScriptedReply>)

export interface ScriptedModel extends LlmAdapter {
  /** What the model was sent. */
  readonly requests: LlmRequest[]
}

/** An adapter that gives its replies in order, with no network. */
export function scriptedModel(script: Script): ScriptedModel {
  const requests: LlmRequest[] = []
  return {
    requests,
    async *stream(request): AsyncGenerator<StreamChunk> {
      const step = requests.push(request) - 1
      const reply = typeof script === 'function' ? await script(request, step) : script[step]
      if (reply === undefined) {
        const message = `The scripted model has no reply for request ${step + 1}.`
        yield {
          type: 'finish',
          reason: { kind: 'error', error: { code: 'EMPTY_RESPONSE', message, retryable: false } },
        }
        return
      }
      const { text, calls } = typeof reply === 'string' ? { text: reply, calls: [] } : reply
      if (text) yield* block(0, { type: 'text', text })
      for (const [index, { name, arguments: args = {} }] of calls.entries()) {
        const json = typeof args === 'string' ? args : JSON.stringify(args)
        yield* block(index + 1, { type: 'tool-call', id: `call_${step}_${index}`, name, arguments: json })
      }
      yield { type: 'finish', reason: { kind: calls.length ? 'tool-calls' : 'stop' } }
    },
  }
}

function* block(index: number, block: Extract<ContentBlock, { type: 'text' | 'tool-call' }>): Generator<StreamChunk> {
  yield { type: 'block-start', index, blockType: block.type }
  if (block.type === 'text') yield { type: 'text-delta', index, text: block.text }
  else yield { type: 'tool-call-delta', index, id: block.id, name: block.name, argumentsDelta: block.arguments }
  yield { type: 'block-end', index, block }
}
