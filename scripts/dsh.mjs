// `pnpm dsh …`: builds if a source is newer than the last build, then runs the command in the caller's folder.
import { spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, readdirSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'

const root = fileURLToPath(new URL('..', import.meta.url))
const stamp = join(root, '.turbo', 'built')
const builtAt = statSync(stamp, { throwIfNoEntry: false })?.mtimeMs ?? 0

function isNewer(path) {
  const stats = statSync(path)
  if (!stats.isDirectory()) return stats.mtimeMs > builtAt
  const sources = readdirSync(path).filter((name) => !/^(node_modules|dist|test|\..*)$/.test(name))
  return sources.some((name) => isNewer(join(path, name)))
}

const folders = ['packages', 'apps'].flatMap((group) =>
  readdirSync(join(root, group)).map((name) => join(root, group, name)),
)
const packages = folders.filter((folder) => existsSync(join(folder, 'package.json')))
if (
  packages.some((folder) => !existsSync(join(folder, 'dist')) || isNewer(folder)) ||
  isNewer(join(root, 'pnpm-lock.yaml'))
) {
  const startedAt = new Date()
  console.error('Building…')
  const { status } = spawnSync(process.execPath, [join(root, 'scripts', 'build.mjs')], { stdio: 'inherit' })
  if (status !== 0) process.exit(2)
  mkdirSync(dirname(stamp), { recursive: true })
  writeFileSync(stamp, '')
  utimesSync(stamp, startedAt, startedAt)
}

process.chdir(process.env.INIT_CWD ?? '.')
await import('../apps/cli/dist/bin.js')
