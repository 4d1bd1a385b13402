import { demand, type WireRequest, type WireSchema } from './wire.ts'

const STRICT_FORMATS = ['email', 'hostname', 'ipv4', 'ipv6', 'uuid']
const STRICT_KEYWORDS = new Set([
  ...['type', 'description', 'properties', 'required', 'additionalProperties', 'items', 'enum', 'anyOf'],
  ...['$ref', '$def', '$defs', 'pattern', 'format', 'const', 'default'],
  ...['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'multipleOf'],
])
const SCHEMA_MAPS = ['properties', 'patternProperties', '$def', '$defs', 'definitions']
const SCHEMA_LISTS = ['items', 'prefixItems', 'additionalProperties', 'propertyNames', 'anyOf', 'oneOf', 'allOf', 'not']

export function checkTools({ tools, tool_choice: choice }: WireRequest, thinking: boolean): void {
  demand(tools?.length !== 0, "Invalid 'tools': empty array. Expected an array with minimum length 1")
  const names = new Set<string>()
  const strict = tools?.some((tool) => tool.function.strict) ?? false
  for (const { type, function: tool } of tools ?? []) {
    const { name, parameters } = tool
    demand(type === 'function', `tools.type: unknown variant \`${type}\``)
    demand(/^[\w-]{1,128}$/.test(name ?? ''), `Invalid 'function.name': '${name}' does not match '^[a-zA-Z0-9_-]+$'`)
    demand(!names.has(name), 'Tool names must be unique.')
    demand(!strict || tool.strict, 'In strict mode, every function must set strict to true')
    names.add(name)
    if (parameters === undefined) continue
    const fault =
      parameters.type === 'object'
        ? schemaFault(parameters, parameters, strict)
        : `schema must be a JSON Schema of 'type: "object"', got 'type: ${parameters.type ?? null}'.`
    demand(!fault, `Invalid schema for function '${name}': ${fault}`)
  }
  if (choice === undefined) return
  demand(tools, "'tool_choice' is only allowed when 'tools' are specified")
  if (choice === 'auto' || choice === 'none') return
  demand(
    choice === 'required' || (typeof choice === 'object' && names.has(choice.function.name)),
    'Invalid tool_choice',
  )
  demand(!thinking, 'Thinking mode does not support this tool_choice')
}

function schemaFault(schema: WireSchema, root: WireSchema, strict: boolean): string | undefined {
  const { pattern, patternProperties = {}, $ref, required } = schema
  const badPattern = [pattern, ...Object.keys(patternProperties as object)].find(isRefusedPattern)
  if (badPattern) return `${JSON.stringify(badPattern)} is not a "regex"`
  if (typeof $ref === 'string' && !resolves($ref, root)) return `Pointer '${$ref}' does not exist`
  if (required !== undefined && !Array.isArray(required)) return `${required} is not of type "array"`
  const children = [
    ...SCHEMA_MAPS.flatMap((keyword) => Object.values(schema[keyword] ?? {})),
    ...SCHEMA_LISTS.flatMap((keyword) => schema[keyword] ?? []),
  ].filter((child): child is WireSchema => typeof child === 'object' && child !== null)
  return (strict && strictFault(schema)) || children.map((child) => schemaFault(child, root, strict)).find(Boolean)
}

function strictFault(schema: WireSchema): string | undefined {
  const { type, format, anyOf, properties = {}, required = [] } = schema
  const unsupported = Object.keys(schema).find((keyword) => !STRICT_KEYWORDS.has(keyword))
  if (unsupported) return `unsupported keyword \`${unsupported}\``
  if (format && !STRICT_FORMATS.includes(format as string)) return `unsupported format \`${format}\``
  if (anyOf?.some((branch) => branch.$ref)) return 'field `anyOf`: missing field `type`'
  if (typeof type !== 'string' && !anyOf && !schema.$ref) return 'one of `type`, `anyOf`, `$ref` is required'
  if (type === 'array' && !schema.items) return 'missing field `items`'
  if (type !== 'object') return undefined
  if (!Object.keys(properties).length) return 'An object with no properties is not allowed'
  if (schema.additionalProperties !== false) return 'additionalProperties must be false'
  const complete = Object.keys(properties).every((name) => required.includes(name))
  return complete ? undefined : 'Required properties must match all properties in the object'
}

/** The API's dialect is undocumented, so this refuses what engines without backtracking do not share with JavaScript. */
function isRefusedPattern(pattern: unknown): boolean {
  if (typeof pattern !== 'string') return false
  const plain = pattern.replace(/\\[\\[\]()]/g, '_')
  const classes = plain.match(/\[[^\]]*\]/g) ?? []
  const outside = plain.replace(/\[[^\]]*\]/g, '_')
  return (
    /\\[\dck]/.test(plain) || /\(\?<?[=!]/.test(outside) || classes.some((set) => /^\[\^?\]|\\[wds]-[^\]]/.test(set))
  )
}

function resolves(ref: string, root: WireSchema): boolean {
  if (!ref.startsWith('#/')) return true
  let target: unknown = root
  for (const step of decodeURIComponent(ref).split('/').slice(1)) {
    target = (target as WireSchema | undefined)?.[step.replaceAll('~1', '/').replaceAll('~0', '~')]
  }
  return target !== undefined
}
