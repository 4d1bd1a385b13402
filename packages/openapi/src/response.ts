import { isUtf8 } from 'node:buffer'
import { type Finished, type Json, reply, ToolError, textContent } from '@x/dsh-tools'
import { type Answer, type ExchangeError, isRead, type Request } from './request/http.ts'
import { kindOf } from './request/media.ts'
import type { Hide } from './secrets.ts'

const MAX_REFUSAL_CHARS = 4000
const SHOWN_IMAGE = /^image\/(png|jpeg|gif|webp)$/
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g
const LONG_NUMBER = /(?:^|[:,[\s])-?(?:\d{16}|[\d.]{19}|[\d.]+[eE]\+?\d{3})/

/** A body for programs, and for the model. */
interface Sides {
  value: Json
  shown: string
}

/** The result of a whole answer. `expectsJson` is for servers that give their JSON another type. */
export function resultOf(request: Request, answer: Answer, expectsJson: boolean, hide: Hide): Finished<Json> {
  const { status, statusLine, headers, body } = answer
  const type = headers['content-type'] ?? ''
  const kind = kindOf(type)
  const mediaType = type.split(';')[0]?.trim().toLowerCase() || 'application/octet-stream'
  const isMeantAsText = kind === 'json' || kind === 'text'
  const mayBeText = isMeantAsText || !(body.includes(0) || mediaType.endsWith('pdf'))
  const decoded = mayBeText ? decode(body, type) : undefined
  const isText = decoded !== undefined
  // What cannot be decoded keeps its bytes in the value, and a reader still gets the parts that are legible.
  const legible = isMeantAsText && !isText ? ` Some are not valid in its charset:\n${body}` : ''
  const text = decoded ?? `[${mediaType}, ${body.length} bytes]${legible}`
  const isJson = isText && (kind === 'json' || (expectsJson && /^\s*[[{]/.test(text)))
  const { value, shown } = (isJson && readJson(text, hide)) || sidesOf(hide(text))

  if (status >= 300) throw refusal(request, answer, shown, hide)
  if (!body.length) {
    const names = request.method === 'HEAD' ? ['content-type', 'content-length', 'last-modified', 'etag'] : ['location']
    const lines = names.flatMap((name) => (headers[name] ? `${name}: ${headers[name]}` : []))
    return reply({ value: null, content: hide([statusLine, ...lines].join('\n')) })
  }
  if (isText) return reply({ value, content: shown || statusLine })
  const data = Buffer.from(hide(body.toString('latin1')), 'latin1').toString('base64')
  const content = SHOWN_IMAGE.test(mediaType) ? [{ type: 'image' as const, mediaType, data }] : textContent(shown)
  return reply({ value: { mediaType, data }, content })
}

function refusal(request: Request, answer: Answer, body: string, hide: Hide): ToolError {
  const { status, statusLine, headers } = answer
  const { location, 'retry-after': retryAfter } = headers
  // After a 303, the status is that of another page, and does not mean that the write was refused.
  const isOtherPage = answer.request.method !== request.method
  const isUnknown = !isRead(request.method) && (isOtherPage || leavesDoubt(status))
  const sentences = [
    `${labelOf(request)} ${isOtherPage ? `led to ${labelOf(answer.request)}, which ` : ''}answered ${statusLine}.`,
    status < 400 && location && `The redirect to ${location} was not followed.`,
    retryAfter && `Retry-After: ${retryAfter}.`,
    isUnknown && UNKNOWN,
  ]
  const cut =
    body.length > MAX_REFUSAL_CHARS ? `${body.slice(0, MAX_REFUSAL_CHARS)}… (${body.length} characters)` : body
  const message = `${hide(sentences.filter(Boolean).join(' '))}\n${cut}`.trim()
  return new ToolError(isUnknown ? 'OUTCOME_UNKNOWN' : `HTTP_${status}`, message)
}

/** The failure for an exchange that broke off. */
export function failureOf(request: Request, { code, message, progress }: ExchangeError, hide: Hide): ToolError {
  const { wasConnected, head } = progress
  const label = labelOf(request)
  const failure = (code: string, text: string): ToolError => new ToolError(code, hide(text))
  if (!wasConnected)
    return failure(code, `${label} was not sent, since ${request.url.host} could not be reached: ${message}.`)
  const what = head
    ? `${label} answered ${head.statusLine}, but then failed: ${message}.`
    : `${label} gave no answer: ${message}.`
  if (isRead(request.method)) return failure(code, code === 'LIMIT' ? `${what} Ask for less at a time.` : what)
  if (!head || leavesDoubt(head.status)) return failure('OUTCOME_UNKNOWN', `${what} ${UNKNOWN}`)
  return failure(code, head.status < 300 ? `${what} The request was carried out, so do not send it again.` : what)
}

const UNKNOWN = 'Its outcome is unknown: it may have been carried out. Check before you send it again.'

/** A crash or a gateway's error can come after the work is done. 501 and 503 say that it was never begun. */
const leavesDoubt = (status: number): boolean =>
  (status >= 500 && status !== 501 && status !== 503) || (status >= 301 && status <= 303)

/** The query may hold a key. */
const labelOf = ({ method, url }: Request): string => `${method} ${url.pathname}`

/** Nothing if the bytes are not text in the charset that `type` names. */
function decode(body: Buffer, type: string): string | undefined {
  try {
    return new TextDecoder(/charset="?([\w-]+)/i.exec(type)?.[1], { fatal: true }).decode(body)
  } catch {
    return isUtf8(body) ? body.toString() : undefined
  }
}

const sidesOf = (value: Json): Sides => ({ value, shown: typeof value === 'string' ? value : JSON.stringify(value) })

/** A float is written with 17 digits at most, so one with more is an exact decimal, such as a sum of money. */
function wouldRound(number: string): boolean {
  if (/^-?\d+$/.test(number)) return !Number.isSafeInteger(Number(number))
  const digits = number.replace(/[eE].*|\D/g, '')
  return !Number.isFinite(Number(number)) || /[1-9]\d{16,}[1-9]/.test(digits)
}

/** Nothing if the text is not JSON. A number that JavaScript would round becomes a string. */
function readJson(text: string, hide: Hide): Sides | undefined {
  const mend = (token: string): string => {
    if (token[0] !== '"') return wouldRound(token) || hide(token) !== token ? JSON.stringify(hide(token)) : token
    // An escape can disguise a credential.
    return JSON.stringify(hide(JSON.parse(token)))
  }
  try {
    const sides = sidesOf(JSON.parse(text))
    const needsMending = LONG_NUMBER.test(text) || hide(sides.shown) !== sides.shown
    return needsMending ? sidesOf(JSON.parse(text.replace(STRING_OR_NUMBER, mend))) : sides
  } catch {
    return undefined
  }
}
