import { createRequire } from 'node:module'
import type { Ajv, ValidateFunction } from 'ajv'
import { type JsonSchema, mapSubschemas } from '../schema/json-schema.ts'
import { boundedPattern, isBase64, uniqueItems } from './keywords.ts'

// Loaded on first use: a process that only lists its tools never pays for ajv.
const require = createRequire(import.meta.url)

const regExp = Object.assign((pattern: string) => boundedPattern(pattern), { code: 'boundedPattern' })
const INHERITED_NAME = new RegExp(`"(${Object.getOwnPropertyNames(Object.prototype).join('|')})"`)
const ROOT = 'tool'

export type Validate = ValidateFunction & {
  /** The validator of one of the schema's own subschemas. */
  partFor(subschema: unknown): ValidateFunction | undefined
}

export function compile({ $schema, ...schema }: JsonSchema): Validate {
  const text = JSON.stringify(schema)
  const isDraft7 = /draft-0\d/.test(String($schema)) || text.includes('"items":[')
  // An instance for each schema: ids cannot collide, and a reloaded tool leaves nothing behind.
  const ajv: Ajv = new (isDraft7 ? require('ajv') : require('ajv/dist/2020')).default({
    allErrors: true,
    verbose: true,
    strict: false,
    logger: false,
    meta: false,
    validateSchema: false,
    multipleOfPrecision: 9,
    // The slower check is only needed for a property named like `constructor`.
    ownProperties: INHERITED_NAME.test(text),
    code: { regExp, optimize: false },
  })
  ajv.removeKeyword('id').removeKeyword('uniqueItems').addKeyword(uniqueItems)
  if (text.includes('"format":')) require('ajv-formats').default(ajv, { keywords: false }).addFormat('byte', isBase64)

  let pointers: Map<unknown, string> | undefined
  const partFor = (subschema: unknown): ValidateFunction | undefined => {
    pointers ??= pointersIn(schema, '', new Map())
    return pointers.has(subschema) ? ajv.getSchema(`${ROOT}#${pointers.get(subschema)}`) : undefined
  }
  return Object.assign(ajv.addSchema(schema, ROOT).getSchema(ROOT) as ValidateFunction, { partFor })
}

function pointersIn(schema: JsonSchema, pointer: string, found: Map<unknown, string>): Map<unknown, string> {
  found.set(schema, pointer)
  mapSubschemas(schema, (child, path) => {
    const steps = path.map((key) => encodeURIComponent(String(key).replaceAll('~', '~0').replaceAll('/', '~1')))
    pointersIn(child, [pointer, ...steps].join('/'), found)
    return child
  })
  return found
}
