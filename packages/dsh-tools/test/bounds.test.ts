import Ajv from 'ajv/dist/2020.js'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { z } from 'zod'
import { ArgumentValidator, defineTool } from '../src/index.ts'
import { OutputValidator } from '../src/internal.ts'

const validatorOf = (input) =>
  new ArgumentValidator(defineTool({ name: 'probe', description: '', execute() {}, ...input }))
const outcome = async (input, given) => {
  try {
    return await validatorOf(input).check(given)
  } catch (error) {
    return error
  }
}

const ref = (name) => ({ $ref: `#/$defs/${name}` })
const group = (op) => ({
  type: 'object',
  properties: { args: { type: 'array', items: ref('filter') }, op: { const: op } },
  required: ['op', 'args'],
})
const leaf = {
  type: 'object',
  properties: { op: { const: 'eq' }, value: { type: 'number' } },
  required: ['op', 'value'],
}
const groups = { and: group('and'), or: group('or'), not: group('not'), leaf }
const filters = {
  'inline branches': { filter: { anyOf: Object.values(groups) } },
  'named branches': { ...groups, filter: { oneOf: Object.keys(groups).map(ref) } },
}
const nest = (depth, value) => (depth ? { op: 'not', args: [nest(depth - 1, value)] } : { op: 'eq', value })

describe.each(Object.entries(filters))('a recursive union with %s', (_, $defs) => {
  const parameters = { type: 'object', properties: { where: ref('filter') }, $defs }

  it('passes, is repaired or is refused by its one fault, however deep', async () => {
    expect((await outcome({ parameters }, { where: nest(60, 5) })).repairs).toBeUndefined()
    expect((await outcome({ parameters }, { where: nest(60, '5') })).args).toEqual({ where: nest(60, 5) })
    expect((await outcome({ parameters }, { where: nest(60, 'x') })).message.split('\n')).toEqual([
      'Invalid arguments for probe:',
      `- where${'.args[0]'.repeat(60)}.value: must be a number, but got the string "x"`,
    ])
  })

  it('is refused where no branch is plainly meant', async () => {
    const unknown = (depth) => ({ op: 'xor', args: depth ? [unknown(depth - 1)] : [] })
    expect((await outcome({ parameters }, { where: unknown(40) })).code).toBe('INVALID_ARGS')
  })

  it('takes wide input, and names a fault at its end', async () => {
    const args = Array.from({ length: 10_000 }, (_, value) => nest(1, value))
    expect((await outcome({ parameters }, { where: { op: 'or', args } })).args.where.args).toHaveLength(10_000)
    expect((await outcome({ parameters }, { where: { op: 'or', args: [...args, 7] } })).code).toBe('INVALID_ARGS')
  })

  it('has the verdict of ajv as it comes', () => {
    const plain = new Ajv({ strict: false }).compile(parameters)
    const ours = new OutputValidator({ schema: parameters })
    const { filter } = fc.letrec((tie) => ({
      filter: fc.oneof(
        { maxDepth: 3 },
        fc.record({ op: fc.constantFrom('eq', 'eq', 'or'), value: fc.constantFrom(1, 2, 3, 'x') }),
        fc.record({ op: fc.constantFrom('and', 'or', 'not', 'eq'), args: fc.array(tie('filter'), { maxLength: 2 }) }),
      ),
    }))
    fc.assert(
      fc.property(filter, (where) => ours.fits({ where }) === plain({ where })),
      { numRuns: 300 },
    )
  })
})

it('passes references that double at each step', async () => {
  const $defs = { d40: { type: 'string' } }
  for (let n = 0; n < 40; n++) $defs[`d${n}`] = { allOf: [ref(`d${n + 1}`), ref(`d${n + 1}`)] }
  const parameters = { type: 'object', properties: { a: ref('d0') }, $defs }
  expect((await outcome({ parameters }, { a: 'x' })).args).toEqual({ a: 'x' })
  expect((await outcome({ parameters }, { a: 1 })).message).toContain('a: must be a string')
})

it('passes a list that a wrong branch finds more faults in than are kept', async () => {
  const lists = ['string', 'number'].map((type) => ({ type: 'array', items: { type } }))
  const list = Array(150_000).fill(1)
  expect((await outcome({ parameters: { list: { anyOf: lists } } }, { list })).args.list).toHaveLength(150_000)
})

it.each([
  [
    'a pattern with many loops',
    { parameters: { text: { pattern: '^.*,.*,.*,.*,.*,.*,.*;$' } } },
    { text: ','.repeat(200) },
  ],
  [
    'many texts that are each a little slow',
    { parameters: { list: { items: { pattern: '^(a|a)*$' } } } },
    { list: Array(3000).fill(`${'a'.repeat(22)}!`) },
  ],
  [
    'a pattern for keys',
    { parameters: { type: 'object', patternProperties: { '^(a+)+$': { type: 'string' } } } },
    { [`${'a'.repeat(50)}!`]: '' },
  ],
  ["a library's pattern", { schema: z.object({ text: z.string().regex(/^(a+)+$/) }) }, { text: `${'a'.repeat(50)}!` }],
  [
    'a pattern behind a transform',
    {
      schema: z.object({
        text: z
          .string()
          .transform(String)
          .pipe(z.string().regex(/^(a+)+$/)),
      }),
    },
    { text: `${'a'.repeat(50)}!` },
  ],
  [
    'a slow refinement',
    { schema: z.object({ list: z.array(z.string().refine((text) => /^(a+)+$/.test(text))) }) },
    { list: [`${'a'.repeat(50)}!`] },
  ],
])('gives up on %s', async (_, input, given) => {
  expect(await outcome(input, given)).toMatchObject({ code: 'LIMIT', message: expect.stringContaining('1000 ms') })
})

it('keeps an error about a large enum short, and names the nearest choice', async () => {
  const cities = { type: 'array', items: { enum: Array.from({ length: 6000 }, (_, n) => `城市 ${n}`) } }
  const { message } = await outcome({ parameters: { cities } }, { cities: Array(50).fill('城巿 4321') })
  expect(message).toContain('and 5980 more, but got the string "城巿 4321". Did you mean "城市 4321"?')
  expect(message.length).toBeLessThan(12_000)
})

it("keeps a schema's own text out of the code that checks it", async () => {
  const odd = 'vErrors.push("*/'
  const parameters = {
    $id: 'a*/globalThis.escaped=1/*',
    type: 'object',
    properties: { [odd]: { const: odd } },
    required: [odd],
  }
  expect((await outcome({ parameters }, { [odd]: odd })).args).toEqual({ [odd]: odd })
  expect(globalThis.escaped).toBeUndefined()
})
