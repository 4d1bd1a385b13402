import type { JsonSchema } from '@x/dsh-tools'
import { branchesOf } from '@x/dsh-tools/internal'
import { UsageError } from './flags.ts'

/**
 * JSON text for `key=value` words. The schema decides how a value reads, so `zip=01234` stays a string. It is text
 * and not an object so that the pipeline, and nothing before it, judges each number.
 */
export function keyValuesToJson(words: readonly string[], root: JsonSchema = {}): string {
  const values = new Map<string, string[]>()
  for (const word of words) {
    const [, key, value = ''] = /^([^=]+)=(.*)$/s.exec(word) ?? []
    if (!key) throw new UsageError(`"${word}" is neither JSON nor key=value. See dsh call --help.`)
    values.set(key, [...(values.get(key) ?? []), value])
  }
  const fields = [...values].map(
    ([key, given]) => `${JSON.stringify(key)}:${fieldJson(key, given, branchesOf(root.properties?.[key], root), root)}`,
  )
  return `{${fields.join(',')}}`
}

function fieldJson(key: string, given: string[], branches: JsonSchema[], root: JsonSchema): string {
  const [first = ''] = given
  const types = typesOf(branches)
  if (types.includes('array') && (given.length > 1 || !(types.includes('string') || /^\s*\[/.test(first)))) {
    // One word is a list with commas. A key that is repeated gives its items whole.
    const items = given.length > 1 || /^\s*\{/.test(first) ? given : first ? first.split(',') : []
    const itemTypes = typesOf(branches.flatMap((branch) => branchesOf(branch.items, root)))
    return `[${items.map((item) => valueJson(item, itemTypes)).join(',')}]`
  }
  if (given.length > 1) throw new UsageError(`"${key}" is given more than once, and is not a list.`)
  // A 64-bit integer may also be a string, but only needs to be when it is too long for a number.
  const isShortInteger =
    branches.some(({ format }) => format === 'int64') && types.includes('integer') && first.length < 16
  return valueJson(first, isShortInteger ? [] : types)
}

function valueJson(text: string, types: string[]): string {
  if (types.includes('string')) return JSON.stringify(text)
  try {
    JSON.parse(text)
    return text
  } catch {
    return JSON.stringify(text)
  }
}

export const typesOf = (branches: JsonSchema[]): string[] => [
  ...new Set(branches.flatMap((branch) => branch.type ?? branch.enum?.map((value) => typeof value) ?? [])),
]
