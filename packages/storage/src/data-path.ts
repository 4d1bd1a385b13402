import { resolve } from 'node:path'
import envPaths from 'env-paths'

/** A path in the data folder: `DSH_DATA_DIR`, or the platform's place for `x-dsh`. */
export function dataPath(...segments: string[]): string {
  return resolve(process.env.DSH_DATA_DIR || envPaths('x-dsh', { suffix: '' }).data, ...segments)
}
