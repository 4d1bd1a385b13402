// On Node 20, module hooks need a thread, whose start takes a fifth of a `dsh call`. Most plugins can do without.
import Module, { createRequire, isBuiltin } from 'node:module'
import { dirname } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { exportedFile, findTarget } from '../config/packages.ts'
import { type HookSettings, redirectHome } from './aliases.ts'
import type { Compilable, Owner } from './commonjs.ts'
import { compileCached } from './transform.ts'

/** The imports that open a file, as the compiler prints them. No string can come before these and pass for one. */
const OPENING_IMPORTS = /(\s*(?:import(?: [^;"]* from)?|export [*{][^;"]* from) )"([^"\\]+)";/gy
const ANOTHER_IMPORT = /\bimport\b(?!\.meta\.(?:url|dirname|filename))|^(?:export |\} ).*from "/m
/** These import no other package. */
const SCHEMA_LIBRARY = /^(zod|valibot)(\/|$)/

/**
 * Evaluates a plugin's TypeScript files with their imports written out as the hooks would resolve them. Node keeps
 * each under its own URL, so a later import gets the same module. Returns false if the plugin needs the hooks.
 */
export function evaluateWithoutHooks(entry: string, settings: HookSettings, owner: Owner): boolean {
  /** Each file comes after those that it imports. */
  const codes = new Map<string, string>()
  const begun = new Set<string>()

  const resolve = (specifier: string, importer: string): string => {
    const redirect = redirectHome(settings, specifier)
    if (redirect) return hostsOwn(redirect.specifier, settings.homeURL)
    const own = owner.follow(specifier, importer)
    if (own) return add(own)
    if (isBuiltin(specifier) || SCHEMA_LIBRARY.test(specifier)) return specifier
    throw new Error('A package may import one that the host provides.')
  }
  const add = (file: string): string => {
    if (!codes.has(file)) {
      if (begun.has(file) || !/\.m?ts$/.test(file)) throw new Error('It is in a cycle, or is not TypeScript.')
      begun.add(file)
      const code = compileCached(file, 'esm')
      if (ANOTHER_IMPORT.test(code.replace(OPENING_IMPORTS, ''))) throw new Error('It imports more later.')
      codes.set(
        file,
        code.replace(OPENING_IMPORTS, (_, lead, name) => `${lead}${JSON.stringify(resolve(name, file))};`),
      )
    }
    return pathToFileURL(file).href
  }

  try {
    add(entry)
  } catch {
    // If this is a mistake in the plugin, the hooks meet it too, and report it.
    return false
  }
  try {
    for (const [file, code] of codes) (new Module(file) as unknown as Compilable)._compile(code, file, 'module')
    return true
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_REQUIRE_ASYNC_MODULE') return false
    throw error
  }
}

/** The URL under which the host imports a package. `require` would find the CommonJS twin of some. */
function hostsOwn(specifier: string, homeURL: string): string {
  const home = dirname(fileURLToPath(homeURL))
  const target = specifier.startsWith('@x/') ? undefined : findTarget(specifier, home, [home])
  return pathToFileURL((target && exportedFile(target)) ?? createRequire(homeURL).resolve(specifier)).href
}
