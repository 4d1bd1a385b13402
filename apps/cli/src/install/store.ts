// Each installed plugin is a folder of its own and a record that points at it. Writing the record is the one step
// that installs it, so a failure or a crash leaves no half plugin, and installs side by side need no lock.
import { existsSync, readdirSync, rmSync } from 'node:fs'
import { dirname, relative } from 'node:path'
import { messageOf } from '@x/dsh-tools'
import { dataPath, readStored, writeStored } from '@x/storage'

const FORMAT_VERSION = 1

export interface Installed {
  name: string
  version?: string | undefined
  /** What it was installed from. */
  source?: string
  /** The package's own folder. */
  folder?: string
  /** Why it cannot be loaded, if its record or folder is the cause. */
  damage?: string
}

interface StoredRecord {
  packageVersion?: string
  source: string
  /** Relative, so that the data folder can be moved. */
  folder: string
}

export const storePath = (...segments: string[]): string => dataPath('plugins', ...segments)

const keyOf = (name: string): string => name.replace('/', '+')
const recordFile = (name: string): string => storePath(`${keyOf(name)}.json`)
const storeEntries = (): string[] => (existsSync(storePath()) ? readdirSync(storePath()).sort() : [])

/** Where one install of a package keeps it and its dependencies. */
export const installFolder = (name: string, id: string): string => storePath(`${keyOf(name)}=${id}`)

/** In order of name. No plugin's code or manifest is read. */
export function listInstalled(): Installed[] {
  const records = storeEntries().filter((entry) => entry.endsWith('.json'))
  return records.map((file) => readRecord(file.slice(0, -'.json'.length).replace('+', '/')))
}

function readRecord(name: string): Installed {
  try {
    const { packageVersion, source, folder } = readStored(recordFile(name), FORMAT_VERSION) as StoredRecord
    if (typeof folder !== 'string') throw new Error(`${recordFile(name)} names no folder.`)
    const found = { name, version: packageVersion, source, folder: storePath(folder) }
    return existsSync(found.folder) ? found : { ...found, damage: `${found.folder} is gone.` }
  } catch (error) {
    return { name, damage: messageOf(error) }
  }
}

export function record({ name, version, source, folder }: Installed & { folder: string }): void {
  writeStored(recordFile(name), FORMAT_VERSION, {
    packageVersion: version,
    source,
    folder: relative(storePath(), folder),
  })
}

export function uninstall(name: string): void {
  rmSync(recordFile(name), { recursive: true, force: true })
  for (const folder of foldersOf(name)) removeFolder(folder)
}

/** The install that a package's record points into. Another may be under way. */
export function currentInstall(name: string): string | undefined {
  const { folder } = readRecord(name)
  return foldersOf(name).find((install) => folder && install === dirname(folder))
}

/** The folders of all a package's installs, whatever its record says. */
function foldersOf(name: string): string[] {
  return storeEntries()
    .filter((entry) => entry.startsWith(`${keyOf(name)}=`))
    .map((entry) => storePath(entry))
}

export const removeFolder = (folder: string): void => rmSync(folder, { recursive: true, force: true, maxRetries: 3 })

/** Adds the way out to an error's message, for each installed plugin that it mentions. */
export function adviseRemoval(message: string, installed: readonly Installed[]): string {
  const blamed = installed.filter(({ name, damage }) => message.includes(damage ?? `${keyOf(name)}=`))
  return [message, ...blamed.map(({ name }) => `To uninstall it: dsh plugin remove ${name}`)].join('\n')
}
