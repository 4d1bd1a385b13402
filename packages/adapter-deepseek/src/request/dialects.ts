import type { ModelOptions } from '@x/llm'

type Thinking = Pick<ModelOptions, 'thinking' | 'reasoningEffort'>

/** Where servers differ in what they take. Responses need no dialect: one reader accepts them all. */
export interface Dialect {
  /** The fields of an assistant message that pass its reasoning back. */
  reasoningFields: readonly string[]
  /** Undefined values are left out, so a request that is silent leaves the server's defaults alone. */
  thinkingFields(options: Thinking): object
  /** How much of `tool_choice` the server honours. The rest is done by offering fewer tools. */
  toolChoice: 'all' | 'unless-thinking' | 'unnamed' | 'nothing'
}

const threeLevels = ({ thinking, reasoningEffort: effort }: Thinking): string | undefined => {
  if (thinking === false) return 'none'
  if (effort === 'minimal') return 'low'
  return effort === 'xhigh' || effort === 'max' ? 'high' : effort
}

const templateSwitch = ({ thinking }: Thinking): object =>
  thinking === undefined ? {} : { chat_template_kwargs: { thinking, enable_thinking: thinking } }

export const DIALECTS = {
  deepseek: {
    reasoningFields: ['reasoning_content'],
    thinkingFields: ({ thinking, reasoningEffort }) => ({
      thinking: thinking === undefined ? undefined : { type: thinking ? 'enabled' : 'disabled' },
      reasoning_effort: reasoningEffort,
    }),
    toolChoice: 'unless-thinking',
  },
  vllm: { reasoningFields: ['reasoning', 'reasoning_content'], thinkingFields: templateSwitch, toolChoice: 'all' },
  ollama: {
    reasoningFields: ['reasoning'],
    thinkingFields: (options) => ({ reasoning_effort: threeLevels(options) }),
    toolChoice: 'nothing',
  },
  'llama.cpp': { reasoningFields: ['reasoning_content'], thinkingFields: templateSwitch, toolChoice: 'unnamed' },
  openrouter: {
    reasoningFields: ['reasoning'],
    thinkingFields: ({ thinking, reasoningEffort: effort }) => {
      if (effort) return { reasoning: { effort: effort === 'max' ? 'xhigh' : effort } }
      return thinking === undefined ? {} : { reasoning: { enabled: thinking } }
    },
    toolChoice: 'all',
  },
  siliconflow: {
    reasoningFields: ['reasoning_content'],
    thinkingFields: ({ thinking }) => ({ enable_thinking: thinking }),
    toolChoice: 'all',
  },
  openai: {
    reasoningFields: [],
    thinkingFields: ({ reasoningEffort }) => ({ reasoning_effort: threeLevels({ reasoningEffort }) }),
    toolChoice: 'all',
  },
} satisfies Record<string, Dialect>

export type DialectName = keyof typeof DIALECTS

const KNOWN_ADDRESSES: [RegExp, DialectName][] = [
  [/\/\/openrouter\.ai\b/, 'openrouter'],
  [/\/\/api\.siliconflow\./, 'siliconflow'],
  [/\/\/api\.openai\.com\b/, 'openai'],
  [/:11434\b|\/\/ollama\.com\b/, 'ollama'],
]

export const guessDialect = (baseURL: string): DialectName =>
  KNOWN_ADDRESSES.find(([address]) => address.test(baseURL))?.[1] ?? 'deepseek'
