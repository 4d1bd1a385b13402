import Module, { createRequire } from 'node:module'
import { pathToFileURL } from 'node:url'
import { MessageChannel, type MessagePort, receiveMessageOnPort } from 'node:worker_threads'
import { aliasRequire, explainMissing } from './aliases.ts'
import { createHooks, type HookSettings, type ImportEdge, type Versions } from './hooks.ts'

const require = createRequire(import.meta.url)

/** Imports plugins' files, and knows which of their own files they import, so that it can import them afresh. */
export class ModuleGraph {
  private readonly versions: Versions = new Map()
  private readonly imports = new Map<string, Set<string>>()

  private constructor(private readonly port: MessagePort) {}

  private static shared: ModuleGraph | undefined

  /** Module hooks cannot be removed, so the hosts of one process share them. */
  static get(settings: HookSettings): ModuleGraph {
    ModuleGraph.shared ??= new ModuleGraph(installHooks(settings))
    return ModuleGraph.shared
  }

  import(file: string): Promise<object> {
    const version = this.versions.get(file) ?? 0
    this.port.postMessage(new Map([[file, version]]))
    return import(pathToFileURL(file).href + (version ? `?v=${version}` : ''))
  }

  /** A file and all that it imports by relative path. */
  filesOf(entry: string): Set<string> {
    for (let next = receiveMessageOnPort(this.port); next; next = receiveMessageOnPort(this.port)) {
      const [importer, imported] = next.message as ImportEdge
      this.imports.set(importer, (this.imports.get(importer) ?? new Set<string>()).add(imported))
    }
    const files = new Set([entry])
    for (const file of files) for (const imported of this.imports.get(file) ?? []) files.add(imported)
    return files
  }

  /** Makes the changed files and their importers stale, and returns them. Other modules keep their state. */
  invalidate(changed: Iterable<string>): Set<string> {
    const stale = new Set(changed)
    for (const file of stale) {
      for (const [importer, imported] of this.imports) if (imported.has(file)) stale.add(importer)
      this.versions.set(file, (this.versions.get(file) ?? 0) + 1)
      delete require.cache[file]
    }
    this.port.postMessage(new Map([...stale].map((file) => [file, this.versions.get(file)])))
    return stale
  }
}

interface HookContext {
  parentURL?: string | undefined
  conditions?: string[]
  importAttributes?: { type?: string }
}
type SyncHook = (target: string, context: HookContext, next: (target: string, context: HookContext) => object) => object

/** Added in Node 22. */
interface NewerModule {
  registerHooks?(hooks: { resolve: SyncHook; load: SyncHook }): void
  setSourceMapsSupport?(enabled: boolean, options: { nodeModules: boolean }): void
}

function installHooks(settings: HookSettings): MessagePort {
  const { port1, port2 } = new MessageChannel()
  const { registerHooks, setSourceMapsSupport } = Module as NewerModule
  if (setSourceMapsSupport) setSourceMapsSupport(true, { nodeModules: false })
  else process.setSourceMapsEnabled(true)
  aliasRequire(settings)

  if (!registerHooks) {
    Module.register('#hooks-thread', import.meta.url, { data: { settings, port: port2 }, transferList: [port2] })
    return port1
  }
  const hooks = createHooks(settings, port2)
  // These hooks also see require(), which the threaded ones do not; it is left alone, so that both behave alike.
  const isRequire = ({ conditions = [] }: HookContext): boolean => [...conditions].includes('require')
  registerHooks({
    resolve(specifier, context, next) {
      const { parentURL } = context
      const redirect = isRequire(context) ? undefined : hooks.redirect(specifier, parentURL)
      try {
        return redirect
          ? next(redirect.specifier, { ...context, parentURL: redirect.parentURL })
          : next(specifier, context)
      } catch (error) {
        if (!redirect?.isPreference) throw explainMissing(error, specifier)
        return next(specifier, { ...context, parentURL })
      }
    },
    load: (url, context, next) =>
      (!isRequire(context) && hooks.load(url, context.importAttributes)) || next(url, context),
  })
  return port1
}
