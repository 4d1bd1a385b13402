import type { Json } from '../json.ts'
import type { SchemaSpec } from './json-schema.ts'

export type Simplify<T> = { -readonly [K in keyof T]: T[K] } & {}

// biome-ignore lint/suspicious/noExplicitAny: the schema says nothing about the members, so none may be refused.
type AnyObject = Record<string, any>

/** Defaults are filled into a tool's input, never into its output. */
type Side = 'input' | 'output'

interface Scalars {
  string: string
  number: number
  integer: number
  boolean: boolean
  null: null
  json: Json
}

/** The type of the values that a JSON Schema literal accepts. */
export type InferSchema<S, On extends Side = 'input', Root = S> = S extends { const: infer Value }
  ? Value
  : S extends { enum: readonly (infer Value)[] }
    ? Value
    : S extends { $ref: infer Ref }
      ? InferRef<Ref, On, Root>
      : S extends { type: infer Type }
        ? OfType<Type extends readonly (infer Each)[] ? Each : Type, S, On, Root> | Nullable<S>
        : S extends { properties: object }
          ? InferObject<S, On, Root>
          : S extends { anyOf: readonly (infer Branch)[] } | { oneOf: readonly (infer Branch)[] }
            ? InferSchema<Branch, On, Root>
            : S extends { allOf: infer Parts }
              ? InferAll<Parts, On, Root>
              : unknown

type Nullable<S> = S extends { nullable: true } ? null : never

type OfType<Type, S, On extends Side, Root> = Type extends keyof Scalars
  ? Scalars[Type]
  : Type extends 'array'
    ? InferArray<S, On, Root>
    : Type extends 'object'
      ? InferObject<S, On, Root>
      : unknown

type InferArray<S, On extends Side, Root> = S extends { items: infer Item }
  ? On extends 'input'
    ? InferSchema<Item, On, Root>[]
    : readonly InferSchema<Item, On, Root>[]
  : unknown[]

type InferRef<Ref, On extends Side, Root> = Ref extends '#'
  ? InferSchema<Root, On, Root>
  : Ref extends `#/${infer Group}/${infer Name}`
    ? Root extends Record<Group, Record<Name, infer Target>>
      ? InferSchema<Target, On, Root>
      : unknown
    : unknown

type InferAll<Parts, On extends Side, Root> = Parts extends readonly [infer First, ...infer Rest]
  ? InferSchema<First, On, Root> & InferAll<Rest, On, Root>
  : unknown

type InferObject<S, On extends Side, Root> = S extends { properties: infer Properties }
  ? InferProperties<Properties, S extends { required: readonly (infer Name)[] } ? Name : never, On, Root>
  : S extends { additionalProperties: infer Rest extends object }
    ? Record<string, InferSchema<Rest, On, Root>>
    : AnyObject

type PresentKeys<Properties, Listed, On> = {
  [K in keyof Properties]: K extends Listed
    ? K
    : Properties[K] extends { required: true } | (On extends 'input' ? { default: NonNullable<unknown> } : never)
      ? K
      : never
}[keyof Properties]

type InferProperties<Properties, Listed, On extends Side, Root> = Simplify<
  { [K in PresentKeys<Properties, Listed, On>]: InferSchema<Properties[K], On, Root> } & {
    [K in Exclude<keyof Properties, PresentKeys<Properties, Listed, On>>]?: InferSchema<Properties[K], On, Root>
  }
>

type RootKeyword =
  | { type: string | readonly string[] }
  | { $ref: string }
  | { required: readonly string[] }
  | { anyOf: readonly unknown[] }
  | { oneOf: readonly unknown[] }
  | { allOf: readonly unknown[] }

/** The type that a JSON Schema or a property map describes. A schema only known at run time gives any object. */
export type InferParameters<P, On extends Side = 'input'> = string extends keyof P
  ? AnyObject
  : P extends RootKeyword
    ? InferSchema<P, On>
    : InferProperties<P, never, On, P>

/** A JSON Schema may have any keyword, so this is what holds each entry of a property map to being a schema. */
export type MapOfSchemas<P> = string extends keyof P
  ? unknown
  : P extends RootKeyword
    ? unknown
    : { readonly [K in keyof P]: SchemaSpec }
