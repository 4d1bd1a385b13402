import type { Context } from '@deepseek-ai/cordis'
import Schema from '@deepseek-ai/schemastery'
import { dataPath } from '@x/storage'
import type { ToolService } from '@x/tool-service'
import { mayServeModel } from '@x/tool-service/internal'
import { type Access, Fence } from './fence.ts'
import { absolute, realLocation } from './paths.ts'
import { Reader } from './reader.ts'
import { replaceFile } from './replace-file.ts'
import { type DirEntry, type FileStat, FileSystem, type WalkOptions } from './service.ts'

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
  private readonly tools: ToolService
  private readonly cwd: string

  constructor(ctx: Context, { roots }: LocalFsConfig = {}) {
    super(ctx)
    this.tools = ctx.tools
    this.cwd = ctx.tools.settings.cwd
    this.roots = (roots?.length ? roots : [this.cwd]).map((root) => realLocation(absolute(this.cwd, root)))
    this.fence = new Fence(realLocation(dataPath()), ctx.approval)
  }

  override async allows(path: string, access: Access = 'read'): Promise<boolean> {
    return this.reader().allows(path, access)
  }

  realPath(path: string, access: Access = 'read'): Promise<string> {
    return this.reader().realPath(path, access)
  }

  readdir(path: string): Promise<DirEntry[]> {
    return this.reader().readdir(path)
  }

  walk(path: string, options?: WalkOptions): AsyncGenerator<DirEntry[]> {
    return this.reader().walk(path, options)
  }

  stat(path: string): Promise<FileStat> {
    return this.reader().stat(path)
  }

  readBytes(path: string): Promise<Uint8Array> {
    return this.reader().readBytes(path)
  }

  async writeBytes(path: string, data: Uint8Array): Promise<void> {
    await replaceFile(await this.realPath(path, 'write'), data)
  }

  protected override reader(): Reader {
    // While the tool service is being replaced the look-up fails, and a call in flight must stay fenced.
    const exec = (this.ctx.get('tools') ?? this.tools).current
    const cwd = exec?.cwd ?? this.cwd
    const roots = exec?.roots?.map((root) => realLocation(absolute(this.cwd, root))) ?? this.roots
    const isFenced = exec ? exec.isFenced : mayServeModel(this.ctx)
    return new Reader(this.fence.for(exec, isFenced ? roots : undefined), exec, cwd)
  }
}
