// What a server attaches to an answer and needs back with it, such as a signature or encrypted reasoning.
import type { ContentBlock, ProviderData } from '@x/llm'

export type Fields = Record<string, unknown>

/** A block's `providerData.deepseek`. Sessions store it, so add to this shape and do not change it. */
interface Attached {
  host: string
  /** Fields of the assistant message that holds the block. */
  message?: Fields
  /** Fields of the call that the block is. */
  call?: Fields
}

/** Nothing, where there is nothing to attach. */
export const attach = (attached: Attached): { providerData?: ProviderData } =>
  attached.message || attached.call ? { providerData: { deepseek: attached } } : {}

/** A server would refuse another's fields, or fail to verify them. */
export function fieldsToReturn({ providerData }: ContentBlock, host: string): Attached | undefined {
  const attached = providerData?.deepseek as Attached | undefined
  return attached?.host === host ? attached : undefined
}

/** `kept`, with the opaque fields of one more delta of a message or a call. */
export function keepOpaque(kept: Fields | undefined, delta: Fields): Fields | undefined {
  // Gemini, OpenRouter, LiteLLM, Copilot and Doubao, in that order.
  const { extra_content, reasoning_details, provider_specific_fields, reasoning_opaque, encrypted_content } = delta
  const signed = delta.function ? provider_specific_fields : undefined
  if (!(extra_content || reasoning_details || signed || reasoning_opaque || encrypted_content)) return kept
  const details = Array.isArray(reasoning_details) && reasoning_details.length ? reasoning_details : undefined
  const fields = Object.entries({
    extra_content,
    reasoning_details: details?.reduce(joinDetail, kept?.reasoning_details ?? []),
    provider_specific_fields: signed,
    reasoning_opaque,
    encrypted_content,
  }).filter(([, value]) => value)
  return fields.length ? { ...kept, ...Object.fromEntries(fields) } : kept
}

/** A detail's text comes in fragments and its signature last, and the signature holds only for the whole text. */
function joinDetail(details: Fields[], fragment: Fields): Fields[] {
  const last = details.at(-1)
  const continues =
    last && last.type === fragment.type && last.index === fragment.index && !last.signature && !last.data
  if (!continues) details.push({ ...fragment })
  else
    for (const [key, value] of Object.entries(fragment)) {
      const isProse = key === 'text' || key === 'summary'
      if (value) last[key] = isProse ? `${last[key] ?? ''}${value}` : value
    }
  return details
}
