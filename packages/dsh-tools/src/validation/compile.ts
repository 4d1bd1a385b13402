import { createRequire } from 'node:module'
import type { Ajv, ValidateFunction } from 'ajv'
import { compilePattern, type JsonSchema } from '../schema/json-schema.ts'

// Loaded on first use: a process that only lists its tools never pays for ajv.
const require = createRequire(import.meta.url)

const regExp = Object.assign((pattern: string) => compilePattern(pattern), { code: 'compilePattern' })
const INHERITED_NAME = new RegExp(`"(${Object.getOwnPropertyNames(Object.prototype).join('|')})"`)

export function compile({ $schema, ...schema }: JsonSchema): ValidateFunction {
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
  ajv.removeKeyword('id')
  if (text.includes('"format":')) require('ajv-formats').default(ajv, { keywords: false })
  return ajv.compile(schema)
}
