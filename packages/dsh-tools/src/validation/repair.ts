import type { ErrorObject } from 'ajv'
import { formatPath, isRecord, type Json, type JsonObject, roomAfter } from '../json.ts'
import { type JsonSchema, resolveRef } from '../schema/json-schema.ts'
import { locate } from './violations.ts'

/** Whether this is `{"arguments": …}` alone, sent to a tool that has no parameter of that name. */
export function isWrapper(args: Json, schema: JsonSchema): args is { arguments: Json } {
  if (!isRecord(args) || args.arguments === undefined || Object.keys(args).length > 1) return false
  const parts = new Set([schema])
  for (const { properties, required, $ref, allOf = [], anyOf = [], oneOf = [] } of parts) {
    if (properties?.arguments !== undefined || required?.includes('arguments')) return false
    for (const part of [$ref && resolveRef(schema, $ref), ...allOf, ...anyOf, ...oneOf]) if (part) parts.add(part)
  }
  return true
}

/** The object inside a wrapper or inside a string, if there is one. */
export function unwrap(args: Json, schema: JsonSchema, maxDepth: number): JsonObject | undefined {
  const inner = isWrapper(args, schema) ? (args.arguments ?? {}) : typeof args === 'string' ? args : undefined
  const decoded = typeof inner === 'string' ? decode(inner.trim() || '{}', maxDepth) : inner
  if (!isRecord(decoded)) return undefined
  return isWrapper(decoded, schema) ? unwrap(decoded, schema, maxDepth) : decoded
}

/** Mends, in place, the faults that lose nothing by it. Returns a note for each. */
export function repairValues(args: Json, errors: readonly ErrorObject[], maxDepth: number): string[] {
  const notes: string[] = []
  for (const { instancePath, keyword, params, data, parentSchema } of errors) {
    const steps = locate(args, instancePath)
    const last = steps.at(-1)
    const holder = last?.holder as JsonObject
    if (!last || holder[last.key] !== data) continue
    const path = (): string => formatPath(steps.map(({ key }) => key))
    if (data === null && !Array.isArray(holder)) {
      delete holder[last.key]
      notes.push(`${path()}: read null as absent`)
    } else if (
      typeof data === 'string' &&
      (/^(type|pattern)$/.test(keyword) || (keyword === 'enum' && !parentSchema?.type))
    ) {
      const value = decode(data, maxDepth - steps.length)
      if (value === undefined) continue
      // Text that breaks its pattern may spell another of the types allowed.
      const types =
        keyword === 'pattern' ? [parentSchema?.type].flat().filter((type) => type !== 'string') : [params.type].flat()
      if (keyword === 'enum' ? !params.allowedValues.includes(value) : !hasType(value, types)) continue
      holder[last.key] = value
      notes.push(`${path()}: read the string as ${Array.isArray(value) ? 'array' : typeof value}`)
    }
  }
  return notes
}

/** The JSON value that a string spells exactly. */
function decode(text: string, levels: number): Json | undefined {
  let value: Json
  try {
    value = JSON.parse(text)
  } catch {
    return undefined
  }
  const isExact = typeof value !== 'number' || String(value) === text.replace(/(\.\d*?)0+$/, '$1').replace(/\.$/, '')
  return isExact && value !== null && roomAfter(value, Number.POSITIVE_INFINITY, levels) >= 0 ? value : undefined
}

function hasType(value: Json, types: string[]): boolean {
  if (Number.isInteger(value) && types.includes('integer')) return true
  return types.includes(Array.isArray(value) ? 'array' : typeof value)
}
