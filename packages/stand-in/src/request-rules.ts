import { checkTools } from './tool-rules.ts'
import { demand, type WireMessage, type WireRequest } from './wire.ts'

const RETIRED_MODELS = ['deepseek-chat', 'deepseek-reasoner']
const EFFORTS = ['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max']
const MAX_OUTPUT_TOKENS = 393_216
const UNANSWERED =
  "An assistant message with 'tool_calls' must be followed by tool messages responding to each 'tool_call_id'. (insufficient tool messages following tool_calls message)"

/** Parses a body, and throws a `Refusal` where the API would answer 400. */
export function acceptRequest(body: string): WireRequest {
  demand(!hasLoneSurrogate(body), 'Failed to parse the request body as JSON: unexpected end of hex escape')
  const request = parseObject(body) as WireRequest | undefined
  demand(request, 'Failed to parse the request body as JSON')
  const thinking = request.thinking ? request.thinking.type === 'enabled' : request.reasoning_effort !== 'none'
  checkOptions(request)
  checkTools(request, thinking)
  checkHistory(request, thinking)
  return request
}

function checkOptions(request: WireRequest): void {
  const { model, thinking, reasoning_effort: effort, response_format: format, max_tokens: limit = 1 } = request
  demand(typeof model === 'string' && model && !RETIRED_MODELS.includes(model), 'Model Not Exist')
  demand(!thinking || ['enabled', 'disabled'].includes(thinking.type), 'thinking.type: unknown variant')
  demand(!effort || EFFORTS.includes(effort), 'reasoning_effort: unknown variant')
  demand(!format || ['text', 'json_object'].includes(format.type), 'This response_format type is unavailable now')
  demand(request.stream || !request.stream_options, 'stream_options should be set along with stream = true')
  demand(
    Number.isInteger(limit) && limit >= 1 && limit <= MAX_OUTPUT_TOKENS,
    `Invalid max_tokens value, the valid range of max_tokens is [1, ${MAX_OUTPUT_TOKENS}]`,
  )
}

function checkHistory({ messages, tools, model }: WireRequest, thinking: boolean): void {
  demand(Array.isArray(messages) && messages.length, 'Empty input messages')
  const seen = new Set<string>()
  const open = new Set<string | undefined>()
  for (const message of messages) {
    const { role, tool_calls: calls } = message
    demand(['system', 'user', 'assistant', 'tool'].includes(role), `messages.role: unknown variant \`${role}\``)
    checkContent(message, model)
    if (role === 'tool') {
      const answered = open.delete(message.tool_call_id)
      demand(answered, "Messages with role 'tool' must be a response to a preceding message with 'tool_calls'")
      continue
    }
    demand(!open.size, UNANSWERED)
    if (role !== 'assistant') continue
    demand(calls?.length !== 0, "Invalid 'tool_calls': empty array. Expected an array with minimum length 1")
    demand(
      !thinking || !(tools || calls) || typeof message.reasoning_content === 'string',
      'The `reasoning_content` in the thinking mode must be passed back to the API.',
    )
    for (const { id, type, function: call } of calls ?? []) {
      demand(typeof id === 'string' && id && type === 'function', 'tool_calls: missing field `id` or `type`')
      demand(!seen.has(id), `Duplicate value for 'tool_call_id' of ${id}`)
      demand(/^[\w-]{1,128}$/.test(call.name ?? ''), `Invalid 'tool_calls.function.name': ${call.name}`)
      demand(parseObject(call.arguments) && !hasLoneSurrogate(call.arguments), 'invalid tool call arguments')
      seen.add(id)
      open.add(id)
    }
  }
  demand(!open.size, UNANSWERED)
}

function checkContent({ role, content, tool_calls: calls }: WireMessage, model: string): void {
  if (typeof content === 'string') return
  if (!content) {
    demand(role === 'assistant' && calls, `Invalid ${role} message: content or tool_calls must be set`)
    return
  }
  const takesImages = role === 'user' && model.includes('flash')
  for (const { type } of content) {
    demand(type === 'text' || (type === 'image_url' && takesImages), `unknown variant \`${type}\`, expected \`text\``)
  }
}

function parseObject(json: string): object | undefined {
  try {
    const value = JSON.parse(json)
    return json.trimStart().startsWith('{') ? value : undefined
  } catch {
    return undefined
  }
}

function hasLoneSurrogate(json: string): boolean {
  if (!/\\ud[89a-f]/i.test(json)) return false
  const decoded = json.replace(/\\(?:u(\w{4})|.)/g, (_, hex) => (hex ? String.fromCharCode(Number(`0x${hex}`)) : ' '))
  return !decoded.isWellFormed()
}
