import { type Context, Service } from '@deepseek-ai/cordis'

declare module '@deepseek-ai/cordis' {
  interface Context {
    fs: FileSystem
  }
}

export interface DirEntry {
  name: string
  /** Absolute. */
  path: string
  /** A symbolic link is never a directory or a file here, so that a walk cannot loop or leave the fence. */
  isDirectory: boolean
  isFile: boolean
  isSymbolicLink: boolean
}

export interface FileStat {
  size: number
  mtimeMs: number
  isDirectory: boolean
  isFile: boolean
}

export interface WalkOptions {
  /** Whether to go into a folder. Default: all of them. */
  enter?(folder: DirEntry): boolean
  /** Told of each subfolder that cannot be read, which is then skipped. Without it, the walk fails there. */
  onSkip?(path: string, error: NodeJS.ErrnoException): void
}

/** A folder that has passed the fence, for work on many files. Other paths pass the fence as they do in `ctx.fs`. */
export interface Folder {
  /** Absolute. The paths of a walk's entries start with it. */
  readonly path: string
  walk(options?: WalkOptions): AsyncIterable<DirEntry[]>
  stat(path: string): Promise<FileStat>
  readBytes(path: string): Promise<Uint8Array>
}

/**
 * `ctx.fs`. Relative paths start from the running call's `cwd`. For a model or a client, a path outside the
 * workspace roots is a request for approval, and a refusal rejects with a `ToolError` of code `DENIED`.
 */
export abstract class FileSystem extends Service {
  constructor(ctx: Context) {
    super(ctx, 'fs')
  }

  abstract readonly roots: readonly string[]

  /** Passes the fence and gives the real path, for handing to a library that opens files itself. */
  abstract realPath(path: string, access?: 'read' | 'write'): Promise<string>
  abstract readdir(path: string): Promise<DirEntry[]>
  /** Everything under a folder, one folder's entries at a time. A folder comes before its subfolders. */
  abstract walk(path: string, options?: WalkOptions): AsyncIterable<DirEntry[]>
  abstract stat(path: string): Promise<FileStat>
  abstract readBytes(path: string): Promise<Uint8Array>
  /** Replaces the file whole or not at all, and makes its folder if need be. */
  abstract writeBytes(path: string, data: Uint8Array): Promise<void>

  /** Whether the running call may use a path without anyone being asked. A provider with a fence overrides this. */
  async allows(_path: string, _access?: 'read' | 'write'): Promise<boolean> {
    return true
  }

  /** For reading or measuring many files of one tree, which a provider may then do faster than one by one. */
  async openFolder(path: string): Promise<Folder> {
    const reader = this.reader()
    const real = await reader.realPath(path)
    return {
      path: real,
      walk: (options) => reader.walk(real, options),
      stat: (file) => reader.stat(file),
      readBytes: (file) => reader.readBytes(file),
    }
  }

  /** What an open folder reads through. A provider may give something that keeps state from file to file. */
  protected reader(): Pick<FileSystem, 'realPath' | 'walk' | 'stat' | 'readBytes'> {
    return this
  }

  /** Unreadable subfolders are skipped with a warning in the log, unless `onSkip` is given. */
  async readdirRecursive(path: string, options?: WalkOptions): Promise<DirEntry[]> {
    const onSkip = (_: string, error: Error): void => this.ctx.logger.warn('skipped a folder: %s', error.message)
    const batches: DirEntry[][] = []
    for await (const batch of this.walk(path, { onSkip, ...options })) batches.push(batch)
    return batches.flat()
  }

  /** UTF-8, without its byte order mark. */
  async readText(path: string): Promise<string> {
    return new TextDecoder().decode(await this.readBytes(path))
  }

  writeText(path: string, text: string): Promise<void> {
    return this.writeBytes(path, Buffer.from(text))
  }
}
