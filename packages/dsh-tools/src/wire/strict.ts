import { type JsonSchema, resolveRef } from '../schema/json-schema.ts'
import { describeInstead, omit } from './edits.ts'

const STRICT_KEYWORDS = [
  'type',
  'description',
  'enum',
  'pattern',
  'items',
  'properties',
  'required',
  'additionalProperties',
]
const STRICT_NUMBER_KEYWORDS = [
  'const',
  'default',
  'minimum',
  'maximum',
  'exclusiveMinimum',
  'exclusiveMaximum',
  'multipleOf',
]
const STRICT_FORMATS: unknown[] = ['email', 'hostname', 'ipv4', 'ipv6', 'uuid']
const KEYWORDS_OF_TYPE: Record<string, string[]> = {
  object: ['properties', 'required', 'additionalProperties'],
  array: ['items'],
}
const MAX_STRICT_NODES = 5000

export class NotStrictError extends Error {}

/**
 * Rewrites a mended schema in the subset that DeepSeek's strict mode takes. An optional property becomes required and nullable,
 * and the pipeline reads its `null` as absent. Throws `NotStrictError` rather than forbid input that the tool needs.
 */
export function strictSchema(root: JsonSchema): JsonSchema | undefined {
  let nodes = 0

  function convert(given: JsonSchema, refs: readonly string[]): JsonSchema {
    if (++nodes > MAX_STRICT_NODES) throw new NotStrictError('too many parts')
    const { $ref, anyOf, oneOf, allOf, ...schema } = omit(given, ['$defs', 'definitions', '$id', 'title'])
    if ($ref) {
      const target = resolveRef(root, $ref)
      if (!target || refs.includes($ref)) throw new NotStrictError('a recursive or outside reference')
      return convert({ ...target, ...schema }, [...refs, $ref])
    }
    if (allOf?.length === 1 && !schema.properties) return convert({ ...allOf[0], ...schema }, refs)
    if (allOf || schema.prefixItems || Array.isArray(schema.items)) throw new NotStrictError('allOf or a tuple')
    const { description, type = typeOfValues(schema), ...shared } = schema
    const branches: JsonSchema[] | undefined =
      anyOf ?? oneOf ?? (Array.isArray(type) ? type.map((one) => ({ type: one })) : undefined)
    if (!branches) return convertTyped({ ...schema, type }, refs)
    if (given === root || (shared.properties && (anyOf || oneOf))) throw new NotStrictError('a union of argument sets')
    const alternatives = branches.map((branch) => convert({ ...(type && { type }), ...shared, ...branch }, refs))
    return { description, anyOf: alternatives.flatMap((branch) => branch.anyOf ?? [branch]) }
  }

  function convertTyped(given: JsonSchema, refs: readonly string[]): JsonSchema {
    const { type } = given
    if (typeof type !== 'string') throw new NotStrictError('a value of any type')
    if (type === 'null') return { type }
    const numeric = type === 'number' || type === 'integer'
    const foreign = Object.entries(KEYWORDS_OF_TYPE).flatMap(([owner, keywords]) => (owner === type ? [] : keywords))
    const own = omit(given, foreign)
    const { const: only, ...rest } = own
    const fitted: JsonSchema = only === undefined || numeric ? own : { ...rest, enum: [only] }
    const isSupported = (keyword: string): boolean =>
      STRICT_KEYWORDS.includes(keyword) ||
      (numeric && STRICT_NUMBER_KEYWORDS.includes(keyword)) ||
      (keyword === 'format' && STRICT_FORMATS.includes(fitted.format))
    const schema = describeInstead(
      fitted,
      Object.keys(fitted).filter((keyword) => !isSupported(keyword)),
    )
    if (type === 'array') return { ...schema, items: convert((schema.items ?? {}) as JsonSchema, refs) }
    if (type !== 'object') return schema

    const { properties = {}, required = [], additionalProperties: others } = schema
    const isBare = !Object.keys(properties).length && nodes > 1
    if (isBare || given.patternProperties || others) throw new NotStrictError('an object with free keys or none')
    const entries = Object.entries(properties).map(([name, property]) => {
      const converted = convert(property, refs)
      return [name, required.includes(name) ? converted : nullable(converted)]
    })
    return {
      ...schema,
      properties: Object.fromEntries(entries),
      required: Object.keys(properties),
      additionalProperties: false,
    }
  }

  const schema = convert(root, [])
  // Strict mode refuses an object with no properties, so a tool without parameters goes without a schema.
  return schema.required?.length ? schema : undefined
}

function typeOfValues(schema: JsonSchema): JsonSchema['type'] {
  const types = new Set((schema.enum ?? [schema.const]).map((value) => typeof value))
  return types.size === 1 ? (['string', 'number', 'boolean'] as const).find((type) => types.has(type)) : undefined
}

function nullable({ description, ...schema }: JsonSchema): JsonSchema {
  const branches = (schema.anyOf ?? [schema]).filter((branch) => branch.type !== 'null')
  return { description, anyOf: [...branches, { type: 'null' }] }
}
