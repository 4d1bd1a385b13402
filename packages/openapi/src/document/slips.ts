// What generators and people write in a schema that JSON Schema would refuse, or that no value could meet.
import type { JsonSchema } from '@x/dsh-tools'

export const BOUNDS: readonly string[] = [
  ...['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'multipleOf', 'minLength', 'maxLength'],
  ...['minItems', 'maxItems', 'uniqueItems', 'minProperties', 'maxProperties'],
]

/** Springfox passes on a Java type's name, and writes `ref` for a type that it does not know. */
const OTHER_TYPES = new Map<unknown, JsonSchema>([
  ['file', { type: 'string', format: 'binary' }],
  ['int', { type: 'integer', format: 'int32' }],
  ['long', { type: 'integer', format: 'int64' }],
  ['ref', { type: undefined }],
])

const asNumber = <T>(value: T): T | number =>
  typeof value === 'string' && /^-?\d+(\.\d+)?$/.test(value) ? Number(value) : value

/** A choice or a default in its schema's type. Unquoted in YAML, "1" is a number, and Springfox quotes every value. */
export function asTyped<T>(value: T, { type }: JsonSchema): T | string | number | boolean {
  if (type === 'string') return value === null ? value : String(value)
  if (type === 'boolean') return value === 'true' || value === 'false' ? value === 'true' : value
  return type === 'integer' || type === 'number' ? asNumber(value) : value
}

const FLAGS = [
  ...['required', 'explode', 'allowReserved', 'deprecated', 'nullable', 'readOnly', 'writeOnly'],
  ...['additionalProperties', 'uniqueItems', 'exclusiveMinimum', 'exclusiveMaximum'],
]

/** A flag in quotes is text, and so are the `yes` and `no` of YAML 1.1. As text, `"false"` would count as true. */
export function withFlags<T extends object>(given: T): T {
  let mended = given
  for (const flag of FLAGS) {
    const value = given[flag as keyof T]
    if (typeof value === 'string' && /^(true|yes|on|false|no|off)$/i.test(value))
      mended = { ...mended, [flag]: /^(true|yes|on)$/i.test(value) }
  }
  return mended
}

/** Such a number lost digits when the document was parsed. */
export const isRounded = (value: unknown): boolean => Number.isInteger(value) && !Number.isSafeInteger(value)

export function mendSlips(node: JsonSchema): void {
  Object.assign(node, OTHER_TYPES.get(node.type))
  if (node.type === undefined) delete node.type
  for (const bound of BOUNDS) if (bound in node) node[bound] = asNumber(node[bound])
  if (!Array.isArray(node.enum)) return
  // Springfox repeats the choices of a list's items on the list.
  const isOfItems = node.type === 'array' && !node.enum.some(Array.isArray)
  node.enum = node.enum.map((each) => asTyped(each, node))
  if (isOfItems || node.enum.some(isRounded)) delete node.enum
}
