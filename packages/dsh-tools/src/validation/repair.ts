import type { ErrorObject } from 'ajv'
import { formatPath, isRecord, type Json, type JsonObject, roomAfter } from '../json.ts'
import type { JsonSchema } from '../schema/json-schema.ts'
import { locate } from './violations.ts'

/** The arguments inside `{"arguments": …}` or inside a string, unless the tool has a parameter of that name. */
export function unwrap(args: Json, schema: JsonSchema, maxDepth: number): JsonObject | undefined {
  const wrapped = isRecord(args) && Object.keys(args).length === 1 && !schema.properties?.arguments
  const inner = wrapped ? args.arguments : typeof args === 'string' ? args : undefined
  const decoded = typeof inner === 'string' ? decode(inner, maxDepth) : inner
  return isRecord(decoded) ? (decoded as JsonObject) : undefined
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
    } else if (typeof data === 'string' && (keyword === 'type' || (keyword === 'enum' && !parentSchema?.type))) {
      const value = decode(data, maxDepth - steps.length)
      if (value === undefined) continue
      if (keyword === 'enum' ? !params.allowedValues.includes(value) : !hasType(value, [params.type].flat())) continue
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
