import { relative } from 'node:path'
import type { DirEntry } from '@x/fs'

/** A leading dot hides a file, and starts no extension. */
export function extensionOf(name: string): string {
  const dot = name.lastIndexOf('.')
  return dot > 0 && dot < name.length - 1 ? name.slice(dot).toLowerCase() : '(no extension)'
}

export async function nameFilter(
  root: string,
  extensions: readonly string[] = [],
  pattern = '',
): Promise<(entry: DirEntry) => boolean> {
  // "ts", ".ts" and "*.ts" all mean the same.
  const endings = extensions.map((extension) => extension.toLowerCase().replace(/^\*?\.?/, '.'))
  const hasEnding = (name: string): boolean =>
    endings.length === 0 || endings.some((ending) => name.toLowerCase().endsWith(ending))
  if (!pattern) return ({ name }) => hasEnding(name)

  // Loaded on first use, so that it costs nothing at start-up.
  const { default: picomatch } = await import('picomatch')
  const matches = picomatch(pattern, { dot: true, windows: process.platform === 'win32' })
  const isPath = pattern.includes('/')
  return ({ name, path }) => hasEnding(name) && matches(isPath ? relative(root, path) : name)
}
