import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { z } from 'zod'
import { ArgumentValidator, defineTool } from '../src/index.ts'
import { brokenDefaults } from '../src/internal.ts'

const tool = (input) => defineTool({ name: 'probe', description: '', execute: () => 0, ...input })
const check = async (parameters, given, repair) => new ArgumentValidator(tool({ parameters })).check(given, repair)
const argsOf = async (...all) => (await check(...all)).args
const failure = (...all) =>
  check(...all).then(
    () => expect.unreachable(),
    (error) => error,
  )

describe('violations', () => {
  it('lists each by path, in words that say what to change', async () => {
    const parameters = {
      path: { type: 'string', required: true },
      sort: { enum: ['name', 'size'] },
      rows: { type: 'array', items: { type: 'object', properties: { n: { type: 'integer', minimum: 1 } } } },
      id: { anyOf: [{ type: 'string' }, { type: 'integer' }] },
    }
    const error = await failure(parameters, { pth: 'a', sort: 'date', rows: [{ n: 1 }, { n: 0 }], id: true })
    expect(error.code).toBe('INVALID_ARGS')
    expect(error.message.split('\n')).toEqual([
      'Invalid arguments for probe:',
      '- path: is required (a string)',
      '- pth: is not a known property. Did you mean "path"?',
      '- sort: must be one of "name", "size", but got the string "date"',
      '- rows[1].n: must be >= 1, but got 0',
      '- id: must be a string or an integer, but got true',
    ])
  })

  it('stays short however much is wrong', async () => {
    const error = await failure({ list: { type: 'array', items: { type: 'string' } } }, { list: Array(50_000).fill(1) })
    expect(error.message.split('\n')).toHaveLength(52)
  })

  it('leaves JSON Schema open to unknown keys', async () => {
    expect(await argsOf({ type: 'object', properties: {} }, { extra: 1 })).toEqual({ extra: 1 })
  })
})

describe('dialects', () => {
  it.each([
    ['http://json-schema.org/draft-07/schema#', { items: [{ type: 'string' }, { type: 'integer' }] }],
    ['https://json-schema.org/draft/2020-12/schema', { prefixItems: [{ type: 'string' }, { type: 'integer' }] }],
  ])('%s', async ($schema, pair) => {
    const parameters = { $schema, $id: 'https://example.test/same', type: 'object', properties: { pair } }
    expect(await argsOf(parameters, { pair: ['a', 1] })).toEqual({ pair: ['a', 1] })
    expect((await failure(parameters, { pair: ['a', 'b'] })).message).toContain('pair[1]: must be an integer')
  })

  it('follows a recursive $ref, defaults included', async () => {
    const node = {
      type: 'object',
      properties: {
        open: { type: 'boolean', default: false },
        kids: { type: 'array', items: { $ref: '#/$defs/Node' } },
      },
    }
    const parameters = { type: 'object', properties: { tree: { $ref: '#/$defs/Node' } }, $defs: { Node: node } }
    expect(await argsOf(parameters, { tree: { kids: [{}] } })).toEqual({
      tree: { open: false, kids: [{ open: false }] },
    })
    expect((await failure(parameters, { tree: { kids: [{ open: 3 }] } })).message).toContain('tree.kids[0].open')
  })

  it('checks formats, and ignores those that it does not know', async () => {
    const parameters = { url: { type: 'string', format: 'uri' }, sku: { type: 'string', format: 'sku' } }
    expect((await failure(parameters, { url: 'no spaces', sku: '?' })).message).toMatch(
      /- url: must match format "uri".*"$/,
    )
  })

  it.each([
    [{ v: { type: 'string', pattern: '^[\\w-.]+$' } }, { v: 'a-b.c' }],
    [{ v: { type: 'number', multipleOf: 0.1 } }, { v: 0.3 }],
    [{ v: { type: 'number', minimum: 0, exclusiveMinimum: true, id: 'x' } }, { v: 1 }],
    [{ constructor: { type: 'string' }, toString: { type: 'string' } }, {}],
  ])('accepts what %j means to', async (parameters, args) => {
    expect(await argsOf(parameters, args)).toEqual(args)
  })
})

describe('defaults', () => {
  const parameters = {
    type: 'object',
    properties: {
      unit: { type: 'string', enum: ['c', 'f'], default: 'kelvin' },
      note: { type: 'string', default: null },
      days: { type: 'integer', default: 3 },
      rows: {
        type: 'array',
        items: { type: 'object', properties: { n: { type: 'integer', default: 'one' }, on: { default: true } } },
      },
    },
  }

  it('skips one that breaks its own schema, and applies the rest', async () => {
    expect(await argsOf(parameters, { rows: [{}] })).toEqual({ days: 3, rows: [{ on: true }] })
    expect(brokenDefaults(parameters)).toEqual(['unit', 'note', 'rows.items.n'])
    expect((await failure(parameters, { days: 'x' })).message).not.toMatch(/unit|note/)
  })

  it("skips one that breaks its parent's rule", async () => {
    const either = {
      type: 'object',
      properties: { a: { default: 1 }, b: {} },
      oneOf: [{ required: ['a'] }, { required: ['b'] }],
    }
    expect(await argsOf(either, { b: 2 })).toEqual({ b: 2 })
  })

  it('gives each call its own copy, and ends on a default that contains itself', async () => {
    const validator = new ArgumentValidator(tool({ parameters: { tags: { type: 'array', default: [] } } }))
    validator.check({}).args.tags.push('x')
    expect(validator.check({}).args).toEqual({ tags: [] })
    expect(await argsOf({ type: 'object', properties: { next: { $ref: '#', default: {} } } }, {})).toEqual({ next: {} })
  })
})

describe('repair', () => {
  const parameters = {
    term: { type: 'string' },
    count: { type: 'integer' },
    ratio: { type: 'number' },
    page: { type: 'integer', default: 1 },
    tags: { type: 'array', items: { type: 'string' } },
    ids: { type: 'array', items: { type: 'integer' } },
    exact: { type: 'boolean' },
  }

  it.each([
    ['', {}],
    [' \n', {}],
    ['{"arguments":{"term":"tea"}}', { term: 'tea' }],
    ['{"arguments":"{\\"term\\":\\"tea\\"}"}', { term: 'tea' }],
    ['"{\\"count\\":\\"2\\"}"', { count: 2 }],
    ['{"term":"tea","page":null,"count":null}', { term: 'tea' }],
    ['{"count":"12","ratio":"-1.50","exact":"true"}', { count: 12, ratio: -1.5, exact: true }],
    ['{"tags":"[\\"red\\"]","term":"[\\"red\\"]"}', { tags: ['red'], term: '["red"]' }],
    ['{"ids":"[\\"1\\",2]"}', { ids: [1, 2] }],
  ])('mends %j, says so, and can be turned off', async (text, expected) => {
    const { args, repairs } = await check(parameters, text)
    expect(args).toEqual({ page: 1, ...expected })
    expect(repairs.length).toBeGreaterThan(0)
    expect((await failure(parameters, text, false)).code).toBe('INVALID_ARGS')
  })

  it.each(['', '12kg', '1.5', '0x10', '012', ' 12', '9007199254740993'])(
    'does not read %j as an integer',
    async (count) => {
      expect((await failure(parameters, { count })).message).toContain('count: must be an integer')
    },
  )

  it('does not unwrap a parameter that the tool declares', async () => {
    const wrapper = { arguments: { type: 'integer' }, term: { type: 'string' } }
    expect((await failure(wrapper, { arguments: { term: 'tea' } })).message).toContain('arguments: must be an integer')
  })

  it('never alters a valid value, nor the object that holds it', async () => {
    const open = {
      any: { type: 'json' },
      text: { type: 'string' },
      either: { type: ['string', 'number', 'array', 'null'] },
    }
    const validator = new ArgumentValidator(tool({ parameters: open }))
    const text = fc.oneof(fc.string({ unit: 'binary' }), fc.json(), fc.integer().map(String))
    const values = fc.record(
      { any: fc.jsonValue(), text, either: fc.oneof(text, fc.constant(null)) },
      { requiredKeys: [], noNullPrototype: true },
    )
    fc.assert(
      fc.property(values, (value) => {
        const json = JSON.stringify(value)
        fc.pre(!json.includes('"__proto__"'))
        for (const given of [value, json]) {
          const { args, repairs } = validator.check(given)
          expect([JSON.stringify(args), repairs, args === value]).toEqual([json, undefined, false])
        }
      }),
      { numRuns: 300 },
    )
  })
})

describe('text that is not usable JSON', () => {
  const any = { type: 'object' }

  it.each([
    ['{"path":"D:\\work\\app.ts"}', /position 12.*Write a backslash as \\\\.*D:\\<HERE>work/],
    ['{"keep":["a.txt","b.txt"', /cut short/],
    ['{"a":1,}', /no comma after the last item/],
    ['```json\n{}\n```', /Markdown fence/],
    ['// note\n{}', /no comments/],
    ['{“a”:1}', /straight quotes/],
    ['{"id":12345678901234567891}', /12345678901234567891 is too long to hold exactly/],
    ['{"n":1e999}', /n is Infinity/],
    ['{"a":{"__proto__":{"admin":true}}}', /a\.__proto__: this key is not allowed/],
    ['[1]', /must be an object, but got an array/],
  ])('refuses %s', async (text, message) => {
    expect(await failure(any, text)).toMatchObject({ code: 'INVALID_ARGS', message: expect.stringMatching(message) })
  })

  it('reads a BOM and CRLF, and large numbers that are exact', async () => {
    expect(await argsOf(any, '\ufeff{\r\n"a": 1e21, "b": "12345678901234567891"\r\n}\r\n')).toEqual({
      a: 1e21,
      b: '12345678901234567891',
    })
  })

  it('names the limit that was passed', async () => {
    const nested = (levels) => `${'{"a":'.repeat(levels)}1${'}'.repeat(levels)}`
    await check(any, nested(128))
    let doubling = { a: 'x' }
    for (let i = 0; i < 60; i++) doubling = { a: doubling, b: doubling }
    for (const [given, limit] of [
      [nested(129), '128 levels'],
      [nested(100_000), '128 levels'],
      [JSON.parse(nested(129)), '128 levels'],
      [JSON.stringify({ a: '字'.repeat(6 * 2 ** 20) }), '16 MB'],
      [{ a: 'x'.repeat(17 * 2 ** 20) }, '16 MB'],
      [doubling, '16 MB'],
    ]) {
      expect(await failure(any, given)).toMatchObject({ code: 'LIMIT', message: expect.stringContaining(limit) })
    }
  })
})

describe('a schema library', () => {
  const checkWith = async (schema, given) => new ArgumentValidator(tool({ schema })).check(given)

  it('advertises the input side, and gives the body the output', async () => {
    const schema = z.object({ n: z.string().transform(Number), when: z.coerce.date() })
    expect(tool({ schema }).parameters.properties).toEqual({
      n: { type: 'string' },
      when: { type: 'string', format: 'date-time' },
    })
    const given = { n: '7', when: '2027-01-02T00:00:00Z' }
    expect(await checkWith(schema, given)).toEqual({ args: given, input: { n: 7, when: new Date(given.when) } })
  })

  it('keeps its own meaning: refinements, regex flags and computed defaults', async () => {
    let next = 0
    const schema = z.object({
      code: z
        .string()
        .regex(/^abc$/i)
        .refine(async (code) => code !== 'abc', 'is taken'),
      id: z.number().default(() => ++next),
    })
    const { args, input } = await checkWith(schema, { code: 'ABC' })
    expect([args, input]).toEqual([{ code: 'ABC' }, { code: 'ABC', id: next }])
    await expect(checkWith(schema, { code: 'abc' })).rejects.toThrow('- code: is taken')
  })

  it('keeps a broken default out of the arguments, so that they can be checked again', async () => {
    const schema = z.object({ tag: z.string().min(1).default(''), page: z.int().default(1) })
    expect(await checkWith(schema, {})).toEqual({ args: { page: 1 }, input: { tag: '', page: 1 } })
  })

  it('gets repairs too', async () => {
    const schema = z.object({ count: z.int(), page: z.int().optional() })
    expect((await checkWith(schema, '{"count":"12","page":null}')).input).toEqual({ count: 12 })
  })
})

it('never transforms a default twice', async () => {
  const validator = new ArgumentValidator(
    tool({
      schema: z.object({
        cents: z
          .number()
          .default(5)
          .transform((n) => n * 100),
      }),
    }),
  )
  expect(validator.check(validator.check({}).args).input).toEqual({ cents: 500 })
})

describe('a union', () => {
  const branch = (kind, properties) => ({
    type: 'object',
    properties: { kind: { const: kind }, n: { type: 'integer' }, ...properties },
  })
  const parameters = {
    type: 'object',
    properties: { item: { oneOf: [{ $ref: '#/$defs/A' }, { $ref: '#/$defs/B' }] } },
    $defs: {
      A: branch('a', { due: { type: 'string' }, id: { type: 'integer' } }),
      B: branch('b', { due: { type: ['string', 'null'] }, id: { type: 'string' } }),
    },
  }

  it('is repaired by the branch that was meant', async () => {
    expect(await argsOf(parameters, { item: { kind: 'b', due: null, id: '123', n: '5' } })).toEqual({
      item: { kind: 'b', due: null, id: '123', n: 5 },
    })
  })

  it('is explained by the branch that was meant', async () => {
    expect((await failure(parameters, { item: { kind: 'b', id: 'x', n: 'y' } })).message).toBe(
      'Invalid arguments for probe:\n- item.n: must be an integer, but got the string "y"',
    )
  })
})

it("keeps OpenAPI's nulls", async () => {
  const properties = {
    a: { nullable: true, allOf: [{ $ref: '#/components/schemas/Price' }] },
    b: { type: 'string', enum: ['x'], nullable: true },
  }
  const parameters = {
    type: 'object',
    properties,
    components: { schemas: { Price: { type: 'number', minimum: 0, exclusiveMinimum: true } } },
  }
  expect(await argsOf(parameters, { a: null, b: null })).toEqual({ a: null, b: null })
  expect((await failure(parameters, { a: 0 })).message).toContain('a: must be > 0')
})

it('is not frozen by a pattern, a long list or a large blob', async () => {
  const parameters = {
    title: { type: 'string', pattern: '^([a-zA-Z0-9]+\\s?)*$' },
    rows: { type: 'array', uniqueItems: true },
    blob: { type: 'string', format: 'byte' },
  }
  const rows = Array.from({ length: 50_000 }, (_, id) => ({ id, on: true }))
  await check(parameters, { title: 'An ordinary title with no punctuation', rows, blob: 'QUJD'.repeat(2e6) })
  expect((await failure(parameters, { rows: [...rows, { on: true, id: 7 }] })).message).toContain(
    'rows: must not have duplicate items',
  )
  expect((await failure(parameters, { title: `${'word '.repeat(12)}${'a'.repeat(40)}!` })).code).toBe('LIMIT')
})

describe('a wrapper around the arguments', () => {
  const open = { type: 'object', properties: { folder: { type: 'string', default: 'ALL' } } }

  it.each([
    ['an object', { arguments: { folder: 'tmp' } }],
    ['text', { arguments: '{"folder":"tmp"}' }],
    ['another wrapper', { arguments: { arguments: { folder: 'tmp' } } }],
  ])('that holds %s is taken off, even where it would validate', async (_, given) => {
    expect(await argsOf(open, given)).toEqual({ folder: 'tmp' })
    expect((await failure(open, given, false)).message).toContain('arguments: is not a parameter')
  })

  it('that holds broken text does not run the tool on its defaults', async () => {
    expect((await failure(open, { arguments: '{"folder":' })).code).toBe('INVALID_ARGS')
  })

  it('is none where a part of the schema declares that name', async () => {
    const declared = { anyOf: [{ $ref: '#/$defs/Run' }], $defs: { Run: { properties: { arguments: {} } } } }
    expect(await argsOf(declared, { arguments: { a: 1 } })).toEqual({ arguments: { a: 1 } })
  })
})
