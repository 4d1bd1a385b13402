import type { Awaitable, Parsed, ReturnedFailure, ToolOutput } from '../definition.ts'
import { messageOf, ToolError } from '../errors.ts'
import { isRecord, isThenable, type Json, RESULT_LIMITS, roomAfter, toJson } from '../json.ts'
import { CompiledSchema } from './compile.ts'
import { type Timer, timersFor } from './time-limit.ts'
import { describeErrors, listViolations } from './violations.ts'

const { maxBytes, maxDepth } = RESULT_LIMITS

/** Checks one tool's values. One that is not JSON, or breaks the schema, throws a `ToolError`. */
export class OutputValidator {
  private compiled: CompiledSchema | undefined
  private timerFor: ((size: number) => Timer) | undefined

  constructor(private readonly output: ToolOutput<never, never> = {}) {}

  /** Whether a body returned `{ error: true, message }` to fail its call, and not as a value that its schema declares. */
  isFailure(returned: unknown): returned is ReturnedFailure {
    if (!isRecord(returned) || returned.error !== true || typeof returned.message !== 'string') return false
    return !JSON.stringify(this.output.schema ?? {}).includes('"error":') || !this.fits(returned)
  }

  /** The value for what a body returned. A schema library always has its say, so its transforms apply, once. */
  parse(returned: unknown): Awaitable<Json> {
    const { parse } = this.output
    if (!parse) return this.check(returned)
    const conclude = (parsed: Parsed): Json => {
      if (parsed.violations) throw mismatch(parsed.violations)
      return roomAfter(parsed.value, maxBytes, maxDepth) >= 0 ? (parsed.value as Json) : converted(parsed.value)
    }
    // What is not yet plain JSON, such as rows with dates, cannot be measured, and gets the longest time.
    const parsed = this.timer(maxBytes - roomAfter(returned, maxBytes, maxDepth))(() => parse(returned))
    return isThenable(parsed) ? parsed.then(conclude) : conclude(parsed)
  }

  /** Checks a finished value, such as one that a hook puts in. */
  check(given: unknown): Json {
    const room = roomAfter(given, maxBytes, maxDepth)
    const value = room >= 0 ? (given as Json) : converted(given)
    const schema = this.output.enforce !== false && this.output.schema
    if (!schema) return value
    this.compiled ??= new CompiledSchema(schema)
    const { compiled } = this
    const timed = this.timer(room >= 0 ? maxBytes - room : JSON.stringify(value).length)
    const errors = timed(() => compiled.errorsOf(value))
    if (errors.length) throw mismatch(timed(() => describeErrors(errors, value, 'the result')))
    return value
  }

  fits(value: unknown): boolean {
    try {
      this.check(value)
      return true
    } catch {
      return false
    }
  }

  private timer(size: number): Timer {
    this.timerFor ??= timersFor(this.output.schema ?? {}, this.output.parse, 'The result')
    return this.timerFor(size)
  }
}

function converted(value: unknown): Json {
  try {
    return toJson(value, RESULT_LIMITS)
  } catch (error) {
    const problem = error instanceof ToolError ? error.message : `not JSON: ${messageOf(error)}`
    throw new ToolError('INVALID_TOOL_OUTPUT', `The result is ${problem}.`)
  }
}

const mismatch = (violations: string[]): ToolError =>
  new ToolError('INVALID_TOOL_OUTPUT', `The result does not match its output schema:${listViolations(violations)}`)
