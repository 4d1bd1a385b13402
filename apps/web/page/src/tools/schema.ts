import type { JsonSchema } from '@x/dsh-tools'
import { isRecord } from '../ui/format.ts'

/** Which control edits a value. `json` takes whatever the others cannot. */
export type Kind = 'text' | 'number' | 'boolean' | 'choice' | 'list' | 'group' | 'json'

const MAX_REF_DEPTH = 16

/** A schema with its reference followed, `allOf` merged, and "or null" set aside. */
export function flatten(given: unknown, root: JsonSchema, depth = 0): JsonSchema {
  if (!isRecord(given) || depth > MAX_REF_DEPTH) return {}
  const { $ref, allOf = [], anyOf, oneOf, ...own } = given as JsonSchema
  const inner = (schema: unknown): JsonSchema => flatten(schema, root, depth + 1)
  const options = (anyOf ?? oneOf ?? []).map(inner).filter(({ type }) => type !== 'null')
  const parts = [...($ref ? [inner(target($ref, root))] : []), ...allOf.map(inner)]
  if (options.length === 1) parts.push(...options)
  else if (options.length && options.every((option) => option.enum))
    parts.push({ enum: options.flatMap((option) => option.enum) })
  const merged = [...parts, own].reduce(merge, {})
  const types = [merged.type ?? []].flat().filter((type) => type !== 'null')
  if (types.length === 1) merged.type = types[0]
  return 'const' in merged ? { ...merged, enum: [merged.const] } : merged
}

const merge = (a: JsonSchema, b: JsonSchema): JsonSchema => ({
  ...a,
  ...b,
  ...(a.properties && { properties: { ...a.properties, ...b.properties } }),
  ...(a.required && { required: [...a.required, ...(b.required ?? [])] }),
})

const target = (ref: string, root: JsonSchema): unknown =>
  ref
    .split('/')
    .slice(1)
    .reduce<unknown>((schema, key) => (schema as JsonSchema | undefined)?.[decodeURIComponent(key)], root)

export function kindOf(schema: JsonSchema): Kind {
  const { type, properties = {}, items, prefixItems } = schema
  if (schema.enum) return 'choice'
  if (type === 'string') return 'text'
  if (type === 'number' || type === 'integer') return 'number'
  if (type === 'boolean') return 'boolean'
  if (type === 'array') return isRecord(items) && !prefixItems ? 'list' : 'json'
  return Object.keys(properties).length ? 'group' : 'json'
}

/** Whether a kind's control can show a value as it is. A past call's arguments may be of any type. */
export function canShow(kind: Kind, value: unknown, schema: JsonSchema): boolean {
  if (value === undefined || kind === 'json') return true
  if (kind === 'choice') return indexOfChoice(schema, value) >= 0
  if (kind === 'list') return Array.isArray(value)
  if (kind === 'group') return isRecord(value)
  // A number that is half typed is held as text.
  return typeof value === (kind === 'text' ? 'string' : kind) || (kind === 'number' && typeof value === 'string')
}

export const indexOfChoice = (schema: JsonSchema, value: unknown): number =>
  schema.enum?.findIndex((choice) => JSON.stringify(choice) === JSON.stringify(value)) ?? -1

/** The value that a new list item or group starts from. */
export function blank(schema: JsonSchema, root: JsonSchema, depth = 0): unknown {
  const kind = kindOf(schema)
  if (kind !== 'group')
    return { text: '', number: 0, boolean: false, choice: schema.enum?.[0], list: [], json: null }[kind]
  // A required switch, list or group looks answered while it is untouched, so it has to be.
  const seeded = (depth < MAX_REF_DEPTH ? (schema.required ?? []) : []).flatMap((name) => {
    const property = flatten(schema.properties?.[name], root)
    const isSeeded = property.default === undefined && /^(boolean|list|group)$/.test(kindOf(property))
    return isSeeded ? [[name, blank(property, root, depth + 1)]] : []
  })
  return Object.fromEntries(seeded)
}

export function typeName(schema: JsonSchema, root: JsonSchema): string {
  const own = ({ type, enum: choices }: JsonSchema): string => (choices ? 'enum' : [type ?? 'json'].flat().join(' | '))
  return kindOf(schema) === 'list' ? `${own(flatten(schema.items, root))}[]` : own(schema)
}
