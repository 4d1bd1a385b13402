import { type ContentBlock, nearest, type SchemaBuilder, textContent, type User } from '@x/dsh-tools'
import { isRecord } from '@x/dsh-tools/internal'
import type { LlmAdapter, ModelOptions } from '@x/llm'
import { type Confinement, type PendingFilter, SessionError, type SessionStore } from '@x/sessions'
import type { CallInput, ToolsConfig } from '@x/tool-service'
import type { AgentLimits } from './config.ts'
import type { Pluggable } from './load-plugins.ts'

export type AgentInput = string | { content: readonly ContentBlock[] }

export interface AgentOptions extends Partial<AgentLimits>, ModelOptions, Confinement {
  /** The id of the session to create or resume. Default: a new one. */
  session?: string | undefined
  /** Whom its calls are for, and who owns the session. Default: the user of the running call. */
  user?: User | undefined
  /** Answers the asks that no `approval/request` listener does. `deferred` stores the ask and ends the turn. */
  approve?: CallInput['approve']
  provider?: string
  /** A model for this agent alone, in place of the registered ones. */
  adapter?: LlmAdapter | undefined
  /** A store in place of `ctx.sessions`, for this agent and the unnamed ones that its calls make. */
  sessions?: SessionStore | undefined
}

/** A JSON Schema, a map of properties, a fluent builder, or Zod or another Standard Schema. */
export type OutputSchema = ((s: SchemaBuilder) => object) | object

export interface RunOptions<Schema = OutputSchema> {
  signal?: AbortSignal | undefined
  /** Offers the model a `final_answer` tool with this schema. What it is called with becomes the turn's `value`. */
  output?: Schema
}

export interface AnswerOptions<Schema = OutputSchema> extends RunOptions<Schema> {
  /** Who answered, for the log. */
  by?: string | undefined
  /** Logged too. With a rejection, the model is told it. */
  note?: string | undefined
}

export interface AgentsOptions extends Partial<AgentLimits> {
  model: LlmAdapter
  plugins?: readonly Pluggable[]
  /** Takes the place of the opening of the system prompt. */
  instructions?: string
  /** The config of the tool service. */
  toolsConfig?: ToolsConfig
}

type Kind = [wanted: string, fits: (value: unknown) => boolean]

const TEXT: Kind = ['text', (value) => typeof value === 'string']
const SWITCH: Kind = ['true or false', (value) => typeof value === 'boolean']
const COUNT: Kind = ['a whole number above 0', (value) => Number(value) >= 1 && Math.floor(Number(value)) === value]
const TEXTS: Kind = ['a list of texts', (value) => Array.isArray(value) && value.every(TEXT[1])]
const ADAPTER: Kind = [
  'an adapter, such as new DeepSeekAdapter({ apiKey })',
  (value) => isRecord(value) && typeof value.stream === 'function',
]

const LIMITS: Record<keyof AgentLimits, Kind> = {
  maxSteps: COUNT,
  maxResultChars: COUNT,
  contextWindow: COUNT,
  approvalExpiryMs: COUNT,
}

export const AGENTS_OPTIONS: Record<keyof AgentsOptions, Kind> = {
  ...LIMITS,
  model: ADAPTER,
  plugins: ['a list of tools, plugins or [plugin, config] pairs', Array.isArray],
  instructions: TEXT,
  toolsConfig: ['an object', isRecord],
}

export const AGENT_OPTIONS: Record<keyof AgentOptions, Kind> = {
  session: TEXT,
  user: ['an object whose id is text', (value) => isRecord(value) && typeof value.id === 'string' && value.id !== ''],
  approve: ['a function', (value) => typeof value === 'function'],
  instructions: TEXT,
  tools: ['a list of tool names', TEXTS[1]],
  roots: TEXTS,
  cwd: TEXT,
  ...LIMITS,
  provider: TEXT,
  adapter: ADAPTER,
  sessions: [
    'a store, such as new MemorySessions()',
    (value) => isRecord(value) && typeof value.acquire === 'function',
  ],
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
  output: ['a schema', (value) => isRecord(value) || typeof value === 'function'],
}

export const ANSWER_OPTIONS: Record<keyof AnswerOptions, Kind> = { ...RUN_OPTIONS, by: TEXT, note: TEXT }

export const PENDING_OPTIONS: Record<keyof PendingFilter, Kind> = {
  id: TEXT,
  session: TEXT,
  userId: TEXT,
  limit: COUNT,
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
  if (!Array.isArray(input?.content) || !input.content.every((block) => typeof block?.type === 'string'))
    throw new TypeError(`${method} takes text, or { content: [{ type: 'text', text }, …] }.`)
  for (const block of input.content as ContentBlock[]) {
    const problem = blockProblem(block)
    if (problem) throw new TypeError(`${method} was given ${problem}.`)
  }
  return input.content
}

/** A message stays in the log, so one that cannot be sent would fail every later turn too. */
function blockProblem(block: ContentBlock): string | undefined {
  if (block.type === 'text' && typeof block.text !== 'string') return 'a text block whose "text" is not text'
  if (block.type !== 'image') return undefined
  if (typeof block.data !== 'string' || !block.data || block.data.startsWith('data:'))
    return `an image whose "data" is not base64. Give it as buffer.toString('base64') does, with no "data:" in front`
  return typeof block.mediaType === 'string' ? undefined : 'an image with no "mediaType", such as "image/png"'
}

export function checkAnswer(id: unknown, answer: unknown): void {
  if (typeof id !== 'string') throw new TypeError('answer() takes the id of an ask, as pending() gives it.')
  if (!['allowed-once', 'allowed-session', 'rejected'].includes(answer as string))
    throw new TypeError('answer() takes "allowed-once", "allowed-session" or "rejected".')
}

export function checkSessionId(id: string): void {
  if (/^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.:@|+=-]{0,127}$/u.test(id)) return
  const advice = 'Use up to 128 letters, digits and _ - . : @ | + =, beginning with a letter, a digit or _.'
  throw new SessionError('BAD_SESSION_ID', `"${id.slice(0, 200)}" is not a session id. ${advice}`)
}
