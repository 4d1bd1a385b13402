import { isRecord } from '../json.ts'
import { nearest } from '../nearest.ts'
import { compilePattern, type JsonSchema, mapSubschemas, resolveRef } from './json-schema.ts'

const TYPES = ['string', 'number', 'integer', 'boolean', 'null', 'array', 'object']
const FOREIGN_TYPES: Record<string, string> = { float: 'number', double: 'number', dict: 'object', list: 'array' }
const NUMERIC = /^((min|max)(imum|Length|Items|Properties|Contains)|exclusiveM(in|ax)imum|multipleOf)$/

/**
 * What is wrong with one schema node, and how to mend it. Schemas are compiled on first use, so this is what
 * lets a mistake show at definition.
 */
export function findMistake(node: JsonSchema, root: JsonSchema): string | undefined {
  for (const type of [node.type ?? []].flat()) {
    if (TYPES.includes(type)) continue
    const meant = FOREIGN_TYPES[type] ?? nearest(String(type), TYPES)
    return `${JSON.stringify(type)} is not a type. Use ${meant ? `"${meant}"` : `one of ${TYPES.join(', ')}`}.`
  }
  if (node.required !== undefined && !Array.isArray(node.required)) {
    return '"required" must be a list of property names, or true on the property itself.'
  }
  for (const keyword of ['enum', 'anyOf', 'oneOf', 'allOf', 'prefixItems']) {
    const list = node[keyword]
    if (list !== undefined && !(Array.isArray(list) && list.length)) return `"${keyword}" must be a non-empty array.`
  }
  for (const [keyword, value] of Object.entries(node)) {
    if (NUMERIC.test(keyword) && typeof value !== 'number') return `"${keyword}" must be a number.`
  }
  if (typeof node.items === 'string') return `"items" must be a schema, such as { type: '${node.items}' }.`
  if (node.properties !== undefined && !isRecord(node.properties)) return '"properties" must map names to schemas.'
  for (const [name, property] of Object.entries(node.properties ?? {})) {
    if (isRecord(property) || typeof property === 'boolean') continue
    return `property "${name}" must be a schema, such as { type: 'string' }.`
  }
  return patternMistake(node) ?? refMistake(node, root)
}

function patternMistake({ pattern }: JsonSchema): string | undefined {
  if (pattern === undefined) return undefined
  if (typeof pattern !== 'string') return '"pattern" must be a string. For a RegExp, pass its .source.'
  try {
    compilePattern(pattern)
    return undefined
  } catch (error) {
    return `"pattern" does not compile: ${(error as Error).message}.`
  }
}

function refMistake({ $ref }: JsonSchema, root: JsonSchema): string | undefined {
  if ($ref === undefined || resolveRef(root, $ref) !== undefined) return undefined
  // Anchors and embedded ids are ajv's to resolve.
  if (/"\$(id|anchor)":/.test(JSON.stringify(root))) return undefined
  return `"$ref" points at ${$ref}, which is not in this schema. Add it under "$defs".`
}

const NOT_KEYWORDS: Record<string, string> = {
  min: '"minimum", "minLength" or "minItems"',
  max: '"maximum", "maxLength" or "maxItems"',
}

/** JSON Schema ignores what it does not know. In a map, which is our own spelling, a lost rule is an error. */
export function findMapMistake(map: Record<string, unknown>): string | undefined {
  for (const [name, property] of Object.entries(map)) {
    for (const key of isRecord(property) ? Object.keys(property) : []) {
      const isNearRequired = key !== 'required' && key.length < 11 && nearest(key, ['required'])
      const meant = Object.hasOwn(NOT_KEYWORDS, key) ? NOT_KEYWORDS[key] : isNearRequired && '"required"'
      if (meant) return `.${name}: "${key}" is not a keyword. Use ${meant}.`
    }
  }
  return undefined
}

/** Half a map and half a JSON Schema, in which the property's own schema would count for nothing. */
export function findStrayProperty(schema: JsonSchema): string | undefined {
  if (schema.properties) return undefined
  const subschemas = new Set<unknown>()
  mapSubschemas(schema, (child) => subschemas.add(child) && child)
  const stray = Object.entries(schema).find(
    ([key, value]) => isRecord(value) && value.type && !subschemas.has(value) && !/^(x-|default|\$)/.test(key),
  )
  return stray && `: "${stray[0]}" stands beside JSON Schema's keywords. Put it under "properties".`
}
