import type { ServerResponse } from 'node:http'
import { setTimeout as sleep } from 'node:timers/promises'
import { countTokens } from './prompt.ts'
import type { WireRequest } from './wire.ts'

export interface ScriptedCall {
  name: string
  /** A string is sent as it is, so it may be broken JSON. */
  arguments: object | string
  id?: string
}

export interface ScriptedReply {
  text?: string
  reasoning?: string
  calls?: ScriptedCall[]
  /** The wire's `finish_reason`. Default: `tool_calls` or `stop`. */
  finish?: string
  /** Wire fields, such as `prompt_tokens`, that replace the counted ones. */
  usage?: Record<string, unknown>
  /** Answers with this HTTP error, and `message`, in place of a completion. */
  status?: number
  message?: string
  headers?: Record<string, string>
  /** What happens after the text and calls, in place of a proper ending. */
  fault?: 'drop' | 'no-done' | 'error-event' | 'hang'
  /** The wait between events. */
  delayMs?: number
  /** The whole response body. */
  raw?: string
}

export type Reply = string | ScriptedReply

export interface Turn {
  request: WireRequest
  index: number
  promptTokens: number
  cachedTokens: number
}

export function sendJson(response: ServerResponse, status: number, body: object, headers?: object): void {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body))
}

export const errorBody = (message: string): object => ({
  error: { message, type: 'invalid_request_error', param: null, code: 'invalid_request_error' },
})

export async function sendReply(response: ServerResponse, reply: ScriptedReply, turn: Turn): Promise<void> {
  const { status = 200, headers, raw, text = '', reasoning = '' } = reply
  const streamHeaders = { 'content-type': 'text/event-stream', ...headers }
  if (raw !== undefined) return void response.writeHead(status, streamHeaders).end(raw)
  if (status !== 200) return sendJson(response, status, errorBody(reply.message ?? `Error ${status}`), headers)

  const calls = (reply.calls ?? []).map(({ id, name, arguments: args }, position) => ({
    id: id ?? `call_${turn.index}_${position}`,
    type: 'function',
    function: { name, arguments: typeof args === 'string' ? args : JSON.stringify(args) },
  }))
  const finish = reply.finish ?? (calls.length ? 'tool_calls' : 'stop')
  const output = text + calls.map((call) => call.function.arguments).join('')
  const usage = { ...countUsage(turn, output, reasoning), ...reply.usage }
  const envelope = { id: `completion-${turn.index}`, model: turn.request.model }
  if (!turn.request.stream) {
    const message = { role: 'assistant', content: text, reasoning_content: reasoning, tool_calls: reply.calls && calls }
    return sendJson(response, 200, { ...envelope, choices: [{ index: 0, message, finish_reason: finish }], usage })
  }

  const send = (fields: object): boolean => response.write(`data: ${JSON.stringify({ ...envelope, ...fields })}\n\n`)
  const deltas = [
    { role: 'assistant', content: null, reasoning_content: '' },
    ...fragments(reasoning).map((part) => ({ content: null, reasoning_content: part })),
    ...fragments(text).map((part) => ({ content: part, reasoning_content: null })),
    ...calls.flatMap((call, index) => [
      { tool_calls: [{ index, ...call, function: { name: call.function.name, arguments: '' } }] },
      ...fragments(call.function.arguments).map((part) => ({ tool_calls: [{ index, function: { arguments: part } }] })),
    ]),
  ]
  response.writeHead(200, streamHeaders).write(': keep-alive\n\n')
  for (const delta of deltas) {
    send({ choices: [{ index: 0, delta, finish_reason: null }] })
    if (reply.delayMs) await sleep(reply.delayMs)
    if (response.destroyed) return
  }
  if (reply.fault === 'hang') return
  if (reply.fault === 'drop') return void response.write('\n', () => response.destroy())
  if (reply.fault === 'error-event') {
    send({ choices: [], error: { message: reply.message ?? 'The server had an error.', type: 'server_error' } })
  } else if (!reply.fault) {
    send({ choices: [{ index: 0, delta: { content: '' }, finish_reason: finish }], usage })
    response.write('data: [DONE]\n\n')
  }
  response.end()
}

function countUsage({ promptTokens, cachedTokens }: Turn, output: string, reasoning: string): object {
  const completionTokens = countTokens(output.length + reasoning.length)
  return {
    prompt_tokens: promptTokens,
    completion_tokens: completionTokens,
    total_tokens: promptTokens + completionTokens,
    prompt_cache_hit_tokens: cachedTokens,
    prompt_cache_miss_tokens: promptTokens - cachedTokens,
    prompt_tokens_details: { cached_tokens: cachedTokens },
    completion_tokens_details: { reasoning_tokens: countTokens(reasoning.length) },
  }
}

/** Eight characters each, or more for a long text, so that a large reply stays quick. */
function fragments(text: string): string[] {
  return text.match(new RegExp(`.{1,${Math.max(8, Math.ceil(text.length / 500))}}`, 'gsu')) ?? []
}
