import type { JsonSchema } from '@x/dsh-tools'
import { isRecord, parseNumber } from '../ui/json.ts'

/** Which control edits a value. `json` takes whatever the others cannot. */
export type Kind = 'text' | 'number' | 'boolean' | 'choice' | 'list' | 'group' | 'json'

const MAX_REF_DEPTH = 16
/** How an OpenAPI tool names a format that it leaves to its API to check. */
const NAMED_FORMAT = /\bFormat: ([\w-]+)\)?$/

/** A schema with its reference followed, `allOf` merged, "or null" turned into `nullable`, and a `namedFormat`. */
export function flatten(given: unknown, root: JsonSchema, depth = 0): JsonSchema {
  if (!isRecord(given) || depth > MAX_REF_DEPTH) return {}
  const { $ref, allOf = [], anyOf, oneOf, ...own } = given as JsonSchema
  const inner = (schema: unknown): JsonSchema => flatten(schema, root, depth + 1)
  const branches = (anyOf ?? oneOf ?? []).map(inner)
  const options = branches.filter(({ type }) => type !== 'null')
  const parts = [...($ref ? [inner(target($ref, root))] : []), ...allOf.map(inner)]
  if (options.length === 1) parts.push(...options)
  else if (options.length && options.every((option) => option.enum))
    parts.push({ enum: options.flatMap((option) => option.enum) })
  const merged = [...parts, own].reduce(merge, {})
  const types = [merged.type ?? []].flat().filter((type) => type !== 'null')
  if (options.length < branches.length || [merged.type].flat().includes('null')) merged.nullable = true
  merged.namedFormat ??= NAMED_FORMAT.exec(own.description ?? '')?.[1]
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
  // A number box keeps as text what is too long for a number.
  if (schema.format === 'int64' && type?.includes('integer')) return 'number'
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
  // An empty box stands for no value, and a box turns every line ending into a line feed.
  if (kind === 'text') return typeof value === 'string' && value !== '' && !value.includes('\r')
  // A number that is half typed is held as text.
  if (kind === 'number' && typeof value === 'string') return /^\s*\S.*$/.test(value) && parseNumber(value) === undefined
  return typeof value === kind
}

export const indexOfChoice = (schema: JsonSchema, value: unknown): number =>
  schema.enum?.findIndex((choice) => JSON.stringify(choice) === JSON.stringify(value)) ?? -1

export type Empty = '' | null

/** The values that a field allows and that its control shows as nothing. */
export function emptiesOf(schema: JsonSchema): Empty[] {
  const kind = kindOf(schema)
  const allowsNoText = kind === 'text' && !schema.minLength && !schema.format
  const allowsNull = schema.nullable && kind !== 'json' && indexOfChoice(schema, null) < 0
  return [...(allowsNoText ? ['' as const] : []), ...(allowsNull ? [null] : [])]
}

/** What a required field sends while it is empty. */
export const emptyOf = (schema: JsonSchema): null | undefined =>
  schema.nullable && schema.default === undefined ? null : undefined

/** The value that a new list item or group starts from. */
export function blank(schema: JsonSchema, root: JsonSchema, depth = 0): unknown {
  const kind = kindOf(schema)
  if (kind !== 'group')
    return { text: '', number: 0, boolean: false, choice: schema.enum?.[0], list: [], json: null }[kind]
  // A required switch, list or group looks answered while it is untouched, so it has to be.
  const seeded = (depth < MAX_REF_DEPTH ? (schema.required ?? []) : []).flatMap((name) => {
    const property = flatten(schema.properties?.[name], root)
    if (emptyOf(property) === null) return [[name, null]]
    const isSeeded = property.default === undefined && /^(boolean|list|group)$/.test(kindOf(property))
    return isSeeded ? [[name, blank(property, root, depth + 1)]] : []
  })
  return Object.fromEntries(seeded)
}

export function typeName(schema: JsonSchema, root: JsonSchema): string {
  const own = ({ type, format, enum: choices }: JsonSchema): string =>
    choices ? 'enum' : type === 'string' && format ? String(format) : [type ?? 'json'].flat().join(' | ')
  return kindOf(schema) === 'list' ? `${own(flatten(schema.items, root))}[]` : own(schema)
}
