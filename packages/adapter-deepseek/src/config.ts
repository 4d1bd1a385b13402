import type { ModelOptions } from '@x/llm'
import type { DialectName } from './dialects.ts'

export const DEFAULT_BASE_URL = 'https://api.deepseek.com'
export const DEFAULT_MODEL = 'deepseek-flash'
const DEFAULT_WINDOW = 1_000_000
export const MAX_OUTPUT_TOKENS = 393_216

export interface Connection {
  /** Default: DeepSeek's API. Any other server may do without a key. */
  baseURL?: string
  apiKey?: string
  /** Default: `deepseek-flash`, or the only model of a server that has no such one. */
  model?: string
}

export interface DeepSeekConfig extends Connection, ModelOptions {
  /** Default: told from `baseURL` or the server's answers, or else `deepseek`. */
  dialect?: DialectName
  /** Whether the model takes images. Default: they are sent until it refuses one. On DeepSeek's API, only to Flash. */
  images?: boolean
  /** The model's whole window in tokens, answer included. A smaller one that the server tells of counts first. */
  contextWindow?: number
  /** How long the server may send nothing at all. */
  idleTimeoutMs?: number
  maxRetries?: number
  /** The longest wait before the first retry. It doubles each time. */
  retryDelayMs?: number
  /** Makes every request, in place of Node's HTTP client and the proxy variables. */
  fetch?: typeof globalThis.fetch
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

const MODEL_OPTIONS = [
  'model',
  'thinking',
  'reasoningEffort',
  'maxTokens',
  'temperature',
  'strict',
  'toolChoice',
  'responseFormat',
] as const

export function withDefaults(options: ModelOptions, defaults: ModelOptions): ModelOptions {
  const entries = MODEL_OPTIONS.map((key) => [key, options[key] ?? defaults[key]])
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined))
}

/** What the smallest known window leaves for a prompt. The server counts `max_tokens`, or its own default, against it. */
export function roomForPrompt(windows: (number | undefined)[], { maxTokens, reasoningEffort }: ModelOptions): number {
  const known = windows.filter((each) => each !== undefined)
  const window = known.length ? Math.min(...known) : DEFAULT_WINDOW
  const serverDefault = reasoningEffort === 'max' ? 131_072 : 65_536
  return Math.ceil(window - Math.min(maxTokens ?? Math.min(serverDefault, window / 4), window / 2))
}
