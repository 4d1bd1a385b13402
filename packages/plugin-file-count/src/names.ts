import { relative } from 'node:path'
import { ToolError } from '@x/dsh-tools'
import type { DirEntry } from '@x/fs'

/** The time that a glob takes to fail grows steeply with its wildcards. */
const MAX_WILDCARDS = 8

/** A leading dot hides a file, and starts no extension. */
export function extensionOf(name: string): string {
  const dot = name.lastIndexOf('.')
  return dot > 0 && dot < name.length - 1 ? name.slice(dot).toLowerCase() : '(no extension)'
}

/** "ts", ".ts" and "*.ts" all mean the same, also with spaces around them or a Chinese keyboard's dot. */
function endingOf(extension: string): string {
  const ending = extension
    .normalize('NFKC')
    .replaceAll('。', '.')
    .trim()
    .toLowerCase()
    .replace(/^\*?\.?/, '.')
  if (/^(\.[^\s.*?,;|、/\\"'[\]{}]+)+$/.test(ending)) return ending
  throw new ToolError(
    'INVALID_ARGS',
    `"${extension}" is not one extension. List each, such as [".ts", ".md"], or leave extensions out.`,
  )
}

export async function nameFilter(
  root: string,
  extensions: readonly string[] = [],
  pattern = '',
): Promise<(entry: DirEntry) => boolean> {
  const endings = extensions.map(endingOf)
  const hasEnding = (name: string): boolean =>
    endings.length === 0 || endings.some((ending) => name.toLowerCase().normalize().endsWith(ending))
  if (!pattern.trim()) return ({ name }) => hasEnding(name)

  if ((pattern.match(/(?<![,*])\*|\{/g)?.length ?? 0) > MAX_WILDCARDS) {
    throw new ToolError('INVALID_ARGS', `A pattern may have at most ${MAX_WILDCARDS} wildcards.`)
  }
  if (/\*\.\w+\s*[\s,;|，；、]\s*\*/.test(pattern.replace(/\{.*\}/, '{}'))) {
    throw new ToolError('INVALID_ARGS', `"${pattern}" is several patterns. Write them as one, such as "*.{ts,md}".`)
  }
  // Loaded on first use, so that it costs nothing at start-up.
  const { default: picomatch } = await import('picomatch')
  // In a file name these are ordinary characters, which picomatch would read as a regular expression's.
  const glob = pattern
    .trim()
    .normalize()
    .replace(/(?<!\\)[()|+]/g, '\\$&')
  const matches = picomatch(glob, { dot: true, windows: process.platform === 'win32' })
  const isPath = pattern.includes('/')
  // macOS may store an accented letter as two characters.
  return ({ name, path }) => hasEnding(name) && matches((isPath ? relative(root, path) : name).normalize())
}
