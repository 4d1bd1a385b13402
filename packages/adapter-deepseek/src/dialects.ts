import type { WireTarget } from '@x/dsh-tools/wire'
import type { ModelOptions } from '@x/llm'

type Thinking = Pick<ModelOptions, 'thinking' | 'reasoningEffort'>

/** How one kind of server differs from the rest. Responses need no dialect: one reader accepts them all. */
export interface Dialect {
  /** Tells the server by its base URL. */
  address?: RegExp
  /** Tells the server by its `Server` header, a line break, and the start of a response. */
  sign?: RegExp
  /** Whose rules a tool's schema must meet. */
  schemas: readonly WireTarget[]
  /** The fields of an assistant message that pass its reasoning back. */
  reasoningFields: readonly string[]
  /** Undefined values are left out, so a request that is silent leaves the server's defaults alone. */
  thinkingFields(options: Thinking): object
  /** How much of `tool_choice` the server honours. The rest is done by offering fewer tools. */
  toolChoice: 'all' | 'unless-thinking' | 'unnamed' | 'nothing'
  /** Default: `max_tokens`. */
  maxTokensField?: string
  /** It never refuses a long prompt, so it is asked beforehand, through Ollama's own routes. */
  cutsPrompts?: boolean
  /** It answers under any name, so its model and window show only in its list. */
  ignoresModel?: boolean
  /** How to get a larger window. */
  overflowAdvice?: string
}

const effortOrNone = ({ thinking, reasoningEffort }: Thinking): string | undefined =>
  thinking === false ? 'none' : reasoningEffort

const templateSwitch = ({ thinking }: Thinking): object =>
  thinking === undefined ? {} : { chat_template_kwargs: { thinking, enable_thinking: thinking } }

const OLLAMA_EFFORTS: Record<string, string> = { minimal: 'low', xhigh: 'high', max: 'high' }

const TABLE = {
  deepseek: {
    address: /\/\/api\.deepseek\.com\b/,
    schemas: ['deepseek'],
    reasoningFields: ['reasoning_content'],
    thinkingFields: ({ thinking, reasoningEffort }) => ({
      thinking: thinking === undefined ? undefined : { type: thinking ? 'enabled' : 'disabled' },
      reasoning_effort: reasoningEffort,
    }),
    toolChoice: 'unless-thinking',
  },
  vllm: {
    sign: /"owned_by": ?"vllm"/,
    schemas: ['deepseek'],
    reasoningFields: ['reasoning', 'reasoning_content'],
    thinkingFields: (options) => ({ ...templateSwitch(options), reasoning_effort: options.reasoningEffort }),
    toolChoice: 'all',
    overflowAdvice: 'For a larger window, start vLLM with a larger --max-model-len.',
  },
  ollama: {
    address: /:11434\b|\/\/ollama\.com\b/,
    sign: /"system_fingerprint":"fp_ollama"|"owned_by":"library"|"error":.*Go struct field ToolFunction/,
    schemas: ['ollama'],
    reasoningFields: ['reasoning'],
    thinkingFields: (options) => ({
      reasoning_effort: OLLAMA_EFFORTS[options.reasoningEffort ?? ''] ?? effortOrNone(options),
    }),
    toolChoice: 'nothing',
    cutsPrompts: true,
    overflowAdvice: 'For a larger window, start Ollama with OLLAMA_CONTEXT_LENGTH set to 32768 or more.',
  },
  'llama.cpp': {
    sign: /^llama\.cpp\n|"owned_by":"llamacpp"|"error":.*(JSON schema conversion failed|exceed_context_size)/,
    schemas: ['llama.cpp'],
    reasoningFields: ['reasoning_content'],
    thinkingFields: templateSwitch,
    toolChoice: 'unnamed',
    ignoresModel: true,
    overflowAdvice: 'For a larger window, start llama-server with a larger --ctx-size.',
  },
  openrouter: {
    address: /\/\/openrouter\.ai\b/,
    schemas: ['deepseek', 'openai', 'anthropic'],
    reasoningFields: ['reasoning'],
    thinkingFields: ({ thinking, reasoningEffort: effort }) => {
      if (effort) return { reasoning: { effort: effort === 'max' ? 'xhigh' : effort } }
      return thinking === undefined ? {} : { reasoning: { enabled: thinking } }
    },
    toolChoice: 'all',
  },
  siliconflow: {
    address: /\/\/api\.siliconflow\./,
    schemas: ['deepseek'],
    reasoningFields: ['reasoning_content'],
    thinkingFields: ({ thinking }) => ({ enable_thinking: thinking }),
    toolChoice: 'all',
  },
  openai: {
    address: /\/\/(api\.openai\.com|[\w-]+\.openai\.azure\.com|generativelanguage\.googleapis\.com)\b/,
    sign: /"error":.*('max_completion_tokens' instead|effort to 'none'|parameter: 'thinking'|supplied: thinking)/s,
    schemas: ['openai'],
    reasoningFields: [],
    thinkingFields: (options) => ({ reasoning_effort: effortOrNone(options) }),
    toolChoice: 'all',
    maxTokensField: 'max_completion_tokens',
  },
} satisfies Record<string, Dialect>

export type DialectName = keyof typeof TABLE

export const DIALECTS: Record<DialectName, Dialect> = TABLE
export const DIALECT_NAMES = Object.keys(TABLE) as DialectName[]

export const recognise = (by: 'address' | 'sign', text: string): DialectName | undefined =>
  DIALECT_NAMES.find((name) => DIALECTS[name][by]?.test(text))
