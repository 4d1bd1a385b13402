import type { StandardJSONSchemaV1, StandardSchemaV1 } from '@standard-schema/spec'
import type { Awaitable, Parsed } from '../definition.ts'
import { DefinitionError, messageOf, ToolError } from '../errors.ts'
import { formatPath, isThenable, type Path } from '../json.ts'
import { compilePattern, type JsonSchema, mapSubschemas } from './json-schema.ts'
import { runsOwnCode, type Side, ZOD_OPTIONS, zodToJsonSchema } from './zod.ts'

const MAX_ISSUES = 200
const MAX_UNION_DEPTH = 2

export const isStandardSchema = (value: unknown): value is StandardSchemaV1 =>
  (typeof value === 'object' || typeof value === 'function') && value !== null && '~standard' in value

/** The library's own validation, with its issues as violations. `isOpaque` says that its JSON Schema hides some of its work. */
export function parserOf(schema: StandardSchemaV1, subject: string): (value: unknown) => Awaitable<Parsed> {
  const standard = schema['~standard']
  const convert = (result: StandardSchemaV1.Result<unknown>): Parsed =>
    result.issues ? { violations: Array.from(result.issues).slice(0, MAX_ISSUES).map(describe) } : result
  const describe = (issue: Issue): string => `${formatPath(pathOf(issue)) || subject}: ${explain(issue, 0)}`
  const fail = (cause: unknown): never => {
    if (cause instanceof ToolError) throw cause
    throw new ToolError(
      'TOOL_FAILED',
      `A refinement or transform threw as it checked ${subject}: ${messageOf(cause)}`,
      { cause },
    )
  }
  const parse = (value: unknown): Awaitable<Parsed> => {
    try {
      const result = standard.validate(value)
      return isThenable(result) ? Promise.resolve(result).then(convert, fail) : convert(result)
    } catch (cause) {
      return fail(cause)
    }
  }
  return Object.assign(parse, { isOpaque: standard.vendor !== 'zod' || runsOwnCode(schema) })
}

/** For a failed union, Zod 4 has each alternative's issues in `errors`, and Zod 3 in `unionErrors`. */
interface Issue extends StandardSchemaV1.Issue {
  errors?: Issue[][]
  unionErrors?: { issues: Issue[] }[]
}

const pathOf = ({ path = [] }: Issue): Path => Array.from(path, (step) => (typeof step === 'object' ? step.key : step))

/** Zod's message for a union is only "Invalid input", which gives a model nothing to correct. */
function explain(issue: Issue, depth: number): string {
  const alternatives = issue.unionErrors?.map(({ issues }) => issues) ?? issue.errors
  if (!Array.isArray(alternatives) || !alternatives.length || depth === MAX_UNION_DEPTH) return issue.message
  const within = (inner: Issue): string =>
    [formatPath(pathOf(inner).slice(issue.unionErrors ? pathOf(issue).length : 0)), explain(inner, depth + 1)]
      .filter(Boolean)
      .join(': ')
  const reasons = alternatives.map((issues, index) => `(${index + 1}) ${issues.slice(0, 3).map(within).join(', ')}`)
  return `${issue.message}. It fits no alternative: ${reasons.join('; ')}`
}

/** What each library needs so that a rule which JSON Schema cannot spell is left out, and does not throw. */
const LIBRARY_OPTIONS: Record<string, Record<string, unknown>> = {
  zod: ZOD_OPTIONS,
  valibot: { errorMode: 'ignore' },
  arktype: { fallback: ({ base }: { base: JsonSchema }) => base },
}

export function jsonSchemaOf(schema: StandardSchemaV1, side: Side, where: string): JsonSchema {
  const { vendor, jsonSchema } = schema['~standard'] as StandardSchemaV1.Props & Partial<StandardJSONSchemaV1.Props>
  try {
    if (!jsonSchema && vendor !== 'zod')
      throw new Error(
        `this ${vendor} schema does not implement Standard JSON Schema.${vendor === 'valibot' ? ' Wrap it in toStandardJsonSchema, from @valibot/to-json-schema.' : ''}`,
      )
    const { $schema, ...converted } =
      jsonSchema?.[side]({ target: 'draft-2020-12', libraryOptions: LIBRARY_OPTIONS[vendor] }) ??
      zodToJsonSchema(schema, side)
    return tidy(converted, side, [where], false)
  } catch (error) {
    if (error instanceof DefinitionError) throw error
    throw new DefinitionError(`${where} cannot be written as JSON Schema: ${messageOf(error)}`)
  }
}

/** Resolves the marks that `zod.ts` leaves, and takes out the rules that would be stricter than the library's own. */
function tidy(given: JsonSchema, side: Side, path: Path, isInsideConversion: boolean): JsonSchema {
  const { notJson, converts, ...node } = given
  const isConverted = side === 'input' && (isInsideConversion || converts === true)
  const canBeMet = (each: JsonSchema): boolean =>
    !each.notJson || isConverted || (side === 'input' ? each.converts === true : each.notJson === 'date')
  if (!canBeMet(given)) {
    const at = path.filter((key) => key !== 'properties').join('.')
    const mend = 'Take a string and transform it, such as z.iso.datetime().transform((text) => new Date(text))'
    throw new DefinitionError(`${at}: JSON cannot carry a ${notJson}. ${mend}.`)
  }
  if (node.anyOf?.some((branch) => canBeMet(branch) && branch.type !== 'null')) node.anyOf = node.anyOf.filter(canBeMet)
  // A client checks results by this schema, and its "uri" or its pattern would refuse what the library has passed.
  if (side === 'output') delete node.format
  if (side === 'output' || !isUsable(node.pattern)) delete node.pattern
  if (notJson === 'date') Object.assign(node, { type: 'string', format: 'date-time' })
  if (typeof node.default === 'bigint') node.default = String(node.default)
  if (notJson === 'bigint') node.type = 'string'
  // Zod bounds every integer by the safe range, which only costs tokens.
  if (node.minimum === Number.MIN_SAFE_INTEGER) delete node.minimum
  if (node.maximum === Number.MAX_SAFE_INTEGER) delete node.maximum
  return mapSubschemas(node, (child, step) => tidy(child, side, [...path, ...step], isConverted))
}

function isUsable(pattern: unknown): boolean {
  try {
    return typeof pattern === 'string' && !!compilePattern(pattern)
  } catch {
    return false
  }
}
