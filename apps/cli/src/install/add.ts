import { randomBytes } from 'node:crypto'
import { mkdirSync, readdirSync, renameSync, rmdirSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { messageOf } from '@x/dsh-tools'
import { isInside } from '@x/fs'
import { installDependencies } from './dependencies.ts'
import { type Manifest, readManifest } from './manifest.ts'
import { type InstallOptions, npm } from './npm.ts'
import { runProgram } from './program.ts'
import { parseSource, type Source, unpack } from './source.ts'
import {
  adviseRemoval,
  currentInstall,
  type Installed,
  installFolder,
  listInstalled,
  record,
  removeFolder,
  storePath,
} from './store.ts'

export interface AddOptions extends InstallOptions {
  /** Patch files with the settings that the plugin needs in order to load. */
  patch?: string[] | undefined
}

const INSTALL_SCRIPTS = ['preinstall', 'install', 'postinstall']

/** Installs a plugin, in place of any earlier one of its name, once it has been seen to load. */
export async function addPlugin(given: string, options: AddOptions): Promise<Installed & { skippedScripts: string[] }> {
  const source = parseSource(given)
  const id = randomBytes(4).toString('hex')
  const firstMade = mkdirSync(storePath(), { recursive: true, mode: 0o700 })
  let home = storePath(`.${id}`)
  let plugin: Installed & { folder: string }
  let manifest: Manifest
  let earlier: string | undefined
  try {
    mkdirSync(home)
    await unpack(source, join(home, 'package'), options.signal)
    manifest = readManifest(join(home, 'package'))
    const { name, version } = manifest
    renameSync(home, installFolder(name, id))
    home = installFolder(name, id)
    // A plugin that has no patch of its own gets its row's id from its folder's name.
    const folder = join(home, basename(name))
    renameSync(join(home, 'package'), folder)
    await makeLoadable(folder, manifest, source, options)
    plugin = { name, version, source: describe(source, given), folder }
    options.signal.throwIfAborted()
    earlier = currentInstall(name)
    record(plugin)
  } catch (error) {
    removeFolder(home)
    if (firstMade) removeEmptyFolders(storePath(), firstMade)
    const cause = messageOf(error).replaceAll(join(home, '/'), '')
    throw new Error(`${describe(source, given)} was not installed, and nothing has changed.\n${cause}`, {
      cause: error,
    })
  }
  if (earlier) removeFolder(earlier)
  const skippedScripts = options.allowScripts ? [] : INSTALL_SCRIPTS.filter((script) => manifest.scripts?.[script])
  return { ...plugin, skippedScripts }
}

async function makeLoadable(folder: string, manifest: Manifest, source: Source, options: AddOptions): Promise<void> {
  const origin = source.kind === 'folder' ? source.location : folder
  const { scripts = {}, dependencies, devDependencies } = manifest
  const runScript = (script: string): Promise<string> =>
    // Here the flag only keeps npm from adding the pre- and post- scripts of this one.
    npm(['run', script, '--ignore-scripts'], folder, options)
  await installDependencies(folder, manifest, origin, options)
  if (options.allowScripts) for (const script of INSTALL_SCRIPTS) if (scripts[script]) await runScript(script)
  try {
    await tryLoading(folder, manifest.name, options)
  } catch (error) {
    const canBuild = scripts.prepare && (source.kind === 'git' || source.kind === 'folder')
    if (!options.allowScripts && (canBuild || INSTALL_SCRIPTS.some((script) => scripts[script])))
      throw new Error(`${messageOf(error)}\nIf it needs its install scripts, and you trust it, add --allow-scripts.`)
    if (!canBuild) throw error
    await installDependencies(
      folder,
      { ...manifest, dependencies: { ...devDependencies, ...dependencies } },
      origin,
      options,
    )
    await runScript('prepare')
    await tryLoading(folder, manifest.name, options)
  }
}

/** A plugin that does not load would stop every command. It is tried in a process and a data folder of its own. */
async function tryLoading(folder: string, name: string, { patch = [], signal }: AddOptions): Promise<void> {
  const others = listInstalled().filter((other) => other.name !== name && !other.damage)
  const plugins = [...others, { name, folder }].sort((a, b) => (a.name < b.name ? -1 : 1))
  const flags = [
    ...plugins.map((plugin) => `--plugin=${plugin.folder}`),
    ...patch.map((file) => `--patch=${resolve(file)}`),
  ]
  const scratch = join(dirname(folder), '.trial')
  try {
    const env = { DSH_DATA_DIR: scratch, DSH_HOME: scratch }
    const tools = await runProgram(process.execPath, [process.argv[1] as string, 'tools', '--json', ...flags], {
      env,
      signal,
    })
    if (!tools) throw new Error('It ended the process while it was loading.')
  } catch (error) {
    const message = messageOf(error).replace(/^dsh: /m, '')
    const advice = /: config\b/.test(message) ? '\nGive its settings with --patch FILE, here and in each command.' : ''
    throw new Error(adviseRemoval(message + advice, others))
  } finally {
    removeFolder(scratch)
  }
}

/** Without the password or token that a URL may hold. */
function describe({ kind, location }: Source, given: string): string {
  return kind === 'folder' || kind === 'tarball'
    ? location
    : given.replace(/(https?:\/\/)[^/]*@/, '$1').replace(/\?[^#]*/, '')
}

function removeEmptyFolders(innermost: string, outermost: string): void {
  for (let folder = innermost; isInside(outermost, folder) && !readdirSync(folder).length; folder = dirname(folder))
    rmdirSync(folder)
}
