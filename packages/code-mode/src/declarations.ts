import type { JsonSchema, ToolDefinition } from '@x/dsh-tools'
import { isRecord, resolveRef } from '@x/dsh-tools/internal'

/** Keywords that a type cannot express, but that a caller needs to know. */
const TAGS = [
  ...['default', 'format', 'pattern', 'minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'multipleOf'],
  ...['minLength', 'maxLength', 'minItems', 'maxItems', 'uniqueItems', 'deprecated'],
]

type Declarable = Pick<ToolDefinition, 'name' | 'description' | 'parameters' | 'output'>

/** How many objects deep a type is written out. A program can look at a result, but must be told its arguments. */
export interface TypeDepths {
  argumentDepth?: number
  resultDepth?: number
}

/** The TypeScript that declares `tools` to a program. An object past the depth limit is `unknown`. */
export function declarationsOf(
  tools: readonly Declarable[],
  { argumentDepth = 8, resultDepth = 4 }: TypeDepths = {},
): string {
  const aliases = new Map<string, string>()
  const methods = tools.map(({ name, description, parameters, output }) => {
    const args = new TypeWriter(parameters, aliases).writeRoot(argumentDepth)
    const value = output?.schema ? new TypeWriter(output.schema, aliases).writeRoot(resultDepth) : 'unknown'
    const isOptional =
      !parameters.required?.length && !(parameters.$ref ?? parameters.allOf ?? alternatives(parameters))
    return `${comment({ description })}${keyOf(name)}(args${isOptional ? '?' : ''}: ${args}): Promise<${value}>`
  })
  const types = [...aliases].map(([name, type]) => `type ${name} = ${type}\n`)
  return `${types.join('')}declare const tools: ${block(methods)}\n`
}

/** Writes one schema as a type. Each target of a `$ref` becomes an entry in `aliases`. */
class TypeWriter {
  private readonly names = new Map<JsonSchema, string>()
  /** The aliases still to write, each with the most levels that any use of it has left. */
  private readonly waiting = new Map<JsonSchema, number>()
  private levelsLeft = 0

  constructor(
    private readonly root: JsonSchema,
    private readonly aliases: Map<string, string>,
  ) {}

  writeRoot(levels: number): string {
    this.levelsLeft = levels
    const type = this.write(this.root)
    // Shallowest first, so that an alias is not cut short for a deep use when there is also a shallow one.
    while (this.waiting.size) {
      const [target, left] = [...this.waiting].reduce((best, each) => (each[1] > best[1] ? each : best))
      this.waiting.delete(target)
      this.levelsLeft = left
      this.aliases.set(this.names.get(target) as string, this.write(target))
    }
    return type
  }

  private write(schema: unknown): string {
    if (!isRecord(schema)) return schema === false ? 'never' : 'unknown'
    const { $ref, allOf = [], anyOf, oneOf } = schema as JsonSchema
    const unions = [anyOf, oneOf].map((options) => options && union(options.map((option) => this.write(option))))
    const parts = [$ref && this.alias($ref), this.own(schema), ...allOf.map((part) => this.write(part)), ...unions]
    const known = parts.filter((part): part is string => !!part && part !== 'unknown')
    return known.length > 1 ? known.map(grouped).join(' & ') : (known[0] ?? 'unknown')
  }

  private own(schema: JsonSchema): string {
    if ('const' in schema) return literal(schema.const)
    if (schema.enum) return union(schema.enum.map(literal))
    const implied = schema.properties ? 'object' : schema.items || schema.prefixItems ? 'array' : 'unknown'
    return union(
      [schema.type ?? implied].flat().map((type) => {
        if (type === 'object') return this.nested(schema)
        if (type === 'array') return this.array(schema)
        return type === 'integer' ? 'number' : type
      }),
    )
  }

  private nested(schema: JsonSchema): string {
    if (!this.levelsLeft) return 'unknown'
    this.levelsLeft--
    const type = this.object(schema)
    this.levelsLeft++
    return type
  }

  private object(schema: JsonSchema): string {
    const { properties = {}, required = [], additionalProperties: rest, patternProperties } = schema
    const members = [...new Set([...Object.keys(properties), ...required])].map((name) => {
      const property = Object.hasOwn(properties, name) ? properties[name] : true
      return `${comment(property)}${keyOf(name)}${required.includes(name) ? '' : '?'}: ${this.write(property)}`
    })
    // An index signature must admit every named property too.
    if (members.length) return block(rest || patternProperties ? [...members, '[key: string]: unknown'] : members)
    const values = isRecord(patternProperties) ? [...Object.values(patternProperties), rest ?? false] : [rest ?? true]
    return `{ [key: string]: ${union(values.map((value) => this.write(value)))} }`
  }

  private array({ items, prefixItems, additionalItems, minItems = 0 }: JsonSchema): string {
    const [head, tail] = Array.isArray(items) ? [items, additionalItems] : [prefixItems, items]
    const list = `${grouped(this.write(tail ?? true))}[]`
    if (!head) return list
    const slots = head.map((item, index) => `${grouped(this.write(item))}${index < Number(minItems) ? '' : '?'}`)
    return `[${[...slots, ...(tail === false ? [] : [`...${list}`])].join(', ')}]`
  }

  private alias(ref: string): string {
    const target = resolveRef(this.root, ref)
    if (!isRecord(target) || this.isOwnMember(target, [])) return 'unknown'
    let name = this.names.get(target)
    const left = name ? this.waiting.get(target) : 0
    if (left !== undefined) this.waiting.set(target, Math.max(left, this.levelsLeft))
    if (name) return name
    // The number keeps the name apart from other tools' aliases and from built-in types.
    name = `${ref.match(/[a-z]\w*$/i)?.[0] ?? 'Type'}_${this.aliases.size + 1}`
    this.names.set(target, name)
    this.aliases.set(name, '')
    return name
  }

  /** TypeScript refuses an alias that reaches itself with no object or array between. */
  private isOwnMember(schema: JsonSchema | undefined, path: readonly JsonSchema[]): boolean {
    if (!isRecord(schema)) return false
    if (path.includes(schema)) return true
    const { $ref, allOf = [], anyOf = [], oneOf = [] }: JsonSchema = schema
    const members = [$ref ? resolveRef(this.root, $ref) : undefined, ...allOf, ...anyOf, ...oneOf]
    return members.some((member) => this.isOwnMember(member, [...path, schema]))
  }
}

const alternatives = (schema: JsonSchema): JsonSchema[] | undefined => schema.anyOf ?? schema.oneOf

/** JSON is also a type. These two characters are the exception: they end a line of TypeScript. */
const literal = (value: unknown): string =>
  JSON.stringify(value).replace(/[\u2028\u2029]/g, (character) => `\\u${character.charCodeAt(0).toString(16)}`)

/** A bare `new(…)` would declare a constructor. */
const keyOf = (name: string): string => (/^[a-z_$][\w$]*$/i.test(name) && name !== 'new' ? name : literal(name))

const grouped = (type: string): string => (/ [|&] /.test(type) ? `(${type})` : type)

function union(types: readonly string[]): string {
  if (types.includes('unknown')) return 'unknown'
  return [...new Set(types.filter((type) => type !== 'never'))].join(' | ') || 'never'
}

function block(members: readonly string[]): string {
  const line = members.join('; ')
  if (line.length < 80 && !line.includes('\n')) return `{ ${line} }`
  return `{\n  ${members.join('\n').replaceAll('\n', '\n  ')}\n}`
}

function comment(schema: unknown): string {
  if (!isRecord(schema)) return ''
  const tags = TAGS.filter((tag) => tag in schema && !isVacuous(schema[tag])).map(
    (tag) => `@${tag} ${literal(schema[tag])}`,
  )
  const integer = schema.type === 'integer' ? '@integer' : ''
  const ofItems = isRecord(schema.items) ? schema.items.description : ''
  const words = [schema.description ?? schema.title ?? ofItems, integer, ...tags].filter(Boolean).join(' ')
  const text = words.replace(/\s+/g, ' ').replaceAll('*/', '*\\/').trim()
  return text && `/** ${text} */\n`
}

/** Zod gives every integer these bounds. */
const isVacuous = (value: unknown): boolean => typeof value === 'number' && Math.abs(value) === Number.MAX_SAFE_INTEGER
