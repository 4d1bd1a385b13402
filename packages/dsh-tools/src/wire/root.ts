import { isRecord } from '../json.ts'
import { type JsonSchema, resolveRef } from '../schema/json-schema.ts'
import { describeInstead, inlineRefs, omit, withNote } from './edits.ts'

const COMBINATORS = ['$ref', 'allOf', 'anyOf', 'oneOf']
const CONDITIONS = ['not', 'if', 'then', 'else', 'enum', 'const']

/** The arguments that a schema may take, each with all of its spellings, and those that it always needs. */
interface Arguments {
  properties: [name: string, schema: JsonSchema][]
  required: string[]
  notes: string[]
}

/** One object with the properties of every branch. It takes whatever the root took, and says in words what else holds. */
export function flattenRoot(given: JsonSchema): JsonSchema {
  if (![...COMBINATORS, ...CONDITIONS].some((keyword) => keyword in given)) return given
  const root = inlineRefs(given, (ref) => /^#\/(allOf|anyOf|oneOf|then|else)\b/.test(ref))
  const { properties, required, notes } = argumentsOf(root, root, [])
  const spellings = new Map<string, JsonSchema[]>()
  for (const [name, schema] of properties) spellings.set(name, [...(spellings.get(name) ?? []), schema])
  const flat: JsonSchema = {
    ...omit(root, [...COMBINATORS, 'required']),
    properties: Object.fromEntries([...spellings].map(([name, schemas]) => [name, eitherOf(schemas)])),
    ...(required.length > 0 && { required: [...new Set(required)] }),
  }
  return describeInstead(notes.reduce(withNote, flat), CONDITIONS)
}

function argumentsOf(schema: JsonSchema | undefined, root: JsonSchema, open: readonly JsonSchema[]): Arguments {
  if (!isRecord(schema) || open.includes(schema)) return { properties: [], required: [], notes: [] }
  const read = (part: JsonSchema | undefined): Arguments => argumentsOf(part, root, [...open, schema])
  const parts: Arguments[] = [
    { properties: Object.entries(schema.properties ?? {}), required: schema.required ?? [], notes: [] },
    ...(schema.$ref ? [read(resolveRef(root, schema.$ref))] : []),
    ...(schema.allOf ?? []).map(read),
    ...[schema.anyOf, schema.oneOf].flatMap((branches) => (branches ? [choiceOf(branches.map(read))] : [])),
  ]
  return {
    properties: parts.flatMap((part) => part.properties),
    required: parts.flatMap((part) => part.required),
    notes: parts.flatMap((part) => part.notes),
  }
}

function choiceOf(branches: Arguments[]): Arguments {
  return {
    properties: branches.flatMap((branch) => branch.properties),
    required: branches[0]?.required.filter((name) => branches.every(({ required }) => required.includes(name))) ?? [],
    notes: [`Give one of: ${branches.map(outline).join(' or ')}.`],
  }
}

/** Such as `{ kind: "circle", radius, colour? }`. */
function outline({ properties, required }: Arguments): string {
  const schemas = new Map(properties)
  const fields = [...new Set([...schemas.keys(), ...required])].map((name) => {
    const { const: constant, enum: values } = schemas.get(name) ?? {}
    const only = values?.length === 1 ? values[0] : constant
    return `${name}${required.includes(name) ? '' : '?'}${only === undefined ? '' : `: ${JSON.stringify(only)}`}`
  })
  return `{ ${fields.join(', ')} }`
}

function eitherOf(schemas: JsonSchema[]): JsonSchema {
  const distinct = [...new Map(schemas.map((schema) => [JSON.stringify(schema), schema])).values()]
  return distinct.length > 1 ? { anyOf: distinct } : (distinct[0] as JsonSchema)
}
