import { describe, expect, it, vi } from 'vitest'
import { z } from 'zod'
import { z as z3 } from 'zod/v3'
import { defineTool } from '../src/index.ts'
import { lazySchema, OutputValidator } from '../src/internal.ts'

const check = (value, schema) => new OutputValidator({ schema }).check(value)

class Secretive {
  #value = 1
  get value() {
    return this.#value
  }
}
const cycle = { list: [] }
cycle.list.push(cycle)

it.each([
  [cycle, 'list[0] is a circular reference'],
  [{ n: 7n }, 'n is a BigInt (7)'],
  [{ m: new Map([[1, 2]]) }, 'm is an instance of Map'],
  [[new Error('x')], '[0] is an instance of Error'],
  [{ later: Promise.resolve() }, 'later is an instance of Promise'],
  [new Secretive(), 'it is an instance of Secretive'],
  [{ mean: Number.NaN }, 'mean is NaN'],
  [{ f() {} }, 'f is a function'],
  [Buffer.from('x'), 'it is binary data'],
])('says where a result is not JSON (%#)', (value, place) => {
  expect(() => check(value)).toThrow(`The result is not JSON: ${place}`)
})

it('converts what JSON can carry without loss', () => {
  const shared = { a: 1 }
  const value = { at: new Date(0), gone: undefined, twice: [shared, shared], url: new URL('https://example.test/') }
  expect(check(value)).toStrictEqual({
    at: '1970-01-01T00:00:00.000Z',
    twice: [shared, shared],
    url: 'https://example.test/',
  })
  expect(JSON.stringify(check(JSON.parse('{"__proto__":{"a":1}}')))).toBe('{"__proto__":{"a":1}}')
  expect(check(undefined)).toBe(null)
})

it('reports a result that breaks its schema', () => {
  expect(() => check({ n: 'x' }, { type: 'object', properties: { n: { type: 'number' } } })).toThrow(
    /does not match its output schema:\n- n: must be a number/,
  )
})

it('takes a returned error for a failure, unless the schema declares it', () => {
  const isFailure = (schema) => new OutputValidator({ schema }).isFailure({ error: true, message: 'no luck' })
  const declaring = { type: 'object', properties: { error: { type: 'boolean' } } }
  expect([undefined, { type: 'object' }, declaring].map(isFailure)).toEqual([true, true, false])
})

it('delivers a value that is off a schema which is not enforced', () => {
  expect(new OutputValidator({ schema: { type: 'number' }, enforce: false }).check('seven')).toBe('seven')
})

describe("a library's output schema", () => {
  const outputOf = (schema) => defineTool({ name: 'probe', description: '', output: { schema }, execute() {} }).output
  const parse = async (schema, value) => new OutputValidator(outputOf(schema)).parse(value)

  it.each([
    ['Zod 4', z],
    ['Zod 3', z3],
  ])('is applied the same way whatever else the value holds (%s)', async (_, z) => {
    const schema = z.object({ price: z.number().transform(String), unit: z.string().default('元') })
    for (const more of [{}, { internal: 1 }]) {
      const value = await parse(schema, { price: 1250, ...more })
      expect(new OutputValidator(outputOf(schema)).check(value)).toEqual({ price: '1250', unit: '元' })
    }
  })

  it('is the judge, with its flags and its refinements, also asynchronous ones', async () => {
    const schema = z.object({
      code: z
        .string()
        .regex(/^abc$/i)
        .refine(async (code) => code !== 'abc', 'is secret'),
    })
    expect(await parse(schema, { code: 'ABC' })).toEqual({ code: 'ABC' })
    await expect(parse(schema, { code: 'abc' })).rejects.toThrow('- code: is secret')
  })

  it('advertises nothing stricter than itself', () => {
    expect(outputOf(z.object({ link: z.url(), code: z.string().regex(/a/i), at: z.date() })).schema.properties).toEqual(
      {
        link: { type: 'string' },
        code: { type: 'string' },
        at: { type: 'string', format: 'date-time' },
      },
    )
  })
})

describe('a lazy output schema', () => {
  const define = (make) =>
    defineTool({ name: 'a', description: 'A.', output: { schema: lazySchema(make) }, execute() {} })

  it('is made once, when it is first read, and is not enforced', () => {
    const make = vi.fn(() => ({ type: 'string', nullable: true }))
    const { output } = define(make)
    expect(new OutputValidator(output).check(7)).toBe(7)
    expect(make).not.toHaveBeenCalled()
    expect([output.schema, output.schema]).toEqual([{ type: ['string', 'null'] }, { type: ['string', 'null'] }])
    expect(make).toHaveBeenCalledOnce()
  })

  it('is absent if it has a mistake', () => {
    expect(define(() => ({ type: 'strnig' })).output.schema).toBeUndefined()
  })
})
