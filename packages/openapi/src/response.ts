import { isUtf8 } from 'node:buffer'
import { type Finished, type Json, reply, ToolError, textContent } from '@x/dsh-tools'
import { isRead } from './document/operations.ts'
import type { Answer, ExchangeError, Request } from './request/http.ts'
import { kindOf } from './request/media.ts'

const MAX_REFUSAL_CHARS = 4000
/** Anything shorter turns up in ordinary data, which must not be altered. */
const MIN_SECRET_LENGTH = 8
const SHOWN_IMAGE = /^image\/(png|jpeg|gif|webp)$/
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g

type Hide = (text: string) => string

/** A body for programs, and for the model. */
interface Sides {
  value: Json
  shown: string
}

/** Takes credentials out of a text. Servers quote them in errors, in links to a next page, and in echoes. */
export function hiderOf(secrets: readonly string[]): Hide {
  const inJson = secrets.map((secret) => JSON.stringify(secret).slice(1, -1))
  const long = [...new Set([...secrets, ...inJson])]
    .filter((secret) => secret.length >= MIN_SECRET_LENGTH)
    .sort((a, b) => b.length - a.length)
  return (text) => long.reduce((rest, secret) => rest.replaceAll(secret, '[hidden]'), text)
}

/** The result of a whole answer. `expectsJson` is for servers that give their JSON another type. */
export function resultOf(request: Request, answer: Answer, expectsJson: boolean, hide: Hide): Finished<Json> {
  const { status, statusLine, headers, body } = answer
  const type = headers['content-type'] ?? ''
  const kind = kindOf(type)
  const mediaType = type.split(';')[0]?.trim().toLowerCase() || 'application/octet-stream'
  const isText = kind === 'json' || kind === 'text' || (isUtf8(body) && !body.includes(0) && !/pdf$/.test(mediaType))
  const text = isText ? decode(body, type) : `[${mediaType}, ${body.length} bytes]`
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

function refusal(request: Request, { status, statusLine, headers }: Answer, body: string, hide: Hide): ToolError {
  const { location, 'retry-after': retryAfter } = headers
  const isUnknown = !isRead(request.method) && leavesDoubt(status)
  const sentences = [
    `${labelOf(request)} answered ${statusLine}.`,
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

function decode(body: Buffer, type: string): string {
  try {
    return new TextDecoder(/charset="?([\w-]+)/i.exec(type)?.[1]).decode(body)
  } catch {
    return body.toString()
  }
}

const sidesOf = (value: Json): Sides => ({ value, shown: typeof value === 'string' ? value : JSON.stringify(value) })

/** Nothing if the text is not JSON. An integer that a number would round becomes a string. */
function readJson(text: string, hide: Hide): Sides | undefined {
  const mend = (token: string): string => {
    if (token[0] !== '"') return /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token
    // An escape can disguise a credential.
    return token.includes('\\') ? JSON.stringify(hide(JSON.parse(token))) : hide(token)
  }
  try {
    const sides = sidesOf(JSON.parse(text))
    const needsMending = /[:,[\s]-?\d{16}|^-?\d{16}/.test(text) || hide(sides.shown) !== sides.shown
    return needsMending ? sidesOf(JSON.parse(text.replace(STRING_OR_NUMBER, mend))) : sides
  } catch {
    return undefined
  }
}
