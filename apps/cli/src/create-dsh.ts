import { existsSync, statSync } from 'node:fs'
import { resolve } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import { ConfigError, Host, type Layer, type PatchEntry, printLogs } from '@x/host'
import { createRootContext } from '@x/tool-service/internal'
import {
  aliases,
  builtIns,
  defaultRows,
  withOneSessionStore,
  withoutIdleCompat,
  withoutUnusedModes,
} from './defaults.ts'
import { packageNameOf } from './install/manifest.ts'
import { adviseRemoval, type Installed, listInstalled } from './install/store.ts'

export interface DshOptions {
  /** Changes to the default rows, applied in order. A string is the path of a patch file. */
  patch?: readonly (PatchEntry | string)[]
  /** Files, folders or packages to load as plugins. A patch can configure them by id. */
  plugins?: readonly string[]
  /** Also load the plugins that `dsh plugin add` has installed, as the command does. */
  installed?: boolean
  /** The workspace. Relative paths start from the first. Default: the working folder. */
  roots?: readonly string[]
  /** Reload plugins and patch files when they are saved. */
  watch?: boolean
  /** Start even if a plugin fails; `ctx.host.plugins()` then says which. */
  keepGoing?: boolean
  /** Where plugins' log lines go. Default: stderr. */
  log?(line: string): void
}

/**
 * A context with the default plugins. `await ctx.fiber.dispose()` unloads them.
 *
 * @example
 * const ctx = await createDsh({ plugins: ['./greet.ts'] })
 * const { text } = await ctx.agents.create().run('Greet Ada.')
 */
export async function createDsh(options: DshOptions = {}): Promise<Context> {
  const { watch, keepGoing, log = (line) => process.stderr.write(line) } = options
  const installed = options.installed ? listInstalled() : []
  const ctx = createRootContext()
  printLogs(ctx, log)
  const host = new Host(ctx, {
    layers: layersOf(options, installed),
    builtIns,
    aliases,
    homeURL: import.meta.url,
    // The command's plugins are all rows. A program may add more to the context later.
    adjust: (rows) => withOneSessionStore(withoutUnusedModes(options.installed ? withoutIdleCompat(rows) : rows)),
    watch,
  })
  try {
    await host.start()
    const problems = host.problems()
    // Without the tool service there is nothing to keep going with.
    const isNeeded = problems?.plugins.some(({ optional }) => !optional)
    if (isNeeded && !(keepGoing && ctx.get('tools'))) throw problems
    if (problems) log(`${adviseRemoval(problems.message, installed)}\n`)
    return ctx
  } catch (error) {
    await ctx.fiber.dispose()
    if (error instanceof Error) error.message = adviseRemoval(error.message, installed)
    throw error
  }
}

function layersOf({ patch = [], plugins = [], roots = [] }: DshOptions, installed: Installed[]): Layer[] {
  // An author's working copy replaces the installed one, whose hooks would otherwise run beside its own.
  const inHand = installed.length ? plugins.map(packageNameOf) : []
  const kept = installed.filter(({ name }) => !inHand.includes(name))
  const layers: Layer[] = [
    { entries: [{ insert: defaultRows }] },
    ...kept.map(layerOf),
    ...plugins.filter((plugin) => !kept.some(({ name }) => name === plugin)).map((plugin) => ({ plugin })),
    ...patch.map((entry) => (typeof entry === 'string' ? { file: entry } : { entries: [entry] })),
  ]
  if (!roots.length) return layers
  const folders = roots.map((root) => resolve(root))
  const missing = folders.find((folder) => !existsSync(folder) || !statSync(folder).isDirectory())
  if (missing) throw new ConfigError(`The workspace root ${missing} is not a folder.`)
  const entries = [
    { id: 'tools', config: { cwd: folders[0] } },
    { id: 'fs', config: { roots: folders } },
  ]
  return [...layers, { entries }]
}

/** A damaged plugin stops the start, since it may have been there to provide hooks or guards. */
function layerOf(plugin: Installed): Layer {
  if (plugin.damage) throw new ConfigError(adviseRemoval(plugin.damage, [plugin]))
  return { plugin: plugin.folder as string }
}
