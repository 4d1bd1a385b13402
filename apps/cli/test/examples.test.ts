import * as wechat from '@x/plugin-wechat-publisher'
import { expect, it, onTestFinished } from 'vitest'
import { ArgumentValidator, createDsh } from '../dist/index.js'

it.each(['search', 'code'])(
  'gives every bundled tool examples that its schema accepts, in the mode %s',
  async (mode) => {
    const ctx = await createDsh({ patch: [{ id: 'tools', config: { mode } }] })
    onTestFinished(() => ctx.fiber.dispose())
    await ctx.plugin(wechat)
    await expect.poll(() => ctx.tools.get('publish_article')).toBeDefined()

    expect(ctx.tools.list().flatMap(({ name, examples }) => (examples?.length ? [] : name))).toEqual([])
    for (const tool of ctx.tools.list()) {
      for (const example of tool.examples) {
        expect(await new ArgumentValidator(tool).check(example.arguments, false)).toMatchObject({
          args: example.arguments,
        })
      }
    }
  },
)
