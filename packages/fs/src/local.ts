import { randomUUID } from 'node:crypto'
import { statSync } from 'node:fs'
import { chmod, mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises'
import { homedir } from 'node:os'
import { dirname, join, relative, resolve } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import Schema from '@deepseek-ai/schemastery'
import { dataPath } from '@x/storage'
import type { Execution } from '@x/tool-service'
import { type Access, Fence, realLocation } from './fence.ts'
import { type DirEntry, type FileStat, FileSystem, type WalkOptions } from './service.ts'
import { listFolder, walkFolders } from './walk.ts'

export interface LocalFsConfig {
  /** Folders that a model reaches without asking. Default: the working folder. */
  roots?: string[]
}

/** The provider of `ctx.fs` for this machine's files. */
export class LocalFileSystem extends FileSystem {
  static readonly inject = ['tools', 'approval']
  static readonly Config: Schema<LocalFsConfig> = Schema.object({ roots: Schema.array(Schema.string()) })
  readonly roots: readonly string[]
  private readonly fence: Fence
  private readonly cwd: string

  constructor(ctx: Context, { roots }: LocalFsConfig = {}) {
    super(ctx)
    this.cwd = ctx.tools.settings.cwd
    this.roots = (roots?.length ? roots : [this.cwd]).map((root) => realLocation(absolute(this.cwd, root)))
    this.fence = new Fence(this.roots, realLocation(dataPath()), ctx.approval)
  }

  async realPath(path: string, access: Access = 'read'): Promise<string> {
    return (await this.admit(path, access)).real
  }

  override async allows(path: string, access: Access = 'read'): Promise<boolean> {
    const exec = this.ctx.get('tools')?.current
    return this.fence.allows(exec, realLocation(absolute(exec?.cwd ?? this.cwd, path)), access)
  }

  async readdir(path: string): Promise<DirEntry[]> {
    const { given, real } = await this.admit(path, 'read')
    return listFolder(given, real)
  }

  async *walk(path: string, options: WalkOptions = {}): AsyncGenerator<DirEntry[]> {
    const { given, real, exec } = await this.admit(path, 'read')
    const { fence } = this
    const enter = (folder: DirEntry): boolean => {
      if (options.enter?.(folder) === false) return false
      if (fence.allows(exec, given === real ? folder.path : join(real, relative(given, folder.path)), 'read'))
        return true
      options.onSkip?.(folder.path, Object.assign(new Error(`${folder.path} is private`), { code: 'EACCES' }))
      return false
    }
    yield* walkFolders(given, { ...options, enter }, exec?.signal)
  }

  async stat(path: string): Promise<FileStat> {
    const stats = statSync(await this.realPath(path))
    return { size: stats.size, mtimeMs: stats.mtimeMs, isDirectory: stats.isDirectory(), isFile: stats.isFile() }
  }

  async readBytes(path: string): Promise<Uint8Array> {
    const { real, exec } = await this.admit(path, 'read')
    // Reading a pipe or a device might never end.
    if (!statSync(real).isFile()) throw new Error(`${real} is not a regular file.`)
    return readFile(real, { signal: exec?.signal })
  }

  async writeBytes(path: string, data: Uint8Array): Promise<void> {
    const real = await this.realPath(path, 'write')
    const draft = join(dirname(real), `.${randomUUID()}.tmp`)
    const existing = statSync(real, { throwIfNoEntry: false })
    if (existing && !existing.isFile()) throw new Error(`${real} is not a regular file.`)
    await mkdir(dirname(real), { recursive: true })
    try {
      await writeFile(draft, data, { mode: existing?.mode })
      if (existing) await chmod(draft, existing.mode)
      await rename(draft, real)
    } finally {
      await rm(draft, { force: true })
    }
  }

  private async admit(
    path: string,
    access: Access,
  ): Promise<{ given: string; real: string; exec: Execution | undefined }> {
    if (typeof path !== 'string') throw new TypeError(`ctx.fs needs a path as a string, but got ${typeof path}.`)
    const exec = this.ctx.get('tools')?.current
    const given = absolute(exec?.cwd ?? this.cwd, path)
    const real = realLocation(given)
    if (exec && !this.fence.allows(exec, real, access)) await this.fence.ask(exec, real, access)
    return { given, real, exec }
  }
}

const absolute = (cwd: string, path: string): string => resolve(cwd, path.replace(/^~(?=$|[/\\])/, homedir))
