// Node's module hooks, as plain functions: they run in this thread where Node allows it, else in a thread of their own.
import { fileURLToPath, pathToFileURL } from 'node:url'
import { type HookSettings, type Redirect, redirectHome } from './aliases.ts'
import { isTypeScript, readSource } from './files.ts'
import { findOwn } from './own-files.ts'
import { compileCached } from './transform.ts'

/** A file that is listed is a plugin's own. Each save raises its version. */
export type Versions = Map<string, number>
/** One of a plugin's own files imports another. */
export type ImportEdge = [importer: string, imported: string]

/** Node evaluates each URL once, so a new version needs a new one. */
export const urlOf = (file: string, version = 0): string => pathToFileURL(file).href + (version ? `?v=${version}` : '')

export function createHooks(settings: HookSettings, versions: Versions, report: (edge: ImportEdge) => void) {
  return {
    redirect(specifier: string, parentURL: string | undefined): Redirect | undefined {
      const home = redirectHome(settings, specifier)
      if (home || !parentURL?.startsWith('file:')) return home
      const importer = fileURLToPath(parentURL)
      const isOwn = versions.has(importer)
      if (!isOwn && !isTypeScript(importer)) return undefined
      const { found, watched } = findOwn(specifier, importer)
      for (const file of isOwn ? watched : []) report([importer, file])
      return found ? { specifier: urlOf(found, versions.get(found)), parentURL } : undefined
    },

    load(
      url: string,
      attributes: { type?: string } = {},
    ): { format: 'module'; source: string; shortCircuit: true } | undefined {
      if (!url.startsWith('file:')) return undefined
      const file = fileURLToPath(url)
      if (isTypeScript(file) && !file.endsWith('.cts'))
        return { format: 'module', source: compileCached(file, 'esm'), shortCircuit: true }
      if (!file.endsWith('.json') || attributes.type || !versions.has(file)) return undefined
      // TypeScript authors import JSON without the attribute that Node asks for.
      const text = readSource(file)
      return { format: 'module', source: `export default JSON.parse(${JSON.stringify(text)})`, shortCircuit: true }
    },
  }
}

export type ModuleHooks = ReturnType<typeof createHooks>
