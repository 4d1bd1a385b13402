import { toStandardJsonSchema } from '@valibot/to-json-schema'
import * as v from 'valibot'
import { describe, expect, it } from 'vitest'
import { z } from 'zod'
import * as mini from 'zod/mini'
import { z as z3 } from 'zod/v3'
import { ArgumentValidator, defineTool } from '../src/index.ts'
import { isTool, toDefinition } from '../src/internal.ts'

const base = { name: 'probe', description: 'A probe.', execute: (args) => args }
const define = (more) => defineTool({ ...base, ...more })

describe('every spelling gives one definition', () => {
  const spellings = {
    'JSON Schema': {
      parameters: {
        type: 'object',
        properties: { city: { type: 'string', description: 'Where' }, days: { type: 'integer', default: 3 } },
        required: ['city'],
      },
    },
    'property map': {
      parameters: {
        city: { type: 'string', description: 'Where', required: true },
        days: { type: 'integer', default: 3, required: true },
      },
    },
    fluent: { schema: (s) => ({ city: s.string().description('Where').required(), days: s.integer().default(3) }) },
    'Zod 4': { schema: z.object({ city: z.string().describe('Where'), days: z.int().default(3) }) },
    'Zod Mini': {
      schema: mini.object({ city: mini.string().check(mini.describe('Where')), days: mini._default(mini.int(), 3) }),
    },
    'Zod 3': { schema: z3.object({ city: z3.string().describe('Where'), days: z3.number().int().default(3) }) },
    Valibot: {
      schema: toStandardJsonSchema(
        v.object({
          city: v.pipe(v.string(), v.description('Where')),
          days: v.optional(v.pipe(v.number(), v.integer()), 3),
        }),
      ),
    },
  }

  it.each(Object.entries(spellings))('%s', async (_, spelling) => {
    const tool = define(spelling)
    expect(tool.parameters).toMatchObject({ type: 'object', required: ['city'] })
    expect(tool.parameters.properties).toEqual({
      city: { type: 'string', description: 'Where' },
      days: { type: 'integer', default: 3 },
    })
    const { args, input } = await new ArgumentValidator(tool).check({ city: 'Oslo' })
    expect([args, input]).toEqual([
      { city: 'Oslo', days: 3 },
      { city: 'Oslo', days: 3 },
    ])
  })

  it('a class keeps its `this`', async () => {
    class Counter {
      step = 2
      needsApproval = true
      name = () => 'counter'
      description = () => 'Counts.'
      schema = (s) => ({ from: s.integer().min(1).max(9).required(), tags: s.array(s.enum(['a'])).max(2) })
      handle({ from }) {
        return String(from + this.step)
      }
    }
    expect(isTool(new Counter())).toBe(true)
    const tool = toDefinition(new Counter())
    expect(tool).toMatchObject({ name: 'counter', description: 'Counts.', needsApproval: true })
    expect(tool.parameters.properties).toEqual({
      from: { type: 'integer', minimum: 1, maximum: 9 },
      tags: { type: 'array', items: { type: 'string', enum: ['a'] }, maxItems: 2 },
    })
    expect(tool.execute({ from: 1 })).toBe('3')
  })
})

describe('schemas', () => {
  it.each(['type', 'properties', 'required', 'description'])('a map may have a property named %s', (key) => {
    const { parameters } = define({ parameters: { [key]: { type: 'string', required: true } } })
    expect(parameters).toEqual({
      type: 'object',
      properties: { [key]: { type: 'string' } },
      required: [key],
      additionalProperties: false,
    })
  })

  it('reads a schema that leaves out its root type', () => {
    const properties = { type: { type: 'string' } }
    expect(define({ parameters: { properties } }).parameters).toEqual({ type: 'object', properties })
  })

  it('gives a union at the root a type, and keeps its branches', () => {
    const anyOf = [
      { type: 'object', required: ['id'] },
      { type: 'object', required: ['slug'] },
    ]
    expect(define({ parameters: { anyOf } }).parameters).toEqual({ type: 'object', anyOf })
  })

  it('reads nested `required: true`, `json` and `nullable`', () => {
    const parameters = {
      box: {
        type: 'object',
        properties: { any: { type: 'json', required: true }, n: { type: 'number', nullable: true, required: false } },
      },
    }
    expect(define({ parameters }).parameters.properties.box).toEqual({
      type: 'object',
      properties: { any: {}, n: { type: ['number', 'null'] } },
      required: ['any'],
    })
  })

  it('takes an output object that lists no properties as any object', () => {
    expect(define({ output: { schema: { type: 'object', additionalProperties: false } } }).output.schema).toEqual({
      type: 'object',
    })
  })

  it("neither changes nor keeps the author's schema", () => {
    const parameters = { tags: { type: 'array', default: ['a'], required: true } }
    const tool = define({ parameters })
    parameters.tags.default.push('b')
    expect(parameters.tags.required).toBe(true)
    expect(tool.parameters.properties.tags.default).toEqual(['a'])
  })

  it('can be spread into a new tool', async () => {
    const renamed = defineTool({ ...define({ schema: z.object({ n: z.string().transform(Number) }) }), name: 'other' })
    expect((await new ArgumentValidator(renamed).check({ n: '4' })).input).toEqual({ n: 4 })
  })
})

describe("an author's mistake says where it is and how to mend it", () => {
  const circular = { type: 'object', properties: {} }
  circular.properties.self = circular
  it.each([
    [{ name: '' }, /needs a name/],
    [{ description: undefined }, /"probe": add a description/],
    [{ execute: undefined }, /add a body/],
    [{ handle: () => '' }, /not both/],
    [{ needApproval: true }, /Did you mean "needsApproval"/],
    [{ inputSchema: {} }, /Did you mean "parameters"/],
    [{ timeoutMs: '5' }, /timeoutMs must be a number/],
    [{ parameters: { a: 'string' } }, /property "a" must be a schema, such as \{ type: 'string' \}/],
    [{ parameters: { a: { type: 'strng' } } }, /parameters\.properties\.a: "strng" is not a type\. Use "string"/],
    [
      { parameters: { a: { type: 'array', items: { type: 'float' } } } },
      /a\.items: "float" is not a type\. Use "number"/,
    ],
    [{ parameters: { a: { type: 'string', pattern: '(' } } }, /"pattern" does not compile/],
    [{ parameters: { a: { $ref: '#/$defs/Colour' } } }, /#\/\$defs\/Colour, which is not in this schema/],
    [{ parameters: { a: { enum: 'x' } } }, /"enum" must be a non-empty array/],
    [{ parameters: { a: z.string() } }, /belongs under "schema"/],
    [
      { parameters: { a: { type: 'string', requird: true } } },
      /parameters\.a: "requird" is not a keyword\. Use "required"/,
    ],
    [{ parameters: { a: { type: 'number', min: 1 } } }, /Use "minimum"/],
    [{ parameters: { a: { type: 'string' }, required: ['a'] } }, /Put it under "properties"/],
    [{ parameters: { type: 'string' } }, /must describe an object/],
    [{ parameters: circular }, /contains itself/],
    [{ schema: () => undefined }, /Put it in brackets/],
    [{ schema: (s) => ({ a: s.boolean().min(1) }) }, /min\(\) and max\(\) apply to/],
    [{ schema: z.object({ trip: z.object({ when: z.date() }) }) }, /schema\.trip\.when: JSON cannot carry a date/],
    [{ schema: z3.object({ when: z3.date() }) }, /schema\.when: JSON cannot carry a date/],
    [{ schema: v.object({}) }, /valibot schema does not implement Standard JSON Schema/],
    [{ output: { type: 'string' } }, /output must be \{ schema, render \}/],
  ])('case %#', (options, message) => {
    expect(() => define(options)).toThrow(message)
  })
})
