// `pnpm build`: the whole build, with declarations. Further arguments go to turbo.
import { createRequire } from 'node:module'
import { markBuilt } from './lib/freshness.mjs'
import { isUnderPnpm, start } from './lib/run.mjs'
import { manifestOf, root } from './lib/workspace.mjs'

const startedAt = new Date()
const extra = process.argv.slice(2)
const turbo = createRequire(import.meta.url).resolve('turbo/bin/turbo')
const options = { stdio: ['ignore', 2, 2], env: { TURBO_TELEMETRY_DISABLED: '1' } }
// Turbo runs each package's script with the pnpm that it finds on the PATH.
const build = isUnderPnpm
  ? start(
      process.execPath,
      [turbo, 'run', 'build', '--output-logs=errors-only', '--concurrency=100%', ...extra],
      options,
    )
  : start('npx', ['-y', manifestOf(root).packageManager, 'build', ...extra], options)
process.exitCode = (await build.done) ?? 1
if (!process.exitCode && !extra.length) markBuilt(startedAt)
