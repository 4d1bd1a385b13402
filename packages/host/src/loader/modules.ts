import { createRequire } from 'node:module'
import type { HookSettings } from './aliases.ts'
import { aliasRequire, compileOnRequire, exportsOf, followRequire, isCommonJs, type Owner } from './commonjs.ts'
import { type ImportEdge, urlOf, type Versions } from './hooks.ts'
import { enableSourceMaps, type HookLink, hooksNeedThread, installHooks } from './install.ts'
import { findOwn } from './own-files.ts'
import { TopLevelAwaitError } from './transform.ts'
import { evaluateWithoutHooks } from './without-hooks.ts'

const require = createRequire(import.meta.url)

/** Imports plugins' files, and knows which of their own files they import, so that it can import them afresh. */
export class ModuleGraph implements Owner {
  private readonly versions: Versions = new Map()
  private readonly imports = new Map<string, Set<string>>()
  private hasHooks = false
  private link: HookLink | undefined

  private constructor(private readonly settings: HookSettings) {
    enableSourceMaps()
    aliasRequire(settings)
    followRequire(settings, this)
    if (!hooksNeedThread) this.installHooks()
  }

  private static shared: ModuleGraph | undefined

  /** Module hooks cannot be removed, so the hosts of one process share them. */
  static get(settings: HookSettings): ModuleGraph {
    ModuleGraph.shared ??= new ModuleGraph(settings)
    return ModuleGraph.shared
  }

  async import(file: string): Promise<object> {
    const version = this.versions.get(file) ?? 0
    this.publish(new Map([[file, version]]))
    const required = isCommonJs(file) && this.require(file)
    if (required) return required
    const mayGoWithout = !this.hasHooks && process.features.require_module
    if (!(mayGoWithout && evaluateWithoutHooks(file, this.settings, this))) this.installHooks()
    return exportsOf(await import(urlOf(file, version)))
  }

  /** A file and all the files of its own that it imports. */
  filesOf(entry: string): Set<string> {
    this.link?.receive()
    const files = new Set([entry])
    for (const file of files) for (const imported of this.imports.get(file) ?? []) files.add(imported)
    return files
  }

  /** Makes the changed files and their importers stale, and returns them. Other modules keep their state. */
  invalidate(changed: Iterable<string>): Set<string> {
    const stale = new Set(changed)
    for (const file of stale) {
      for (const [importer, imported] of this.imports) if (imported.has(file)) stale.add(importer)
      delete require.cache[file]
    }
    // Only the hooks can lead an import to a new version.
    this.installHooks()
    this.publish(new Map([...stale].map((file) => [file, (this.versions.get(file) ?? 0) + 1])))
    return stale
  }

  owns(file: string): boolean {
    this.link?.receive()
    return this.versions.has(file)
  }

  follow(specifier: string, importer: string): string | undefined {
    const { found, watched } = findOwn(specifier, importer)
    for (const file of watched) this.record([importer, file])
    return found
  }

  /** Gives nothing for a plugin that has to be an ES module, as one that awaits at its top level does. */
  private require(file: string): object | undefined {
    compileOnRequire(this)
    try {
      const exported = require(file)
      return exportsOf({ ...exported, default: exported })
    } catch (error) {
      const { code = '' } = error as NodeJS.ErrnoException
      if (error instanceof TopLevelAwaitError || /^ERR_REQUIRE_(ASYNC_MODULE|ESM)$/.test(code)) return undefined
      throw error
    }
  }

  private installHooks(): void {
    if (!this.hasHooks) this.link = installHooks(this.settings, this.versions, (edge) => this.record(edge))
    this.hasHooks = true
  }

  private record([importer, imported]: ImportEdge): void {
    this.imports.set(importer, (this.imports.get(importer) ?? new Set<string>()).add(imported))
    if (!this.versions.has(imported)) this.versions.set(imported, 0)
  }

  private publish(changed: Versions): void {
    for (const [file, version] of changed) this.versions.set(file, version)
    this.link?.send(changed)
  }
}
