import { existsSync, mkdirSync, readdirSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { packages, root } from './workspace.mjs'

const stamp = join(root, '.turbo', 'built')

/** The packages that have changed since the last whole build. */
export function stalePackages() {
  const builtAt = statSync(stamp, { throwIfNoEntry: false })?.mtimeMs ?? 0
  const isNewer = (path) => {
    const stats = statSync(path)
    if (!stats.isDirectory()) return stats.mtimeMs > builtAt
    const sources = readdirSync(path).filter((name) => !/^(node_modules|dist|test|\..*)$/.test(name))
    return sources.some((name) => isNewer(join(path, name)))
  }
  if (['pnpm-lock.yaml', 'tsup.config.ts', 'tsconfig.base.json'].some((name) => isNewer(join(root, name))))
    return packages
  return packages.filter(({ folder }) => !existsSync(join(folder, 'dist', 'index.js')) || isNewer(folder))
}

/** Dated from the build's start, so that a file saved during it counts as changed. */
export function markBuilt(startedAt) {
  mkdirSync(dirname(stamp), { recursive: true })
  writeFileSync(stamp, '')
  utimesSync(stamp, startedAt, startedAt)
}
