import type { ToolOutput } from '../definition.ts'
import { cloneJson, isRecord } from '../json.ts'
import type { JsonSchema } from './json-schema.ts'
import { outputSchema } from './normalize.ts'

const LAZY: unique symbol = Symbol.for('dsh.lazy-schema')

type Lazy = { [LAZY]: () => JsonSchema | undefined }

/**
 * An output schema that is made when it is first read, for a source of very many tools. A mistake in it shows too
 * late to refuse the tool, so it only ever describes: it is never enforced, and is absent if it cannot be made.
 */
export const lazySchema = (make: Lazy[typeof LAZY]): JsonSchema => ({ [LAZY]: make }) as JsonSchema

export const isLazySchema = (schema: unknown): schema is Lazy => isRecord(schema) && LAZY in schema

/** A class, so that a thousand tools share one getter. */
class LazyOutput {
  readonly enforce = false
  #source: Lazy | undefined
  #schema: JsonSchema | undefined

  constructor(source: Lazy) {
    this.#source = source
  }

  get schema(): JsonSchema | undefined {
    try {
      const made = this.#source?.[LAZY]()
      if (made) this.#schema = cloneJson(outputSchema(made, 'output.schema'), true)
    } catch {
      // The tool works without it.
    }
    this.#source = undefined
    return this.#schema
  }
}

export const lazyOutput = ({ schema, ...rest }: Record<string, unknown>): ToolOutput<unknown, unknown> =>
  Object.assign(new LazyOutput(schema as Lazy), rest, { enforce: false })
