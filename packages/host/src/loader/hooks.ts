// Node's module hooks, as plain functions: they run in this thread where Node allows it, else in a thread of their own.
import { readFileSync, realpathSync } from 'node:fs'
import { sep } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { type MessagePort, receiveMessageOnPort } from 'node:worker_threads'
import { isFile, sourceVariants } from '../config/packages.ts'
import { type HookSettings, type Redirect, redirectHome } from './aliases.ts'
import { compileCached } from './transform.ts'

export type { HookSettings }

/** From the host: a file is a plugin's own, and this is its version. */
export type Versions = Map<string, number>
/** To the host: one of a plugin's own files imports another. */
export type ImportEdge = [importer: string, imported: string]

export function createHooks(settings: HookSettings, port: MessagePort) {
  const versions: Versions = new Map()
  const urlOf = (file: string): string =>
    pathToFileURL(file).href + (versions.get(file) ? `?v=${versions.get(file)}` : '')

  return {
    redirect(specifier: string, parentURL: string | undefined): Redirect | undefined {
      for (let next = receiveMessageOnPort(port); next; next = receiveMessageOnPort(port)) {
        for (const [file, version] of next.message as Versions) versions.set(file, version)
      }
      const home = redirectHome(settings, specifier)
      if (home) return home
      if (!/^(\.\.?\/|\.\.?$|\/|file:)/.test(specifier) || !parentURL?.startsWith('file:')) return undefined

      const importer = fileURLToPath(parentURL)
      const isOwn = versions.has(importer)
      if (!isOwn && !TYPESCRIPT.test(importer)) return undefined
      const url = new URL(specifier, parentURL)
      if (url.search) return undefined
      const variants = sourceVariants(fileURLToPath(url))
      const found = variants.find(isFile)
      const files = found ? [realpathSync(found)] : variants
      // A missing file is reported too, so that making it starts a reload.
      for (const file of isOwn ? files.filter((each) => !isInstalled(each) || isInstalled(importer)) : []) {
        versions.set(file, versions.get(file) ?? 0)
        port.postMessage([importer, file] satisfies ImportEdge)
      }
      return found ? { specifier: urlOf(files[0] as string), parentURL } : undefined
    },

    load(
      url: string,
      attributes: { type?: string } = {},
    ): { format: 'module'; source: string; shortCircuit: true } | undefined {
      if (!url.startsWith('file:')) return undefined
      const file = fileURLToPath(url)
      if (TYPESCRIPT.test(file)) return { format: 'module', source: compileCached(file), shortCircuit: true }
      if (!file.endsWith('.json') || attributes.type || !versions.has(file)) return undefined
      // TypeScript authors import JSON without the attribute that Node asks for.
      const text = new TextDecoder().decode(readFileSync(file))
      return { format: 'module', source: `export default JSON.parse(${JSON.stringify(text)})`, shortCircuit: true }
    },
  }
}

export type ModuleHooks = ReturnType<typeof createHooks>

const TYPESCRIPT = /\.(m?ts|tsx)$/

export const isInstalled = (file: string): boolean => file.includes(`${sep}node_modules${sep}`)
