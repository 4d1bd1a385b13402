import { describe, expect, test } from 'vitest'
import { mendSchema, WIRE_TARGETS, wireProblems } from '../src/wire.ts'

const object = (properties, rest) => ({ type: 'object', properties, ...rest })
const string = (rest) => ({ type: 'string', ...rest })
const mended = (property, target) => mendSchema(object({ it: property }), [target]).properties.it
const ANY = { description: 'Any value.' }

test('an ordinary schema is sent to everyone as it is', () => {
  const schema = object(
    { city: string({ maxLength: 80 }), tags: { type: 'array', items: string() } },
    { additionalProperties: false },
  )
  expect(mendSchema(schema, Object.keys(WIRE_TARGETS))).toEqual(schema)
  expect(wireProblems({ name: 'weather', parameters: schema })).toEqual([])
})

test.each([
  ['an array without items', 'vscode', { type: 'array' }, { type: 'array', items: {} }],
  ['a nullable array without items', 'openai', { type: ['array', 'null'] }, { type: ['array', 'null'], items: {} }],
  [
    'a closed tuple',
    'vscode',
    { type: 'array', prefixItems: [string()], items: false },
    { type: 'array', prefixItems: [string()], items: {}, maxItems: 1 },
  ],
  ['a choice of constants', 'ollama', { oneOf: [{ const: 0 }] }, { anyOf: [{ enum: [0] }] }],
  ['true', 'ollama', true, {}],
  ['false', 'ollama', false, { not: {} }],
  ['true in a union', 'llama.cpp', { anyOf: [true, string()] }, { anyOf: [ANY, string()] }],
  ['an empty schema', 'llama.cpp', {}, ANY],
  [
    'a large length',
    'llama.cpp',
    string({ minLength: 1, maxLength: 2000 }),
    string({ minLength: 1, description: '(maxLength: 2000)' }),
  ],
  [
    'the bound of an int64',
    'llama.cpp',
    { type: 'integer', maximum: 2 ** 63 },
    { type: 'integer', description: '(maximum: 9223372036854776000)' },
  ],
  ['an anchor', 'llama.cpp', { $ref: '#colour' }, { description: '($ref: #colour)' }],
])('%s is mended for %s', (_, target, given, sent) => {
  expect(mended(given, target)).toEqual(sent)
})

describe("llama.cpp's patterns", () => {
  test.each([
    '^https://',
    'abc$',
    '^\\d+$',
    '^[a\\-]$',
    '^a\\/b$',
    '^a|b$',
    '^a$|^b$',
    '^a}$',
    '^你好+$',
    '^a\\$',
    '^a{2,5000}$',
  ])('%s moves to the description', (pattern) => {
    expect(mended(string({ pattern }), 'llama.cpp')).toEqual(string({ description: `(pattern: ${pattern})` }))
  })

  test.each(['^[a-z0-9_-]{1,64}$', '^(?:[a-z]+\\.)+(com|org)$', '^[一-龥]+$'])('%s stays', (pattern) => {
    expect(mended(string({ pattern }), 'llama.cpp')).toEqual(string({ pattern }))
  })
})

describe('the root', () => {
  test('a union becomes one object that says which arguments go together', () => {
    const circle = object(
      { kind: { const: 'circle' }, radius: { type: 'number' } },
      { required: ['kind', 'radius'], additionalProperties: false },
    )
    const label = object({ kind: { const: '文字' }, text: string() }, { required: ['kind'] })
    expect(mendSchema({ oneOf: [circle, { $ref: '#/$defs/label' }], $defs: { label } }, ['vscode'])).toEqual({
      type: 'object',
      description: 'Give one of: { kind: "circle", radius } or { kind: "文字", text? }.',
      properties: {
        kind: { anyOf: [{ const: 'circle' }, { const: '文字' }] },
        radius: { type: 'number' },
        text: string(),
      },
      required: ['kind'],
      $defs: { label },
    })
  })

  test('an intersection needs the arguments of every part', () => {
    const allOf = [object({ a: string() }, { required: ['a'] }), object({ b: string() }, { required: ['b'] })]
    expect(mendSchema({ allOf }, ['anthropic'])).toEqual(object({ a: string(), b: string() }, { required: ['a', 'b'] }))
  })

  test('a reference into a branch survives the branch', () => {
    const anyOf = [object({ from: string() }), object({ to: { $ref: '#/anyOf/0/properties/from' } })]
    expect(mendSchema({ anyOf }, ['openai']).properties).toEqual({ from: string(), to: string() })
  })

  test('a condition is described', () => {
    expect(mendSchema({ not: { required: ['a'] } }, ['vscode'])).toEqual(
      object({}, { description: '(not: {"required":["a"]})' }),
    )
  })
})

describe('references, for Ollama', () => {
  test('are written out until they recur', () => {
    const node = { $ref: '#/$defs/node' }
    expect(mendSchema(object({ tree: node }, { $defs: { node: object({ next: node }) } }), ['ollama'])).toEqual(
      object({ tree: object({ next: { type: 'object', description: '($ref: #/$defs/node)' } }) }),
    )
  })

  test('stay small when each level doubles', () => {
    const level = (n) => ({ $ref: `#/$defs/${n}` })
    const $defs = Object.fromEntries(
      Array.from({ length: 40 }, (_, n) => [n, object({ a: level(n + 1), b: level(n + 1) })]),
    )
    expect(JSON.stringify(mendSchema(object({ top: level(0) }, { $defs }), ['ollama'])).length).toBeLessThan(100_000)
  })
})

test('problems say who refuses a tool, and where', () => {
  const parameters = object({ rows: { type: 'array' }, link: string({ pattern: '^https://' }) })
  expect(wireProblems({ name: '发布文章', parameters })).toMatchObject([
    { rule: 'tool-name', targets: expect.arrayContaining(['deepseek']) },
    {
      rule: 'array-items',
      path: ['properties', 'rows'],
      targets: ['openai', 'vscode'],
      reason: expect.stringContaining('items'),
    },
    { rule: 'grammar-pattern', path: ['properties', 'link'], targets: ['llama.cpp'] },
  ])
})

test.each(['openai', 'anthropic'])("a tuple as Zod 3's MCP servers write it is respelled for %s", (target) => {
  const number = { type: 'number' }
  const point = { type: 'array', items: [number, { $ref: '#/properties/point/items/0' }], maxItems: 2 }
  expect(mendSchema({ type: 'object', properties: { point } }, [target]).properties).toEqual({
    point: { type: 'array', prefixItems: [number, number], items: {}, maxItems: 2 },
  })
})
