import { toStandardJsonSchema } from '@valibot/to-json-schema'
import * as v from 'valibot'
import { describe, expect, it } from 'vitest'
import { z as z4 } from 'zod'
import { z as z3 } from 'zod/v3'
import { ArgumentValidator, defineTool, ToolError } from '../src/index.ts'
import { jsonFormOf } from '../src/internal.ts'

const define = (schema) => defineTool({ name: 'probe', description: '', schema, execute() {} })
const parse = async (schema, given) => (await new ArgumentValidator(define(schema)).check(given)).input
const DAY = '2031-05-04T00:00:00.000Z'

describe.each([
  ['Zod 4', z4],
  ['Zod 3', z3],
])('%s', (_, z) => {
  it.each([
    ['a preprocessed date', z.preprocess((text) => new Date(text), z.date()), DAY, new Date(DAY)],
    ['a preprocessed set', z.preprocess((list) => new Set(list), z.set(z.string())), ['a'], new Set(['a'])],
    ['text or a date', z.union([z.string().min(1), z.date()]), DAY, DAY],
    ['a custom check', z.custom((value) => value === 7), 7, 7],
    ['a coerced BigInt with a default', z.coerce.bigint().default(1n), '12', 12n],
    ['a fallback that is computed', z.number().catch(({ input }) => String(input).length), 'abc', 3],
  ])('loads %s, which only the library can judge', async (_, field, sent, expected) => {
    expect(await parse(z.object({ field }), { field: sent })).toEqual({ field: expected })
  })

  it('says what each alternative of a failed union takes', async () => {
    const size = z.union([z.enum(['small', 'large']), z.object({ width: z.number() })])
    await expect(parse(z.object({ size }), { size: { width: 'x' } })).rejects.toThrow(
      /size: .*\(1\) .*small.*\(2\) width: .*number/,
    )
  })
})

it("loads Valibot's checks and transforms", async () => {
  const code = v.pipe(
    v.string(),
    v.check((text) => text !== 'x', 'is taken'),
    v.transform(Number),
  )
  const schema = toStandardJsonSchema(v.object({ code }))
  expect(await parse(schema, { code: '7' })).toEqual({ code: 7 })
  await expect(parse(schema, { code: 'x' })).rejects.toThrow('code: is taken')
})

it('shows the properties of a named root, and keeps its definition only if that is still used', () => {
  const address = z4.object({ zip: z4.string() }).meta({ id: 'Address' })
  expect(define(address).parameters).toEqual({
    type: 'object',
    properties: { zip: { type: 'string' } },
    required: ['zip'],
  })
  const tree = z4.object({ kids: z4.array(z4.lazy(() => tree)) }).meta({ id: 'Tree' })
  expect(Object.keys(define(tree).parameters.properties)).toEqual(['kids'])
  expect(
    new ArgumentValidator({ ...define(tree), parse: undefined }).check({ kids: [{ kids: [] }] }).repairs,
  ).toBeUndefined()
})

it("gives a parsed value's JSON form, or what was sent where it has none", () => {
  const parsed = {
    at: new Date(DAY),
    big: 7n,
    tags: new Set(['a']),
    by: new Map([['k', 1]]),
    run() {},
    gone: undefined,
  }
  expect(jsonFormOf(parsed, { run: 'code' })).toEqual({ at: DAY, big: '7', tags: ['a'], by: { k: 1 }, run: 'code' })
})

it('tells a ToolError from its subclasses, and knows one from another copy of the package', () => {
  class Mine extends ToolError {}
  expect([new ToolError('X', 'x') instanceof Mine, new Mine('X', 'x') instanceof Mine]).toEqual([false, true])
  expect({ [Symbol.for('dsh.tool-error')]: true }).toBeInstanceOf(ToolError)
})

it('shows guards what was sent, where a transform has hidden it under another name', () => {
  expect(jsonFormOf({ file: () => '/etc' }, { path: '/etc' })).toEqual({ path: '/etc', file: null })
})

it('refuses a Zod from before Standard Schema, which would check nothing', () => {
  const { '~standard': standard, ...old } = z3.object({ n: z3.number() })
  expect(() => define(old)).toThrow('needs Zod 3.24 or newer')
})

it('says where a throw in a transform came from', async () => {
  const schema = z4.object({ json: z4.string().transform((text) => JSON.parse(text)) })
  await expect(parse(schema, { json: '{' })).rejects.toThrow('A refinement or transform threw as it checked arguments')
})
