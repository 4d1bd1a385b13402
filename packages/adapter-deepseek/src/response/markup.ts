import { parseObject } from '../json-text.ts'
import { endsInCode } from './markdown.ts'

// A model writes its calls as markup. A server that fails to parse it leaks it into the text or the arguments.
const TAG = '[｜|]DSML[｜|] ?'
const PARAMETER = new RegExp(`<${TAG}parameter name="([^"]*)"(?: string="(true|false)")?>(.*?)</${TAG}parameter>`, 'gs')
const WRAPPER = `</?${TAG}\\w*calls>`
const FRAME_TAG = new RegExp(`${WRAPPER}|</?${TAG}invoke[^>]*>`, 'g')
const CLOSING_TAG = new RegExp(`</${TAG}\\w+>`, 'g')
/** Qwen Coder's form, and GLM's. */
const TAGGED_CALLS = [
  {
    call: /^<function=([^>]+)>(.*)<\/function>$/s,
    argument: /<parameter=([^>]+)>\n?((?:(?!<parameter=).)*?)\n?<\/parameter>/gs,
  },
  {
    call: /^([\w-]+)(.*)/s,
    argument: /<arg_key>([^<]+)<\/arg_key>\s*<arg_value>((?:(?!<arg_key>).)*?)<\/arg_value>/gs,
  },
]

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
    read: readTokens,
  },
  // Kimi.
  {
    opener: '<|tool_call',
    pattern: String.raw`<\|tool_calls_section_(?:begin|end)\|>|<\|tool_call_begin\|>.*?<\|tool_call_end\|>`,
    read: readTokens,
  },
  // Hermes, Qwen and GLM. People write this tag too, so it counts only where it names a tool on offer.
  {
    opener: '<tool_call>',
    pattern: '<tool_call>(?:(?!<tool_call>).)*?</tool_call>',
    read(markup, isOffered) {
      const body = markup.slice('<tool_call>'.length, -'</tool_call>'.length).trim()
      const { name, parameters = {}, arguments: given = parameters } = parseObject(body) ?? taggedCall(body) ?? {}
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
  let [text, scanned, beforeProse] = ['', 0, 0]
  const keep = (piece: string): void => {
    text += piece
    if (piece.trim()) beforeProse = calls.length
  }
  for (const match of held.matchAll(CALL_MARKUP)) {
    const format = match.slice(1).findIndex(Boolean)
    keep(held.slice(scanned, match.index))
    scanned = match.index + match[0].length
    const call = endsInCode(shown + text) ? undefined : FORMATS[format]?.read(match[format + 1] as string, isOffered)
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

/** A call spelled in special tokens: its name, and then its arguments as JSON. */
function readTokens(markup: string): ReturnType<Format['read']> {
  if (/^<.tool.calls/.test(markup)) return null
  const [, name, text = ''] =
    /^[^>]*>\s*(?:function<｜tool▁sep｜>|functions\.)?([\w-]+)[^{]*(\{.*\})/s.exec(markup) ?? []
  return name === undefined ? undefined : { name, arguments: text }
}

/** A call with a tag for each argument. Anything else among them would be lost, so then it is no call. */
function taggedCall(body: string): Record<string, unknown> | undefined {
  for (const { call, argument } of TAGGED_CALLS) {
    const [, name, list = ''] = call.exec(body) ?? []
    if (!name || list.replace(argument, '').trim()) continue
    return { name, arguments: Object.fromEntries([...list.matchAll(argument)].map(([, key, value]) => [key, value])) }
  }
  return undefined
}
