// Stands for `@deepseek-ai/dsh-home-paths`.
import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { dataPath } from '@x/storage'

export const DSH_HOME_ENV = 'DSH_HOME'

/** In our data folder: `~/.dsh` is Harness's own, and is used only if `DSH_HOME` names it. */
export const defaultDshHome = (): string => dataPath('plugin-home')

export const expandHomePath = (path: string): string => path.replace(/^~(?=$|[/\\])/, homedir)

export function resolveDshHome(configured?: string, env = process.env): string {
  return resolve(expandHomePath(configured ?? (env[DSH_HOME_ENV]?.trim() || defaultDshHome())))
}

export const dshHomePath = (...segments: string[]): string => join(resolveDshHome(), ...segments)

export const dshHomeDisplay = (home: string): string => home
