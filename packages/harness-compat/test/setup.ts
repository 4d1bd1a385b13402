import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import agents from '@x/agent'
import files from '@x/fs'
import llm from '@x/llm'
import { createTools } from '@x/tool-service'
import { onTestFinished } from 'vitest'
import compat from '../src/index.ts'

/** The services that the plugin builds on, with a workspace and a folder outside it. */
export async function setUp() {
  const base = realpathSync(mkdtempSync(join(tmpdir(), 'compat-')))
  const [dir, outside] = ['work', 'outside'].map((name) => join(base, name))
  for (const folder of [dir, outside]) mkdirSync(folder)
  const ctx = (await createTools({ cwd: dir })).ctx.root
  await ctx.plugin(files)
  await ctx.plugin(llm)
  await ctx.plugin(agents, { sessionDir: join(base, 'sessions') })
  const fiber = ctx.plugin(compat)
  await fiber
  await ctx.inject(['fs', 'systemPrompt'], () => {})
  onTestFinished(async () => {
    await ctx.fiber.dispose()
    rmSync(base, { recursive: true, force: true })
  })
  return { ctx, dir, outside, fiber }
}
