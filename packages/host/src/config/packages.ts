import { existsSync, readFileSync, realpathSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, isAbsolute, join, relative, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { fileAbove, isFile, sourceVariants } from '../loader/files.ts'
import { ConfigError } from './yaml-file.ts'

const require = createRequire(import.meta.url)

export interface Manifest {
  name: string
  type?: string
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
  if (isFile(path)) return realpathSync(path)
  const names = existsSync(path) ? entriesOf(path, subpath) : [path, ...unbuilt(path)]
  const files = names.flatMap(sourceVariants)
  const found = files.find(isFile)
  return found ? realpathSync(found) : (files[0] as string)
}

/** What a package's `exports` give to an import of one of its entries. */
export function exportedFile({ path, subpath }: Target): string | undefined {
  const manifest = readManifest(path)
  const library: typeof import('resolve.exports') = require('resolve.exports')
  const name = manifest && library.exports(manifest, subpath, { conditions: ['node'] })?.[0]
  return name ? resolve(path, name) : undefined
}

/** The files that `#name` may mean by the `imports` of the importer's package, the source before what is built from it. */
export function importedFiles(specifier: string, importer: string): string[] {
  const manifestFile = fileAbove(importer, 'package.json')
  const manifest = manifestFile && readManifest(dirname(manifestFile))
  if (!manifest) return []
  const library: typeof import('resolve.exports') = require('resolve.exports')
  try {
    const name = library.imports(manifest, specifier, { conditions: ['node'] })?.[0]
    const file = name?.startsWith('./') && resolve(dirname(manifestFile), name)
    return file ? [...unbuilt(file), file].flatMap(sourceVariants) : []
  } catch {
    // The tsconfig's `paths` may have the name. If not, Node reports it.
    return []
  }
}

/** Where one of a package's entries may be, the preferred place first. */
function entriesOf(folder: string, subpath: string): string[] {
  const manifest = readManifest(folder)
  const exported = exportedFile({ path: folder, subpath })
  if (subpath === '.') {
    const names = [manifest?.source, exported ?? manifest?.main, 'src/index', 'index']
    return names.flatMap((name) => (typeof name === 'string' ? resolve(folder, name) : []))
  }
  const built = resolve(folder, exported ?? subpath)
  // All entries come from the same side, or the modules that they share would be loaded twice.
  return manifest?.source ? [...unbuilt(built), built] : [built, ...unbuilt(built)]
}

/** What a build would make a file from: `dist/a/b.js` from `src/a/b`, or from beside the manifest's `source`. */
function unbuilt(built: string): string[] {
  const manifestFile = fileAbove(built, 'package.json')
  if (!manifestFile) return []
  const folder = dirname(manifestFile)
  const name = /^(?:dist|lib|build|out)[/\\](.+)\.[cm]?js$/.exec(relative(folder, built))?.[1]
  return name ? [resolve(folder, dirname(readManifest(folder)?.source ?? 'src/index'), name)] : []
}
