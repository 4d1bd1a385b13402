import { parseObject } from '../json-text.ts'

// A model writes its calls as markup. A server that fails to parse it leaks it into the text or the arguments.
const TAG = '[｜|]DSML[｜|] ?'
const PARAMETER = new RegExp(`<${TAG}parameter name="([^"]*)"(?: string="(true|false)")?>(.*?)</${TAG}parameter>`, 'gs')
const WRAPPER = `</?${TAG}\\w*calls>`
const FRAME_TAG = new RegExp(`${WRAPPER}|</?${TAG}invoke[^>]*>`, 'g')
const CLOSING_TAG = new RegExp(`</${TAG}\\w+>`, 'g')
const QWEN_PARAMETER = /<parameter=([^>]+)>\n?(.*?)\n?<\/parameter>/gs

export interface LeakedCall {
  name: string
  arguments: string
}

interface Format {
  /** How the markup starts, with plain bars. */
  opener: string
  /** One call, or one tag around calls. */
  pattern: string
  /** The call that matched, `null` for a tag around calls, or `undefined` for what is only text after all. */
  read(markup: string, isOffered: (name: string) => boolean): LeakedCall | null | undefined
}

const FORMATS: Format[] = [
  // DeepSeek V3.2 and later.
  {
    opener: '<|DSML|',
    pattern: `${WRAPPER}|<${TAG}invoke name="[^"]*">.*?</${TAG}invoke>`,
    read(markup) {
      const [, name, body = ''] = /name="([^"]*)">(.*)</s.exec(markup) ?? []
      return name === undefined ? null : { name, arguments: argumentsOf(body) ?? body.trim() }
    },
  },
  // DeepSeek V3, R1 and V3.1.
  {
    opener: '<|tool▁call',
    pattern: '<｜tool▁calls▁(?:begin|end)｜>|<｜tool▁call▁begin｜>.*?<｜tool▁call▁end｜>',
    read(markup) {
      const [, name, text = ''] = /begin｜>(?:function<｜tool▁sep｜>)?([\w-]+)[^{]*(\{.*\})/s.exec(markup) ?? []
      if (name === undefined) return markup.includes('▁calls▁') ? null : undefined
      return { name, arguments: text }
    },
  },
  // Qwen and Hermes. People write this tag too, so it counts only where it names a tool on offer.
  {
    opener: '<tool_call>',
    pattern: '<tool_call>(?:(?!<tool_call>).)*?</tool_call>',
    read(markup, isOffered) {
      const body = markup.slice('<tool_call>'.length, -'</tool_call>'.length)
      const { name, arguments: given = {} } = parseObject(body) ?? {
        name: /^\s*<function=([^>]+)>/.exec(body)?.[1],
        arguments: Object.fromEntries([...body.matchAll(QWEN_PARAMETER)].map(([, key, value]) => [key, value])),
      }
      if (typeof name !== 'string' || !isOffered(name)) return undefined
      return { name, arguments: typeof given === 'string' ? given : JSON.stringify(given) }
    },
  },
]
const CALL_MARKUP = new RegExp(`(?:${FORMATS.map(({ pattern }) => `(${pattern})`).join('|')})\\s*`, 'gs')
const LONGEST_OPENER = Math.max(...FORMATS.map(({ opener }) => opener.length))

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
    this.held = ''
    for (let start = text.indexOf('<'); start >= 0; start = text.indexOf('<', start + 1)) {
      const found = text.slice(start, start + LONGEST_OPENER).replaceAll('｜', '|')
      this.closed = FORMATS.some(({ opener }) => found.startsWith(opener))
      if (!this.closed && !FORMATS.some(({ opener }) => opener.startsWith(found))) continue
      this.held = text.slice(start)
      return text.slice(0, start)
    }
    return text
  }
}

/**
 * Splits held text into calls and prose. Markup inside Markdown code is a quotation, and stays text.
 * `closing` are the calls with no prose after them.
 */
export function recoverCalls(
  shown: string,
  held: string,
  isOffered: (name: string) => boolean,
): { calls: LeakedCall[]; closing: LeakedCall[]; text: string } {
  const calls: LeakedCall[] = []
  let [text, prose, scanned, beforeProse] = ['', shown, 0, 0]
  const keep = (piece: string): void => {
    text += piece
    if (piece.trim()) beforeProse = calls.length
  }
  for (const match of held.matchAll(CALL_MARKUP)) {
    const before = held.slice(scanned, match.index)
    const format = match.slice(1).findIndex(Boolean)
    keep(before)
    prose += before
    scanned = match.index + match[0].length
    const call = endsInCode(prose) ? undefined : FORMATS[format]?.read(match[format + 1] as string, isOffered)
    if (call) calls.push(call)
    else if (call === undefined) keep(match[0])
  }
  keep(held.slice(scanned))
  return { calls, closing: calls.slice(beforeProse), text }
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
export function endsInCode(prose: string): boolean {
  const stretches = prose.split(/`{3,}|^~{3,}/m)
  const paragraph = stretches.at(-1)?.split('\n\n').at(-1)
  return stretches.length % 2 === 0 || (paragraph?.match(/`+/g)?.length ?? 0) % 2 === 1
}
