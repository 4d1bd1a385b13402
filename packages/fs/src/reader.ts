import { lstatSync, readdirSync, readFileSync, type Stats, statSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { dirname } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import type { Execution } from '@x/tool-service'
import type { Access, Gate } from './fence.ts'
import { absolute, realLocation, withSeparator } from './paths.ts'
import type { DirEntry, FileStat, WalkOptions } from './service.ts'

const SLICE_MS = 8
const MAX_SYNC_BYTES = 2 ** 20

/**
 * Reads for one call, behind the fence. Synchronous reads are several times faster than the thread pool's, so it
 * works in short slices and lets other work run between them.
 */
export class Reader {
  private sliceEnd = performance.now() + SLICE_MS
  /** A real folder that the fence allowed in this slice. */
  private clearedFolder: string | undefined

  constructor(
    private readonly fence: Gate,
    private readonly exec: Execution | undefined,
    private readonly cwd: string,
  ) {}

  allows(path: string, access: Access): boolean {
    return this.fence.allows(realLocation(absolute(this.cwd, path)), access)
  }

  async realPath(path: string, access: Access = 'read'): Promise<string> {
    return this.fence.pass(absolute(this.cwd, path), access)
  }

  async readdir(path: string): Promise<DirEntry[]> {
    return list(await this.realPath(path), absolute(this.cwd, path))
  }

  async *walk(path: string, { enter, onSkip }: WalkOptions = {}): AsyncGenerator<DirEntry[]> {
    const root = { real: await this.realPath(path), path: absolute(this.cwd, path) }
    const pending = [root]
    for (let folder = pending.pop(); folder; folder = pending.pop()) {
      if (performance.now() > this.sliceEnd) await this.pause()
      let entries: DirEntry[]
      try {
        if (!this.fence.allows(folder.real, 'read')) {
          throw Object.assign(new Error(`${folder.path} is private: it holds keys and logins.`), { code: 'EACCES' })
        }
        entries = list(folder.real, folder.path)
      } catch (error) {
        if (folder === root || !onSkip) throw error
        onSkip(folder.path, error as NodeJS.ErrnoException)
        continue
      }
      const subfolders = entries.filter((entry) => entry.isDirectory).reverse()
      yield entries
      for (const entry of subfolders) {
        if (enter?.(entry) !== false) pending.push({ real: withSeparator(folder.real) + entry.name, path: entry.path })
      }
    }
  }

  async stat(path: string): Promise<FileStat> {
    if (performance.now() > this.sliceEnd) await this.pause()
    const stats = this.clearedFile(path) ?? statSync(await this.realPath(path))
    return { size: stats.size, mtimeMs: stats.mtimeMs, isDirectory: stats.isDirectory(), isFile: stats.isFile() }
  }

  async readBytes(path: string): Promise<Uint8Array> {
    if (performance.now() > this.sliceEnd) await this.pause()
    const cleared = this.clearedFile(path)
    const real = cleared ? path : await this.realPath(path)
    const stats = cleared ?? statSync(real)
    // Reading a pipe or a device might never end.
    if (!stats.isFile()) throw new Error(`${real} is not a regular file.`)
    return stats.size <= MAX_SYNC_BYTES ? readFileSync(real) : readFile(real, { signal: this.exec?.signal })
  }

  /** Spares the fence a look-up for each file: a regular file in a real, allowed folder is itself real and allowed. */
  private clearedFile(path: string): Stats | undefined {
    const folder = typeof path === 'string' ? dirname(path) : ''
    if (folder !== this.clearedFolder) {
      const isAllowed = folder === absolute(this.cwd, folder) && this.fence.allows(folder, 'read')
      if (!isAllowed || realLocation(folder) !== folder) return undefined
      this.clearedFolder = folder
    }
    const stats = lstatSync(path, { throwIfNoEntry: false })
    return stats?.isFile() ? stats : undefined
  }

  private async pause(): Promise<void> {
    await setImmediate()
    this.exec?.signal.throwIfAborted()
    this.clearedFolder = undefined
    this.sliceEnd = performance.now() + SLICE_MS
  }
}

/** Lists the folder at `real`, with its entries' paths under `path`. */
function list(real: string, path: string): DirEntry[] {
  const prefix = withSeparator(path)
  return readdirSync(real, { withFileTypes: true }).map((entry) => {
    const isFile = entry.isFile()
    return {
      name: entry.name,
      path: prefix + entry.name,
      isDirectory: !isFile && entry.isDirectory(),
      isFile,
      isSymbolicLink: !isFile && entry.isSymbolicLink(),
    }
  })
}
