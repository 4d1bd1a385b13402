import type { ReturnedFailure, ToolDefinition } from '../definition.ts'
import { messageOf, ToolError } from '../errors.ts'
import { isRecord, isThenable, type Json, type JsonLimits, roomAfter, toJson } from '../json.ts'
import { compile, type Validate } from './compile.ts'
import { errorsOf } from './unions.ts'
import { describeErrors, listViolations } from './violations.ts'

/** Well under the longest string, and the deepest recursion, that V8 allows. */
const LIMITS: JsonLimits = { maxBytes: 256 * 2 ** 20, maxDepth: 1000 }

/** Checks what one tool returns. */
export class OutputValidator {
  private validate: Validate | undefined

  constructor(private readonly tool: Pick<ToolDefinition, 'name' | 'output'>) {}

  /** The value as JSON. Throws a `ToolError` if it is not JSON, breaks the schema, or reports a failure. */
  check(returned: unknown): Json {
    const schema = this.tool.output?.schema
    if (isReturnedFailure(returned) && !this.declaresFailure(returned)) {
      throw new ToolError('TOOL_FAILED', returned.message, { stage: 'execute' })
    }
    const value = this.read(returned)
    if (!schema || this.accepts(value)) return value
    const violations = describeErrors(errorsOf(this.validate as Validate), value, 'the result')
    // A schema library has the last word, since JSON Schema cannot say that it drops extra keys or ignores case.
    const parsed = this.tool.output?.parse?.(returned)
    if (isThenable(parsed)) parsed.then(undefined, () => {})
    else if (parsed && !parsed.violations) return this.read(parsed.value)
    throw this.refusal(`does not match its output schema:${listViolations(violations)}`)
  }

  private declaresFailure(returned: ReturnedFailure): boolean {
    const schema = this.tool.output?.schema
    return !!schema && JSON.stringify(schema).includes('"error":') && this.accepts(this.read(returned))
  }

  private accepts(value: Json): boolean {
    this.validate ??= compile(this.tool.output?.schema ?? {})
    return this.validate(value)
  }

  private read(returned: unknown): Json {
    try {
      return roomAfter(returned, LIMITS.maxBytes, LIMITS.maxDepth) >= 0 ? (returned as Json) : toJson(returned, LIMITS)
    } catch (error) {
      throw this.refusal(error instanceof ToolError ? `is ${error.message}.` : `is not JSON: ${messageOf(error)}.`)
    }
  }

  private refusal(problem: string): ToolError {
    return new ToolError('INVALID_TOOL_OUTPUT', `${this.tool.name} did run, but its result ${problem}`)
  }
}

const isReturnedFailure = (value: unknown): value is ReturnedFailure =>
  isRecord(value) && value.error === true && typeof value.message === 'string'
