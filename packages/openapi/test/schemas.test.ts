import { expect, it } from 'vitest'
import { content, documentWith, integer, list, number, object, ref, shop, text } from './support.ts'

/** An operation that takes and returns `schema`. */
async function taking(schema, schemas = {}) {
  const operation = { requestBody: { ...content(schema), required: true }, responses: { 200: content(schema) } }
  const api = await shop(documentWith('POST /x', operation, { components: { schemas } }))
  return {
    ...api,
    body: api.tool.parameters.properties.body,
    accepts: async (body) => !(await api.call({ body }, { repair: false })).isError,
  }
}

it.each([
  ['a type', { ...text, nullable: true }],
  ['an enum', { ...text, enum: ['a'], nullable: true }],
  ['a reference', { ...ref('Name'), nullable: true }],
  ['an allOf', { allOf: [ref('Name')], nullable: true }],
  ['a referenced schema', ref('Maybe')],
])('takes null for nullable on %s', async (_, name) => {
  const api = await taking(object({ name }), { Name: text, Maybe: { ...text, nullable: true } })
  expect([
    await api.accepts({ name: null }),
    await api.accepts({ name: 'a' }),
    await api.accepts({ name: [1, 2] }),
  ]).toEqual([true, true, false])
  expect(JSON.stringify([api.tool.parameters, api.tool.output.schema])).not.toContain('nullable')
})

it('follows references through others, and leaves out those not used', async () => {
  const api = await taking(ref('Alias'), {
    Alias: ref('Order'),
    Order: object({ lines: list(ref('Line')) }),
    Line: object({ n: number }),
    Other: text,
  })
  expect(api.tool.parameters).toEqual(
    object(
      { body: object({ lines: list(object({ n: number })) }) },
      { additionalProperties: false, required: ['body'] },
    ),
  )
  expect(api.tool.output.schema).toEqual(api.body)
})

it.each([
  ['directly', { Node: object({ n: integer, next: ref('Node') }) }],
  [
    'through another',
    { Node: object({ n: integer, next: ref('Next') }), Next: object({ n: integer, next: ref('Node') }) },
  ],
  [
    'through allOf',
    { Node: { allOf: [object({ n: integer }), object({ next: { allOf: [ref('Node')], description: 'More.' } })] } },
  ],
  ['as its own part', { Node: { allOf: [ref('Node'), object({ n: integer, next: ref('Node') })] } }],
  [
    'as its own alternative',
    { Node: { ...object({ n: integer, next: ref('Node') }), oneOf: [ref('Leaf')] }, Leaf: { allOf: [ref('Node')] } },
  ],
])('checks a schema that contains itself %s', async (_, schemas) => {
  const api = await taking(ref('Node'), schemas)
  expect(await api.accepts({ next: { next: { next: { n: 1 } } } })).toBe(true)
  expect(await api.accepts({ next: { next: { next: { n: 'one' } } } })).toBe(false)
  expect(api.tool.output.schema.properties.n).toEqual(integer)
})

it('merges the parts of an allOf, even closed ones', async () => {
  const Base = object({ id: number, name: text }, { required: ['id'], additionalProperties: false })
  const api = await taking(
    { allOf: [ref('Base'), object({ name: { maxLength: 3 }, age: number }, { required: ['age'] })] },
    { Base },
  )
  expect(api.body).toEqual(
    object(
      { id: number, name: { ...text, maxLength: 3 }, age: number },
      { required: ['id', 'age'], additionalProperties: false },
    ),
  )
})

it('takes a value that fits two alternatives of a oneOf', async () => {
  const api = await taking({ oneOf: [object({ a: text }), object({ b: text })] })
  expect(await api.accepts({ a: 'x' })).toBe(true)
})

it('asks for no readOnly property, and promises no writeOnly one', async () => {
  const user = object({ id: ref('Id'), password: { ...text, writeOnly: true } }, { required: ['id', 'password'] })
  const api = await taking(user, { Id: { ...integer, readOnly: true } })
  expect(api.body).toEqual(object({ password: text }, { required: ['password'] }))
  expect(api.tool.output.schema).toEqual(object({ id: integer }, { required: ['id'] }))
})

it('leaves a pattern to the API, and keeps properties that are named like keywords', async () => {
  const api = await taking(
    object({ default: { ...text, pattern: '(?i)a++', xml: {}, 'x-go': 1 }, $ref: text, allOf: text }),
  )
  expect(api.body).toEqual(object({ default: { ...text, description: 'Must match (?i)a++' }, $ref: text, allOf: text }))
})

it('bounds a result that reaches the whole document, nearest parts first', async () => {
  const next = (n, step) => ref(`T${(n * 3 + step) % 2000}`)
  const schemas = Array.from({ length: 2000 }, (_, n) => [
    `T${n}`,
    object({ [`id${n}`]: text, a: next(n, 1), b: next(n, 2), c: next(n, 3) }),
  ])
  const { tool } = await taking(ref('T0'), Object.fromEntries(schemas))
  expect(tool.output.schema.properties.c.properties.c.properties.id12).toEqual(text)
  expect(JSON.stringify(tool.output.schema).length).toBeLessThan(10_000)
})

it('keeps an operation whose response schema is broken', async () => {
  const api = await shop(documentWith('GET /x', { responses: { 200: content(ref('Missing')) } }))
  expect(api.tool.output.schema).toEqual({})
  expect((await api.call()).value).toEqual({ ok: true })
})

it('keeps a parameter whose schema is readOnly in a result', async () => {
  const parameters = [{ name: 'id', in: 'path', schema: ref('Id') }]
  const api = await shop(
    documentWith('GET /x/{id}', { parameters }, { components: { schemas: { Id: { ...integer, readOnly: true } } } }),
  )
  expect((await api.send({ id: 7 })).url).toBe('/x/7')
})

it('reads a bound that is written as text', async () => {
  expect((await taking({ ...number, minimum: '50' })).body).toEqual({ ...number, minimum: 50 })
})

it('leaves a format to the API, which may want a time with no zone', async () => {
  const api = await taking(object({ at: { ...text, format: 'date-time' } }))
  expect(await api.accepts({ at: '2024-01-01 08:00:00' })).toBe(true)
  expect(api.body.properties.at.description).toBe('Format: date-time')
})

it('takes any value for a schema that the document lacks, and says so', async () => {
  const api = await taking(object({ extra: ref('Map«string,object»') }))
  expect(await api.accepts({ extra: { 茶: 1 } })).toBe(true)
  expect(api.warnings).toEqual([expect.stringContaining('any value is taken: #/components/schemas/Map«string,object»')])
})

it.each([
  ['quoted numbers as choices', { type: 'integer', enum: ['1', '2'] }, { n: 2 }, 'n=2'],
  ["its items' choices on a list", { ...list({ ...text, enum: ['a'] }), enum: ['a'] }, { n: ['a'] }, 'n=a'],
  ["Java's name for a type", { type: 'long' }, { n: 7 }, 'n=7'],
  ['a type that the generator did not know', { type: 'ref' }, { n: 'x' }, 'n=x'],
  ['a quoted default', { type: 'boolean', default: 'false' }, {}, 'n=false'],
])('sends a parameter that has %s', async (_, schema, args, query) => {
  const api = await shop(documentWith('GET /x', { parameters: [{ name: 'n', in: 'query', required: true, schema }] }))
  expect((await api.send(args)).url).toBe(`/x?${query}`)
})

it('does not send a default that lost digits', async () => {
  const parameters = [{ name: 'n', in: 'query', required: true, schema: { ...integer, default: 2 ** 60 } }]
  expect((await shop(documentWith('GET /x', { parameters }))).tool.parameters.required).toEqual(['n'])
})

it.each([
  ['true', 'false'],
  ['Yes', 'no'],
])('reads the flags "%s" and "%s"', async (yes, no) => {
  const form = object(
    { key: { ...text, readOnly: yes }, note: { ...text, nullable: yes }, sizes: list(text) },
    { additionalProperties: no },
  )
  const api = await shop(
    documentWith('POST /x', {
      parameters: [{ name: 'tags', in: 'query', required: yes, explode: no, schema: list(text) }],
      requestBody: { required: yes, ...content(form, 'application/x-www-form-urlencoded', { sizes: { explode: no } }) },
    }),
  )
  const sent = await api.send({ tags: ['a', 'b'], body: { note: null, sizes: ['s', 'm'] } })
  expect([sent.url, sent.body, api.tool.parameters.required]).toEqual(['/x?tags=a,b', 'sizes=s,m', ['tags', 'body']])
  expect((await api.call({ tags: [], body: { key: 'k' } })).error.message).toContain(
    'body.key: is not a known property',
  )
})

it('makes no tool of an operation whose style it does not know', async () => {
  const parameters = [{ name: 'tags', in: 'query', style: 'pipes', schema: list(text) }]
  await expect(shop(documentWith('GET /x', { parameters }))).rejects.toThrow('the style "pipes" is none of')
})
