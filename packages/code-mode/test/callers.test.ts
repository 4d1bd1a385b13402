import { AsyncLocalStorage } from 'node:async_hooks'
import { expect, it } from 'vitest'
import { setUp, tool } from './setup.ts'

it("runs a program's calls for its own user, and in its own caller's async context", async () => {
  const { tools, run } = await setUp()
  const request = new AsyncLocalStorage()
  tools.register(tool('me', (_, ctx) => [ctx.user.id, request.getStore()]))
  for (const id of ['first', 'second']) {
    const { value } = await request.run(id, () => run('return tools.me()', { user: { id } }))
    expect(value.result).toEqual([id, id])
  }
})

it('neither declares nor lists a tool that the user may not see', async () => {
  const { tools, run } = await setUp()
  tools.register(tool('refund', () => 1, { visibleTo: (user) => user?.id === 'manager' }))
  const seenBy = async (user) => [
    tools.offered({ user })[0].description.includes('refund'),
    (await run('return "refund" in tools', { user })).value.result,
  ]
  expect([await seenBy({ id: 'manager' }), await seenBy({ id: 'customer' })]).toEqual([
    [true, true],
    [false, false],
  ])
})

it('does not keep the results that a program has dropped', async () => {
  const { tools, resultOf } = await setUp({ memoryMb: 32, computeMs: 60_000 })
  tools.register(tool('read', () => 'x'.repeat(1e6)))
  expect(
    await resultOf('let total = 0; for (let i = 0; i < 50; i++) total += (await tools.read()).length; return total'),
  ).toBe(5e7)
})
