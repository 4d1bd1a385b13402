import { isRecord } from '@x/dsh-tools/internal'

/** The value that `json` holds, or `undefined` if it is broken. */
export function parseJson(json: string): unknown {
  try {
    return JSON.parse(json)
  } catch {
    return undefined
  }
}

/** The object that `json` holds, or `undefined` if it is broken or holds something else. */
export function parseObject(json: string): Record<string, unknown> | undefined {
  const value = parseJson(json)
  return isRecord(value) ? value : undefined
}

const ESCAPES = /\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w|(\\ud[89a-f]\w\w)/gi

/** Replaces each escaped half of a surrogate pair that stands alone. One is enough for a server to refuse a request. */
export const mendSurrogates = (json: string): string =>
  /\\ud/i.test(json) ? json.replace(ESCAPES, (found, lone) => (lone ? '\uFFFD' : found)) : json

export const wireJson = (value: unknown): string => mendSurrogates(JSON.stringify(value))

/** Whether `json` opens an object and ends before closing it. */
export function isCutOff(json: string): boolean {
  if (!json.trimStart().startsWith('{')) return false
  const structure = json.replace(/\\./gs, '').replace(/"[^"]*("|$)/g, '')
  return structure.split('{').length > structure.split('}').length
}
