import type { Awaitable, Parsed, ToolDefinition } from '../definition.ts'
import { ToolError } from '../errors.ts'
import {
  cloneJson,
  formatPath,
  isRecord,
  isThenable,
  type Json,
  type JsonLimits,
  type JsonObject,
  NotJsonError,
  type Path,
  roomAfter,
  toJson,
  tooLarge,
} from '../json.ts'
import { compile, type Validate } from './compile.ts'
import { type DefaultsPlan, dropBrokenDefaults, fillDefaults, planDefaults, validateWithDefaults } from './defaults.ts'
import { findInexactInteger, parseArguments } from './parse.ts'
import { repairValues, unwrap } from './repair.ts'
import { errorsOf } from './unions.ts'
import { describeErrors, listViolations } from './violations.ts'

export type ArgumentLimits = JsonLimits

export interface CheckedArguments {
  /** The JSON that was checked, defaults included. It shares nothing with the caller's object. */
  args: JsonObject
  /** What the body receives: `args`, or a schema library's output. */
  input: unknown
  repairs?: string[]
}

export type Verdict = CheckedArguments | { args?: undefined; violations: string[] }

const DEFAULT_LIMITS: ArgumentLimits = { maxBytes: 16 * 2 ** 20, maxDepth: 128 }
const MAX_REPAIR_ROUNDS = 8

/**
 * Checks one tool's arguments. A failure is a `ToolError` with code `INVALID_ARGS` or `LIMIT`.
 *
 * @example const { args } = await new ArgumentValidator(tool).check('{"who":"Ada"}')
 */
export class ArgumentValidator {
  private compiled: Validate | undefined
  private plan: DefaultsPlan | undefined | null = null

  constructor(
    private readonly tool: Pick<ToolDefinition, 'name' | 'parameters' | 'parse'>,
    private readonly limits = DEFAULT_LIMITS,
  ) {}

  /** `given` is an object or JSON text. The answer is a promise only if the tool's schema library makes one. */
  check(given: unknown, repair = true): Awaitable<CheckedArguments> {
    const isEmpty = given === null || (typeof given === 'string' && !given.trim())
    const args = given === undefined || (isEmpty && repair) ? {} : this.read(given)
    const verdict = this.judge(args)
    if (!isThenable(verdict) && verdict.args && !isEmpty) return verdict
    return Promise.resolve(verdict).then(async (first) => {
      const last = first.args || !repair ? first : await this.repair(args, first)
      if (!last.args) throw this.refusal(last.violations)
      return isEmpty ? { ...last, repairs: ['read empty arguments as {}'] } : last
    })
  }

  /** The caller's arguments as JSON of our own, within the limits. */
  private read(given: unknown): Json {
    const { maxBytes, maxDepth } = this.limits
    try {
      // A character takes at most three bytes, so anything under a third of the limit needs no exact count.
      const surelyFits = maxBytes / 3
      if (typeof given !== 'string') {
        if (roomAfter(given, surelyFits, maxDepth) >= 0) return cloneJson(given as Json)
        return toJson(given, this.limits, refuseProtoKey)
      }
      if (given.length > surelyFits && Buffer.byteLength(given) > maxBytes) throw tooLarge(maxBytes)
      const parsed = parseArguments(given.charCodeAt(0) === 0xfeff ? given.slice(1) : given)
      if (roomAfter(parsed, Number.POSITIVE_INFINITY, maxDepth) >= 0) return parsed as Json
      const args = toJson(parsed, this.limits, refuseProtoKey)
      const inexact = findInexactInteger(given)
      if (inexact) throw new NotJsonError(`the number ${inexact} is too long to hold exactly; send it as a string`)
      return args
    } catch (error) {
      const { name } = this.tool
      if (error instanceof NotJsonError) throw this.refusal([error.message])
      if (!(error instanceof ToolError)) throw error
      const lead = error.code === 'LIMIT' ? `The arguments for ${name} are` : `Invalid arguments for ${name}:`
      throw new ToolError(error.code, `${lead} ${error.message}`)
    }
  }

  /** Validates JSON that the caller owns, filling in its defaults, with no repair. Violations are returned. */
  judge(args: Json): Awaitable<Verdict> {
    if (this.plan === null) this.plan = planDefaults(this.tool.parameters)
    const { parse } = this.tool
    if (!parse) {
      const { validate } = this
      if (validateWithDefaults(validate, this.plan, args)) return { args: args as JsonObject, input: args }
      return { violations: describeErrors(errorsOf(validate), args, 'arguments') }
    }
    // A library is the judge of its own schema: JSON Schema loses its refinements, coercions and regex flags.
    if (!isRecord(args)) return { violations: ['arguments: must be an object'] }
    const conclude = (parsed: Parsed): Verdict => {
      if (parsed.violations) return parsed
      const filled = this.plan ? fillDefaults(this.plan, args, parsed.value) : []
      // These arguments are checked again after a rewrite or a retry, when a broken default would fail the call.
      if (filled.length) dropBrokenDefaults(this.validate, args, filled)
      return { args, input: parsed.value }
    }
    const parsed = parse(cloneJson(args))
    return isThenable(parsed) ? parsed.then(conclude) : conclude(parsed)
  }

  private async repair(args: Json, failed: Verdict): Promise<Verdict> {
    const inner = unwrap(args, this.tool.parameters, this.limits.maxDepth)
    if (!inner) return this.repairInPlace(args, failed, [])
    const repairs = ['unwrapped the arguments']
    const verdict = await this.judge(inner)
    return verdict.args ? { ...verdict, repairs } : this.repairInPlace(inner, verdict, repairs)
  }

  private async repairInPlace(args: Json, failed: Verdict, repairs: string[]): Promise<Verdict> {
    const { validate } = this
    let verdict = failed
    // Decoding one value can bring more to mend into view.
    for (let round = 0; round < MAX_REPAIR_ROUNDS && !verdict.args && !validate(args); round++) {
      const notes = repairValues(args, errorsOf(validate), this.limits.maxDepth)
      if (!notes.length) break
      repairs = repairs.concat(notes)
      verdict = await this.judge(args)
    }
    return verdict.args ? { ...verdict, repairs } : verdict
  }

  private get validate(): Validate {
    this.compiled ??= compile(this.tool.parameters)
    return this.compiled
  }

  private refusal(violations: string[]): ToolError {
    return new ToolError('INVALID_ARGS', `Invalid arguments for ${this.tool.name}:${listViolations(violations)}`)
  }
}

/** A body that merges its arguments into another object would change that object's prototype. */
function refuseProtoKey(path: Path): void {
  if (path.at(-1) === '__proto__') throw new NotJsonError(`${formatPath(path)}: this key is not allowed`)
}
