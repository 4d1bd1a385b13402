import { readdirSync } from 'node:fs'
import { sep } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import type { DirEntry, WalkOptions } from './service.ts'

const SLICE_MS = 8

/** Lists the folder at `realPath`, with entries' paths under `path`. */
export function listFolder(path: string, realPath = path): DirEntry[] {
  const prefix = path.endsWith(sep) ? path : path + sep
  return readdirSync(realPath, { withFileTypes: true }).map((entry) => ({
    name: entry.name,
    path: prefix + entry.name,
    isDirectory: entry.isDirectory(),
    isFile: entry.isFile(),
    isSymbolicLink: entry.isSymbolicLink(),
  }))
}

/** Synchronous reads are several times faster than the thread pool's, so it reads in slices and yields between them. */
export async function* walkFolders(
  root: string,
  { enter, onSkip }: WalkOptions,
  signal?: AbortSignal,
): AsyncGenerator<DirEntry[]> {
  const pending = [root]
  let sliceEnd = performance.now() + SLICE_MS
  for (let folder = pending.pop(); folder !== undefined; folder = pending.pop()) {
    let entries: DirEntry[]
    try {
      entries = listFolder(folder)
    } catch (error) {
      if (folder === root || !onSkip) throw error
      onSkip(folder, error as NodeJS.ErrnoException)
      continue
    }
    yield entries
    for (let i = entries.length - 1; i >= 0; i--) {
      const entry = entries[i] as DirEntry
      if (entry.isDirectory && enter?.(entry) !== false) pending.push(entry.path)
    }
    if (performance.now() > sliceEnd) {
      await setImmediate()
      signal?.throwIfAborted()
      sliceEnd = performance.now() + SLICE_MS
    }
  }
}
