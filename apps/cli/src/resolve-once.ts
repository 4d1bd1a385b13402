// Node works out where a module is afresh for each file that imports it, and that is a fifth of a command's start.

interface Importer {
  parentURL?: string | undefined
  conditions: Iterable<string>
  importAttributes?: { type?: string }
}
type Resolve = (specifier: string, importer: Importer) => object

/** Whoever imports one of these gets the command's own copy, if it has one. */
const OWN_PACKAGE = /^(@x\/|@deepseek-ai\/(cordis|schemastery)$)/

/** Has Node remember its answers. Before Node 22.15 a hook needs a thread, which costs more than this saves. */
export function resolveModulesOnce(): void {
  const answers = new Map<string, object>()
  const once = (key: string, find: () => object): object => {
    if (!answers.has(key)) answers.set(key, { ...find(), shortCircuit: true })
    return answers.get(key) as object
  }
  const resolve = (specifier: string, importer: Importer, next: Resolve): object => {
    const { parentURL, conditions, importAttributes } = importer
    if (importAttributes?.type || [...conditions].includes('require')) return next(specifier, importer)
    if (/^\.\.?\//.test(specifier) && parentURL?.startsWith('file:'))
      return once(new URL(specifier, parentURL).href, () => next(specifier, importer))
    if (!OWN_PACKAGE.test(specifier)) return next(specifier, importer)
    try {
      return once(specifier, () => next(specifier, { ...importer, parentURL: import.meta.url }))
    } catch {
      return next(specifier, { ...importer, parentURL })
    }
  }
  ;(
    process.getBuiltinModule('node:module') as { registerHooks?(hooks: { resolve: typeof resolve }): void }
  ).registerHooks?.({ resolve })
}
