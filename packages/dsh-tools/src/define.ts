import type { StandardSchemaV1 } from '@standard-schema/spec'
import type { Awaitable, ReturnedFailure, ToolContext, ToolDefinition, ToolOutput, ToolTraits } from './definition.ts'
import { DefinitionError } from './errors.ts'
import { type ExampleOf, readExamples } from './examples.ts'
import { cloneJson, isRecord } from './json.ts'
import { nearest } from './nearest.ts'
import type { Finished } from './result.ts'
import {
  type Fields,
  type InferFields,
  type InferSentFields,
  propertiesOf,
  type SchemaBuilder,
  schemaBuilder,
} from './schema/builder.ts'
import type { InferParameters, MapOfSchemas } from './schema/infer.ts'
import type { SchemaSpec } from './schema/json-schema.ts'
import { isLazySchema, lazyOutput } from './schema/lazy.ts'
import { inputSchema, outputSchema } from './schema/normalize.ts'
import { isStandardSchema, jsonSchemaOf, parserOf } from './schema/standard.ts'

/** A tool written as a class. Pass an instance straight to `ctx.tools.register`. */
export interface Tool extends ToolTraits<Record<string, unknown>, string> {
  examples?: readonly ExampleOf<Record<string, unknown>>[]
  name(): string
  description(): string
  schema(s: SchemaBuilder): Fields | StandardSchemaV1
  handle(input: Record<string, unknown>, ctx: ToolContext): Awaitable<string>
}

type ParametersSpec = SchemaSpec | { readonly [name: string]: SchemaSpec }

type OwnArgs<P, F> = [F] extends [never] ? InferParameters<P> : InferFields<F>
type Args<P, F, S> = [S] extends [never]
  ? OwnArgs<P, F>
  : S extends StandardSchemaV1
    ? StandardSchemaV1.InferOutput<S>
    : OwnArgs<P, F>

/** What a model sends: no default is filled in yet, and no transform applied. */
type OwnSent<P, F> = [F] extends [never] ? InferParameters<P, 'output'> : InferSentFields<F>
type Sent<P, F, S> = [S] extends [never]
  ? OwnSent<P, F>
  : S extends StandardSchemaV1
    ? StandardSchemaV1.InferInput<S>
    : OwnSent<P, F>

type Declared<O> = O extends StandardSchemaV1 ? StandardSchemaV1.InferOutput<O> : InferParameters<O, 'output'>
/** Any value. As a body's context it keeps `'ok'` from widening to `string` before an output enum checks it. */
type KeepLiterals = Awaitable<'' | LiteralMembers> | NonNullable<unknown> | null | undefined | ReturnType<() => void>
interface LiteralMembers {
  [key: string | number]: '' | LiteralMembers
}
type Failed = { error: boolean; message: string }
type Succeeded<R> = R extends Finished<infer Inner> ? Inner : R extends Failed ? never : R
type Value<O, R> = [O] extends [never] ? Succeeded<Awaited<R>> : Declared<O>
/** A library's schema takes what the body returns, and gives the value. */
type Accepted<O> = O extends StandardSchemaV1 ? StandardSchemaV1.InferInput<O> : Declared<O>
type Returned<O> = [O] extends [never] ? unknown : Awaitable<Accepted<O> | ReturnedFailure | Finished<Accepted<O>>>
/** As a method, so that a body may declare its arguments more narrowly than its schema does. */
type Body<A, R> = { run(args: A, ctx: ToolContext): R }['run']

export type ToolOptions<P, F, S, O, R> = ToolTraits<NoInfer<Args<P, F, S>>, NoInfer<Value<O, R>>> & {
  name: string
  description: string
  /** A JSON Schema, or a map of properties. */
  parameters?: P & NoInfer<MapOfSchemas<P>>
  /** A fluent builder, Zod, or another Standard Schema that can give its JSON Schema. */
  schema?: ((s: SchemaBuilder) => F) | (S & StandardSchemaV1)
  output?: ToolOutput<NoInfer<Args<P, F, S>>, NoInfer<Value<O, R>>, O>
  /** Requests that the tool should answer, each with the arguments that a model should send. */
  examples?: readonly ExampleOf<NoInfer<Sent<P, F, S>>>[]
  // The first signature infers the value, and the second checks it, with an error that names the wrong field.
  execute?: Body<NoInfer<Args<P, F, S>>, R> & NoInfer<Body<Args<P, F, S>, Returned<O>>>
  handle?(input: NoInfer<Args<P, F, S>>, ctx: ToolContext): R & Awaitable<string>
} & ({ execute: unknown; handle?: undefined } | { handle: unknown; execute?: undefined })

/**
 * Defines a tool. Whichever spelling is used, the result is one definition with a JSON Schema.
 *
 * @example
 * export default defineTool({
 *   name: 'greet',
 *   description: 'Greet someone by name.',
 *   parameters: { who: { type: 'string', required: true } },
 *   execute: ({ who }) => `Hello, ${who}!`,
 * })
 */
export function defineTool<
  const P extends ParametersSpec = Record<never, never>,
  F extends Fields = never,
  S = never,
  const O extends ParametersSpec | StandardSchemaV1 = never,
  // biome-ignore lint/suspicious/noExplicitAny: a `render` that stands before `execute` is checked before R is known.
  R extends KeepLiterals = any,
>(options: ToolOptions<P, F, S, O, R>): ToolDefinition<Args<P, F, S>, Value<O, R>> {
  return toDefinition(options) as ToolDefinition<Args<P, F, S>, Value<O, R>>
}

const DEFINED = Symbol.for('dsh.tool')

/** Whether this came from `defineTool`, or is an instance of a tool class. */
export function isTool(value: unknown): value is ToolDefinition | Tool {
  if (!isRecord(value)) return false
  return (
    DEFINED in value || ['name', 'description', 'schema', 'handle'].every((key) => typeof value[key] === 'function')
  )
}

/** The definition of a tool in any spelling: a definition, a class instance, or bare options. */
export function toDefinition(tool: unknown): ToolDefinition {
  if (typeof tool === 'function') throw new DefinitionError(`Pass an instance of the tool: new ${tool.name}().`)
  if (!isRecord(tool)) throw new DefinitionError('A tool is an object with a name, a description and execute().')
  if (DEFINED in tool) return tool as unknown as ToolDefinition
  const name = typeof tool.name === 'function' ? tool.name() : tool.name
  if (typeof name !== 'string' || !/^[^\s\p{Cc}](?:\P{Cc}*[^\s\p{Cc}])?$/u.test(name)) {
    throw new DefinitionError(`A tool needs a name such as "file_count", but got ${JSON.stringify(name)}.`)
  }
  try {
    return Object.defineProperty(reduce(name, tool), DEFINED, { value: true })
  } catch (error) {
    throw error instanceof DefinitionError ? new DefinitionError(`Tool "${name}": ${error.message}`) : error
  }
}

const TRAIT_TYPES = {
  title: ['string'],
  timeoutMs: ['number'],
  isConcurrencySafe: ['boolean', 'function'],
  needsApproval: ['boolean', 'object', 'function'],
  visibleTo: ['function'],
  idempotent: ['boolean'],
  readOnly: ['boolean'],
  polling: ['boolean', 'function'],
  agentOnly: ['boolean'],
  background: ['boolean', 'function'],
  finalizeContent: ['function'],
  presentCall: ['function'],
  presentResult: ['function'],
} satisfies Record<keyof ToolTraits<unknown, unknown>, string[]>
const OPTIONS = ['name', 'description', 'parameters', 'schema', 'output', 'examples', 'execute', 'handle', 'parse']
const KNOWN = [...OPTIONS, ...Object.keys(TRAIT_TYPES)]
const FOREIGN = new Map([
  ['inputSchema', 'parameters'],
  ['input_schema', 'parameters'],
  ['params', 'parameters'],
  ['outputSchema', 'output'],
  ['requiresApproval', 'needsApproval'],
  ['requireApproval', 'needsApproval'],
])

function reduce(name: string, tool: Record<string, unknown>): ToolDefinition {
  refuseMisspellings(tool)
  const bound = (key: string): unknown => (typeof tool[key] === 'function' ? tool[key].bind(tool) : tool[key])
  const description = typeof tool.description === 'function' ? tool.description() : tool.description
  if (typeof description !== 'string') throw new DefinitionError('add a description that says when to use the tool.')
  if (tool.execute && tool.handle) throw new DefinitionError('give execute() or handle(), not both.')
  const execute = bound('execute') ?? bound('handle')
  if (typeof execute !== 'function') throw new DefinitionError('add a body: execute(args, ctx) or handle(input).')

  const definition: Record<string, unknown> = { name, description, ...readInput(tool), execute }
  if (tool.output !== undefined) definition.output = readOutput(tool.output)
  if (tool.examples !== undefined) definition.examples = readExamples(tool.examples)
  for (const [trait, types] of Object.entries(TRAIT_TYPES)) {
    if (tool[trait] === undefined) continue
    if (!types.includes(typeof tool[trait])) throw new DefinitionError(`${trait} must be a ${types.join(' or ')}.`)
    definition[trait] = bound(trait)
  }
  if (tool.timeoutMs !== undefined && !((tool.timeoutMs as number) > 0)) {
    throw new DefinitionError('timeoutMs must be above 0. Use Infinity for no deadline.')
  }
  return definition as unknown as ToolDefinition
}

/** A misspelt `needsApproval` must not pass in silence. Keys that are like none of ours are the author's own. */
function refuseMisspellings(tool: Record<string, unknown>): void {
  const prototype = Object.getPrototypeOf(tool) ?? Object.prototype
  // A class has members of its own, so only those that look like the ones that protect a tool are refused.
  const keys =
    prototype === Object.prototype
      ? Object.keys(tool)
      : [...Object.keys(tool), ...Object.getOwnPropertyNames(prototype)].filter((key) =>
          /^(need|require).*approv|^visible/i.test(key),
        )
  for (const key of keys) {
    const meant = KNOWN.includes(key) ? undefined : (FOREIGN.get(key) ?? nearest(key, KNOWN))
    if (meant && !(meant in tool)) throw new DefinitionError(`"${key}" is not an option. Did you mean "${meant}"?`)
  }
}

function readInput(tool: Record<string, unknown>): Pick<ToolDefinition, 'parameters' | 'parse'> {
  if (tool.parameters && tool.schema) throw new DefinitionError('give parameters or schema, not both.')
  const where = tool.schema ? 'schema' : 'parameters'
  let spec = tool[where] ?? {}
  if (typeof spec === 'function' && !isStandardSchema(spec)) {
    spec = spec.call(tool, schemaBuilder)
    if (!isStandardSchema(spec)) spec = { type: 'object', properties: propertiesOf(spec), additionalProperties: false }
  }
  const parse = isStandardSchema(spec) ? parserOf(spec, 'arguments') : (tool.parse as ToolDefinition['parse'])
  const parameters = inputSchema(isStandardSchema(spec) ? jsonSchemaOf(spec, 'input', where) : spec, where)
  return { parameters: cloneJson(parameters, true), ...(parse && { parse }) }
}

function readOutput(output: unknown): ToolOutput<unknown, unknown> {
  if (!isRecord(output) || !(output.schema || output.render) || !/^(function|undefined)$/.test(typeof output.render)) {
    throw new DefinitionError('output must be { schema, render }, where render is a function. Either may be left out.')
  }
  if (!output.schema) return { ...output }
  if (isLazySchema(output.schema)) return lazyOutput(output)
  const spec = isStandardSchema(output.schema) ? jsonSchemaOf(output.schema, 'output', 'output.schema') : output.schema
  const parse = isStandardSchema(output.schema) && { parse: parserOf(output.schema, 'the result') }
  return { ...output, schema: cloneJson(outputSchema(spec, 'output.schema'), true), ...parse }
}
