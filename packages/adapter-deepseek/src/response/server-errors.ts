import type { IncomingMessage } from 'node:http'
import { isRecord } from '@x/dsh-tools/internal'
import type { LlmErrorCode } from '@x/llm'
import { ModelError } from '../failure.ts'
import { parseObject } from '../json-text.ts'

const OVERFLOW =
  /maximum context length|context[_ ]length[_ ]exceeded|exceeds? (the )?(available |model's )?(maximum )?context|context (size|window) (has been )?exceeded|(prompt|input) is too long|maximum model length|max_seq_len/i
const CODE_OF_STATUS: Record<number, LlmErrorCode> = {
  401: 'AUTH',
  402: 'BALANCE',
  403: 'AUTH',
  407: 'AUTH',
  408: 'TIMEOUT',
  413: 'CONTEXT_OVERFLOW',
  429: 'RATE_LIMIT',
}
const ADVICE: [RegExp, string][] = [
  [/^401 /, 'Check DEEPSEEK_API_KEY, or the key saved in `dsh web`.'],
  [/^402 /, 'Top up the account.'],
  [/^407 /, 'Check the user name and password in HTTPS_PROXY.'],
  [
    /^40[04] .*\bmodel\b.{0,200}\bnot (exist|found)/is,
    "Set DSH_MODEL to a model that the server has. DeepSeek's are deepseek-flash and deepseek-v4-pro.",
  ],
  [/^40[45] /, 'Check the base URL. Many servers need it to end in /v1.'],
]

/** The failure that a response other than 200 stands for. */
export function httpError(
  { statusCode: status = 0, statusMessage = '', headers }: IncomingMessage,
  body: string,
): ModelError {
  if (status >= 300 && status < 400) {
    const target = headers.location?.replace(/\/\/[^/]*@/, '//').replace(/[?#].*/, '') ?? 'another address'
    const message = `The server redirects to ${target}. Redirects are not followed; set the base URL to the final address.`
    return new ModelError('BAD_RESPONSE', message, { status })
  }
  const reported = parseObject(body)
  const said = (reported ? messageOf(reported) : !/^\s*</.test(body) && body.trim()) || statusMessage
  const advice = ADVICE.find(([symptom]) => symptom.test(`${status} ${said}`))?.[1]
  const retryAfterMs = parseRetryAfter(headers['retry-after'])
  const message = `The server answered ${status}: ${sentence(said)}${advice ? ` ${advice}` : ''}`
  const contextWindow = Number(/maximum context length is (\d+)/.exec(said)?.[1])
  return new ModelError(codeOf(status, said), message, {
    status,
    ...(retryAfterMs ? { retryAfterMs } : {}),
    ...(contextWindow ? { contextWindow } : {}),
  })
}

/** The failure that a server reports inside a 200 response. */
export function reportedError(error: unknown): ModelError {
  const said = messageOf(error)
  const status = isRecord(error) ? Number(error.code) : Number.NaN
  return new ModelError(
    codeOf(status >= 400 && status < 600 ? status : 500, said),
    `The server failed: ${sentence(said)}`,
  )
}

const sentence = (text: string): string => (/[.!?。]$/.test(text) ? text : `${text}.`)

function codeOf(status: number, said: string): LlmErrorCode {
  if (status !== 429 && OVERFLOW.test(said)) return 'CONTEXT_OVERFLOW'
  if (/Content Exists Risk|was flagged|content[_ ]filter/i.test(said)) return 'CONTENT_FILTER'
  return CODE_OF_STATUS[status] ?? (status >= 500 && status !== 501 ? 'SERVER' : 'BAD_REQUEST')
}

function messageOf(error: unknown): string {
  if (typeof error === 'string') return error
  const inner = isRecord(error) && (error.message || error.error || error.detail)
  return inner ? messageOf(inner) : JSON.stringify(error)
}

/** The header holds seconds or a date. */
function parseRetryAfter(header = ''): number {
  return Math.max(0, /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now())
}
