// `require()` is not seen by Node 20's module hooks. These older ways in work on every version.
import Module, { createRequire } from 'node:module'
import { dirname } from 'node:path'
import { pathToFileURL } from 'node:url'
import { exportedFile, findTarget, readManifest } from '../config/packages.ts'
import { type HookSettings, redirectHome } from './aliases.ts'
import { fileAbove, isTypeScript } from './files.ts'
import { projectOf } from './project.ts'
import { compileCached } from './transform.ts'

const require = createRequire(import.meta.url)

/** Node's undocumented way to run source under a file's name, which every TypeScript loader relies on. */
export interface Compilable {
  _compile(code: string, file: string, format?: 'module'): void
}

export interface Owner {
  owns(file: string): boolean
  /** The file that an import in one of a plugin's own files means, if that is its own too. */
  follow(specifier: string, importer: string): string | undefined
}

/** Whether its project has a TypeScript file compiled to CommonJS. One that says nothing is taken for ES modules. */
export function isCommonJs(file: string): boolean {
  if (!/\.tsx?$/.test(file)) return file.endsWith('.cts')
  const manifest = fileAbove(file, 'package.json')
  const type = manifest && readManifest(dirname(manifest))?.type
  if (type === 'module') return false
  const format = projectOf(file)?.options.module
  return format ? /^(commonjs|node)/i.test(format) : type === 'commonjs'
}

type Step<T> = (request: string, parent?: NodeJS.Module, ...rest: unknown[]) => T
const loader = Module as unknown as { _resolveFilename: Step<string>; _load: Step<unknown> }

/** Makes `require()` follow the aliases. */
export function aliasRequire(settings: HookSettings): void {
  const original = loader._resolveFilename
  const home = createRequire(settings.homeURL)
  let isRedirected = false
  loader._resolveFilename = function (request, ...rest) {
    const redirect = isRedirected ? undefined : redirectHome(settings, request)
    if (redirect) {
      isRedirected = true
      try {
        return home.resolve(redirect.specifier)
      } catch (error) {
        if (!redirect.isPreference) throw error
      } finally {
        isRedirected = false
      }
    }
    return original.call(this, request, ...rest)
  }
}

/** Makes `require()` in a plugin's own files find TypeScript as an import does, and records what it finds. */
export function followRequire(settings: HookSettings, owner: Owner): void {
  const original = loader._load
  loader._load = function (request, parent, ...rest) {
    const importer = parent?.filename
    const isOwn = importer && !redirectHome(settings, request) && owner.owns(importer)
    const file = isOwn ? fileToRequire(request, importer, owner) : undefined
    if (file && isTypeScript(file)) compileOnRequire(owner)
    return original.call(this, file ?? request, parent, ...rest)
  }
}

/** Gives nothing where Node's own answer stands. */
function fileToRequire(request: string, importer: string, owner: Owner): string | undefined {
  try {
    const found = createRequire(importer).resolve(request)
    if (isTypeScript(importer)) return owner.follow(request, importer)
    // JavaScript gets what Node finds, though its source may lie beside that. It is followed only to be reloaded.
    return request.startsWith('.') ? owner.follow(pathToFileURL(found).href, importer) : undefined
  } catch (error) {
    // A package may offer itself to `import` alone, which is what its TypeScript user wrote.
    const isRefused = (error as NodeJS.ErrnoException).code === 'ERR_PACKAGE_PATH_NOT_EXPORTED'
    const target = isRefused && isTypeScript(importer) && findTarget(request, importer, [dirname(importer)])
    return target ? exportedFile(target) : owner.follow(request, importer)
  }
}

let isCompiling = false

/** Lets `require()` load plugins' TypeScript. Other files are left to a loader that the program has of its own. */
export function compileOnRequire(owner: Owner): void {
  if (isCompiling) return
  isCompiling = true
  for (const extension of ['.ts', '.cts', '.mts', '.tsx']) {
    const original = require.extensions[extension] ?? require.extensions['.js']
    require.extensions[extension] = (module, file) =>
      owner.owns(file)
        ? (module as unknown as Compilable)._compile(compileCached(file, 'cjs'), file)
        : original(module, file)
  }
}

/** What a module exports. A CommonJS one that a compiler wrote has it all under `default`. */
export function exportsOf(namespace: { default?: { __esModule?: boolean } }): object {
  return namespace.default?.__esModule ? namespace.default : namespace
}
