// Builds the changed packages without declarations. Starting tsup costs more than most packages do, so they share one.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { delimiter, join } from 'node:path'
import { build } from 'tsup'
import { markBuilt, stalePackages } from './lib/freshness.mjs'
import { root } from './lib/workspace.mjs'

const startedAt = new Date()
const stale = stalePackages().filter(({ scripts }) => scripts?.build)
process.env.DSH_QUICK_BUILD = '1'

async function runBuildScript({ folder, scripts }) {
  const PATH = [...[folder, root].map((each) => join(each, 'node_modules', '.bin')), process.env.PATH].join(delimiter)
  const child = spawn(scripts.build, {
    cwd: folder,
    shell: true,
    stdio: ['ignore', 'ignore', 'inherit'],
    env: { ...process.env, PATH },
  })
  const [status] = await once(child, 'close')
  if (status !== 0) process.exitCode = 1
}

const isPlain = ({ scripts }) => scripts.build === 'tsup'
const others = stale.filter((each) => !isPlain(each)).map(runBuildScript)
for (const { folder } of stale.filter(isPlain)) {
  process.chdir(folder)
  await build({ silent: true }).catch((error) => {
    console.error(`In ${folder}: ${error.message}`)
    process.exitCode = 1
  })
}
await Promise.all(others)
if (!process.exitCode) markBuilt(startedAt)
