import { Context } from '@deepseek-ai/cordis'
import { expect, it } from 'vitest'
import ToolService from '../src/index.ts'
import { toPlugin } from '../src/internal.ts'
import { deferred, setup, tool } from './setup.ts'

it('lets a later tool replace an earlier one until it is disposed', async () => {
  const { tools, logs } = await setup()
  const dispose = tools.register(tool('echo', () => 'second'))
  tools.register(
    tool('echo', () => 'fallback'),
    { fallback: true },
  )
  expect(await tools.execute('echo')).toBe('second')
  expect(logs).toEqual([expect.stringContaining('replaces')])
  dispose()
  expect(await tools.execute('echo', { text: 'first' })).toBe('first')
})

it('takes away all that a plugin added when it unloads', async () => {
  const { tools, plugin, call } = await setup()
  const fiber = await plugin('busy', (ctx) => {
    ctx.tools.register(tool('extra', () => 1))
    ctx.tools.guard(() => 'no')
    ctx.tools.restrict({ deny: ['echo'] })
    ctx.on('tools/pre-execute', () => ({ kind: 'deny', reason: 'no' }))
  })
  expect(tools.schemas().map(({ name }) => name)).toEqual(['extra'])
  await fiber.dispose()
  expect(tools.schemas().map(({ name }) => name)).toEqual(['echo'])
  expect((await call('echo', { text: 'hi' })).value).toBe('hi')
})

it('keeps the tools, hooks, guards and lists of a scope to that scope', async () => {
  const { tools, ctx } = await setup()
  const [a, b] = [ctx.isolate('tools'), ctx.isolate('tools')]
  a.tools.register(tool('who', () => 'a'))
  await b.plugin({ inject: ['tools'], apply: (ctx) => void ctx.tools.register(tool('who', () => 'b')) })
  expect([await a.tools.execute('who'), await b.tools.execute('who'), tools.get('who')]).toEqual(['a', 'b', undefined])

  a.tools.guard(() => 'not in a')
  b.on('tools/pre-execute', () => ({ kind: 'deny', reason: 'not in b' }))
  await expect(a.isolate('tools').tools.execute('echo')).rejects.toThrow('not in a')
  await expect(b.tools.execute('echo')).rejects.toThrow('not in b')
  expect(await tools.execute('echo', { text: 'root' })).toBe('root')

  b.tools.restrict({ allow: ['w*'] })
  expect(b.tools.list().map(({ name }) => name)).toEqual(['who'])
  expect(b.tools.get('echo')).toBeUndefined()
})

it("gives a body its plugin's context and its call, even after the plugin has unloaded", async () => {
  const ctx = new Context()
  await ctx.plugin(ToolService)
  ctx.provide('clock', { now: 42 })
  const gate = deferred()
  const body = async (_, ctx) => {
    await gate.promise
    return [
      ctx.clock.now,
      ctx.name,
      ctx.callId,
      ctx.arguments,
      typeof ctx.token,
      ctx.unknownField === undefined,
      ctx.fiber.name,
    ]
  }
  const fiber = await ctx.plugin(toPlugin({ default: tool('probe', body), inject: ['clock'] }, 'mine'))
  const result = ctx.tools.execute({ name: 'probe', arguments: { text: 'a' }, callId: 'c1' })
  await fiber.dispose()
  gate.resolve()
  expect((await result).value).toEqual([42, 'probe', 'c1', { text: 'a' }, 'symbol', true, 'mine'])
})

it('says which plugin a mode needs', async () => {
  const { tools } = await setup({ mode: 'code' })
  expect(() => tools.offered()).toThrow('@x/code-mode')
})
