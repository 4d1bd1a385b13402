import { type ContentBlock, nearest, textContent } from '@x/dsh-tools'
import { isRecord } from '@x/dsh-tools/internal'
import type { ModelOptions } from '@x/llm'
import type { AgentLimits } from './config.ts'

export type AgentInput = string | { content: readonly ContentBlock[] }

export interface AgentOptions extends Partial<AgentLimits>, ModelOptions {
  /** The id of the session to create or resume. Default: a new one. */
  session?: string
  provider?: string
  cwd?: string
}

export interface RunOptions {
  signal?: AbortSignal
}

type Kind = [wanted: string, fits: (value: unknown) => boolean]

const TEXT: Kind = ['text', (value) => typeof value === 'string']
const SWITCH: Kind = ['true or false', (value) => typeof value === 'boolean']
const COUNT: Kind = ['a whole number above 0', (value) => Number(value) >= 1 && Math.floor(Number(value)) === value]

export const AGENT_OPTIONS: Record<keyof AgentOptions, Kind> = {
  session: TEXT,
  cwd: TEXT,
  maxSteps: COUNT,
  maxResultChars: COUNT,
  contextWindow: COUNT,
  provider: TEXT,
  model: TEXT,
  thinking: SWITCH,
  reasoningEffort: TEXT,
  maxTokens: COUNT,
  temperature: ['a number', Number.isFinite],
  strict: SWITCH,
  toolChoice: ['"auto", "none", "required" or { name }', (value) => typeof value === 'string' || isRecord(value)],
  responseFormat: TEXT,
}

export const RUN_OPTIONS: Record<keyof RunOptions, Kind> = {
  signal: ['an AbortSignal', (value) => value instanceof AbortSignal],
}

/** The options that have a value. A misspelt one throws, since ignoring it could leave a limit off. */
export function checkOptions<T extends object>(method: string, given: T, kinds: Record<keyof T, Kind>): T {
  if (!isRecord(given) || given instanceof AbortSignal) throw new TypeError(`${method} takes an object of options.`)
  const names = Object.keys(kinds)
  const set = Object.entries(given).filter(([, value]) => value !== undefined)
  for (const [name, value] of set) {
    if (!names.includes(name)) {
      const meant = nearest(name, names)
      const hint = meant ? `Did you mean "${meant}"?` : `It takes ${names.join(', ')}.`
      throw new TypeError(`${method} has no option "${name}". ${hint}`)
    }
    const [wanted, fits] = kinds[name as keyof T]
    if (!fits(value)) throw new TypeError(`The option "${name}" of ${method} must be ${wanted}.`)
  }
  return Object.fromEntries(set) as T
}

export function contentOf(method: string, input: AgentInput): readonly ContentBlock[] {
  if (typeof input === 'string') return textContent(input)
  if (Array.isArray(input?.content) && input.content.every((block) => typeof block?.type === 'string'))
    return input.content
  throw new TypeError(`${method} takes text, or { content: [{ type: 'text', text }, …] }.`)
}
