import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { createRequire } from 'node:module'
import { isAbsolute, join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { exports as resolveExports } from 'resolve.exports'
import { ConfigError } from './patch.ts'

export interface Manifest {
  name: string
  main?: string
  /** The entry before a build. Where it exists it is loaded in place of the built one, so that edits are live. */
  source?: string
  dsh?: { bundle?: { patch?: string } }
}

/** A plugin's place: a file, or a package's folder and one of its entries. */
export interface Target {
  path: string
  subpath: string
}

export const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile()

export function readManifest(folder: string): Manifest | undefined {
  const file = join(folder, 'package.json')
  if (!isFile(file)) return undefined
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(file)))
  } catch (error) {
    throw new ConfigError(`${file} is not valid JSON: ${(error as Error).message}`)
  }
}

/** What a row's name refers to. A path starts from `base`; a package is sought from each of `searchFrom` in turn. */
export function findTarget(name: string, base: string, searchFrom: readonly string[]): Target | undefined {
  const path = name.startsWith('file:') ? fileURLToPath(name) : resolve(base, name.replaceAll('\\', '/'))
  if (/^(\.|file:)/.test(name) || isAbsolute(name) || existsSync(path)) return { path, subpath: '.' }
  const [, packageName = '', subpath = ''] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(name) ?? []
  const folder = searchFrom
    .flatMap((from) => createRequire(join(from, 'index.js')).resolve.paths(packageName) ?? [])
    .map((modules) => join(modules, packageName))
    .find(existsSync)
  return folder ? { path: realpathSync(folder), subpath: `.${subpath}` } : undefined
}

/** The file to import. For a folder that has none, the one that it most lacks. */
export function entryFile({ path, subpath }: Target): string {
  if (!existsSync(path)) return sourceVariants(path).find(isFile) ?? path
  if (isFile(path)) return realpathSync(path)
  const manifest = readManifest(path)
  const exported = (manifest && resolveExports(manifest, subpath, { conditions: ['node'] })?.[0]) || undefined
  const names =
    subpath === '.' ? [manifest?.source, exported ?? manifest?.main, 'src/index', 'index'] : [exported ?? subpath]
  const files = names.flatMap((name) => (typeof name === 'string' ? sourceVariants(resolve(path, name)) : []))
  const found = files.find(isFile)
  return found ? realpathSync(found) : (files[0] as string)
}

/** The files that an import of `path` may mean: TypeScript authors write `./x.js` or `./x` for `x.ts`. */
export function sourceVariants(path: string): string[] {
  if (/\.m?js$/.test(path)) return [path, path.replace(/js$/, 'ts'), path.replace(/js$/, 'tsx')]
  return [path, ...['.ts', '.js', '.mts', '.mjs', '/index.ts', '/index.js'].map((ending) => join(path + ending))]
}
