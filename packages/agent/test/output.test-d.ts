import type { Agent } from '@x/agent'
import { expectTypeOf, it } from 'vitest'
import { z } from 'zod'

declare const agent: Agent

it("types a turn's value from its output, in each spelling", async () => {
  const fromZod = await agent.run('go', { output: z.array(z.string()) })
  expectTypeOf(fromZod.value).toEqualTypeOf<string[] | undefined>()
  const fromMap = await agent.run('go', { output: { total: { type: 'number', required: true } } })
  expectTypeOf(fromMap.value).toEqualTypeOf<{ total: number } | undefined>()
  const fromBuilder = await agent.run('go', { output: (s) => ({ total: s.number().required() }) })
  expectTypeOf(fromBuilder.value).toEqualTypeOf<{ total: number } | undefined>()
  expectTypeOf((await agent.run('go')).value).toEqualTypeOf<unknown>()
})
