import type { Example } from './definition.ts'
import { DefinitionError, messageOf } from './errors.ts'
import { cloneJson, isRecord } from './json.ts'

/** An example as it is written. `arguments` may be left out where the tool needs none. */
export type ExampleOf<Sent> = { ask: string } & (Record<never, never> extends Sent
  ? { arguments?: Sent }
  : { arguments: Sent })

const SHAPE = "{ ask: 'Where is order 7?', arguments: { id: 7 } }"

/** Only the shape is checked here. `dsh check` holds the arguments to the schema, which is too slow for start-up. */
export function readExamples(examples: unknown): readonly Example[] {
  if (!Array.isArray(examples)) throw new DefinitionError(`examples must be a list, such as [${SHAPE}].`)
  return Object.freeze(examples.map(readExample))
}

function readExample(example: unknown, index: number): Example {
  const { ask, arguments: args = {}, ...rest } = isRecord(example) ? example : ({} as Record<string, unknown>)
  const [stray] = Object.keys(rest)
  if (stray || typeof ask !== 'string' || !ask.trim() || !isRecord(args)) {
    throw new DefinitionError(`examples[${index}] ${stray ? `has "${stray}", but ` : ''}must be like ${SHAPE}.`)
  }
  try {
    return cloneJson({ ask, arguments: JSON.parse(JSON.stringify(args)) }, true)
  } catch (error) {
    throw new DefinitionError(`examples[${index}].arguments must be JSON: ${messageOf(error)}`)
  }
}
