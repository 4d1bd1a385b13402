import type { CallDetail, Violation } from '../../../src/protocol.ts'
import { parseJson } from '../ui/json.ts'

const valueAt = (value: unknown, path: Violation['path']): unknown =>
  path.reduce((holder, key) => (holder as Record<string, unknown> | undefined)?.[key], value)

/** What was wrong with a call's arguments, wherever the form still holds the same value. */
export function standingViolations(call: CallDetail | undefined, form: unknown): Violation[] {
  const violations = call?.outcome?.violations
  if (!violations) return []
  const sent = parseJson(call.given)
  return violations.filter(({ path }) => JSON.stringify(valueAt(sent, path)) === JSON.stringify(valueAt(form, path)))
}

/** The violations of one property or item, with their paths from there on. */
export const within = (violations: Violation[], key: string | number): Violation[] =>
  violations.filter(({ path }) => path[0] === key).map(({ path, message }) => ({ path: path.slice(1), message }))
