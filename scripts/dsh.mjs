// `pnpm dsh …`: builds what has changed, then runs the command in the caller's folder.
import { spawnSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { stalePackages } from './lib/freshness.mjs'

if (stalePackages().length) {
  console.error('Building…')
  const script = fileURLToPath(new URL('quick-build.mjs', import.meta.url))
  if (spawnSync(process.execPath, [script], { stdio: ['ignore', 2, 2] }).status !== 0) process.exit(2)
}

process.chdir(process.env.INIT_CWD ?? '.')
await import('../apps/cli/dist/bin.js')
