import { expect, it } from 'vitest'
import { z } from 'zod'
import { defineTool } from '../src/index.ts'
import { OutputValidator } from '../src/internal.ts'

const check = (value, schema) => new OutputValidator({ name: 'probe', output: { schema } }).check(value)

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
])('says that the tool ran, and where its result is not JSON (%#)', (value, place) => {
  expect(() => check(value)).toThrow(`probe did run, but its result is not JSON: ${place}`)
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
    /did run.*\n- n: must be a number/,
  )
})

it('takes a returned error for a failure, unless the schema declares it', () => {
  const returned = { error: true, message: 'no luck' }
  for (const schema of [undefined, { type: 'object' }]) {
    expect(() => check(returned, schema)).toThrow(expect.objectContaining({ code: 'TOOL_FAILED', message: 'no luck' }))
  }
  expect(check(returned, { type: 'object', properties: { error: { type: 'boolean' } } })).toEqual(returned)
})

it('lets a schema library judge its own output schema', () => {
  const tool = defineTool({
    name: 'probe',
    description: '',
    output: { schema: z.object({ code: z.string().regex(/^abc$/i) }) },
    execute() {},
  })
  expect(new OutputValidator(tool).check({ code: 'ABC', internal: 1 })).toEqual({ code: 'ABC' })
  expect(() => new OutputValidator(tool).check({ code: 'x' })).toThrow('code: must match')
})
