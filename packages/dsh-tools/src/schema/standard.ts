import { createRequire } from 'node:module'
import type { StandardJSONSchemaV1, StandardSchemaV1 } from '@standard-schema/spec'
import type { Awaitable, Parsed } from '../definition.ts'
import { DefinitionError, messageOf } from '../errors.ts'
import { formatPath, isThenable, type Path } from '../json.ts'
import type { JsonSchema } from './json-schema.ts'

type Side = 'input' | 'output'

export const isStandardSchema = (value: unknown): value is StandardSchemaV1 =>
  (typeof value === 'object' || typeof value === 'function') && value !== null && '~standard' in value

/** The library's own validation, with its issues worded as violations. */
export function parserOf(schema: StandardSchemaV1): (value: unknown) => Awaitable<Parsed> {
  const standard = schema['~standard']
  const convert = (result: StandardSchemaV1.Result<unknown>): Parsed =>
    result.issues ? { violations: Array.from(result.issues, describeIssue) } : result
  return (value) => {
    const result = standard.validate(value)
    return isThenable(result) ? Promise.resolve(result).then(convert) : convert(result)
  }
}

function describeIssue({ path = [], message }: StandardSchemaV1.Issue): string {
  const keys = Array.from(path, (step) => (typeof step === 'object' ? step.key : step))
  return `${formatPath(keys) || 'arguments'}: ${message}`
}

export function jsonSchemaOf(schema: StandardSchemaV1, side: Side, where: string): JsonSchema {
  const { vendor, jsonSchema } = schema['~standard'] as StandardSchemaV1.Props & Partial<StandardJSONSchemaV1.Props>
  const refuse = (type: string, path: Path): never => {
    const at = formatPath(path.filter((key) => key !== 'properties' && key !== '#'))
    const mend = 'Take a string and transform it, such as z.iso.datetime().transform((text) => new Date(text))'
    throw new DefinitionError(`${where}${at && `.${at}`}: JSON cannot carry a ${type}. ${mend}.`)
  }
  try {
    const { $schema, ...converted } = convert()
    return converted
  } catch (error) {
    if (error instanceof DefinitionError) throw error
    throw new DefinitionError(`${where} cannot be written as JSON Schema: ${messageOf(error)}`)
  }

  function convert(): JsonSchema {
    const libraryOptions = vendor === 'zod' ? zod4Options(side, refuse) : undefined
    if (jsonSchema) return jsonSchema[side]({ target: 'draft-2020-12', libraryOptions })
    if (vendor !== 'zod') throw new Error(`this ${vendor} schema does not implement Standard JSON Schema.`)
    if ('_zod' in schema) return authorsModule('zod/v4/core').toJSONSchema(schema, { io: side, ...libraryOptions })
    const { zodToJsonSchema, ignoreOverride } = authorsModule('zod-to-json-schema')
    return zodToJsonSchema(schema, {
      pipeStrategy: side,
      removeAdditionalStrategy: 'strict',
      override({ typeName, coerce }: { typeName: string; coerce?: boolean }, { currentPath }: { currentPath: Path }) {
        const type = typeName.slice('Zod'.length).toLowerCase()
        return NOT_JSON.has(type) && !coerce && side === 'input' ? refuse(type, currentPath) : ignoreOverride
      },
    })
  }
}

const NOT_JSON = new Set(['date', 'bigint', 'map', 'set', 'symbol', 'function', 'promise', 'nan', 'file'])

interface Zod4Node {
  zodSchema: { _zod: { def: { type: string; coerce?: boolean } } }
  jsonSchema: JsonSchema
  path: Path
}

function zod4Options(side: Side, refuse: (type: string, path: Path) => never): Record<string, unknown> {
  return {
    // Zod's own refusal does not say where the type is.
    unrepresentable: 'any',
    override({ zodSchema, jsonSchema, path }: Zod4Node): void {
      const { type, coerce } = zodSchema._zod.def
      if (type === 'date' && (coerce || side === 'output'))
        Object.assign(jsonSchema, { type: 'string', format: 'date-time' })
      else if (type === 'bigint' && coerce) jsonSchema.type = 'string'
      else if (NOT_JSON.has(type)) refuse(type, path)
      // Zod bounds every integer by the safe range, which only costs tokens.
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum
    },
  }
}

/** Loads a package from beside the code that called `defineTool`, which may be far from this package. */
function authorsModule(name: string): ReturnType<NodeJS.Require> {
  const { prepareStackTrace, stackTraceLimit } = Error
  Object.assign(Error, { prepareStackTrace: (_: Error, sites: NodeJS.CallSite[]) => sites, stackTraceLimit: 20 })
  const sites = new Error().stack as unknown as NodeJS.CallSite[]
  Object.assign(Error, { prepareStackTrace, stackTraceLimit })
  for (const site of sites) {
    try {
      return createRequire(site.getFileName() ?? '')(name)
    } catch {
      // Not a file, or not installed beside it: try the next caller.
    }
  }
  throw new Error(`this version of Zod needs ${name}. Run: npm install ${name.split('/')[0]}`)
}
