// A provider's stream parts, as our chunks.
import type { ContentBlock } from '@x/dsh-tools'
import { type FinishReason, type LlmErrorCode, llmFailure, type StreamChunk, type Usage } from '@x/llm'
import { KEY, type Kept } from './prompt.ts'

type Metadata = Record<string, object>
type Kind = 'text' | 'reasoning' | 'tool-call'

/** Version 2 has flat numbers, and later ones nest them. */
interface SdkUsage {
  inputTokens?: number | { total?: number; cacheRead?: number }
  outputTokens?: number | { total?: number; reasoning?: number }
  cachedInputTokens?: number
  reasoningTokens?: number
}

/** The parts that we read, in specifications 2 to 4. */
export type Part = { providerMetadata?: Metadata; providerExecuted?: boolean } & (
  | { type: `${'text' | 'reasoning'}-${'start' | 'end'}`; id: string }
  | { type: `${'text' | 'reasoning' | 'tool-input'}-delta`; id: string; delta: string }
  | { type: 'tool-input-start'; id: string; toolName: string }
  | { type: 'tool-call'; toolCallId: string; toolName: string; input: string }
  | { type: 'custom'; kind: string }
  | { type: 'stream-start'; warnings: { feature?: string; setting?: string; details?: string; message?: string }[] }
  | { type: 'finish'; usage: SdkUsage; finishReason: string | { unified: string; raw?: string } }
  | { type: 'error'; error: unknown }
)

interface OpenBlock {
  index: number
  kind: Kind
  id: string
  name: string
  text: string
  metadata?: Metadata
}

/** Reads one answer. */
export class AnswerReader {
  /** Absent until the provider has said how the answer ended. */
  reason: FinishReason | undefined
  private readonly open = new Map<string, OpenBlock>()
  private usage: Usage | undefined
  private blockCount = 0
  private hasCalls = false
  private hasText = false

  constructor(private readonly realNames: ReadonlyMap<string, string>) {}

  *read(part: Part): Generator<StreamChunk> {
    if (part.providerExecuted) return
    switch (part.type) {
      case 'text-start':
      case 'reasoning-start':
        return void (yield* this.block(kindOf(part), part.id, part))
      case 'text-delta':
      case 'reasoning-delta': {
        const block = yield* this.block(kindOf(part), part.id, part)
        block.text += part.delta
        if (part.delta) yield { type: part.type, index: block.index, text: part.delta }
        return
      }
      case 'text-end':
      case 'reasoning-end':
        return yield this.end(yield* this.block(kindOf(part), part.id, part))
      case 'tool-input-start':
        return void (yield* this.block('tool-call', part.id, part))
      case 'tool-input-delta': {
        const block = this.open.get(`tool-call ${part.id}`)
        if (block) yield callDelta(block, part.delta)
        return
      }
      case 'tool-call': {
        const block = yield* this.block('tool-call', part.toolCallId, part)
        if (!block.text) yield callDelta(block, part.input)
        block.text = part.input.trim() || '{}'
        return yield this.end(block)
      }
      case 'custom': {
        const block = yield* this.block('reasoning', part.kind, part)
        return yield this.end(block, { type: part.type, kind: part.kind })
      }
      case 'finish':
        this.usage = usageOf(part.usage)
        this.reason = this.reasonOf(part.finishReason)
    }
  }

  /** Ends the open blocks and the answer. */
  *close(reason: FinishReason): Generator<StreamChunk> {
    for (const block of [...this.open.values()]) yield this.end(block)
    if (this.usage) yield { type: 'usage', usage: this.usage }
    yield { type: 'finish', reason }
  }

  private *block(kind: Kind, id: string, part: Part): Generator<StreamChunk, OpenBlock> {
    let block = this.open.get(`${kind} ${id}`)
    if (!block) {
      const name = 'toolName' in part ? (this.realNames.get(part.toolName) ?? part.toolName) : ''
      block = { index: this.blockCount++, kind, id, name, text: '' }
      this.open.set(`${kind} ${id}`, block)
      yield { type: 'block-start', index: block.index, blockType: kind }
    }
    // A signature may come with any part of its block.
    for (const [provider, fields] of Object.entries(part.providerMetadata ?? {})) {
      block.metadata = { ...block.metadata, [provider]: { ...block.metadata?.[provider], ...fields } }
    }
    return block
  }

  private end({ index, kind, id, name, text, metadata }: OpenBlock, part?: object): StreamChunk {
    this.open.delete(`${kind} ${id}`)
    this.hasCalls ||= kind === 'tool-call'
    this.hasText ||= kind === 'text' && text !== ''
    const block: ContentBlock = kind === 'tool-call' ? { type: kind, id, name, arguments: text } : { type: kind, text }
    const kept: Kept = { metadata, part }
    if (metadata || part) block.providerData = { [KEY]: JSON.parse(JSON.stringify(kept)) }
    return { type: 'block-end', index, block }
  }

  private reasonOf(given: Extract<Part, { type: 'finish' }>['finishReason']): FinishReason | undefined {
    const { unified, raw } = typeof given === 'string' ? { unified: given, raw: undefined } : given
    if (unified === 'length') return { kind: 'max-tokens' }
    if (unified === 'content-filter') return failed('CONTENT_FILTER', "The provider's filter stopped the answer.")
    if (unified === 'error')
      return failed('SERVER', `The provider ended the answer with an error${raw ? `: ${raw}` : ''}.`)
    // Providers make up a finish for a stream that ended without one, and hand over its half-written calls.
    if (unified === 'interrupted' || unified === 'unknown' || (unified === 'other' && !raw)) return undefined
    if (this.hasCalls) return { kind: 'tool-calls' }
    const hasText = this.hasText || [...this.open.values()].some(({ kind, text }) => kind === 'text' && text)
    return hasText ? { kind: 'stop' } : failed('EMPTY_RESPONSE', 'The model gave an empty answer.')
  }
}

const failed = (code: LlmErrorCode, message: string): FinishReason => ({
  kind: 'error',
  error: llmFailure(code, message),
})

const kindOf = ({ type }: Part): Kind => (type.startsWith('text') ? 'text' : 'reasoning')

function callDelta(block: OpenBlock, argumentsDelta: string): StreamChunk {
  block.text += argumentsDelta
  return { type: 'tool-call-delta', index: block.index, id: block.id, name: block.name, argumentsDelta }
}

function usageOf({ inputTokens, outputTokens, cachedInputTokens, reasoningTokens }: SdkUsage): Usage {
  const input = typeof inputTokens === 'object' ? inputTokens : { total: inputTokens, cacheRead: cachedInputTokens }
  const output = typeof outputTokens === 'object' ? outputTokens : { total: outputTokens, reasoning: reasoningTokens }
  return {
    inputTokens: input.total ?? 0,
    outputTokens: output.total ?? 0,
    cacheReadTokens: input.cacheRead ?? 0,
    ...(output.reasoning ? { reasoningTokens: output.reasoning } : {}),
  }
}
