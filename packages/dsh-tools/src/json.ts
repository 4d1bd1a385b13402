import { ToolError } from './errors.ts'

export type Json = string | number | boolean | null | Json[] | JsonObject
export interface JsonObject {
  [key: string]: Json
}
export type Path = readonly PropertyKey[]

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

export const isThenable = <T>(value: T | PromiseLike<T>): value is PromiseLike<T> =>
  typeof (value as PromiseLike<T> | undefined)?.then === 'function'

/** The answer of an author's function that may not be asynchronous. A promise left alone could end the process. */
export function atOnce<T>(answer: T): T {
  if (!isThenable(answer)) return answer
  answer.then(undefined, () => {})
  throw new TypeError('it must answer at once, and not with a promise.')
}

/** `items[2].name` */
export function formatPath(path: Path): string {
  return path
    .map((key, index) => {
      if (typeof key === 'number') return `[${key}]`
      const name = String(key)
      return /^[\p{L}_$][\p{L}\p{N}_$-]*$/u.test(name) ? `${index ? '.' : ''}${name}` : `[${JSON.stringify(name)}]`
    })
    .join('')
}

/** Plain assignment to `__proto__` would change the prototype and lose the entry. */
export function setEntry(target: object, key: string, value: unknown): void {
  if (key !== '__proto__') (target as Record<string, unknown>)[key] = value
  else Object.defineProperty(target, key, { value, enumerable: true, writable: true, configurable: true })
}

/** A deep copy of what is known to be JSON. */
export function cloneJson<T>(value: T, freeze = false): T {
  if (typeof value !== 'object' || value === null) return value
  let copy: unknown[] | object
  if (Array.isArray(value)) copy = value.map((item) => cloneJson(item, freeze))
  else {
    copy = {}
    for (const key in value) setEntry(copy, key, cloneJson(value[key], freeze))
  }
  return (freeze ? Object.freeze(copy) : copy) as T
}

/**
 * What is left of `room` (roughly in characters) after `value`, without copying it. Negative when the value
 * needs a closer look: it is not plain JSON, is too large or deep, or has a `__proto__` key or a huge number.
 */
export function roomAfter(value: unknown, room: number, levels: number): number {
  if (typeof value === 'string') return room - value.length - 3
  if (typeof value === 'number') return Math.abs(value) <= Number.MAX_SAFE_INTEGER ? room - 12 : -1
  if (typeof value === 'boolean' || value === null) return room - 5
  if (typeof value !== 'object' || levels === 0) return -1
  room -= 2
  if (Array.isArray(value)) {
    for (let i = 0; i < value.length && room >= 0; i++) room = roomAfter(value[i], room, levels - 1)
    return room
  }
  if (Object.getPrototypeOf(value) !== Object.prototype) return -1
  for (const key in value) {
    if (room < 0 || key === '__proto__') return -1
    room = roomAfter((value as JsonObject)[key], room - key.length - 3, levels - 1)
  }
  return room
}

export interface JsonLimits {
  maxBytes: number
  maxDepth: number
}

/** Well under the longest string, and the deepest recursion, that V8 allows. */
export const RESULT_LIMITS: JsonLimits = { maxBytes: 256 * 2 ** 20, maxDepth: 1000 }

export class NotJsonError extends TypeError {}

/**
 * A JSON copy of a value. `toJSON` is honoured and `undefined` fields are dropped; whatever `JSON.stringify` would
 * choke on or silently lose throws a `NotJsonError` that names its place. `onKey` sees each key's path.
 */
export function toJson(root: unknown, { maxBytes, maxDepth }: JsonLimits, onKey?: (path: Path) => void): Json {
  const path: PropertyKey[] = []
  const ancestors = new Set<object>()
  let bytes = 0
  const refuse = (what: string): never => {
    throw new NotJsonError(`${formatPath(path) || 'it'} is ${what}`)
  }
  const count = (more: number): void => {
    bytes += more
    if (bytes > maxBytes) throw tooLarge(maxBytes)
  }
  const child = (key: string | number, value: unknown): Json => {
    path.push(key)
    count(typeof key === 'string' ? Buffer.byteLength(key) + 4 : 1)
    onKey?.(path)
    const copy = convert(value)
    path.pop()
    return copy
  }
  function convert(given: unknown): Json {
    if (given instanceof Date && Number.isNaN(given.getTime())) refuse('an invalid Date')
    if (ArrayBuffer.isView(given)) refuse('binary data; encode it as base64')
    const value = isRecord(given) && typeof given.toJSON === 'function' ? given.toJSON() : given
    if (value === undefined || value === null) return null
    if (typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)) {
      count(typeof value === 'string' ? Buffer.byteLength(value) + 2 : String(value).length)
      return value as Json
    }
    if (typeof value === 'bigint') refuse(`a BigInt (${value}); convert it to a string or a number`)
    if (typeof value !== 'object') refuse(typeof value === 'number' ? String(value) : `a ${typeof value}`)
    if (ancestors.has(value)) refuse('a circular reference')
    if (path.length >= maxDepth) throw new ToolError('LIMIT', `nested deeper than the limit of ${maxDepth} levels`)
    if (hidesItsData(value)) refuse(`an instance of ${value.constructor?.name}; convert it to an object or an array`)
    ancestors.add(value)
    const copy = Array.isArray(value) ? Array.from(value, (item, index) => child(index, item)) : {}
    if (!Array.isArray(value)) {
      for (const [key, item] of Object.entries(value)) if (item !== undefined) setEntry(copy, key, child(key, item))
    }
    ancestors.delete(value)
    return copy
  }
  return convert(root)
}

export function tooLarge(maxBytes: number): ToolError {
  const size = maxBytes % 2 ** 20 ? `${maxBytes} bytes` : `${maxBytes / 2 ** 20} MB`
  return new ToolError('LIMIT', `larger than the limit of ${size}`)
}

/** Maps, errors, promises and classes with only private fields would all be written as `{}`. */
function hidesItsData(value: object): boolean {
  if (Array.isArray(value)) return false
  if (Object.prototype.toString.call(value) !== '[object Object]') return true
  const prototype = Object.getPrototypeOf(value)
  return prototype !== null && Object.getPrototypeOf(prototype) !== null && Object.keys(value).length === 0
}
