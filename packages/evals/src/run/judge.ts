// The rules of scoring, on plain data.
import type { Json } from '@x/dsh-tools'
import { formatPath, isRecord } from '@x/dsh-tools/internal'
import type { ExpectedCall } from '../cases/case.ts'
import type { MadeCall, Miss } from '../report/report.ts'

export interface SeenCall extends MadeCall {
  /** Why validation refused it, if it did. */
  violations?: string | undefined
}

/** What is wrong with the model's call number `at`, if anything. `seen` is absent if it made no such call. */
export function judge(wanted: ExpectedCall | undefined, seen: SeenCall | undefined, at: number): Miss | undefined {
  const expected = wanted && { name: wanted.name, arguments: wanted.arguments ?? {} }
  const got = seen && { name: seen.name, arguments: seen.arguments }
  const miss = (kind: Miss['kind'], detail = ''): Miss => ({
    kind,
    at,
    ...(expected && { expected }),
    ...(got && { got }),
    detail,
  })
  if (!expected) return got && miss('unwanted-call')
  if (!got) return miss('no-call')
  if (got.name !== expected.name) return miss('wrong-tool')
  if (seen.violations) return miss('invalid-arguments', seen.violations)
  const differences = differencesOf(expected.arguments, got.arguments, [])
  return differences.length ? miss('wrong-values', differences.join('; ')) : undefined
}

/** An object may have more keys than were expected, but a list must have just the expected items, in order. */
function differencesOf(expected: Json, got: unknown, path: (string | number)[]): string[] {
  if (isRecord(expected) && isRecord(got)) {
    return Object.entries(expected).flatMap(([key, value]) =>
      differencesOf(value as Json, Object.hasOwn(got, key) ? got[key] : undefined, [...path, key]),
    )
  }
  if (Array.isArray(expected) && Array.isArray(got) && expected.length === got.length)
    return expected.flatMap((item, index) => differencesOf(item, got[index], [...path, index]))
  if (expected === (got ?? null)) return []
  const found = got === undefined ? 'missing' : JSON.stringify(got)
  return [`${formatPath(path)} should be ${JSON.stringify(expected)}, but is ${found}`]
}
