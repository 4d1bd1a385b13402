import { isRecord } from '../json.ts'
import type { JsonSchema } from '../schema/json-schema.ts'
import { describeInstead, hasType, inlineRefs, omit } from './edits.ts'
import { withoutInvalidHeaders } from './headers.ts'
import { GRAMMAR_PATTERN, PORTABLE_PATTERN } from './patterns.ts'
import { flattenRoot } from './root.ts'

/** Those who read a tool's schema, with the names that people know them by. */
export const WIRE_TARGETS = {
  deepseek: 'DeepSeek',
  openai: 'OpenAI',
  anthropic: 'Claude',
  'llama.cpp': 'llama.cpp',
  ollama: 'Ollama',
  vscode: 'VS Code',
  mcp: 'MCP clients',
} as const

export type WireTarget = keyof typeof WIRE_TARGETS

export interface Rule {
  name: string
  targets: readonly WireTarget[]
  /** What those targets do with the schema as it was written. */
  reason: string
  /** What they are sent. */
  remedy: string
  /** Whether `mend` gets the whole schema, or each schema within it. */
  scope: 'root' | 'each'
  /** Returns the same object where there is nothing to mend. It never forbids what the schema allowed. */
  mend(schema: JsonSchema): JsonSchema
}

const EVERY_TARGET = Object.keys(WIRE_TARGETS) as WireTarget[]
const DESCRIBED = 'It moves to the description.'
const ANY_VALUE: JsonSchema = { description: 'Any value.' }
const MAX_GRAMMAR_REPEATS = 1000

/** Applied in this order. */
export const RULES: readonly Rule[] = [
  {
    name: 'root-union',
    targets: ['openai', 'anthropic', 'llama.cpp', 'ollama', 'vscode'],
    reason: 'A union, condition or reference at the root is refused, or deleted with the arguments in it.',
    remedy: "The branches' properties are listed together, and the choice is described.",
    scope: 'root',
    mend: flattenRoot,
  },
  {
    name: 'root-type',
    targets: EVERY_TARGET,
    reason: 'A root without `type: "object"` is refused.',
    remedy: 'The type is added.',
    scope: 'root',
    mend: (schema) => (schema.type === 'object' ? schema : { ...schema, type: 'object' }),
  },
  {
    name: 'root-properties',
    targets: ['openai', 'vscode'],
    reason: 'A root without `properties` is refused.',
    remedy: 'An empty list is added.',
    scope: 'root',
    mend: (schema) => (schema.properties ? schema : { ...schema, properties: {} }),
  },
  {
    name: 'mcp-header',
    targets: ['mcp'],
    reason: 'A tool is left out unless each `x-mcp-header` is a unique name on a plain string, integer or boolean.',
    remedy: 'The invalid marks are removed.',
    scope: 'root',
    mend: withoutInvalidHeaders,
  },
  {
    name: 'reference',
    targets: ['ollama'],
    reason: 'A `$ref` is dropped, so the model never sees what it leads to.',
    remedy: 'It is written out in place.',
    scope: 'root',
    mend(schema) {
      const inlined = inlineRefs(schema, () => true)
      return inlined === schema ? schema : omit(inlined, ['$defs', 'definitions'])
    },
  },
  {
    name: 'dropped-keyword',
    targets: ['ollama'],
    reason: '`const` and `oneOf` are dropped, so the model never sees the choices.',
    remedy: 'They become `enum` and `anyOf`.',
    scope: 'each',
    mend(schema) {
      const { const: only, oneOf, ...rest } = schema
      if (only === undefined && !oneOf) return schema
      return { ...rest, ...(only !== undefined && { enum: [only] }), ...(oneOf && { anyOf: oneOf }) }
    },
  },
  {
    name: 'unusual-reference',
    targets: ['llama.cpp'],
    reason: 'A `$ref` to the root, to an anchor, to another file or with escapes is refused.',
    remedy: 'It is written out in place.',
    scope: 'root',
    mend: (schema) => inlineRefs(schema, (ref) => !/^#\/[^~%]+$/.test(ref)),
  },
  {
    name: 'tuple-reference',
    targets: ['openai', 'anthropic'],
    reason: 'A `$ref` into a list of `items` leads nowhere once that list is mended.',
    remedy: 'It is written out in place.',
    scope: 'root',
    mend: (schema) => inlineRefs(schema, (ref) => /\/(items\/\d|additionalItems)/.test(ref)),
  },
  {
    name: 'tuple-items',
    targets: ['openai', 'anthropic'],
    reason: 'A tuple written as a list of `items` is refused.',
    remedy: 'It becomes `prefixItems`.',
    scope: 'each',
    mend(schema) {
      const { items, additionalItems = {}, ...rest } = schema
      return Array.isArray(items) ? { ...rest, prefixItems: items, items: additionalItems as JsonSchema } : schema
    },
  },
  {
    name: 'boolean-schema',
    targets: ['llama.cpp', 'ollama', 'openai', 'vscode'],
    reason: '`true` or `false` in place of a schema is refused.',
    remedy: 'It is spelled as an object.',
    scope: 'each',
    mend: spellOutBooleans,
  },
  {
    name: 'array-items',
    targets: ['openai', 'vscode'],
    reason: 'An array without `items` fails the whole chat.',
    remedy: 'It gets items of any type.',
    scope: 'each',
    mend: (schema) => (hasType(schema, 'array') && !schema.items ? { ...schema, items: {} } : schema),
  },
  {
    name: 'empty-schema',
    targets: ['llama.cpp'],
    reason: '`{}` is read as an object, so the model can give no other value.',
    remedy: 'It gets a description.',
    scope: 'each',
    mend: (schema) => (Object.keys(schema).length ? schema : ANY_VALUE),
  },
  {
    name: 'portable-pattern',
    targets: ['deepseek', 'openai', 'anthropic'],
    reason: 'A pattern with lookaround, back-references or unusual escapes may be refused.',
    remedy: DESCRIBED,
    scope: 'each',
    mend(schema) {
      const isDoubtful = (pattern: unknown): boolean => typeof pattern === 'string' && !PORTABLE_PATTERN.test(pattern)
      const hasDoubtfulKeys = Object.keys(schema.patternProperties ?? {}).some(isDoubtful)
      return describeInstead(schema, [
        ...(isDoubtful(schema.pattern) ? ['pattern'] : []),
        ...(hasDoubtfulKeys ? ['patternProperties', 'additionalProperties'] : []),
      ])
    },
  },
  {
    name: 'grammar-pattern',
    targets: ['llama.cpp'],
    reason:
      'A pattern that is not anchored is refused, and an escape such as `\\d` turns off the grammar of every tool.',
    remedy: DESCRIBED,
    scope: 'each',
    mend: (schema) => (GRAMMAR_PATTERN.test(String(schema.pattern)) ? schema : describeInstead(schema, ['pattern'])),
  },
  {
    name: 'grammar-limit',
    targets: ['llama.cpp'],
    reason: 'A large length turns off the grammar of every tool, and a huge bound is refused.',
    remedy: DESCRIBED,
    scope: 'each',
    mend(schema) {
      const above = (limit: number) => (keyword: string) => Math.abs(Number(schema[keyword])) > limit
      return describeInstead(schema, [
        ...['minLength', 'maxLength', 'minItems', 'maxItems'].filter(above(MAX_GRAMMAR_REPEATS)),
        ...['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum'].filter(above(Number.MAX_SAFE_INTEGER)),
      ])
    },
  },
]

/** Leaves `additionalProperties` and its like alone, where everyone takes a boolean. */
function spellOutBooleans(schema: JsonSchema): JsonSchema {
  const spell = (child: unknown): unknown => (child === true ? {} : child === false ? { not: {} } : child)
  const changes: [string, unknown][] = []
  if (typeof schema.items === 'boolean') {
    changes.push(['items', {}])
    if (!schema.items) changes.push(['maxItems', schema.maxItems ?? schema.prefixItems?.length ?? 0])
  }
  for (const keyword of ['prefixItems', 'items', 'anyOf', 'oneOf', 'allOf']) {
    const list = schema[keyword]
    if (Array.isArray(list) && !list.every(isRecord)) changes.push([keyword, list.map(spell)])
  }
  for (const keyword of ['properties', '$defs', 'definitions']) {
    const entries = Object.entries(schema[keyword] ?? {})
    if (entries.some(([, child]) => typeof child === 'boolean'))
      changes.push([keyword, Object.fromEntries(entries.map(([name, child]) => [name, spell(child)]))])
  }
  return changes.length ? { ...schema, ...Object.fromEntries(changes) } : schema
}
