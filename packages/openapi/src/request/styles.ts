// OpenAPI's ways to write a value as text.
import { type Json, ToolError } from '@x/dsh-tools'
import { isRecord } from '@x/dsh-tools/internal'
import type { Serialization } from '../document/types.ts'

export type Pair = [name: string, text: string]
type Encode = (text: string) => string

const DELIMITERS: Record<string, string> = { spaceDelimited: ' ', pipeDelimited: '|', tabDelimited: '\t' }

const STYLES = ['form', 'simple', 'label', 'matrix', 'deepObject', ...Object.keys(DELIMITERS)]

/** A value that is written in another style than the API's would be misread without a word. */
export function checkStyle(how: Serialization | null): void {
  if (how?.style && !STYLES.includes(how.style))
    throw new Error(`the style "${how.style}" is none of ${STYLES.join(', ')}.`)
}

export const verbatim: Encode = (text) => text

/** Lone surrogates, which have no UTF-8, become U+FFFD. */
export const percentEncode: Encode = (text) =>
  encodeURIComponent(text.replace(/\p{Cs}/gu, '\ufffd')).replace(
    /[!'()*]/g,
    (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`,
  )

/** For `allowReserved`. The characters that end or alter a query's value stay encoded. */
const encodeLightly: Encode = (text) => percentEncode(text).replace(/%(2[1489ACF]|3[AF]|40|5[BD])/g, decodeURIComponent)

export const textOf = (value: Json): string =>
  value === null ? '' : typeof value === 'object' ? JSON.stringify(value) : String(value)

export const refuse = (argument: string, problem: string): never => {
  throw new ToolError('INVALID_ARGS', `Nothing was sent. ${argument}: ${problem}.`)
}

/** The pairs for a query, a cookie or a form. */
export function pairsOf(name: string, value: Json, how: Serialization, encodeName = percentEncode): Pair[] {
  const { style = 'form', explode = style === 'form' } = how
  const encode = how.allowReserved && encodeName === percentEncode ? encodeLightly : encodeName
  const pair = ([key, member]: [string, Json]): Pair => [encodeName(key), encode(textOf(member))]
  if (style === 'deepObject') return bracketed(name, value).map(pair)
  if (typeof value !== 'object' || value === null) return [pair([name, value])]
  if (explode) {
    const entries = Array.isArray(value) ? [[name, value] as const] : Object.entries(value)
    return entries.flatMap(([key, member]) =>
      (Array.isArray(member) ? member : [member]).map((item) => pair([key, item])),
    )
  }
  const items = itemsOf(value, false, encode)
  return items.length ? [[encodeName(name), items.join(delimiterOf(style, encode))]] : []
}

/** The text for a path or a header. */
export function expand(name: string, value: Json, { style, explode = false }: Serialization, encode: Encode): string {
  const items = itemsOf(value, explode, encode)
  if (style === 'label') return `.${items.join(explode ? '.' : ',')}`
  if (style !== 'matrix') return items.join(delimiterOf(style, encode))
  const lead = explode && isRecord(value) ? ';' : `;${encode(name)}=`
  return (explode ? items : [items.join(',')]).map((item) => (item ? lead + item : lead.slice(0, -1))).join('')
}

function itemsOf(value: Json, explode: boolean, encode: Encode): string[] {
  const text = (member: Json): string => encode(textOf(member))
  if (!isRecord(value)) return Array.isArray(value) ? value.map(text) : [text(value)]
  const entries = Object.entries(value).map((entry) => entry.map(text))
  return explode ? entries.map((entry) => entry.join('=')) : entries.flat()
}

function delimiterOf(style: string | undefined, encode: Encode): string {
  const delimiter = DELIMITERS[style ?? '']
  return delimiter ? encode(delimiter) : ','
}

/** `items[0][price]`. An empty list or object gives nothing, since servers take `name=` as an order to clear it. */
function bracketed(name: string, value: Json): [string, Json][] {
  if (typeof value !== 'object' || value === null) return [[name, value]]
  return Object.entries(value).flatMap(([key, member]) =>
    /[[\]]/.test(key) ? refuse(name, `the key "${key}" may have no brackets`) : bracketed(`${name}[${key}]`, member),
  )
}

export const joinPairs = (pairs: readonly Pair[], separator = '&'): string =>
  pairs.map((pair) => pair.join('=')).join(separator)
