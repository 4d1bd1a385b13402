import { DefinitionError } from '../errors.ts'
import { formatPath, isRecord, type Path } from '../json.ts'
import { type JsonSchema, mapSubschemas, resolveRef, splitPointer } from './json-schema.ts'
import { findMapMistake, findMistake, findStrayProperty } from './mistakes.ts'

const ROOT_KEYWORDS = ['type', '$schema', '$ref', 'required', 'additionalProperties', 'anyOf', 'oneOf', 'allOf', 'enum']
const MAX_DEPTH = 200

/** A map may have properties named `type`, `properties` or `required`; there they hold schemas. */
function isPropertyMap(spec: Record<string, unknown>): boolean {
  if (ROOT_KEYWORDS.some((keyword) => spec[keyword] !== undefined && !isRecord(spec[keyword]))) return false
  const { properties, ...rest } = spec
  const listsProperties = isRecord(properties) && Object.values(properties).every(isRecord)
  return !listsProperties || Object.keys(rest).some((key) => isRecord(rest[key]) && !/^(\$defs|definitions)$/.test(key))
}

/** A JSON Schema or a property map, as a JSON Schema with an object at its root. */
export function inputSchema(spec: unknown, where: string): JsonSchema {
  if (!isRecord(spec)) throw new DefinitionError(`${where} must be a JSON Schema or a map of properties.`)
  refuseOldZod(spec, where)
  const mistake = isPropertyMap(spec) ? findMapMistake(spec) : findStrayProperty(spec)
  if (mistake) throw new DefinitionError(`${where}${mistake}`)
  if (isPropertyMap(spec)) return normalize({ type: 'object', properties: spec, additionalProperties: false }, where)
  if (![spec.type ?? 'object'].flat().includes('object')) {
    const mend = `Wrap it: { value: { type: ${JSON.stringify(spec.type)} } }`
    throw new DefinitionError(`${where} must describe an object, because models send named arguments. ${mend}.`)
  }
  return normalize({ ...spec, type: 'object' }, where)
}

export function outputSchema(spec: unknown, where: string): JsonSchema {
  if (!isRecord(spec)) throw new DefinitionError(`${where} must be a JSON Schema.`)
  refuseOldZod(spec, where)
  const values = Object.values(spec)
  const isMap = values.length > 0 && values.every(isRecord) && isPropertyMap(spec)
  return normalize(isMap ? { type: 'object', properties: spec } : spec, where, true)
}

/** It would pass for a JSON Schema with no rules, and so check nothing. */
function refuseOldZod(spec: Record<string, unknown>, where: string): void {
  if (typeof spec.safeParse === 'function') throw new DefinitionError(`${where} needs Zod 3.24 or newer. Update Zod.`)
}

function normalize(spec: Record<string, unknown>, where: string, isOutput = false): JsonSchema {
  const root = spec as JsonSchema
  const visit = (given: JsonSchema, path: Path): JsonSchema => {
    const fail = (mistake: string): never => {
      throw new DefinitionError(
        `${formatPath([where, ...path.slice(0, 24)]).replace(/^\["(.*?)"\]/, '$1')}: ${mistake}`,
      )
    }
    if (path.length > MAX_DEPTH) fail('the schema contains itself. Use "$ref" for recursion.')
    if ('safeParse' in given || '~standard' in given || 'toSchema' in given)
      fail('a Zod or fluent field belongs under "schema", as a whole.')
    const node = standardise(given, isOutput)
    const mistake = findMistake(node, root)
    if (mistake) fail(mistake)
    return mapSubschemas(node, (child, step) => visit(child, [...path, ...step]))
  }
  return inlineRoot(visit(root, []))
}

/** A root that only points at a definition, as a named Zod schema's does, would show a model no properties. */
function inlineRoot(root: JsonSchema): JsonSchema {
  const { $ref, $defs, ...own } = root
  const name = $ref?.startsWith('#/$defs/') ? (splitPointer($ref)[1] as string) : ''
  const { [name]: target, ...others } = ($defs ?? {}) as Record<string, JsonSchema>
  if (!isRecord(target) || own.properties || resolveRef(root, $ref as string) !== target) return root
  const kept = JSON.stringify([own, $defs]).includes(`"${$ref}`) ? $defs : others
  return { ...target, ...own, ...(Object.keys(kept ?? {}).length > 0 && { $defs: kept }) }
}

/** Rewrites the dialects that authors use into plain JSON Schema. */
function standardise(given: JsonSchema, isOutput: boolean): JsonSchema {
  const node: JsonSchema = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined))
  if (typeof node.required === 'boolean') delete node.required
  if ((node.type as string) === 'json') delete node.type

  const properties = Object.entries(isRecord(node.properties) ? node.properties : {})
  const flagged = properties
    .filter(([, property]) => (property?.required as unknown) === true && (isOutput || property.default === undefined))
    .map(([name]) => name)
  if (flagged.length) node.required = [...new Set([...(node.required ?? []), ...flagged])]
  if (isOutput && !properties.length && !node.patternProperties && node.additionalProperties === false) {
    delete node.additionalProperties
  }

  // OpenAPI 3.0 and draft-04, which generated schemas still carry.
  for (const [exclusive, bound] of Object.entries({ exclusiveMinimum: 'minimum', exclusiveMaximum: 'maximum' })) {
    if (node[exclusive] === true) node[exclusive] = node[bound]
    else if (node[exclusive] === false) delete node[exclusive]
  }
  const { nullable, ...plain } = node
  return nullable === true ? orNull(plain) : plain
}

function orNull(node: JsonSchema): JsonSchema {
  if (node.type && !['enum', 'const', '$ref', 'allOf', 'anyOf', 'oneOf'].some((keyword) => keyword in node)) {
    return { ...node, type: [...new Set([node.type, 'null' as const].flat())] }
  }
  const { description, default: fallback, ...rest } = node
  return {
    ...(description && { description }),
    ...('default' in node && { default: fallback }),
    anyOf: [rest, { type: 'null' }],
  }
}
