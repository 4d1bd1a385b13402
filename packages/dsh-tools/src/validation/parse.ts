import { ToolError } from '../errors.ts'
import {
  cloneJson,
  formatPath,
  type Json,
  type JsonLimits,
  NotJsonError,
  type Path,
  roomAfter,
  toJson,
  tooLarge,
} from '../json.ts'
import { listViolations } from './violations.ts'

/** The caller's arguments as JSON of our own, within the limits. `size` is roughly in characters. */
export function readArguments(given: unknown, tool: string, limits: JsonLimits): { args: Json; size: number } {
  const { maxBytes, maxDepth } = limits
  try {
    // A character takes at most three bytes, so anything under a third of the limit needs no exact count.
    const surelyFits = maxBytes / 3
    if (typeof given !== 'string') {
      const room = roomAfter(given, surelyFits, maxDepth)
      if (room >= 0) return { args: cloneJson(given as Json), size: surelyFits - room }
      const args = toJson(given, limits, refuseProtoKey)
      return { args, size: JSON.stringify(args).length }
    }
    if (given.length > surelyFits && Buffer.byteLength(given) > maxBytes) throw tooLarge(maxBytes)
    const parsed = parseArguments(given.charCodeAt(0) === 0xfeff ? given.slice(1) : given)
    if (roomAfter(parsed, Number.POSITIVE_INFINITY, maxDepth) >= 0) return { args: parsed as Json, size: given.length }
    const args = toJson(parsed, limits, refuseProtoKey)
    const inexact = findInexactInteger(given)
    if (inexact) throw new NotJsonError(`the number ${inexact} is too long to hold exactly; send it as a string`)
    return { args, size: given.length }
  } catch (error) {
    const lead = `Invalid arguments for ${tool}:`
    if (error instanceof NotJsonError) throw new ToolError('INVALID_ARGS', lead + listViolations([error.message]))
    if (!(error instanceof ToolError)) throw error
    throw new ToolError(
      error.code,
      `${error.code === 'LIMIT' ? `The arguments for ${tool} are` : lead} ${error.message}`,
    )
  }
}

/** A body that merges its arguments into another object would change that object's prototype. */
function refuseProtoKey(path: Path): void {
  if (path.at(-1) === '__proto__') throw new NotJsonError(`${formatPath(path)}: this key is not allowed`)
}

/** Parses arguments. Broken JSON is located, never guessed at. */
function parseArguments(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch (error) {
    const { message } = error as SyntaxError
    const at = Number(
      /at position (\d+)/.exec(message)?.[1] ?? (/end of JSON/.test(message) ? text.length : Number.NaN),
    )
    const before = text.slice(Math.max(0, at - 30), at)
    const place = Number.isNaN(at) ? '' : ` Near: ${before}<HERE>${text.slice(at, at + 20)}`
    let hint = ''
    if (at >= text.trimEnd().length) hint = ' The text ends early, so the call was probably cut short.'
    else if (/escape/.test(message)) hint = ' Write a backslash as \\\\.'
    else if (/,\s*$/.test(before) && /[}\]]/.test(text.charAt(at))) hint = ' JSON allows no comma after the last item.'
    else if (/^\s*```/.test(text)) hint = ' Leave out the Markdown fence.'
    else if (/^\s*\/[/*]/m.test(text)) hint = ' JSON has no comments.'
    else if (/[“”]/.test(text)) hint = ' JSON needs straight quotes (") around names and strings.'
    throw new ToolError('INVALID_ARGS', `the arguments are not valid JSON: ${message}.${hint}${place}`.toWellFormed())
  }
}

/** The first whole number in some JSON text that a double cannot hold, such as a 19-digit id. */
function findInexactInteger(json: string): string | undefined {
  const withoutStrings = json.replace(/\\./g, '').replace(/"[^"]*"/g, '')
  const integers = withoutStrings.match(/(?<![\d.eE+-])-?\d{16,}(?![\d.eE])/g) ?? []
  return integers.find((digits) => BigInt(digits) !== BigInt(Number(digits)) && String(Number(digits)) !== digits)
}
