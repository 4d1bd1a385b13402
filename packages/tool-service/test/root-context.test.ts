import { ToolService } from '@x/tool-service'
import { createRootContext } from '@x/tool-service/internal'
import { expect, it } from 'vitest'

async function pluginIn(ctx, inject) {
  const fiber = await ctx.plugin({ inject, apply() {} })
  return { ctx: fiber.ctx, fiber }
}

it('gives each context the service as its own', async () => {
  const root = createRootContext()
  await root.plugin(ToolService)
  const [one, other] = [await pluginIn(root, ['tools']), await pluginIn(root, ['tools'])]
  const tool = (name) => ({ name, description: name, parameters: {}, execute: () => name })
  one.ctx.tools.register(tool('one'))
  other.ctx.tools.register(tool('other'))
  await one.fiber.dispose()
  expect(root.tools.list().map(({ name }) => name)).toEqual(['other'])
})

it('still refuses a plugin that does not inject it, or that has stopped', async () => {
  const root = createRootContext()
  await root.plugin(ToolService)
  const [forgetful, stopped] = [await pluginIn(root, []), await pluginIn(root, ['tools'])]
  expect(stopped.ctx.tools.list()).toEqual(root.tools.list())
  expect(() => forgetful.ctx.tools).toThrow('without inject')
  await stopped.fiber.dispose()
  expect(() => stopped.ctx.tools).toThrow('inactive context')
})

it('follows the service as it comes, is replaced and goes', async () => {
  const root = createRootContext()
  expect(root.tools).toBeUndefined()
  const first = await root.plugin(ToolService, { maxCallDepth: 3 })
  const { ctx } = await pluginIn(root, ['tools'])
  const depths = () => [root, ctx].map(({ tools }) => tools.settings.maxCallDepth)
  expect(depths()).toEqual([3, 3])
  await first.dispose()
  expect(root.tools).toBeUndefined()
  await root.plugin(ToolService, { maxCallDepth: 5 })
  await ctx.fiber.await()
  expect(depths()).toEqual([5, 5])
  await root.fiber.dispose()
  expect(root.tools).toBeUndefined()
})
