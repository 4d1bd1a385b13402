// Our messages, as a provider's prompt.
import { type ContentBlock, type ImageBlock, type ToolResultBlock, textOf } from '@x/dsh-tools'
import { isRecord } from '@x/dsh-tools/internal'
import { mendName } from '@x/dsh-tools/wire'
import type { LlmRequest, Message } from '@x/llm'

export type Version = 'v2' | 'v3' | 'v4'

/** Our key in a block's `providerData`. */
export const KEY = 'ai-sdk'

export interface Kept {
  /** The part's `providerMetadata`, such as a signature. It goes back as `providerOptions`. */
  metadata?: object
  /** A whole part of a kind that we have no block for. */
  part?: object
}

interface PromptMessage {
  role: Message['role']
  content: string | object[]
  providerOptions?: object
}

/** Anthropic caches a prompt only up to such a mark. Other providers ignore it. */
const CACHE_MARK = { anthropic: { cacheControl: { type: 'ephemeral' } } }

export function promptOf({ system, messages }: LlmRequest, version: Version, marksCache: boolean): PromptMessage[] {
  const prompt: PromptMessage[] = system ? [{ role: 'system', content: system }] : []
  const toolNames = new Map<string, string>()
  // Several providers take no image in a result, and would send its base64 as text. So images follow the results.
  const images: object[] = []
  const add = (role: Message['role'], parts: object[]): void => {
    if (role !== 'tool' && images.length) prompt.push({ role: 'user', content: images.splice(0) })
    if (!parts.length) return
    const last = prompt.at(-1)
    if (role === 'tool' && last?.role === 'tool') last.content = [...(last.content as object[]), ...parts]
    else prompt.push({ role, content: parts })
  }

  for (const { role, content } of messages) {
    for (const block of content) if (block.type === 'tool-call') toolNames.set(block.id, block.name)
    const results = content.filter((block) => block.type === 'tool-result')
    add(
      'tool',
      results.map((block) => resultPart(block, toolNames.get(block.toolCallId) ?? 'unknown')),
    )
    for (const block of results) images.push(...imagesOf(block, version))
    const parts = content.flatMap((block) => partOf(block, role, version) ?? [])
    if (!parts.length) continue
    // Providers take system messages only at the start.
    if (role === 'system' && prompt.every((each) => each.role === role)) prompt.push({ role, content: textOf(content) })
    else add(role === 'assistant' ? role : 'user', parts)
  }
  add('user', [])

  const marked = marksCache ? [prompt.findLast(({ role }) => role === 'system'), prompt.at(-1)] : []
  for (const message of marked) if (message) message.providerOptions = CACHE_MARK
  return prompt
}

function partOf(block: ContentBlock, role: Message['role'], version: Version): object | undefined {
  const { metadata: providerOptions, part } = (block.providerData?.[KEY] ?? {}) as Kept
  switch (block.type) {
    case 'text':
      return block.text || providerOptions
        ? { type: 'text', text: block.text.toWellFormed(), providerOptions }
        : undefined
    case 'reasoning':
      if (role !== 'assistant') return undefined
      if (part) return version === 'v4' ? { ...part, providerOptions } : undefined
      return block.text || providerOptions ? { type: 'reasoning', text: block.text, providerOptions } : undefined
    case 'tool-call': {
      const input = inputOf(block.arguments)
      return { type: 'tool-call', toolCallId: block.id, toolName: mendName(block.name), input, providerOptions }
    }
    case 'image':
      return imagePart(block, version)
    case 'tool-result':
      return undefined
    default:
      return { type: 'text', text: textOf([block]) }
  }
}

/** A provider takes only an object. The result of a broken call tells the model what was wrong with it. */
export function inputOf(json: string): object {
  try {
    const input: unknown = JSON.parse(json)
    return isRecord(input) ? input : {}
  } catch {
    return {}
  }
}

const imagePart = ({ mediaType, data }: ImageBlock, version: Version): object => ({
  type: 'file',
  mediaType,
  data: version === 'v4' ? { type: 'data', data } : data,
})

function resultPart({ toolCallId, content, isError }: ToolResultBlock, name: string): object {
  const text = content.map((block) => (block.type === 'image' ? '[The image follows.]' : textOf([block]))).join('\n')
  const output = { type: isError ? 'error-text' : 'text', value: text.toWellFormed() }
  return { type: 'tool-result', toolCallId, toolName: mendName(name), output }
}

function imagesOf({ toolCallId, content }: ToolResultBlock, version: Version): object[] {
  const parts = content.flatMap((block) => (block.type === 'image' ? imagePart(block, version) : []))
  return parts.length ? [{ type: 'text', text: `From the result of call ${toolCallId}:` }, ...parts] : []
}
