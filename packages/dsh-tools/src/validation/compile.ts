import type { Ajv, ErrorObject, ValidateFunction } from 'ajv'
import { ajv2020, ajv as ajvDraft7, ajvFormats } from '#on-demand'
import { compilePattern, type JsonSchema, mapSubschemas } from '../schema/json-schema.ts'
import { amend, type RefError, RefMemory } from './bounds.ts'
import { isBase64, uniqueItems } from './keywords.ts'
import { hasNestedRefs } from './time-limit.ts'
import { narrowErrors } from './unions.ts'

const regExp = Object.assign((pattern: string) => compilePattern(pattern), { code: 'compilePattern' })
const INHERITED_NAME = new RegExp(`"(${Object.getOwnPropertyNames(Object.prototype).join('|')})"`)
const ROOT = 'tool'
const NO_ERRORS: ErrorObject[] = []

/** A JSON Schema, compiled by ajv. */
export class CompiledSchema {
  private readonly schema: JsonSchema
  private readonly ajv: Ajv
  private readonly validate: ValidateFunction
  private readonly memory: RefMemory | undefined
  private pointers: Map<unknown, string> | undefined

  constructor({ $schema, ...schema }: JsonSchema) {
    const text = JSON.stringify(schema)
    const isDraft7 = /draft-0\d/.test(String($schema)) || text.includes('"items":[')
    const isTangled = hasNestedRefs(schema)
    this.schema = schema
    this.memory = isTangled ? new RefMemory(!/"(unevaluated(Properties|Items)|\$dynamicRef)":/.test(text)) : undefined
    // An instance for each schema: ids cannot collide, and a reloaded tool leaves nothing behind.
    this.ajv = new (isDraft7 ? ajvDraft7() : ajv2020()).default({
      allErrors: true,
      verbose: true,
      strict: false,
      logger: false,
      meta: false,
      validateSchema: false,
      multipleOfPrecision: 9,
      inlineRefs: !isTangled,
      // The slower check is only needed for a property named like `constructor`.
      ownProperties: INHERITED_NAME.test(text),
      code: { regExp, optimize: false, process: (source) => amend(source, isTangled) },
    })
    Object.assign(this.ajv, { memory: this.memory })
    this.ajv.removeKeyword('id').removeKeyword('uniqueItems').addKeyword(uniqueItems)
    if (text.includes('"format":')) ajvFormats().default(this.ajv, { keywords: false }).addFormat('byte', isBase64)
    this.validate = this.ajv.addSchema(schema, ROOT).getSchema(ROOT) as ValidateFunction
  }

  /** What is wrong with a value. Empty if it is valid. */
  errorsOf(value: unknown): ErrorObject[] {
    const { validate, memory } = this
    // A check that ran out of time has left its verdicts behind.
    memory?.forget()
    const errors = validate(value) ? NO_ERRORS : narrowErrors(validate.errors ?? [], this.errorsOfBranch)
    memory?.forget()
    return errors
  }

  /** The errors of one branch of a union, just as ajv lists them before the union's own. */
  private readonly errorsOfBranch = (branch: unknown, value: unknown): RefError[] | undefined => {
    this.pointers ??= pointersIn(this.schema, '', new Map())
    const pointer = this.pointers.get(branch)
    if (pointer === undefined) return undefined
    const part = this.ajv.getSchema(`${ROOT}#${pointer}`) ?? this.validate
    const errors: RefError[] = part(value) ? [] : (part.errors ?? [])
    return (part.schema === branch && errors[0]?.nested) || errors
  }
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
