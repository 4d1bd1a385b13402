import type { Usage } from '@x/llm'

export interface WireCall extends Record<string, unknown> {
  index?: number | null
  id?: string | null
  /** Some builds of llama.cpp send `arguments` as an object. */
  function?: { name?: string | null; arguments?: string | object | null } | null
}

/** Mistral sends a list of these in place of text. */
export interface WirePart {
  type: string
  text?: string
  thinking?: string | WirePart[]
}

export interface WireDelta extends Record<string, unknown> {
  content?: string | WirePart[] | null
  refusal?: string | null
  reasoning_content?: string | null
  reasoning?: string | null
  reasoning_details?: { text?: string; summary?: string }[] | null
  tool_calls?: WireCall[] | null
}

interface WireUsage {
  prompt_tokens?: number
  completion_tokens?: number
  prompt_cache_hit_tokens?: number
  prompt_tokens_details?: { cached_tokens?: number } | null
  completion_tokens_details?: { reasoning_tokens?: number } | null
}

/** One event of a stream, or the whole answer of a server that does not stream. */
export interface WireEvent {
  choices?: { delta?: WireDelta; message?: WireDelta; finish_reason?: string | null; error?: unknown }[] | null
  usage?: WireUsage | null
  error?: unknown
  object?: string
  code?: unknown
  base_resp?: { status_code?: number } | null
}

/** The error that an event reports, if any. One with no choices may be the error itself. */
export function errorIn(event: WireEvent): unknown {
  const choice = event.choices?.[0]
  if (event.error || choice) return event.error || choice?.error
  const isError = event.object === 'error' || event.base_resp?.status_code || (event.code && Number(event.code) !== 200)
  return isError ? event : undefined
}

export function usageOf(usage: WireUsage): Usage {
  const reasoningTokens = usage.completion_tokens_details?.reasoning_tokens
  return {
    inputTokens: usage.prompt_tokens ?? 0,
    outputTokens: usage.completion_tokens ?? 0,
    cacheReadTokens: usage.prompt_cache_hit_tokens ?? usage.prompt_tokens_details?.cached_tokens ?? 0,
    ...(reasoningTokens ? { reasoningTokens } : {}),
  }
}

/** Servers that send more than one of these fields repeat the same text in each. */
export const reasoningOf = (delta: WireDelta): string | undefined =>
  delta.reasoning_content ||
  delta.reasoning ||
  delta.reasoning_details?.map((detail) => detail.text ?? detail.summary ?? '').join('')

/** The text of the parts of one type. Parts of other types, such as references, hold none. */
export function textOfParts(parts: string | WirePart[] | undefined, type: 'text' | 'thinking'): string {
  if (typeof parts !== 'object') return parts ?? ''
  if (parts.some((part) => !part.type)) throw new TypeError('Not a part')
  return parts.map((part) => (part.type === type ? textOfParts(part[type], 'text') : '')).join('')
}
