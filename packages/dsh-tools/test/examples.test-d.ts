import { expectTypeOf, it } from 'vitest'
import { z } from 'zod'
import { type ArgsOf, defineTool } from '../src/index.ts'

const probe = { name: 'probe', description: 'A probe.', execute: () => 'done' }
const ask = 'Where is order 7?'

it('types examples from a property map, where a default may be left out', () => {
  const tool = defineTool({
    ...probe,
    parameters: { id: { type: 'integer', required: true }, sort: { enum: ['new', 'old'], default: 'new' } },
    examples: [
      { ask, arguments: { id: 7 } },
      // @ts-expect-error: not an integer
      { ask, arguments: { id: '7' } },
      // @ts-expect-error: not in the enum
      { ask, arguments: { id: 7, sort: 'big' } },
      // @ts-expect-error: not a parameter
      { ask, arguments: { id: 7, colour: 'red' } },
      // @ts-expect-error: id is required
      { ask },
    ],
  })
  expectTypeOf<ArgsOf<typeof tool>>().toEqualTypeOf<{ id: number; sort: 'new' | 'old' }>()
})

it('types them from the builder', () => {
  defineTool({
    ...probe,
    schema: (s) => ({ id: s.integer().required().min(1), limit: s.integer().default(5) }),
    // @ts-expect-error: id is required
    examples: [{ ask, arguments: { limit: 1 } }],
  })
  const tool = defineTool({
    ...probe,
    schema: (s) => ({ id: s.integer().required().min(1), limit: s.integer().default(5) }),
    examples: [{ ask, arguments: { id: 7 } }],
  })
  expectTypeOf<ArgsOf<typeof tool>>().toEqualTypeOf<{ id: number; limit: number }>()
})

it("types them from a library's input side", () => {
  const tool = defineTool({
    ...probe,
    schema: z.object({ day: z.string().transform((text) => new Date(text)) }),
    examples: [
      { ask, arguments: { day: '2026-03-01' } },
      // @ts-expect-error: a model sends text
      { ask, arguments: { day: new Date() } },
    ],
  })
  expectTypeOf<ArgsOf<typeof tool>>().toEqualTypeOf<{ day: Date }>()
})
