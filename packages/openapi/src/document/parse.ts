import { isUtf8 } from 'node:buffer'
import { readFileSync, statSync } from 'node:fs'
import { createRequire } from 'node:module'
import { messageOf } from '@x/dsh-tools'
import type { YAMLException } from 'js-yaml'
import { compactJson } from './compact-json.ts'

export const MAX_DOCUMENT_BYTES = 128 * 2 ** 20
const MAX_REPEATED_VALUES = 1_000_000
const MAX_DEPTH = 500

export function parseFile(file: string, label = file): unknown {
  const stats = statSync(file, { throwIfNoEntry: false })
  if (!stats?.isFile()) throw new Error(`there is no file ${label}.`)
  if (stats.size > MAX_DOCUMENT_BYTES) throw new Error(`${label} is over the limit of ${MAX_DOCUMENT_BYTES} bytes.`)
  return parseDocument(readFileSync(file), label)
}

/** JSON or YAML. `label` names the document in errors. */
export function parseDocument(bytes: Buffer, label: string): unknown {
  return parseText(textOf(bytes, label), label)
}

function textOf(bytes: Buffer, label: string): string {
  if (!isUtf8(bytes)) throw new Error(`${label} is not UTF-8 text. Save it as UTF-8.`)
  const start = new TextDecoder().decode(bytes.subarray(0, 1000)).trimStart()
  if (start[0] === '<') throw new Error(`${label} is a web page. Give the JSON or YAML document that the page shows.`)
  return start[0] === '{' ? compactJson(bytes.subarray(bytes.indexOf('{'))) : new TextDecoder().decode(bytes)
}

function parseText(text: string, label: string): unknown {
  if (text[0] !== '{') return parseYaml(text, label)
  try {
    return JSON.parse(text)
  } catch (error) {
    const [, problem = messageOf(error), position] = /^(.*) in JSON at position (\d+)/.exec(messageOf(error)) ?? []
    const line = position ? `:${text.slice(0, Number(position)).split('\n').length}` : ''
    throw new Error(`${label}${line} is not valid JSON: ${problem}.`)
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
    throw new Error(`${label}${mark ? `:${mark.line + 1}` : ''} is not valid YAML: ${reason}.`)
  }
  let room = text.length + MAX_REPEATED_VALUES
  const measure = (value: unknown, depth: number): void => {
    if (room-- < 0 || depth > MAX_DEPTH) throw new Error(`${label} has YAML aliases that expand too far. Use "$ref".`)
    if (typeof value === 'object' && value) for (const member of Object.values(value)) measure(member, depth + 1)
  }
  measure(parsed, 0)
  return parsed
}
