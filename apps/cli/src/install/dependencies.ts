import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import type { Manifest, Ranges } from './manifest.ts'
import { type InstallOptions, npm } from './npm.ts'
import { providedPackages } from './provided.ts'
import { removeFolder } from './store.ts'

/**
 * Installs what the package in `folder` needs into the folder above, from a manifest of ours, so the package stays
 * as it came. `origin` is where its `file:` dependencies start from.
 */
export async function installDependencies(
  folder: string,
  manifest: Manifest,
  origin: string,
  options: InstallOptions,
): Promise<void> {
  const home = dirname(folder)
  const provided = providedPackages()
  const toFetch = (ranges: Ranges = {}): Ranges =>
    Object.fromEntries(
      Object.entries(ranges)
        .filter(([name]) => !provided.includes(name) && !existsSync(join(folder, 'node_modules', name)))
        .map(([name, range]) => [
          name,
          range.replace(/^(?:file|link):(?!\/)(.*)/, (_, path) => `file:${resolve(origin, path)}`),
        ]),
    )
  const dependencies = toFetch({ ...neededPeers(manifest), ...manifest.dependencies })
  const optionalDependencies = toFetch(manifest.optionalDependencies)
  if (!Object.keys({ ...dependencies, ...optionalDependencies }).length) return

  // npm cannot leave a package out of a tree, but it can put an empty one in its place, at any depth.
  const overrides: Ranges = {}
  for (const name of provided) {
    const empty = join(home, '.provided', name)
    mkdirSync(empty, { recursive: true })
    writeFileSync(join(empty, 'package.json'), JSON.stringify({ name, version: '0.0.0' }))
    overrides[name] = `file:${empty}`
  }
  writeFileSync(join(home, 'package.json'), JSON.stringify({ dependencies, optionalDependencies, overrides }))
  await npm(['install', '--install-links', '--package-lock=false'], home, options)
  for (const left of ['package.json', '.provided', ...provided.map((name) => join('node_modules', name))])
    removeFolder(join(home, left))
}

/** Harness's packages are listed as peers to name the host, mostly for their types, and would bring in all of it. */
function neededPeers({ peerDependencies = {}, peerDependenciesMeta = {} }: Manifest): Ranges {
  const isNeeded = (name: string): boolean =>
    !peerDependenciesMeta[name]?.optional && !name.startsWith('@deepseek-ai/dsh-')
  return Object.fromEntries(Object.entries(peerDependencies).filter(([name]) => isNeeded(name)))
}
