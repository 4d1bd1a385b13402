import type { InferParameters, ToolDefinition } from '@x/dsh-tools'
import {
  type InferFields,
  isRecord,
  isStandardSchema,
  jsonSchemaOf,
  parserOf,
  toDefinition,
} from '@x/dsh-tools/internal'
import type { OutputSchema } from './options.ts'
import { FINAL_ANSWER } from './session/ledger.ts'

/** The type of the values that a schema accepts, in any of its spellings. */
export type OutputOf<Schema> = OutputSchema extends Schema
  ? unknown
  : Schema extends { '~standard': { types?: { output: infer Value } | undefined } }
    ? Value
    : Schema extends (builder: never) => infer Fields
      ? InferFields<Fields>
      : InferParameters<Schema>

/** The `final_answer` tool of one turn, and the value that the model gave it. */
export class FinalAnswer {
  readonly tool: ToolDefinition
  isGiven = false
  value: unknown

  constructor(schema: unknown) {
    const wrapped = wrapUnlessObject(schema)
    const isLibraryOrBuilder = typeof schema === 'function' || isStandardSchema(schema)
    this.tool = toDefinition({
      name: FINAL_ANSWER,
      description: 'Give your final answer. Call it once, when the task is done: it ends your turn.',
      ...(wrapped ?? (isLibraryOrBuilder ? { schema } : { parameters: schema })),
      agentOnly: true,
      readOnly: true,
      execute: (args: { value?: unknown }) => {
        this.value = wrapped ? args.value : args
        this.isGiven = true
        return 'The answer was accepted.'
      },
    })
  }
}

/** A model sends named arguments, so a list, a text or a number is asked for as `{ value }`. */
function wrapUnlessObject(schema: unknown): Pick<ToolDefinition, 'parameters' | 'parse'> | undefined {
  const json: unknown = isStandardSchema(schema) ? jsonSchemaOf(schema, 'input', 'output') : schema
  if (!isRecord(json) || json.type === 'object') return undefined
  const { type, enum: values, anyOf, oneOf, $ref } = json
  // In a map of properties these names would hold schemas.
  const isSchema = [type, values, anyOf, oneOf, $ref].some((keyword) => keyword && !isRecord(keyword))
  if (!isSchema && !isStandardSchema(schema)) return undefined

  const moved = JSON.stringify(json, (key, ref) =>
    key === '$ref' && typeof ref === 'string'
      ? ref.replace(/^#(?!\/(\$defs|definitions)\/)/, '#/properties/value')
      : ref,
  )
  const { $schema, $defs, definitions, ...value } = JSON.parse(moved)
  const parameters = JSON.parse(
    JSON.stringify({ $schema, $defs, definitions, type: 'object', properties: { value }, required: ['value'] }),
  )
  if (!isStandardSchema(schema)) return { parameters }
  const parse = parserOf(schema, 'value')
  return {
    parameters,
    async parse(args) {
      const parsed = await parse((args as { value: unknown }).value)
      return 'value' in parsed ? { value: { value: parsed.value } } : parsed
    },
  }
}
