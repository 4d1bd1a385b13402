import { readFileSync } from 'node:fs'
import { aliases } from '../defaults.ts'

/** The packages that a plugin gets from this command, whatever it has installed. */
export function providedPackages(): string[] {
  // This file is built into a chunk of dist/.
  const { name, dependencies } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'))
  const own = [name, ...Object.keys(dependencies)].filter((each) => each.startsWith('@x/'))
  return [...own, ...Object.keys(aliases).filter((alias) => !alias.endsWith('.json'))]
}
