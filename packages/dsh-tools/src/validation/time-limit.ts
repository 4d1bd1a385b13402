// Validation is synchronous, so a slow pattern or a tangled schema would hold the whole process.
import { createContext, Script } from 'node:vm'
import { ToolError } from '../errors.ts'
import { type JsonSchema, mapSubschemas, resolveRef } from '../schema/json-schema.ts'

const BASE_MS = 1000
const BYTES_A_SECOND = 2 ** 17
const MAX_MS = 10_000
/** About as many simple steps as take a tenth of a second. */
const FEW_STEPS = 1e8
/** The checks of some formats are quadratic. */
const UNTIMED_FORMAT_SIZE = 2000

export type Timer = <T>(work: () => T) => T

const untimed: Timer = (work) => work()
let runner: { script: Script; context: { work?: unknown } } | undefined

/** Gives each check of one schema a timer. Timing costs more than most checks, so those that must be quick skip it. */
export function timersFor(schema: JsonSchema, parse: object | undefined, subject: string): (size: number) => Timer {
  const isUnpredictable = (parse as { isOpaque?: boolean } | undefined)?.isOpaque || hasNestedRefs(schema)
  const untimedSize = isUnpredictable ? 0 : Math.min(FEW_STEPS / JSON.stringify(schema).length, sizeFor(schema))
  return (size) => (size < untimedSize ? untimed : timer(size, subject))

  function sizeFor(node: JsonSchema): number {
    const patterns = Object.keys(node.patternProperties ?? {})
    // Beside a format, a library's pattern is one of its own, which are safe.
    if (typeof node.pattern === 'string' && !(parse && node.format)) patterns.push(node.pattern)
    let least = Math.min(node.format ? UNTIMED_FORMAT_SIZE : FEW_STEPS, ...patterns.map(sizeForPattern))
    mapSubschemas(node, (child) => {
      least = Math.min(least, sizeFor(child))
      return child
    })
    return least
  }
}

/** Each loop in a pattern can multiply its work by the text's length, and each choice can double it. */
function sizeForPattern(pattern: string): number {
  const bare = pattern.replace(/\\./gs, 'x').replace(/\[[^\]]*\]/g, 'x')
  if (/\)[*+{]/.test(bare)) return 0
  const count = (kind: RegExp): number => bare.match(kind)?.length ?? 0
  return (FEW_STEPS / 2 ** count(/[?|]/g)) ** (1 / (count(/[*+]|\{\d*,/g) + 1))
}

/** Whether a reference leads to more references. Only then can a small input take exponential time. */
export function hasNestedRefs(schema: JsonSchema): boolean {
  const text = JSON.stringify(schema)
  if (/"\$(dynamic|recursive)Ref":/.test(text)) return true
  const refs = new Set(
    Array.from(text.matchAll(/"\$ref":("(?:[^"\\]|\\.)*")/g), ([, ref]) => JSON.parse(ref as string)),
  )
  return [...refs].some((ref) => JSON.stringify(resolveRef(schema, ref) ?? schema).includes('"$ref":'))
}

/** Runs pieces of work that share one limit. Only a script can be stopped in the middle of a loop or a match. */
function timer(size: number, subject: string): Timer {
  const limitMs = Math.min(MAX_MS, BASE_MS + Math.floor(size / BYTES_A_SECOND) * 1000)
  let leftMs = limitMs
  return (work) => {
    runner ??= { script: new Script('work()'), context: createContext({}) }
    const { script, context } = runner
    const began = performance.now()
    try {
      context.work = work
      return script.runInContext(context, { timeout: Math.max(1, Math.ceil(leftMs)), displayErrors: false })
    } catch (error) {
      if ((error as NodeJS.ErrnoException)?.code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error
      throw new ToolError(
        'LIMIT',
        `${subject} could not be checked against the schema within the limit of ${limitMs} ms.`,
      )
    } finally {
      context.work = undefined
      leftMs -= performance.now() - began
    }
  }
}
