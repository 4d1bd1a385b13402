// A document's schemas as self-contained JSON Schema. Where the two differ, the result is the looser, since the API
// checks each request again.
import type { JsonSchema } from '@x/dsh-tools'
import { isRecord, mapSubschemas } from '@x/dsh-tools/internal'
import type { References } from './references.ts'
import { BOUNDS, mendSlips, withFlags } from './slips.ts'

/** References are followed, the nearest first, until a schema has this many parts. Those beyond admit any value. */
const MAX_PARTS = { request: 2000, upload: 2000, response: 200 }

/** Of a result, only this many parts keep their descriptions. */
const DESCRIBED_PARTS = 60

const SHAPE = [
  ...['type', 'description', 'format', 'enum', 'const', 'nullable', 'deprecated', 'required'],
  ...['properties', 'additionalProperties', 'items', 'prefixItems', 'anyOf'],
]
const KEPT_IN_RESULTS = new Set(SHAPE)
const KEPT_IN_REQUESTS = new Set([...SHAPE, ...BOUNDS])

/** Other formats are meant loosely: many a `date-time` has no zone, and an empty `uri` clears a link. */
const EXACT_FORMAT = /^(date|password)$/

export type Side = keyof typeof MAX_PARTS

/** A place that refers to a schema. `own` has what it says itself, such as its description. */
interface Use {
  own: JsonSchema
  ref: string
}

/** In an `upload`, a binary string is the path of a file. */
export function standalone(root: JsonSchema, references: References, side: Side): JsonSchema {
  const converter = new Converter(root, references, side)
  const schema = converter.convert(root)
  const $defs = converter.resolveUses()
  return Object.keys($defs).length ? { ...schema, $defs } : schema
}

/** A schema with what it refers to, and the parts of its `allOf`, merged into it. */
export function flatten(given: unknown, references: References, within: unknown[] = []): JsonSchema {
  if (!isRecord(given) || within.includes(given)) return {}
  if (typeof given.$ref !== 'string' && !Array.isArray(given.allOf)) return withFlags(given)
  const { $ref, allOf = [], ...own } = withFlags(given) as JsonSchema
  const parts = [...($ref ? [references.schema($ref)] : []), ...allOf]
  const inherited = parts.map((part) => {
    const { oneOf, anyOf, ...common } = flatten(part, references, [...within, given])
    // A parent such as Pet lists its kinds. Cat is one of them already, and would be checked as a Cat without end.
    const isKind = (oneOf ?? anyOf)?.some((kind) => kind?.$ref && references.schema(kind.$ref) === given)
    return isKind ? common : { ...common, ...(oneOf && { oneOf }), ...(anyOf && { anyOf }) }
  })
  return [...inherited, own].reduce(merge)
}

function merge(first: JsonSchema, second: JsonSchema): JsonSchema {
  const merged = { ...first, ...second }
  if (Array.isArray(first.required)) merged.required = [...new Set([first.required, second.required ?? []].flat())]
  if (first.properties && second.properties) {
    const both = Object.entries(second.properties).map(([name, property]) => {
      const earlier = Object.hasOwn(first.properties as object, name) && first.properties?.[name]
      return [name, earlier ? { allOf: [earlier, property] } : property]
    })
    merged.properties = { ...first.properties, ...Object.fromEntries(both) }
  }
  const [one, other] = [first, second].map(({ anyOf, oneOf }) => anyOf ?? oneOf)
  if (!one || !other) return merged
  return { ...merged, oneOf: undefined, anyOf: one.map((option) => ({ allOf: [option], anyOf: other })) }
}

class Converter {
  private readonly uses = new Map<unknown, Use[]>()
  private parts = 0

  constructor(
    private readonly root: JsonSchema,
    private readonly references: References,
    private readonly side: Side,
  ) {}

  /** What `given` refers to is left blank, for `resolveUses` to fill in. */
  convert(given: JsonSchema): JsonSchema {
    this.parts++
    if (given.$ref === undefined && !given.allOf) return this.expand(given)
    // A schema can only contain itself through one of these two, so each is converted once, later.
    const { $ref: ref = '', description, nullable, ...rest } = given
    const isBare = ref && !Object.keys(rest).length
    const target = isBare ? this.references.schema(ref) : given
    const own: JsonSchema = isBare ? this.expand({ description, nullable }) : {}
    const uses = this.uses.get(target) ?? []
    this.uses.set(target, uses)
    uses.push({ own, ref })
    return own
  }

  /** Writes each target in place, or under `$defs` if it is large and used twice, as a recursive one is. */
  resolveUses(): Record<string, JsonSchema> {
    const converted = new Map<unknown, JsonSchema>()
    // A map's iterator also gives the targets that are met on the way.
    for (const target of this.uses.keys()) {
      if (this.parts > MAX_PARTS[this.side]) break
      converted.set(target, this.expand(target))
    }
    const $defs: Record<string, JsonSchema> = {}
    for (const [target, schema] of converted) {
      const uses = this.uses.get(target) as Use[]
      const isShared =
        uses.length > 1 &&
        !!(schema.properties ?? schema.items ?? schema.anyOf ?? schema.prefixItems ?? schema.additionalProperties)
      let name = /\w+(?=(\.\w+)?\W*$)/.exec(uses[0]?.ref ?? '')?.[0] ?? 'Type'
      while (name in $defs) name += '_'
      if (isShared) $defs[name] = schema
      for (const { own } of uses) Object.assign(own, isShared ? { $ref: `#/$defs/${name}` } : { ...schema, ...own })
    }
    return $defs
  }

  private expand(given: unknown): JsonSchema {
    const source = flatten(given, this.references)
    const node: JsonSchema = {}
    const kept = this.side === 'response' ? KEPT_IN_RESULTS : KEPT_IN_REQUESTS
    for (const keyword in source) {
      if (kept.has(keyword) && (source[keyword] ?? null) !== null) node[keyword] = source[keyword]
    }
    // Real alternatives overlap, and a value that fits two of them would be refused.
    if (source.oneOf) node.anyOf = source.oneOf
    if (source['x-nullable'] === true) node.nullable = true
    if (source.patternProperties) delete node.additionalProperties
    if (node.description !== undefined) node.description = String(node.description)
    mendSlips(node)
    // The root of a request holds its parameters, which may share a readOnly schema with a result.
    const isArguments = given === this.root && this.side !== 'response'
    if (isRecord(node.properties) && !isArguments) this.dropOtherSide(node, node.properties)
    const schema = mapSubschemas(node, (child) => this.convert(child))
    if (this.side !== 'response') return this.forRequest(schema, source)
    // A result mostly explains itself, so a first sentence will do.
    if (this.parts > DESCRIBED_PARTS) delete schema.description
    else if (schema.description) schema.description = schema.description.split(/(?<=\.)\s|(?<=。)|\n/, 1)[0]
    return schema
  }

  /** A `readOnly` property, such as an id, is no part of a request, even where it is required. */
  private dropOtherSide(node: JsonSchema, properties: Record<string, JsonSchema>): void {
    const mark = this.side === 'response' ? 'writeOnly' : 'readOnly'
    const dropped = Object.keys(properties).filter((name) => flatten(properties[name], this.references)[mark] === true)
    if (!dropped.length) return
    node.properties = Object.fromEntries(Object.entries(properties).filter(([name]) => !dropped.includes(name)))
    if (Array.isArray(node.required)) node.required = node.required.filter((name) => !dropped.includes(name))
  }

  private forRequest(schema: JsonSchema, source: JsonSchema): JsonSchema {
    const note = (text: string): void => {
      schema.description = schema.description ? `${schema.description.trimEnd()} (${text})` : text
    }
    const isBytes =
      schema.format === 'binary' || (source.contentMediaType && !source.contentEncoding && !source.contentSchema)
    if (isBytes && this.side === 'upload') {
      note('The path of a file to upload')
      return { type: 'string', format: 'binary', description: schema.description, nullable: schema.nullable }
    }
    // The pipeline would fill a default in, and an update would then reset every field that it did not name.
    if (source.default !== undefined) note(`Default: ${JSON.stringify(source.default)}`)
    // A pattern is in the dialect of the API's own language.
    if (source.pattern) note(`Must match ${source.pattern}`)
    const types = [schema.type ?? []].flat()
    // FastAPI and swag give a 64-bit id no format. What has a default is a count or the like.
    const isWide = schema.format ? /^u?int64$/.test(String(schema.format)) : (source.default ?? null) === null
    const isBounded = schema.enum || schema.const !== undefined || Number(schema.maximum) <= Number.MAX_SAFE_INTEGER
    const isLong = types.includes('integer') && !types.includes('string') && isWide && !isBounded
    if (schema.format && !EXACT_FORMAT.test(String(schema.format))) {
      if (schema.type === 'string') note(`Format: ${schema.format}`)
      delete schema.format
    }
    if (/^(string|number)$/.test(typeof source.example)) schema.examples = [source.example]
    if (!isLong) return schema
    // A JavaScript number would round a longer one.
    return { ...schema, type: [...types, 'string'], format: 'int64', pattern: '^-?[1-9][0-9]{15,19}$' }
  }
}
