import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { messageOf } from '@x/dsh-tools'

export type Ranges = Record<string, string>

export interface Manifest {
  name: string
  version?: string
  scripts?: Record<string, string>
  dependencies?: Ranges
  devDependencies?: Ranges
  optionalDependencies?: Ranges
  peerDependencies?: Ranges
  peerDependenciesMeta?: Record<string, { optional?: boolean }>
}

export function readManifest(folder: string): Manifest {
  let manifest: Manifest
  try {
    manifest = JSON.parse(new TextDecoder().decode(readFileSync(join(folder, 'package.json'))))
  } catch (error) {
    const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT'
    throw new Error(isMissing ? 'It has no package.json.' : `Its package.json is not valid JSON: ${messageOf(error)}`)
  }
  // The name becomes part of a path.
  if (typeof manifest?.name === 'string' && /^(@\w[\w.-]*\/)?\w[\w.-]*$/.test(manifest.name)) return manifest
  throw new Error('Its package.json needs a "name" such as "my-plugin".')
}

/** The name of the package in a folder, if it is one. */
export function packageNameOf(folder: string): string | undefined {
  try {
    return readManifest(folder).name
  } catch {
    return undefined
  }
}
