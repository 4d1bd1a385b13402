import type { ErrorObject } from 'ajv'
import { formatPath, type Json, type JsonObject } from '../json.ts'
import { nearest } from '../nearest.ts'
import { splitPointer } from '../schema/json-schema.ts'
import { FORMAT_EXAMPLES } from './formats.ts'

const MAX_LISTED = 50
const MAX_CHOICES = 20
const MAX_LINE_LENGTH = 1000
const MAX_TOTAL_LENGTH = 10_000

export interface Step {
  holder: JsonObject | Json[]
  key: string | number
}

/** The steps from `root` to the value at a JSON pointer, for as far as it exists. */
export function locate(root: Json, pointer: string): Step[] {
  const steps: Step[] = []
  let holder: Json | undefined = root
  for (const key of splitPointer(pointer)) {
    if (typeof holder !== 'object' || holder === null) break
    steps.push({ holder, key: Array.isArray(holder) ? Number(key) : key })
    holder = (holder as JsonObject)[key]
  }
  return steps
}

/** Ajv's errors as `path: what to change`. `subject` names the root. */
export function describeErrors(errors: readonly ErrorObject[], root: Json, subject: string): string[] {
  const shown = errors.slice(0, MAX_LISTED * 4)
  const typesAt = new Map<string, Set<string>>()
  for (const { keyword, instancePath, params } of shown) {
    if (keyword !== 'type') continue
    typesAt.set(instancePath, new Set([...(typesAt.get(instancePath) ?? []), params.type].flat()))
  }
  const lines = shown.flatMap((error) => {
    const { instancePath, params, keyword, schemaPath } = error
    const types = typesAt.get(instancePath)
    // These only restate the errors listed beside them.
    if (keyword === 'if' || (types && /^(anyOf|oneOf)$/.test(keyword) && !params.passingSchemas)) return []
    const named = params.missingProperty ?? params.additionalProperty ?? params.unevaluatedProperty
    const path = [...locate(root, instancePath).map(({ key }) => key), ...(named === undefined ? [] : [named])]
    const branch = keyword === 'type' ? undefined : /\/(?:anyOf|oneOf)\/(\d+)\//.exec(schemaPath)?.[1]
    const option = branch === undefined ? '' : ` (for alternative ${Number(branch) + 1})`
    return `${formatPath(path) || subject}: ${explain(error, types)}${option}`
  })
  return [...new Set(lines)]
}

/** One violation a line, up to a number that a model can still use. */
export function listViolations(violations: readonly string[]): string {
  let list = ''
  for (const [index, line] of violations.entries()) {
    if (index === MAX_LISTED || list.length > MAX_TOTAL_LENGTH) return `${list}\n- and more`
    list += `\n- ${shorten(line, MAX_LINE_LENGTH)}`
  }
  return list
}

const shorten = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text

function listChoices(choices: readonly string[]): string {
  const more = choices.length - MAX_CHOICES
  return `${choices.slice(0, MAX_CHOICES).join(', ')}${more > 0 ? ` and ${more} more` : ''}`
}

/** Where the choices are too many to list, the nearest one is named. */
function explainChoices(allowed: readonly unknown[], data: unknown): string {
  const texts = allowed.length > MAX_CHOICES ? allowed.filter((value) => typeof value === 'string') : []
  const meant = typeof data === 'string' && nearest(data, texts)
  const list = listChoices(allowed.map((value) => JSON.stringify(value)))
  return `must be one of ${list}, but got ${show(data)}${meant ? `. Did you mean ${JSON.stringify(meant)}?` : ''}`
}

function explain({ keyword, params, message, data, parentSchema }: ErrorObject, types?: Set<string>): string {
  switch (keyword) {
    case 'required': {
      const { type } = parentSchema?.properties?.[params.missingProperty] ?? {}
      return `is required${typeof type === 'string' ? ` (${withArticle(type)})` : ''}`
    }
    case 'additionalProperties':
    case 'unevaluatedProperties': {
      const known = Object.keys(parentSchema?.properties ?? {})
      const meant = nearest(params.additionalProperty ?? params.unevaluatedProperty, known)
      if (meant) return `is not a known property. Did you mean "${meant}"?`
      return `is not a known property. ${known.length ? `Known: ${listChoices(known)}` : 'There are none'}`
    }
    case 'type':
      return `must be ${[...(types ?? [])].map(withArticle).join(' or ')}, but got ${show(data)}`
    case 'enum':
      return explainChoices(params.allowedValues, data)
    case 'const':
      return `must be ${JSON.stringify(params.allowedValue)}, but got ${show(data)}`
    case 'format': {
      const example = FORMAT_EXAMPLES[params.format]
      return `${message}${example ? `, such as "${example}"` : ''}, but got ${show(data)}`
    }
    case 'anyOf':
      return 'must match one of the alternatives above'
    case 'oneOf':
      return params.passingSchemas
        ? 'must match exactly one alternative, but matches several'
        : 'must match one of the alternatives above'
    default:
      return `${message?.replace('NOT', 'not')}${typeof data === 'object' ? '' : `, but got ${show(data)}`}`
  }
}

const withArticle = (type: string): string => (type === 'null' ? type : `${/^[aeiou]/.test(type) ? 'an' : 'a'} ${type}`)

function show(value: unknown): string {
  if (typeof value === 'string') return `the string ${JSON.stringify(shorten(value, 60))}`
  if (typeof value !== 'object' || value === null) return String(value)
  return Array.isArray(value) ? 'an array' : 'an object'
}
