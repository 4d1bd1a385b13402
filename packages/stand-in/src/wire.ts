export interface WireMessage {
  role: 'system' | 'user' | 'assistant' | 'tool'
  content: string | { type: string; text?: string; image_url?: { url: string } }[] | null
  reasoning_content?: string
  tool_calls?: { id: string; type: 'function'; function: { name: string; arguments: string } }[]
  tool_call_id?: string
}

export interface WireSchema {
  type?: string | string[]
  properties?: Record<string, WireSchema>
  required?: string[]
  items?: WireSchema
  anyOf?: WireSchema[]
  [keyword: string]: unknown
}

export interface WireTool {
  type: 'function'
  function: { name: string; description?: string; parameters?: WireSchema; strict?: boolean }
}

/** The body of `POST /chat/completions`. */
export interface WireRequest {
  model: string
  messages: WireMessage[]
  tools?: WireTool[]
  tool_choice?: string | { type: 'function'; function: { name: string } }
  thinking?: { type: string }
  reasoning_effort?: string
  max_tokens?: number
  response_format?: { type: string }
  stream?: boolean
  [field: string]: unknown
}

/** A request that the API would not serve. */
export class Refusal extends Error {
  readonly status: number

  constructor(message: string, status = 400) {
    super(message)
    this.status = status
  }
}

export function demand(holds: unknown, otherwise: string): asserts holds {
  if (!holds) throw new Refusal(otherwise)
}
