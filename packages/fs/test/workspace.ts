import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { createTools } from '@x/tool-service'
import { onTestFinished, vi } from 'vitest'
import LocalFileSystem from '../src/index.ts'

const FILES = [
  'work/a.txt',
  'work/sub/b.txt',
  'work/data/keys.json',
  'work-2/c.txt',
  'outside/secret.txt',
  'outside/deep/d.txt',
]

/** `work` is the workspace, and `work/data` the data folder. Each file holds its own name. */
export async function workspace(config = {}) {
  const base = realpathSync.native(mkdtempSync(join(tmpdir(), 'dsh-fs-')))
  const at = (path) => join(base, path)
  for (const file of FILES) {
    mkdirSync(dirname(at(file)), { recursive: true })
    writeFileSync(at(file), file)
  }
  vi.stubEnv('DSH_DATA_DIR', at('work/data'))
  onTestFinished(() => {
    vi.unstubAllEnvs()
    rmSync(base, { recursive: true, force: true })
  })

  const tools = await createTools({ cwd: at('work') })
  await tools.ctx.plugin(LocalFileSystem, config)
  const bodies = []
  await tools.ctx.plugin({
    inject: ['tools', 'fs'],
    apply(outer) {
      const execute = async ({ body }, ctx) => (await bodies[body](ctx, outer)) ?? null
      outer.tools.register({ name: 'probe', description: 'Runs a body.', parameters: { type: 'object' }, execute })
    },
  })
  const argumentsFor = (body) => ({ body: bodies.push(body) - 1 })
  return {
    at,
    tools,
    fs: tools.ctx.get('fs'),
    argumentsFor,
    link: (path, target) => symlinkSync(target, at(path)),
    /** Runs `body(ctx, pluginCtx)` as a model's call. */
    run: (body, input) => tools.execute({ name: 'probe', arguments: argumentsFor(body), caller: 'model', ...input }),
  }
}
