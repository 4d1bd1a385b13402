import { isRecord } from '../json.ts'
import { type JsonSchema, mapSubschemas, resolveRef } from '../schema/json-schema.ts'

/** References that share a target can double a schema at each level. */
const MAX_INLINED = 500

export const omit = (schema: JsonSchema, keywords: readonly string[]): JsonSchema =>
  Object.fromEntries(Object.entries(schema).filter(([keyword]) => !keywords.includes(keyword)))

export const hasType = ({ type }: JsonSchema, wanted: string): boolean => [type].flat().some((one) => one === wanted)

export const withNote = (schema: JsonSchema, note: string): JsonSchema => ({
  ...schema,
  description: schema.description ? `${schema.description} ${note}` : note,
})

/** Moves keywords into the description, where the model still reads them. */
export function describeInstead(schema: JsonSchema, keywords: readonly string[]): JsonSchema {
  const moved = keywords.filter((keyword) => schema[keyword] !== undefined)
  if (!moved.length) return schema
  const show = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value))
  return withNote(omit(schema, moved), `(${moved.map((keyword) => `${keyword}: ${show(schema[keyword])}`).join('; ')})`)
}

/** Writes out the chosen references. One that recurs, or leads nowhere, keeps only its type and a note. */
export function inlineRefs(root: JsonSchema, isChosen: (ref: string) => boolean): JsonSchema {
  let inlined = 0

  function visit(schema: JsonSchema, open: readonly string[]): JsonSchema {
    const { $ref, ...siblings } = schema
    if (typeof $ref !== 'string' || !isChosen($ref)) return mapSubschemas(schema, (child) => visit(child, open))
    const target = resolveRef(root, $ref)
    if (++inlined <= MAX_INLINED && isRecord(target) && !open.includes($ref))
      return visit({ ...omit(target, ['$defs', 'definitions', '$id', '$anchor']), ...siblings }, [...open, $ref])
    return visit(describeInstead({ ...(target?.type && { type: target.type }), ...schema }, ['$ref']), open)
  }

  const mended = visit(root, [])
  return inlined ? mended : root
}
