import { expectTypeOf, it } from 'vitest'
import { z } from 'zod'
import {
  type ArgsOf,
  defineTool,
  type SchemaBuilder,
  type Tool,
  type ToolDefinition,
  type ValueOf,
} from '../src/index.ts'

const named = { name: 'probe', description: 'A probe.' }

it('infers from JSON Schema, with no `as const`', () => {
  const tool = defineTool({
    ...named,
    parameters: {
      type: 'object',
      properties: {
        path: { type: 'string' },
        deep: { type: 'boolean', default: false },
        sort: { type: 'string', enum: ['name', 'size'] },
        ids: { type: 'array', items: { type: ['integer', 'null'] } },
        colour: { $ref: '#/$defs/Colour' },
        box: { type: 'object', properties: { w: { type: 'number' } }, required: ['w'] },
        either: { anyOf: [{ type: 'string' }, { const: 1 }] },
      },
      required: ['path'],
      $defs: { Colour: { enum: ['red'] } },
    },
    execute: async ({ path }) => ({ length: path.length }),
  })
  expectTypeOf<ArgsOf<typeof tool>>().toEqualTypeOf<{
    path: string
    deep: boolean
    sort?: 'name' | 'size'
    ids?: (number | null)[]
    colour?: 'red'
    box?: { w: number }
    either?: string | 1
  }>()
  expectTypeOf<ValueOf<typeof tool>>().toEqualTypeOf<{ length: number }>()
  expectTypeOf(tool).toExtend<ToolDefinition>()
})

it('infers from a property map, even one with a property named type', () => {
  const tool = defineTool({
    ...named,
    parameters: {
      type: { type: 'string', required: true },
      draft: { type: 'boolean', default: true },
      n: { type: 'integer' },
    },
    needsApproval: (args) => !args.draft,
    execute(args) {
      if (args.n === 0) return { error: true, message: 'zero' }
      return { kind: args.type }
    },
  })
  expectTypeOf<ArgsOf<typeof tool>>().toEqualTypeOf<{ type: string; draft: boolean; n?: number }>()
  expectTypeOf<ValueOf<typeof tool>['kind']>().toEqualTypeOf<string>()
})

it('infers from the fluent builder', () => {
  const tool = defineTool({
    ...named,
    schema: (s) => ({
      table: s.enum(['users', 'orders']).required(),
      limit: s.integer().min(1).default(5),
      rows: s.array(s.object({ id: s.number().required(), on: s.boolean() })),
    }),
    handle: async (input) => input.table.toUpperCase(),
  })
  expectTypeOf<ArgsOf<typeof tool>>().toEqualTypeOf<{
    table: 'users' | 'orders'
    limit: number
    rows?: { id: number; on?: boolean }[]
  }>()
  expectTypeOf<ValueOf<typeof tool>>().toEqualTypeOf<string>()
})

it("infers Zod's output side", () => {
  const tool = defineTool({
    ...named,
    schema: z.object({ n: z.string().transform(Number), page: z.number().default(1) }),
    output: {
      schema: z.object({ sum: z.number() }),
      render: (args, value) => `${args.n.toFixed()} ${value.sum.toFixed()}`,
    },
    execute: ({ n, page }) => ({ sum: n + page }),
  })
  expectTypeOf<ArgsOf<typeof tool>>().toEqualTypeOf<{ n: number; page: number }>()
  expectTypeOf<ValueOf<typeof tool>>().toEqualTypeOf<{ sum: number }>()
})

it('types render from the output schema, or leaves it open where that lists nothing', () => {
  defineTool({
    ...named,
    output: {
      schema: {
        type: 'object',
        properties: { ok: { type: 'boolean' }, note: { type: 'string', required: true } },
        required: ['ok'],
      },
      render(_args, value) {
        expectTypeOf(value).toEqualTypeOf<{ ok: boolean; note: string }>()
        return [{ type: 'text', text: value.note }]
      },
    },
    execute: async () => ({ ok: true, note: '' }),
  })
  defineTool({
    ...named,
    output: {
      schema: { type: 'object', additionalProperties: false },
      render: (_args, value) => [{ type: 'text', text: value.note }],
    },
    execute: async () => ({ note: '' }),
  })
})

it('accepts a render that stands before the body, and a literal for an output enum', () => {
  defineTool({
    ...named,
    parameters: { a: { type: 'string' } },
    output: { render: (_, value) => value.a ?? '' },
    execute: ({ a }) => ({ a }),
  })
  defineTool({
    ...named,
    output: { schema: { status: { enum: ['ok', 'no'], required: true } } },
    execute: () => ({ status: 'ok' }),
  })
  defineTool({
    ...named,
    output: { schema: { status: { enum: ['ok', 'no'] } } },
    execute: async () => ({ status: 'ok' }),
  })
  defineTool({ ...named, execute() {} })
  defineTool({ ...named, execute: (): unknown => 1 })
})

it('accepts a class', () => {
  class Search implements Tool {
    name = () => 'search'
    description = () => 'Search.'
    schema = (s: SchemaBuilder) => ({ query: s.string().required() })
    handle = async (input: Record<string, unknown>) => String(input.query)
  }
  expectTypeOf(new Search()).toExtend<Tool>()
})

it('refuses wrong uses', () => {
  const parameters = { path: { type: 'string', required: true }, n: { type: 'integer' } } as const
  // @ts-expect-error no such argument
  defineTool({ ...named, parameters, execute: (args) => args.pth })
  // @ts-expect-error it may be absent
  defineTool({ ...named, parameters, execute: (args) => args.n + 1 })
  // @ts-expect-error a string is not a number
  defineTool({ ...named, schema: (s) => ({ path: s.string().required() }), execute: (args) => args.path.toFixed() })
  // @ts-expect-error the default has the wrong type
  defineTool({ ...named, schema: (s) => ({ n: s.integer().default('one') }), execute: () => 1 })
  // @ts-expect-error the value breaks the output schema
  defineTool({ ...named, output: { schema: { type: 'number' } }, execute: () => 'one' })
  // @ts-expect-error handle returns text
  defineTool({ ...named, handle: () => 1 })
  // @ts-expect-error no such type
  defineTool({ ...named, parameters: { a: { type: 'strng' } }, execute: () => 1 })
  // @ts-expect-error no body
  defineTool({ ...named })
  // @ts-expect-error no description
  defineTool({ name: 'probe', execute: () => 1 })
})
