import { isRecord } from '@x/dsh-tools/internal'
import { type LlmFailure, parseRetryAfter, serverFailure } from '@x/llm'
import { ModelError } from '../failure.ts'
import type { ResponseHead } from '../http/exchange.ts'

const UNKNOWN_MODEL = /\bmodel\b.{0,200}\bnot (exist|found)|(invalid|unknown|no such) model\b|not a valid model/is

export const isUnknownModel = ({ code, message }: LlmFailure): boolean =>
  code === 'BAD_REQUEST' && UNKNOWN_MODEL.test(message)

/** The failure that a response other than 200 stands for. */
export function httpError({ status, statusText, headers }: ResponseHead, body: string): ModelError {
  if (status >= 300 && status < 400) {
    const target = headers.location?.replace(/\/\/[^/]*@/, '//').replace(/[?#].*/, '') ?? 'another address'
    const message = `The server redirects to ${target}. Redirects are not followed; set the base URL to the final address.`
    return new ModelError('BAD_RESPONSE', message, { status })
  }
  const isPage = /^\s*(<|$)/.test(body)
  const failure = serverFailure(status, isPage ? statusText : body.trim())
  const retryAfterMs = parseRetryAfter(headers['retry-after'])
  const message = `The server answered ${status}: ${failure.message} ${adviceFor(status, failure)}`.trim()
  return new ModelError(failure.code, message, { ...failure, status, ...(retryAfterMs ? { retryAfterMs } : {}) })
}

/** The failure that a server reports inside a 200 response. */
export function reportedError(error: unknown): ModelError {
  const status = isRecord(error) ? Number(error.code) : Number.NaN
  const failure = serverFailure(status >= 400 && status < 600 ? status : 500, error)
  return new ModelError(failure.code, `The server failed: ${failure.message}`, failure)
}

function adviceFor(status: number, failure: LlmFailure): string {
  if (failure.code === 'BALANCE') return 'Top up the account.'
  if (status === 401) return 'Check DEEPSEEK_API_KEY, or the key saved in `dsh web`.'
  if (status === 407) return 'Check the user name and password in HTTPS_PROXY.'
  if (isUnknownModel(failure)) return ''
  return status === 404 || status === 405 ? 'Check the base URL. Many servers need it to end in /v1.' : ''
}
