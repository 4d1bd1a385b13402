import { defineTool, forward, reply, type ToolResult, type ValueOf } from '@x/dsh-tools'
import type { ToolService } from '@x/tool-service'
import { expectTypeOf, it } from 'vitest'

declare const tools: ToolService
const named = { name: 'probe', description: 'A probe.' }

it('takes an approver that returns one literal', () => {
  expectTypeOf(tools.execute({ name: 'probe', approve: () => 'allowed-once' })).toEqualTypeOf<Promise<ToolResult>>()
})

it('types the value of a finished result', () => {
  const tool = defineTool({ ...named, execute: () => reply({ value: { count: 1 }, content: 'One.' }) })
  expectTypeOf<ValueOf<typeof tool>>().toEqualTypeOf<{ count: number }>()
  const output = { schema: { type: 'number' } } as const
  defineTool({ ...named, output, execute: async (_, ctx) => forward(await ctx.tools.execute({ name: 'other' })) })
  // @ts-expect-error the value breaks the output schema
  defineTool({ ...named, output, execute: () => reply({ value: 'one', content: 'One.' }) })
})

it('checks each member of a returned union', () => {
  const execute = (): { kind: 'a' } | { kind: 'b' } => ({ kind: 'a' })
  // @ts-expect-error neither is a number
  defineTool({ ...named, output: { schema: { type: 'number' } }, execute })
})
