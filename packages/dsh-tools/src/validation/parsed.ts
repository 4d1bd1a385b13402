// A schema library's output, which may hold dates, maps and instances as well as JSON.
import { isRecord, type Json, type JsonObject, RESULT_LIMITS, setEntry, toJson } from '../json.ts'

type Container = Record<string, unknown>

const isContainer = (value: unknown): value is Container =>
  Array.isArray(value) || (isRecord(value) && [Object.prototype, null].includes(Object.getPrototypeOf(value)))

function mapEntries(container: Container, map: (item: unknown, key: string) => unknown): unknown {
  if (Array.isArray(container)) return container.map((item, index) => map(item, String(index)))
  const copy = {}
  for (const [key, item] of Object.entries(container)) if (item !== undefined) setEntry(copy, key, map(item, key))
  return copy
}

const entryOf = (holder: unknown, key: string): unknown => (isContainer(holder) ? holder[key] : undefined)

/** What the body gets, as JSON for guards and approvers. Where it has no JSON form, they see what was `given`. */
export function jsonFormOf(parsed: unknown, given: JsonObject): JsonObject {
  let isPartlyHidden = false
  const convert = (value: unknown, sent: unknown): unknown => {
    if (typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)) return value
    if (typeof value === 'bigint' || value instanceof RegExp) return String(value)
    const plain = value instanceof Set ? [...value] : value instanceof Map ? Object.fromEntries(value) : value
    if (isContainer(plain)) return mapEntries(plain, (item, key) => convert(item, entryOf(sent, key)))
    try {
      return toJson(value, RESULT_LIMITS)
    } catch {
      isPartlyHidden ||= sent === undefined
      return sent ?? null
    }
  }
  const form = convert(parsed, given)
  if (!isRecord(form)) return given
  return (isPartlyHidden ? { ...given, ...form } : form) as JsonObject
}

/** A copy for one run of the body, so that a retry does not see what an earlier run changed. Other instances are shared. */
export function copyParsed(value: unknown): unknown {
  if (value instanceof Date) return new Date(value)
  if (value instanceof Set) return new Set(Array.from(value, copyParsed))
  if (value instanceof Map) return new Map(Array.from(value, ([key, item]) => [key, copyParsed(item)]))
  return isContainer(value) ? mapEntries(value, copyParsed) : value
}

/**
 * Puts back the defaults that were computed when the same input was parsed before, such as a fresh id or the time.
 * Otherwise a call that is parsed again, in another process, could never be the one that was approved.
 */
export function withEarlierDefaults(parsed: unknown, given: unknown, earlier: Json | undefined): unknown {
  if (isContainer(parsed) && (given === undefined || isContainer(given))) {
    return mapEntries(parsed, (item, key) =>
      withEarlierDefaults(item, entryOf(given, key), entryOf(earlier, key) as Json),
    )
  }
  if (given !== undefined || isRecord(earlier)) return parsed
  if (parsed instanceof Date && typeof earlier === 'string') return new Date(earlier)
  return typeof parsed === typeof earlier && typeof parsed !== 'object' ? earlier : parsed
}
