import { parseObject } from '../json-text.ts'

// DSML is how DeepSeek's models write calls. A server that fails to parse it leaks it into text or arguments.
const TAG = '[｜|]DSML[｜|] ?'
const OPENER = '<|DSML|'
const PARAMETER = new RegExp(`<${TAG}parameter name="([^"]*)"(?: string="(true|false)")?>(.*?)</${TAG}parameter>`, 'gs')
const INVOKE = new RegExp(`<${TAG}invoke name="([^"]*)">(.*?)</${TAG}invoke>`, 'gs')
const WRAPPER = new RegExp(`</?${TAG}\\w*calls>`, 'g')
const CALL_MARKUP = new RegExp(`(?:${WRAPPER.source}|${INVOKE.source})\\s*`, 'gs')
const FRAME_TAG = new RegExp(`${WRAPPER.source}|</?${TAG}invoke[^>]*>`, 'g')
const CLOSING_TAG = new RegExp(`</${TAG}\\w+>`, 'g')

export interface LeakedCall {
  name: string
  arguments: string
}

/** Holds streamed text back from the point where markup starts, or may be starting. */
export class MarkupGate {
  held = ''
  private closed = false

  /** The text that is safe to show. */
  pass(fragment: string): string {
    if (!this.held && !fragment.includes('<')) return fragment
    this.held += fragment
    if (this.closed) return ''
    const text = this.held
    let start = text.indexOf('<')
    while (start >= 0 && !OPENER.startsWith(text.slice(start, start + OPENER.length).replaceAll('｜', '|'))) {
      start = text.indexOf('<', start + 1)
    }
    this.held = start < 0 ? '' : text.slice(start)
    this.closed = this.held.length >= OPENER.length
    return text.slice(0, text.length - this.held.length)
  }
}

/** Splits held text into calls and prose. Markup inside Markdown code is a quotation, and stays text. */
export function recoverCalls(shown: string, held: string): { calls: LeakedCall[]; text: string } {
  const calls: LeakedCall[] = []
  let prose = shown
  let scanned = 0
  const text = held.replace(CALL_MARKUP, (markup: string, name: string | undefined, body: string, offset: number) => {
    prose += held.slice(scanned, offset)
    scanned = offset + markup.length
    if (endsInCode(prose)) return markup
    if (name !== undefined) calls.push({ name, arguments: argumentsOf(body) ?? body.trim() })
    return ''
  })
  return { calls, text }
}

/** Argument text without leaked markup. Valid JSON is never changed, whatever its strings hold. */
export function recoverArguments(text: string): string {
  if (!text.includes('DSML') || parseObject(text)) return text
  const closing = text.lastIndexOf('}') + 1
  const [json, trailer] = [text.slice(0, closing), text.slice(closing)]
  if (parseObject(json) && !trailer.replace(CLOSING_TAG, '').trim()) return json
  return (text.search(PARAMETER) >= 0 && argumentsOf(text.replace(FRAME_TAG, ''))) || text
}

/** The JSON for a list of parameters, unless something else is among them. */
function argumentsOf(body: string): string | undefined {
  if (body.replace(PARAMETER, '').trim()) return undefined
  const fields = [...body.matchAll(PARAMETER)].map(([, name, isString, value]) => {
    const isJson = isString === 'false' && parseObject(`{"value":${value}}`) && parseObject(`{"value":[${value}]}`)
    return `${JSON.stringify(name)}:${isJson ? value : JSON.stringify(value)}`
  })
  return `{${fields.join(',')}}`
}

/** A stray backtick quotes nothing beyond its paragraph. */
function endsInCode(prose: string): boolean {
  const stretches = prose.split(/`{3,}|^~{3,}/m)
  const paragraph = stretches.at(-1)?.split('\n\n').at(-1)
  return stretches.length % 2 === 0 || (paragraph?.match(/`+/g)?.length ?? 0) % 2 === 1
}
