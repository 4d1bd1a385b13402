// What a newcomer does in a fresh clone: run a tool, then make a plugin outside it and one inside it.
import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { node, pnpm, run } from '../lib/run.mjs'
import { copyOfCheckout, scratch, step, tryNewPlugin } from '../lib/trial.mjs'

const cwd = await copyOfCheckout('clone')
const inClone = (...args) => pnpm(args, { cwd })
const dsh = (...args) => node([join(cwd, 'apps/cli/dist/bin.js'), ...args], { cwd: scratch })

await step('one command installs, builds and answers', async () => {
  assert.match(await inClone('dsh', 'call', 'file_count', 'path=packages', 'recursive=true'), /\.ts\b/)
})

await step('dsh new outside the clone, with npm', () => tryNewPlugin(dsh, 'one', (...args) => run('npm', ...args)))
await step('dsh new outside the clone, with pnpm', () => tryNewPlugin(dsh, 'two', pnpm))

await step('dsh new inside the clone', async () => {
  const folders = ['packages/plugin-three', 'four']
  for (const folder of folders) await dsh('new', join(cwd, folder))
  await inClone('install', '--no-frozen-lockfile')
  await inClone('build')
  for (const folder of folders) {
    assert(existsSync(join(cwd, folder, 'dist/index.d.ts')), `Turbo did not build ${folder}.`)
    await inClone('--dir', folder, 'typecheck')
    assert.match(await inClone('--dir', folder, 'test'), /1 passed/)
  }
  for (const script of ['lint', 'typecheck', 'check:imports']) await inClone(script)
})
