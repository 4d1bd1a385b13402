import { isRecord, type Path } from '../json.ts'

export type JsonType = 'string' | 'number' | 'integer' | 'boolean' | 'null' | 'array' | 'object'

export interface JsonSchema {
  type?: JsonType | JsonType[]
  description?: string
  properties?: Record<string, JsonSchema>
  required?: string[]
  additionalProperties?: JsonSchema | boolean
  items?: JsonSchema | JsonSchema[]
  prefixItems?: JsonSchema[]
  enum?: unknown[]
  default?: unknown
  anyOf?: JsonSchema[]
  oneOf?: JsonSchema[]
  allOf?: JsonSchema[]
  $ref?: string
  [keyword: string]: unknown
}

/** A schema as an author writes it: `required` may also be `true` on the property, and `json` means any value. */
export interface SchemaSpec {
  readonly type?: JsonType | 'json' | readonly JsonType[]
  readonly properties?: { readonly [name: string]: SchemaSpec | boolean }
  readonly required?: boolean | readonly string[]
  readonly items?: SchemaSpec | readonly SchemaSpec[] | boolean
  readonly [keyword: string]: unknown
}

const HOLDS_MAP = new Set([
  'properties',
  'patternProperties',
  '$defs',
  'definitions',
  'dependentSchemas',
  'dependencies',
])
const HOLDS_SCHEMAS = new Set([
  ...['items', 'prefixItems', 'additionalItems', 'unevaluatedItems', 'contains'],
  ...['additionalProperties', 'unevaluatedProperties', 'propertyNames'],
  ...['anyOf', 'oneOf', 'allOf', 'not', 'if', 'then', 'else'],
])

/** A copy of `schema` with each direct subschema replaced. `path` leads from the schema to that subschema. */
export function mapSubschemas(schema: JsonSchema, map: (child: JsonSchema, path: Path) => JsonSchema): JsonSchema {
  const visit = (child: unknown, ...path: Path): unknown => (isRecord(child) ? map(child, path) : child)
  const copy: JsonSchema = { ...schema }
  for (const [keyword, value] of Object.entries(schema)) {
    if (HOLDS_MAP.has(keyword) && isRecord(value)) {
      const entries = Object.entries(value).map(([name, child]) => [name, visit(child, keyword, name)])
      copy[keyword] = Object.fromEntries(entries)
    } else if (keyword === 'components' && isRecord(value) && isRecord(value.schemas)) {
      const entries = Object.entries(value.schemas).map(([name, child]) => [
        name,
        visit(child, keyword, 'schemas', name),
      ])
      copy[keyword] = { ...value, schemas: Object.fromEntries(entries) }
    } else if (HOLDS_SCHEMAS.has(keyword)) {
      copy[keyword] = Array.isArray(value) ? value.map((child, i) => visit(child, keyword, i)) : visit(value, keyword)
    }
  }
  return copy
}

export const splitPointer = (pointer: string): string[] =>
  pointer
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'))

/** The target of a local pointer such as `#/$defs/Colour`. */
export function resolveRef(root: JsonSchema, ref: string): JsonSchema | undefined {
  if (ref !== '#' && !ref.startsWith('#/')) return undefined
  let target: unknown = root
  for (const key of splitPointer(decodeURIComponent(ref))) target = (target as JsonSchema | undefined)?.[key]
  return target as JsonSchema | undefined
}

/** A schema and all that it refers to or is a union of. */
export function branchesOf(schema: unknown, root: JsonSchema): JsonSchema[] {
  const found = new Set([schema].filter(isRecord) as JsonSchema[])
  for (const { $ref, anyOf = [], oneOf = [], allOf = [] } of found) {
    for (const part of [$ref && resolveRef(root, $ref), ...anyOf, ...oneOf, ...allOf])
      if (isRecord(part)) found.add(part)
  }
  return [...found]
}

/** Many real patterns, such as `[\w-.]`, are only valid without the `u` flag. */
export function compilePattern(pattern: string): RegExp {
  try {
    return new RegExp(pattern, 'u')
  } catch {
    return new RegExp(pattern)
  }
}
