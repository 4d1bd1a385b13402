// How any adapter reads a server's errors, so that each has the same codes and retries.
import { isRecord } from '@x/dsh-tools/internal'
import type { LlmErrorCode, LlmFailure } from './protocol.ts'

/** What an error says, in words for people and in labels for programs, however deep a gateway has wrapped them. */
interface Report {
  messages: string[]
  labels: string[]
}

/** Each says that the prompt is too long, and captures the window. */
const WINDOWS = [
  /\bn_ctx=(\d+)/,
  /(?:context|prompt|input|model) (?:length|size|window|limit)(?: is| of)?(?: only)?:? \(?(\d+)\b(?! (?:tokens )?exceed)/i,
  /(\d+) maximum\b/,
  /(?:tokens allowed|token limit:|(?:configured|exceeds the) limit of|max_seq_len|input length should be \[1,) ?\(?(\d+)/i,
]
const OVERFLOWS = [
  /context[_ ](length|size|window)[_ ](has been )?exceed|exceed_context_size|max_seq_len/i,
  /maximum (context|model|prompt) length|context length (is|of) only|range of input length/i,
  /(exceeds?|(longer|greater) than) (the |this )?(available |model'?s? )?(max(imum)? )?(allowed )?(context|input (length|tokens?)|token limit)/i,
  /exceeded model token limit|(input|prompt) token.{0,30} exceeds?|prompt exceeds max length/i,
  /(prompt|input) (is )?too long|reduce the length of the messages/i,
  /(输入|上下文|prompt).{0,12}(超长|过长|超过|超出)/i,
]
/** Not "exceeded your current quota", which Gemini says of a limit that passes within a minute. */
const SPENT =
  /insufficient[_ ](user_)?(quota|balance|credits?|funds)|exceeded_current_quota|billing_(hard_limit|not_active)|(credit|account) balance is (too low|insufficient)|arrearage|余额不足|欠费/i
/** Qwen labels its limit on tokens a minute `insufficient_quota`. */
const THROTTLED = /(?<!free )allocated quota exceeded|#token-limit/i
const FILTERED = /Content Exists Risk|was flagged|content[_ ](filter|policy_violation)|data_inspection_failed/i
const WRONG_KEY = /invalid_api_key|API key not valid/i

const CODE_OF_STATUS: Record<number, LlmErrorCode> = {
  401: 'AUTH',
  402: 'BALANCE',
  403: 'AUTH',
  407: 'AUTH',
  408: 'TIMEOUT',
  413: 'CONTEXT_OVERFLOW',
  429: 'RATE_LIMIT',
}

const TRANSIENT: readonly LlmErrorCode[] = [
  'RATE_LIMIT',
  'SERVER',
  'NETWORK',
  'TIMEOUT',
  'INTERRUPTED',
  'EMPTY_RESPONSE',
]

/** A failure that is retryable if its code is of the kind that passes. */
export function llmFailure(code: LlmErrorCode, message: string, details?: Partial<LlmFailure>): LlmFailure {
  return { retryable: TRANSIENT.includes(code), ...details, code, message }
}

/** What a server's error comes to. `error` is the response's body, as text or parsed. */
export function serverFailure(status: number, error: unknown): LlmFailure {
  const report: Report = { messages: [], labels: [] }
  collect(error, report)
  const said = [...new Set(report.messages)].join(': ') || (typeof error === 'string' ? error : JSON.stringify(error))
  const evidence = `${report.labels.join(' ')}\n${said}`
  const failure = llmFailure(codeOf(status, evidence), /[.!?。]$/.test(said) ? said : `${said}.`)
  const plain = evidence.replace(/(?<=\d),(?=\d{3}\b)/g, '')
  const contextWindow = Number(WINDOWS.map((form) => form.exec(plain)?.[1]).find(Boolean))
  return failure.code === 'CONTEXT_OVERFLOW' && contextWindow ? { ...failure, contextWindow } : failure
}

function collect(error: unknown, report: Report): void {
  if (typeof error === 'string') {
    const wrapped = /^\s*[{[]/.test(error) && parsed(error)
    if (wrapped) collect(wrapped, report)
    else if (error) report.messages.push(error)
  } else if (Array.isArray(error)) collect(error[0], report)
  else if (isRecord(error)) {
    const { code, type, n_ctx: window, metadata, base_resp: base } = error
    report.labels.push(`${code ?? ''} ${type ?? ''}${window ? ` n_ctx=${window}` : ''}`)
    // OpenRouter's own message is only "Provider returned error".
    const causes = [error.error, error.detail, isRecord(metadata) && metadata.raw, isRecord(base) && base.status_msg]
    // FastAPI's `msg` means little without its `loc`, so that error is shown whole.
    for (const part of [error.message, !error.loc && error.msg, ...causes]) collect(part, report)
  }
}

function codeOf(status: number, evidence: string): LlmErrorCode {
  if (THROTTLED.test(evidence)) return 'RATE_LIMIT'
  if (SPENT.test(evidence)) return 'BALANCE'
  // A limit on tokens a minute is worded much like a window.
  if (status !== 429 && OVERFLOWS.some((form) => form.test(evidence))) return 'CONTEXT_OVERFLOW'
  if (FILTERED.test(evidence)) return 'CONTENT_FILTER'
  if (WRONG_KEY.test(evidence)) return 'AUTH'
  if (status === 500 && /\brate_limit/.test(evidence)) return 'RATE_LIMIT'
  return CODE_OF_STATUS[status] ?? (status >= 500 && status !== 501 ? 'SERVER' : 'BAD_REQUEST')
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

/** The header holds seconds or a date. */
export function parseRetryAfter(header = ''): number {
  return Math.max(0, /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now())
}
