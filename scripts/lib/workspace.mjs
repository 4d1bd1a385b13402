import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const root = fileURLToPath(new URL('../..', import.meta.url))

export const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))

/** Each package's manifest, with its `folder`. */
export const packages = ['packages', 'apps']
  .flatMap((group) => readdirSync(join(root, group)).map((name) => join(root, group, name)))
  .filter((folder) => existsSync(join(folder, 'package.json')))
  .map((folder) => ({ ...manifestOf(folder), folder }))

export const packageNamed = (name) => packages.find((each) => each.name === name)

export const cli = packageNamed('@x/dsh')

export const scope = cli.name.split('/')[0]

/** These packages, and those of ours that they need. */
export function withDependencies(names) {
  const found = new Set(names)
  for (const name of found) {
    for (const needed of Object.keys(packageNamed(name).dependencies ?? {})) if (packageNamed(needed)) found.add(needed)
  }
  return [...found]
}
