import { isUtf8 } from 'node:buffer'
import { readFileSync, statSync } from 'node:fs'
import { createRequire } from 'node:module'
import { messageOf } from '@x/dsh-tools'
import type { YAMLException } from 'js-yaml'
import { compactJson } from './compact-json.ts'

export const MAX_DOCUMENT_BYTES = 128 * 2 ** 20
const MAX_REPEATED_VALUES = 1_000_000
const MAX_DEPTH = 500

/** What a text picks up when it is pasted or typed, and a parser's own message does not name. */
const LIKELY_CAUSES: [RegExp, string][] = [
  [/^\s*```/, 'Take away the ``` lines around it.'],
  [/^ *\/[/*]/m, 'Take out its // or /* comments.'],
  [/^ *[\u00a0\u3000]|:[\u00a0\u3000]|^ *"?\w+"?：/m, 'Look for a no-break or full-width space or colon.'],
]

function invalid(place: string, format: string, problem: string, text: string): Error {
  const cause = LIKELY_CAUSES.find(([pattern]) => pattern.test(text))?.[1] ?? ''
  return new Error(`${place} is not valid ${format}: ${problem.replace(/\s+/g, ' ')}. ${cause}`.trim())
}

export const parseFile = (file: string, label = file): unknown => parseText(readText(file, label), label)

/** JSON or YAML. `label` names the document in errors. */
export const parseDocument = (bytes: Buffer, label: string): unknown => parseText(decode(bytes, label), label)

/** Apart from the parsing, so that the file's bytes can be freed during that. */
function readText(file: string, label: string): string {
  const stats = statSync(file, { throwIfNoEntry: false })
  if (!stats?.isFile()) throw new Error(`there is no file ${label}.`)
  if (stats.size > MAX_DOCUMENT_BYTES) throw new Error(`${label} is over the limit of ${MAX_DOCUMENT_BYTES} bytes.`)
  return decode(readFileSync(file), label)
}

function decode(bytes: Buffer, label: string): string {
  if (!isUtf8(bytes)) throw new Error(`${label} is not UTF-8 text. Save it as UTF-8.`)
  const [first] = new TextDecoder().decode(bytes.subarray(0, 1000)).trimStart()
  if (first === '<') throw new Error(`${label} is a web page. Give the JSON or YAML document that the page shows.`)
  return first === '{' ? compactJson(bytes.subarray(bytes.indexOf('{'))) : new TextDecoder().decode(bytes)
}

const parseText = (text: string, label: string): unknown => (text.startsWith('{') ? parseJson : parseYaml)(text, label)

function parseJson(text: string, label: string): unknown {
  try {
    return JSON.parse(text)
  } catch (error) {
    const [, problem = messageOf(error), position] = /^(.*) in JSON at position (\d+)/.exec(messageOf(error)) ?? []
    const line = position ? `:${text.slice(0, Number(position)).split('\n').length}` : ''
    throw invalid(label + line, 'JSON', problem.replace(/ is not valid JSON$/, ''), text)
  }
}

function parseYaml(text: string, label: string): unknown {
  // Loaded here, since a JSON document has no use for it.
  const { load, CORE_SCHEMA, mergeTag }: typeof import('js-yaml') = createRequire(import.meta.url)('js-yaml')
  let parsed: unknown
  try {
    parsed = load(text, { schema: CORE_SCHEMA.withTags(mergeTag), maxDepth: MAX_DEPTH })
  } catch (error) {
    const { mark, reason = messageOf(error) } = error as YAMLException
    throw invalid(mark ? `${label}:${mark.line + 1}` : label, 'YAML', reason, text)
  }
  let room = text.length + MAX_REPEATED_VALUES
  const measure = (value: unknown, depth: number): void => {
    if (room-- < 0 || depth > MAX_DEPTH) throw new Error(`${label} has YAML aliases that expand too far. Use "$ref".`)
    if (typeof value === 'object' && value) for (const member of Object.values(value)) measure(member, depth + 1)
  }
  measure(parsed, 0)
  return parsed
}
