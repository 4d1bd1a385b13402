import type { Awaitable, Parsed, ToolDefinition } from '../definition.ts'
import { ToolError } from '../errors.ts'
import { cloneJson, isRecord, isThenable, type Json, type JsonLimits, type JsonObject } from '../json.ts'
import { CompiledSchema } from './compile.ts'
import { type DefaultsPlan, dropBrokenDefaults, errorsWithDefaults, fillDefaults, planDefaults } from './defaults.ts'
import { readArguments } from './parse.ts'
import { isWrapper, repairValues, unwrap } from './repair.ts'
import { type Timer, timersFor } from './time-limit.ts'
import { describeErrors, listViolations } from './violations.ts'

export type ArgumentLimits = JsonLimits

export interface CheckedArguments {
  /** The JSON that was checked, defaults included. It shares nothing with the caller's object. */
  args: JsonObject
  /** What the body receives: `args`, or a schema library's output. */
  input: unknown
  repairs?: string[]
}

type Verdict = CheckedArguments | { args?: undefined; violations: string[] }

const DEFAULT_LIMITS: ArgumentLimits = { maxBytes: 16 * 2 ** 20, maxDepth: 128 }
const MAX_REPAIR_ROUNDS = 8
const WRAPPED = 'arguments: is not a parameter. Send the parameters themselves, as one JSON object'

/**
 * Checks one tool's arguments. A failure is a `ToolError` with code `INVALID_ARGS` or `LIMIT`.
 *
 * @example const { args } = await new ArgumentValidator(tool).check('{"who":"Ada"}')
 */
export class ArgumentValidator {
  private compiledSchema: CompiledSchema | undefined
  private plan: DefaultsPlan | undefined
  private timerFor: ((size: number) => Timer) | undefined

  constructor(
    private readonly tool: Pick<ToolDefinition, 'name' | 'parameters' | 'parse'>,
    private readonly limits = DEFAULT_LIMITS,
  ) {}

  /** `given` is an object or JSON text. The answer is a promise if it needs repair, or the schema library makes one. */
  check(given: unknown, repair = true): Awaitable<CheckedArguments> {
    const { name, parameters, parse } = this.tool
    if (!this.timerFor) {
      this.plan = planDefaults(parameters)
      this.timerFor = timersFor(parameters, parse, `The arguments for ${name}`)
    }
    const isEmpty = given === null || (typeof given === 'string' && !given.trim())
    const { args, size } = readArguments(given === undefined || (isEmpty && repair) ? {} : given, name, this.limits)
    const timed = this.timerFor(size)
    // An open schema would pass the wrapper, and the tool would run on its defaults.
    const verdict = isWrapper(args, parameters) ? { violations: [WRAPPED] } : this.judge(args, timed)
    if (!isThenable(verdict) && verdict.args && !isEmpty) return verdict
    return Promise.resolve(verdict).then(async (first) => {
      const last = first.args || !repair ? first : await this.repair(args, first, timed)
      if (!last.args)
        throw new ToolError('INVALID_ARGS', `Invalid arguments for ${name}:${listViolations(last.violations)}`)
      return isEmpty ? { ...last, repairs: ['read empty arguments as {}'] } : last
    })
  }

  /** Validates `args`, and fills in its defaults. */
  private judge(args: Json, timed: Timer): Awaitable<Verdict> {
    const { plan, tool } = this
    if (!tool.parse) {
      const { schema } = this
      const errors = timed(() => errorsWithDefaults(schema, plan, args))
      if (!errors.length) return { args: args as JsonObject, input: args }
      return { violations: timed(() => describeErrors(errors, args, 'arguments')) }
    }
    // A library is the judge of its own schema: JSON Schema loses its refinements, coercions and regex flags.
    if (!isRecord(args)) return { violations: ['arguments: must be an object'] }
    const conclude = (parsed: Parsed): Verdict => {
      if (parsed.violations) return parsed
      const filled = plan ? timed(() => fillDefaults(plan, args, parsed.value)) : []
      // A hook may rewrite these arguments, and a broken default in them would then fail the call.
      const schema = filled.length > 0 && this.schema
      if (schema) timed(() => dropBrokenDefaults(schema, args, filled))
      return { args, input: parsed.value }
    }
    const { parse } = tool
    const parsed = timed(() => parse(cloneJson(args)))
    return isThenable(parsed) ? parsed.then(conclude) : conclude(parsed)
  }

  private async repair(given: Json, failed: Verdict, timed: Timer): Promise<Verdict> {
    const { schema, tool, limits } = this
    const inner = unwrap(given, tool.parameters, limits.maxDepth)
    if (!inner && isWrapper(given, tool.parameters)) return failed
    const args = inner ?? given
    let repairs = inner ? ['unwrapped the arguments'] : []
    let verdict = inner ? await this.judge(inner, timed) : failed
    // Decoding one value can bring more to mend into view.
    for (let round = 0; round < MAX_REPAIR_ROUNDS && !verdict.args; round++) {
      const notes = timed(() => repairValues(args, schema.errorsOf(args), limits.maxDepth))
      if (!notes.length) break
      repairs = repairs.concat(notes)
      verdict = await this.judge(args, timed)
    }
    return verdict.args ? { ...verdict, repairs } : verdict
  }

  /** Read this outside the timer: loading and compiling are no part of one call's check. */
  private get schema(): CompiledSchema {
    this.compiledSchema ??= new CompiledSchema(this.tool.parameters)
    return this.compiledSchema
  }
}
