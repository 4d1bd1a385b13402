import { isUtf8 } from 'node:buffer'
import { existsSync, readFileSync, statSync } from 'node:fs'
import { basename, dirname, join, sep } from 'node:path'

export const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile()

export const isInstalled = (file: string): boolean => file.includes(`${sep}node_modules${sep}`)

export const isTypeScript = (file: string): boolean => /\.([cm]?ts|tsx)$/.test(file)

/** A file in GBK would otherwise load, and its Chinese would reach the model garbled. */
export function readSource(file: string): string {
  const bytes = readFileSync(file)
  if (!isUtf8(bytes)) throw new SyntaxError(`${file} is not UTF-8 text. Save it as UTF-8.`)
  return new TextDecoder().decode(bytes)
}

/** The files that an import of `path` may mean: TypeScript authors write `./x.js` or `./x` for `x.ts`. */
export function sourceVariants(path: string): string[] {
  if (/\.[cm]?js$/.test(path)) return [path, path.replace(/js$/, 'ts'), path.replace(/js$/, 'tsx')]
  const endings = ['.ts', '.tsx', '.js', '.mts', '.mjs', '/index.ts', '/index.js']
  return [path, ...endings.map((ending) => join(path + ending))]
}

/** The nearest file of this name above `file`. An installed package does not look past its own folder. */
export function fileAbove(file: string, name: string): string | undefined {
  const folder = dirname(file)
  if (folder === file || basename(folder) === 'node_modules') return undefined
  return isFile(join(folder, name)) ? join(folder, name) : fileAbove(folder, name)
}
