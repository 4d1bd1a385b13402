import { mendName } from '@x/dsh-tools/wire'
import type { LlmRequest, ModelOptions, ToolSchema } from '@x/llm'
import { MAX_OUTPUT_TOKENS } from '../config.ts'
import type { Dialect } from '../dialects.ts'
import { ModelError } from '../failure.ts'
import { wireJson } from '../json-text.ts'
import { serializeMessages } from './history.ts'
import type { MessageFormat } from './messages.ts'
import { type Toolset, toolsetOf } from './toolset.ts'

const NO_TOOLS: readonly ToolSchema[] = []
const OPEN_MESSAGES = Buffer.from('"messages":[')
const CLOSE = Buffer.from(']}')

export interface Body {
  parts: Buffer[]
  toolset: Toolset
}

/** A request's body, in a few parts. Messages come last, so each step's body extends the one before. */
export function buildBody(request: LlmRequest, options: ModelOptions, format: MessageFormat): Body {
  const { dialect } = format
  const { tools, choice } = chooseTools(request.tools ?? NO_TOOLS, options.toolChoice, dialect)
  const toolset = toolsetOf(tools, options.strict ?? false, dialect)
  const forced = choice !== undefined && choice !== 'auto' && choice !== 'none'
  const effort = options.reasoningEffort === 'none' ? undefined : options.reasoningEffort
  const wanted = options.thinking ?? (options.reasoningEffort && effort !== undefined)
  const thinking = forced && dialect.toolChoice === 'unless-thinking' ? false : wanted
  const fields = wireJson({
    model: options.model,
    stream: true,
    stream_options: { include_usage: true },
    ...dialect.thinkingFields({ thinking, reasoningEffort: thinking ? effort : undefined }),
    [dialect.maxTokensField ?? 'max_tokens']: options.maxTokens && Math.min(options.maxTokens, MAX_OUTPUT_TOKENS),
    temperature: options.temperature,
    response_format: options.responseFormat && { type: options.responseFormat },
    tool_choice: choice,
  })
  const messages = serializeMessages(request.system, request.messages, format)
  return { parts: [Buffer.from(`${fields.slice(0, -1)},`), toolset.json, OPEN_MESSAGES, ...messages, CLOSE], toolset }
}

function chooseTools(
  tools: readonly ToolSchema[],
  wanted: ModelOptions['toolChoice'],
  { toolChoice: support }: Dialect,
): { tools: readonly ToolSchema[]; choice?: string | object } {
  if (!tools.length) return { tools }
  if (typeof wanted !== 'object') {
    return support === 'nothing' ? { tools: wanted === 'none' ? NO_TOOLS : tools } : { tools, choice: wanted }
  }
  const named = tools.filter((tool) => tool.name === wanted.name)
  if (!named.length)
    throw new ModelError('BAD_REQUEST', `toolChoice names "${wanted.name}", which is not among the tools.`)
  if (support === 'nothing') return { tools: named }
  if (support === 'unnamed') return { tools: named, choice: 'required' }
  return { tools, choice: { type: 'function', function: { name: mendName(wanted.name) } } }
}
