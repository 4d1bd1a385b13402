// A case that no model could pass is the author's mistake, and is found before any request is paid for.
import { ArgumentValidator, type JsonSchema, nearest, type ToolDefinition, ToolError } from '@x/dsh-tools'
import { isRecord, mapSubschemas } from '@x/dsh-tools/internal'
import { ConfigError } from '@x/host'
import type { ToolService } from '@x/tool-service'
import { validatorOf } from '@x/tool-service/internal'
import { isModeTool } from '../modes.ts'
import { type LocatedCase, spaceHint } from './case.ts'

const MAX_LISTED = 20
/** A case gives only some of the keys, so the rules about which keys go together cannot be held against it. */
const ABOUT_THE_WHOLE =
  /^(required|dependentRequired|dependentSchemas|dependencies|minProperties|not|if|then|else|default)$/
const ADDS_KEYS = [
  'additionalProperties',
  'patternProperties',
  'allOf',
  'anyOf',
  'oneOf',
  '$ref',
  'if',
  'dependentSchemas',
]

export async function refuseImpossible(cases: readonly LocatedCase[], service: ToolService): Promise<void> {
  const tools = service.list()
  const byName = new Map(tools.filter((tool) => !isModeTool(tool)).map((tool) => [tool.name, tool]))
  const validators = new Map<string, ArgumentValidator>()
  const looseValidator = (tool: ToolDefinition): ArgumentValidator => {
    const { name, parameters } = tool
    const validator = validators.get(name) ?? new ArgumentValidator({ name, parameters: loosened(parameters, tool) })
    validators.set(name, validator)
    return validator
  }
  const problems: string[] = []
  for (const { calls, locate } of cases) {
    for (const [index, { name, arguments: args = {} }] of calls.entries()) {
      const tool = byName.get(name)
      if (!tool) {
        problems.push(`${locate(['calls', index, 'name'])}: ${unknownTool(name, tools, [...byName.keys()])}`)
        continue
      }
      // Most cases give a whole call, which the schema that the run will compile anyway can pass.
      const isWhole = !(await violationOf(validatorOf(service, name), args).catch(() => true))
      for (const [key, value] of Object.entries(args)) {
        const sent = withoutAbsent({ [key]: value }, tool.parameters)
        const problem = unknownKey(key, tool) ?? (!isWhole && (await violationOf(looseValidator(tool), sent)))
        if (problem) problems.push(`${locate(['calls', index, 'arguments', key])}: ${problem}`)
      }
    }
  }
  const more = problems.length > MAX_LISTED ? [`And ${problems.length - MAX_LISTED} more.`] : []
  if (problems.length) throw new ConfigError([...problems.slice(0, MAX_LISTED), ...more].join('\n'))
}

function unknownTool(name: string, all: readonly ToolDefinition[], names: string[]): string {
  if (all.some((tool) => tool.name === name))
    return `${name} only leads to other tools. Name the tool that it should reach.`
  const meant = nearest(name, names)
  return `there is no tool "${name}". ${meant ? `Did you mean "${meant}"?` : 'Is its plugin loaded, and may this user see it?'}`
}

/** An open schema would let a misspelt key through, but a model sends only the keys that it is told of. */
function unknownKey(key: string, { name, parameters }: ToolDefinition): string | undefined {
  const known = Object.keys(isRecord(parameters.properties) ? parameters.properties : {})
  if (known.includes(key) || ADDS_KEYS.some((keyword) => parameters[keyword])) return undefined
  if (!known.length && parameters.additionalProperties !== false) return undefined
  const meant = nearest(key, known)
  const hint = spaceHint(key) || (meant ? ` Did you mean "${meant}"?` : ` It has: ${known.join(', ') || 'none'}.`)
  return `${name} has no parameter "${key}".${hint}`
}

/** A `null` also matches a key that is left out, which a key that is required or has a default never is. */
function withoutAbsent(value: unknown, schema: unknown): unknown {
  const { properties, required, items } = isRecord(schema) ? schema : ({} as JsonSchema)
  if (Array.isArray(value)) return value.map((item) => withoutAbsent(item, items))
  if (!isRecord(value)) return value
  const kept = Object.entries(value).flatMap(([key, inner]) => {
    const own = isRecord(properties) ? properties[key] : undefined
    const isAlwaysThere = (Array.isArray(required) && required.includes(key)) || (isRecord(own) && 'default' in own)
    return inner === null && !isAlwaysThere ? [] : [[key, withoutAbsent(inner, own)]]
  })
  return Object.fromEntries(kept)
}

async function violationOf(validator: ArgumentValidator, args: unknown): Promise<string | undefined> {
  try {
    await validator.check(args, false)
    return undefined
  } catch (error) {
    if (!(error instanceof ToolError)) throw error
    return error.message.replaceAll('\n- ', ' ')
  }
}

function loosened(schema: JsonSchema, tool: ToolDefinition): JsonSchema {
  // Looser branches may overlap.
  const { oneOf, ...rest } = schema
  const isConditional = schema.if || schema.dependentSchemas
  const kept = Object.entries({ ...(oneOf && { anyOf: oneOf }), ...rest }).filter(
    ([keyword]) =>
      !ABOUT_THE_WHOLE.test(keyword) &&
      !(isConditional && keyword === 'unevaluatedProperties') &&
      // A library's pattern has lost its flags in JSON Schema.
      !(tool.parse && /^(pattern|format)$/.test(keyword)),
  )
  return mapSubschemas(Object.fromEntries(kept), (inner) => loosened(inner, tool))
}
