// Gateways send a call's arguments again, or a fuller version of them, and the tool must still run once.
import { isRecord } from '@x/dsh-tools/internal'
import { parseObject } from '../json-text.ts'

const TOKENS = /"[^"\\]*(?:\\.[^"\\]*)*"|[{}]/gs

/** Whether `later` holds all that `earlier` does. A string may have grown, as in a snapshot of arguments being written. */
function covers(later: unknown, earlier: unknown): boolean {
  if (typeof later === 'string' && typeof earlier === 'string') return later.startsWith(earlier)
  const isSameKind = (isRecord(later) && isRecord(earlier)) || (Array.isArray(later) && Array.isArray(earlier))
  if (!isSameKind) return later === earlier
  return Object.entries(earlier as object).every(([key, value]) =>
    covers((later as Record<string, unknown>)[key], value),
  )
}

const argumentsIn = (text: string): object | undefined => parseObject(text.trim() || '{}')

export function isSame(one: string, other: string): boolean {
  const [a, b] = [argumentsIn(one), argumentsIn(other)]
  return one === other || (!!a && covers(a, b) && covers(b, a))
}

export const isPlaceholder = (text: string): boolean => /^\s*(\{\s*\}\s*)?$/.test(text)

/** The version that the others are drafts of, or `undefined` if they disagree. */
export function finalVersion(versions: readonly string[]): string | undefined {
  const [last = '{}', ...drafts] = versions.filter((text) => !isPlaceholder(text)).reverse()
  const value = argumentsIn(last)
  const isDraft = (text: string): boolean => last.startsWith(text) || (!!value && covers(value, argumentsIn(text)))
  return drafts.every(isDraft) ? last : undefined
}

/**
 * The arguments that a call's joined fragments stand for. Valid JSON is never changed.
 * `restarts` are the offsets of the fragments that began with a brace.
 */
export function settleArguments(text: string, restarts: readonly number[]): string {
  if (!/\}\s*\{/.test(text) && restarts.length < 2) return text
  if (parseObject(text)) return text
  const objects = topLevelObjects(text)
  const settled = finalVersion(objects.length > 1 ? objects : snapshots(text, restarts))
  return settled && parseObject(settled) ? settled : text
}

function topLevelObjects(text: string): string[] {
  const objects: string[] = []
  let [depth, start] = [0, 0]
  for (const { 0: token, index } of text.matchAll(TOKENS)) {
    if (token === '{') depth++
    if (token !== '}' || --depth) continue
    const object = text.slice(start, index + 1)
    if (!parseObject(object)) return []
    objects.push(object)
    start = index + 1
  }
  return text.slice(start).trim() ? [] : objects
}

/** For a server whose every fragment is the whole text so far. */
function snapshots(text: string, restarts: readonly number[]): string[] {
  return restarts.map((offset, n) => text.slice(n ? offset : 0, restarts[n + 1]))
}
