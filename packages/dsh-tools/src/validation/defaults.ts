import { isDeepStrictEqual } from 'node:util'
import type { ErrorObject } from 'ajv'
import { cloneJson, formatPath, isRecord, type Json, type JsonObject, type Path } from '../json.ts'
import { type JsonSchema, mapSubschemas, resolveRef } from '../schema/json-schema.ts'
import { CompiledSchema } from './compile.ts'
import { locate } from './violations.ts'

/** The parts of a schema that lead to a default. Ajv's own `useDefaults` would fail a call over a bad one. */
export interface DefaultsPlan {
  values: [key: string, value: Json][]
  properties: [key: string, plan: DefaultsPlan][]
  items?: DefaultsPlan | undefined
}

export function planDefaults(root: JsonSchema): DefaultsPlan | undefined {
  const plans = new Map<JsonSchema, DefaultsPlan | undefined>()

  /** The schemas that are sure to apply wherever `schema` does. */
  const partsOf = (schema: JsonSchema | undefined, found = new Set<JsonSchema>()): Set<JsonSchema> => {
    if (!isRecord(schema) || found.has(schema)) return found
    found.add(schema)
    const branches = (schema.anyOf ?? schema.oneOf ?? []).filter((branch) => branch.type !== 'null')
    const target = schema.$ref === undefined ? undefined : resolveRef(root, schema.$ref)
    for (const part of [target, ...(schema.allOf ?? []), ...(branches.length === 1 ? branches : [])])
      partsOf(part, found)
    return found
  }

  const visit = (schema: JsonSchema): DefaultsPlan | undefined => {
    if (plans.has(schema)) return plans.get(schema)
    const plan: DefaultsPlan = { values: [], properties: [] }
    plans.set(schema, plan)
    for (const { properties = {}, items, prefixItems } of partsOf(schema)) {
      for (const [key, property] of Object.entries(properties)) {
        const holder = [...partsOf(property)].find((part) => part.default !== undefined)
        if (holder) plan.values.push([key, holder.default as Json])
        const nested = visit(property)
        if (nested) plan.properties.push([key, nested])
      }
      if (isRecord(items) && !prefixItems) plan.items ??= visit(items)
    }
    if (!plan.values.length && !plan.properties.length && !plan.items) plans.set(schema, undefined)
    return plans.get(schema)
  }
  return visit(root)
}

type Filled = [holder: JsonObject, key: string]

/**
 * Fills in what is absent, and lists where. `parsed` is a schema library's reading of `value`. A default that it
 * computed or transformed is left out: it would be wrong to show, and be transformed again at the next check.
 */
export function fillDefaults(plan: DefaultsPlan, value: unknown, parsed?: unknown): Filled[] {
  const filled: Filled[] = []
  // `within` holds the defaults being filled into, or a recursive schema would fill itself for ever.
  const fill = ({ values, properties, items }: DefaultsPlan, value: unknown, from: unknown, within: Json[]): void => {
    const source = from as JsonObject | undefined
    if (Array.isArray(value)) {
      if (items) for (let i = 0; i < value.length; i++) fill(items, value[i], source?.[i], within)
      return
    }
    if (!isRecord(value)) return
    for (const [key, nested] of properties)
      if (Object.hasOwn(value, key)) fill(nested, value[key], source?.[key], within)
    for (const [key, fallback] of values) {
      if (Object.hasOwn(value, key) || within.includes(fallback)) continue
      if (parsed !== undefined && !isDeepStrictEqual(source?.[key], fallback)) continue
      filled.push([value as JsonObject, key])
      value[key] = cloneJson(fallback)
      const nested = typeof fallback === 'object' && properties.find(([name]) => name === key)?.[1]
      if (nested) fill(nested, value[key], source?.[key], [...within, fallback])
    }
  }
  fill(plan, value, parsed, [])
  return filled
}

/** Takes out again the defaults that break their own schema. Returns the errors that are left. */
export function dropBrokenDefaults(schema: CompiledSchema, args: Json, filled: readonly Filled[]): ErrorObject[] {
  const errors = schema.errorsOf(args)
  if (!errors.length || !filled.length) return errors
  const keysOf = new Map<Json, Set<string>>()
  for (const [holder, key] of filled) keysOf.set(holder, (keysOf.get(holder) ?? new Set<string>()).add(key))
  for (const { instancePath } of errors) {
    const culprit = locate(args, instancePath).findLast(({ holder, key }) => keysOf.get(holder)?.has(String(key)))
    if (culprit) delete (culprit.holder as JsonObject)[culprit.key]
  }
  return schema.errorsOf(args)
}

/** Fills in defaults, and returns what is wrong with the arguments. No default ever fails the call. */
export function errorsWithDefaults(schema: CompiledSchema, plan: DefaultsPlan | undefined, args: Json): ErrorObject[] {
  if (!plan) return schema.errorsOf(args)
  const filled = fillDefaults(plan, args)
  const errors = dropBrokenDefaults(schema, args, filled)
  if (!errors.length || !filled.length) return errors
  // A default that is right on its own can still break a rule of its parent, such as `oneOf`.
  for (const [holder, key] of filled) delete holder[key]
  return schema.errorsOf(args).length ? errors : []
}

/** The paths of the defaults that break their own schema, and so are never applied. */
export function brokenDefaults(root: JsonSchema): string[] {
  const broken: string[] = []
  const { $schema, $defs, definitions } = root
  const visit = (schema: JsonSchema, path: Path): JsonSchema => {
    if (schema.default !== undefined && !accepts({ $schema, $defs, definitions, ...schema }, schema.default)) {
      broken.push(formatPath(path.filter((key, index) => key !== 'properties' || path[index - 1] === 'properties')))
    }
    return mapSubschemas(schema, (child, step) => visit(child, [...path, ...step]))
  }
  visit(root, [])
  return broken
}

function accepts(schema: JsonSchema, value: unknown): boolean {
  // A pointer into the rest of the root cannot be followed from here, so such a default gets the benefit of the doubt.
  return (
    /"\$ref":"(?!#\/(\$defs|definitions)\/)/.test(JSON.stringify(schema)) ||
    !new CompiledSchema(schema).errorsOf(value).length
  )
}
