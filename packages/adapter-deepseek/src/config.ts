import type { ModelOptions } from '@x/llm'
import type { DialectName } from './request/dialects.ts'

export const DEFAULT_BASE_URL = 'https://api.deepseek.com'
export const DEFAULT_MODEL = 'deepseek-flash'
export const MAX_OUTPUT_TOKENS = 393_216

export interface Connection {
  /** Default: DeepSeek's API. Any other server may do without a key. */
  baseURL?: string
  apiKey?: string
  model?: string
}

export interface DeepSeekConfig extends Connection, ModelOptions {
  /** Default: guessed from `baseURL`, or else `deepseek`. */
  dialect?: DialectName
  /** Whether the model takes images. Default: only Flash on DeepSeek's API does. */
  images?: boolean
  /** The model's whole window in tokens, answer included. */
  contextWindow?: number
  /** How long the server may send nothing at all. */
  idleTimeoutMs?: number
  maxRetries?: number
  /** The longest wait before the first retry. It doubles each time. */
  retryDelayMs?: number
}

/** Trims each field. A blank one is unset. */
export const tidyConnection = ({ baseURL, apiKey, model }: Connection): Connection => ({
  baseURL: baseURL?.trim() || undefined,
  apiKey: apiKey?.trim() || undefined,
  model: model?.trim() || undefined,
})

export function environmentConnection(): Connection {
  const { DEEPSEEK_BASE_URL: baseURL, DEEPSEEK_API_KEY: apiKey, DSH_MODEL: model } = process.env
  return tidyConnection({ baseURL, apiKey, model })
}
