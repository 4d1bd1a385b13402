import { DefinitionError } from '../errors.ts'
import { isRecord } from '../json.ts'
import type { Simplify } from './infer.ts'
import type { SchemaSpec } from './json-schema.ts'

export type Fields = Record<string, PropertyBuilder>

type ValueOfField<Field> = Field extends PropertyBuilder<infer Value> ? Value : never
type PresentKeys<F> = { [K in keyof F]: F[K] extends PropertyBuilder<unknown, true> ? K : never }[keyof F]
export type InferFields<F> = Simplify<
  { [K in PresentKeys<F>]: ValueOfField<F[K]> } & { [K in Exclude<keyof F, PresentKeys<F>>]?: ValueOfField<F[K]> }
>

type NeededKeys<F> = { [K in keyof F]: F[K] extends PropertyBuilder<unknown, boolean, true> ? K : never }[keyof F]
/** A nested field's type does not say whether it has a default, so any may be left out. */
type Sparse<T> = T extends object ? { [K in keyof T]?: Sparse<T[K]> } : T
/** What a caller may send, where a field with a default is optional. */
export type InferSentFields<F> = Simplify<
  { [K in NeededKeys<F>]: Sparse<ValueOfField<F[K]>> } & {
    [K in Exclude<keyof F, NeededKeys<F>>]?: Sparse<ValueOfField<F[K]>>
  }
>

const BOUNDS: Record<string, readonly [string, string]> = {
  string: ['minLength', 'maxLength'],
  array: ['minItems', 'maxItems'],
  number: ['minimum', 'maximum'],
  integer: ['minimum', 'maximum'],
}

/** One field of a fluent schema. Each method returns a new builder, so a field can be shared. */
export class PropertyBuilder<Value = unknown, Present extends boolean = boolean, Needed extends boolean = boolean> {
  /** For inference only. */
  declare readonly types?: { value: Value; present: Present; needed: Needed }

  constructor(private readonly spec: SchemaSpec) {}

  description(description: string): PropertyBuilder<Value, Present, Needed> {
    return this.with({ description })
  }

  required(): PropertyBuilder<Value, true, Present extends true ? Needed : true> {
    return this.with({ required: true })
  }

  default(value: Value): PropertyBuilder<Value, true, false> {
    return this.with({ default: value })
  }

  /** The least value of a number, or the least length of a string or array. */
  min(limit: number): PropertyBuilder<Value, Present, Needed> {
    return this.bound(0, limit)
  }

  max(limit: number): PropertyBuilder<Value, Present, Needed> {
    return this.bound(1, limit)
  }

  toSchema(): SchemaSpec {
    return this.spec
  }

  private bound(side: 0 | 1, limit: number): PropertyBuilder<Value, Present, Needed> {
    const keyword = BOUNDS[String(this.spec.type)]?.[side]
    if (!keyword) throw new DefinitionError('schema: min() and max() apply to strings, numbers and arrays only.')
    return this.with({ [keyword]: limit })
  }

  private with<P extends boolean, N extends boolean>(keywords: SchemaSpec): PropertyBuilder<Value, P, N> {
    return new PropertyBuilder({ ...this.spec, ...keywords })
  }
}

const field = <Value>(spec: SchemaSpec): PropertyBuilder<Value, false, false> => new PropertyBuilder(spec)

export const schemaBuilder = {
  string: () => field<string>({ type: 'string' }),
  number: () => field<number>({ type: 'number' }),
  integer: () => field<number>({ type: 'integer' }),
  boolean: () => field<boolean>({ type: 'boolean' }),
  enum: <const Value extends string | number>(values: readonly Value[]) =>
    field<Value>({ ...(values.every((value) => typeof value === 'string') && { type: 'string' }), enum: values }),
  array: <Item = unknown>(item?: PropertyBuilder<Item>) => field<Item[]>({ type: 'array', items: item?.toSchema() }),
  object: <F extends Fields>(fields: F) => field<InferFields<F>>({ type: 'object', properties: propertiesOf(fields) }),
}
export type SchemaBuilder = typeof schemaBuilder

export function propertiesOf(fields: unknown): Record<string, SchemaSpec> {
  if (!isRecord(fields) || fields instanceof PropertyBuilder) {
    throw new DefinitionError('schema must return a map of fields. Put it in brackets: (s) => ({ name: s.string() }).')
  }
  const entries = Object.entries(fields).map(([name, builder]) => {
    if (builder instanceof PropertyBuilder) return [name, builder.toSchema()]
    throw new DefinitionError(`schema.${name} must be made with the builder, such as s.string().`)
  })
  return Object.fromEntries(entries)
}
