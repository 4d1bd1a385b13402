import { defineTool, messageOf, ToolError } from '@x/dsh-tools'
import type { Folder } from '@x/fs'
import { extensionOf, nameFilter } from './names.ts'

const MAX_LISTED = 20

export const fileCount = defineTool({
  name: 'file_count',
  title: 'Count files',
  description:
    'Count the files in a folder, with a breakdown by extension. Use it to learn how many files there are, or of ' +
    'what kinds. Hidden files count. Symbolic links and unreadable subfolders do not, and are reported as skipped.',
  parameters: {
    path: { type: 'string', required: true, description: 'The folder: absolute, or relative to the working folder.' },
    recursive: { type: 'boolean', default: false, description: 'Also count the files in subfolders, at any depth.' },
    extensions: {
      type: 'array',
      items: { type: 'string' },
      description: 'Count only names with one of these endings, in any letter case, such as [".ts", ".tar.gz"].',
    },
    pattern: {
      type: 'string',
      maxLength: 1000,
      description:
        'Count only files that match this glob. "*.test.ts" is matched against the name; one with a slash, such as ' +
        '"src/**/*.ts", against the path inside the folder, and needs recursive.',
    },
    min_size: { type: 'integer', minimum: 0, description: 'Count only files of at least this many bytes.' },
    max_size: { type: 'integer', minimum: 0, description: 'Count only files of at most this many bytes.' },
  },
  examples: [
    { ask: 'How many files are in the folder docs?', arguments: { path: 'docs' } },
    {
      ask: 'Count the .ts files in src and all its subfolders',
      arguments: { path: 'src', recursive: true, extensions: ['.ts'] },
    },
    { ask: 'How many files in logs have at least 5000 bytes?', arguments: { path: 'logs', min_size: 5000 } },
    { ask: 'assets 文件夹里一共有多少个文件？包括子文件夹', arguments: { path: 'assets', recursive: true } },
  ],
  output: {
    schema: {
      count: { type: 'integer', required: true },
      path: { type: 'string', required: true },
      recursive: { type: 'boolean', required: true },
      breakdown: {
        type: 'object',
        required: true,
        additionalProperties: { type: 'integer' },
        description: 'Files for each extension, such as ".ts" or "(no extension)", the commonest first.',
      },
      skippedCount: { type: 'integer', required: true },
      skipped: {
        type: 'array',
        required: true,
        description: `The first ${MAX_LISTED} entries that were skipped.`,
        items: {
          type: 'object',
          properties: { path: { type: 'string', required: true }, reason: { type: 'string', required: true } },
        },
      },
    },
  },
  isConcurrencySafe: true,
  readOnly: true,
  idempotent: true,
  async execute({ path, recursive, extensions, pattern, min_size = 0, max_size = Infinity }, ctx) {
    if (min_size > max_size) throw new ToolError('INVALID_ARGS', 'min_size must not be greater than max_size.')
    if (!recursive && pattern?.replace(/^\.\//, '').includes('/')) {
      throw new ToolError('INVALID_ARGS', 'A pattern with a slash looks into subfolders, so set recursive to true.')
    }
    const folder = await ctx.fs.openFolder(path)
    await checkIsFolder(folder, path)
    const isWanted = await nameFilter(folder.path, extensions, pattern)
    const needsSize = min_size > 0 || max_size < Infinity
    const counts = new Map<string, number>()
    const skipped: { path: string; reason: string }[] = []
    let count = 0
    let skippedCount = 0
    const skip = (path: string, why: unknown): void => {
      if (skippedCount++ < MAX_LISTED) skipped.push({ path, reason: messageOf(why) })
    }

    for await (const entries of folder.walk({ enter: () => recursive, onSkip: skip })) {
      for (const entry of entries) {
        if (entry.isSymbolicLink) skip(entry.path, 'symbolic link')
        if (entry.isSymbolicLink || entry.isDirectory || !isWanted(entry)) continue
        try {
          if (!entry.isFile) throw new Error('not a regular file')
          const size = needsSize ? (await folder.stat(entry.path)).size : 0
          if (size < min_size || size > max_size) continue
          const extension = extensionOf(entry.name)
          counts.set(extension, (counts.get(extension) ?? 0) + 1)
          count++
        } catch (error) {
          ctx.signal.throwIfAborted()
          skip(entry.path, error)
        }
      }
    }
    const breakdown = Object.fromEntries([...counts].sort(([a, m], [b, n]) => n - m || (a < b ? -1 : 1)))
    return { count, path, recursive, breakdown, skippedCount, skipped }
  },
})

async function checkIsFolder(folder: Folder, given: string): Promise<void> {
  const { isDirectory } = await folder.stat(folder.path).catch((cause: NodeJS.ErrnoException) => {
    const isMissing = cause.code === 'ENOENT' || cause.code === 'ENOTDIR'
    throw isMissing ? new Error(`There is no folder "${given}" (${folder.path}).`, { cause }) : cause
  })
  if (!isDirectory) throw new Error(`"${given}" is not a folder. Give the folder that holds it.`)
}
