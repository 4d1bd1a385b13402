import { type BigIntStats, createReadStream, lstatSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { messageOf, ToolError } from '@x/dsh-tools'
import { type FileSystem, isInside } from '@x/fs'
import type { ToolService } from '@x/tool-service'
import { FsError } from '../modules/fs.ts'
import { applyEdit, decode, type Edit, withoutMark, withUnixLines } from './text.ts'

export interface Target {
  /** The real path. */
  targetKey: string
  displayPath: string
}

interface Info {
  /** Changes whenever the file does. */
  version: string
  type: 'file' | 'directory' | 'symlink' | 'other'
  size: number
}

type Intent = { kind: 'createIfAbsent' } | { kind?: 'replaceIfVersion'; version: string }

/** A file's earlier text is only for showing a diff, which nobody reads of a larger one. */
const MAX_BEFORE_BYTES = 10 * 2 ** 20
const CODES: Record<string, string> = {
  ENOENT: 'FS_NOT_FOUND',
  ENOTDIR: 'FS_NOT_DIRECTORY',
  EACCES: 'FS_PERMISSION_DENIED',
  EPERM: 'FS_PERMISSION_DENIED',
}

/** Harness's file methods, on top of `ctx.fs`. A target grants nothing: each use of it passes the fence anew. */
export class TargetFiles {
  private readonly lastWrites = new Map<string, Promise<unknown>>()

  constructor(
    private readonly fs: FileSystem,
    private readonly tools: ToolService,
  ) {}

  async resolve(path: string, { cwd, signal }: { cwd?: string; signal?: AbortSignal } = {}): Promise<Target> {
    const displayPath = this.absolute(path, cwd)
    return this.use({ targetKey: displayPath, displayPath }, 'read', signal, (targetKey) => ({
      targetKey,
      displayPath,
    }))
  }

  contains(parent: Target, child: Target): boolean {
    return isInside(parent.targetKey, child.targetKey)
  }

  processPath({ targetKey }: Target): string {
    return targetKey
  }

  fileUrl({ targetKey }: Target): string {
    return pathToFileURL(targetKey).href
  }

  stat(target: Target, signal?: AbortSignal): Promise<Info | undefined> {
    return this.use(target, 'read', signal, infoOf)
  }

  async lstat(path: string, { cwd }: { cwd?: string } = {}, signal?: AbortSignal): Promise<Info | undefined> {
    const link = this.absolute(path, cwd)
    if (await this.fs.allows(link)) return infoOf(link)
    const folder = { targetKey: dirname(link), displayPath: link }
    return this.use(folder, 'read', signal, (real) => infoOf(join(real, basename(link))))
  }

  listDir(target: Target, signal?: AbortSignal): Promise<(Partial<Info> & { name: string; target: Target })[]> {
    const { fs } = this
    return this.use(target, 'read', signal, async (folder) => {
      const entries = (await fs.readdir(folder)).sort((a, b) => a.name.localeCompare(b.name))
      return Promise.all(
        entries.map(async ({ name, path, isSymbolicLink }) => {
          // Listing must not ask about, or tell of, whatever a link leads to beyond the fence.
          const isAllowed = await fs.allows(path).catch(() => false)
          const targetKey = isAllowed && isSymbolicLink ? await fs.realPath(path) : path
          const child = { targetKey, displayPath: join(target.displayPath, name) }
          return { name, type: 'other' as const, target: child, ...(isAllowed && infoOf(targetKey)) }
        }),
      )
    })
  }

  readBytes(target: Target, signal?: AbortSignal, maxBytes = Number.POSITIVE_INFINITY): Promise<Uint8Array> {
    return this.use(target, 'read', signal, (real) => {
      const { size } = fileInfoOf(real, target)
      if (size <= maxBytes) return this.fs.readBytes(real)
      throw new FsError(`${target.displayPath} has ${size} bytes, and the limit is ${maxBytes}.`, 'FS_TOO_LARGE')
    })
  }

  async readText(target: Target, signal?: AbortSignal): Promise<string> {
    return withoutMark(decode(await this.readBytes(target, signal)) ?? notText(target))
  }

  streamText(target: Target, signal?: AbortSignal): Promise<AsyncIterable<string>> {
    async function* chunksOf(real: string): AsyncGenerator<string> {
      const decoder = new TextDecoder('utf-8', { fatal: true })
      try {
        for await (const chunk of createReadStream(real, { signal }))
          yield chunk.includes(0) ? notText(target) : decoder.decode(chunk, { stream: true })
        yield decoder.decode()
      } catch (error) {
        throw error instanceof TypeError ? notText(target) : toFsError(error, target)
      }
    }
    return this.use(target, 'read', signal, (real) => fileInfoOf(real, target) && chunksOf(real))
  }

  writeText(target: Target, text: string, intent?: Intent, signal?: AbortSignal) {
    return this.change(target, intent, signal, async (real, info) => {
      const earlier = info && info.size < MAX_BEFORE_BYTES ? decode(await this.fs.readBytes(real)) : undefined
      const before = earlier === undefined ? null : forDiff(earlier)
      return { operation: info ? 'update' : 'create', before, ...(await this.write(real, text)) }
    })
  }

  editText(target: Target, edit: Edit, intent?: Intent, signal?: AbortSignal) {
    return this.change(target, intent, signal, async (real) => {
      const text = decode(await this.fs.readBytes(real)) ?? notText(target)
      return { before: forDiff(text), ...(await this.write(real, applyEdit(text, edit, target.displayPath))) }
    })
  }

  private async write(real: string, text: string): Promise<{ version: string | undefined; after: string }> {
    await this.fs.writeText(real, text)
    return { version: infoOf(real)?.version, after: forDiff(text) }
  }

  /** Changes to one file take turns, so that none is made from text that another has since replaced. */
  private change<T>(
    target: Target,
    intent: Intent | undefined,
    signal: AbortSignal | undefined,
    work: (real: string, info: Info | undefined) => Promise<T>,
  ): Promise<T> {
    const { lastWrites } = this
    const { displayPath } = target
    return this.use(target, 'write', signal, (real) => {
      const run = (): Promise<T> => {
        signal?.throwIfAborted()
        const info = infoOf(real) && fileInfoOf(real, target)
        if (intent?.kind === 'createIfAbsent') {
          if (info) throw new FsError(`${displayPath} exists. Read it before you replace it.`, 'FS_NOT_OBSERVED')
        } else if (intent && intent.version !== info?.version)
          throw new FsError(`${displayPath} has changed since it was read. Read it again.`, 'FS_STALE_VERSION')
        return work(real, info)
      }
      const write = (lastWrites.get(real) ?? Promise.resolve()).then(run, run)
      lastWrites.set(real, write)
      return write.finally(() => lastWrites.get(real) === write && lastWrites.delete(real))
    })
  }

  private async use<T>(
    target: Target,
    access: 'read' | 'write',
    signal: AbortSignal | undefined,
    work: (real: string) => T | Promise<T>,
  ): Promise<T> {
    try {
      signal?.throwIfAborted()
      return await work(await this.fs.realPath(target.targetKey, access))
    } catch (error) {
      throw signal?.aborted ? new FsError('The call was cancelled.', 'FS_ABORTED') : toFsError(error, target)
    }
  }

  private absolute(path: string, cwd = ''): string {
    if (typeof path !== 'string' || !path.trim()) throw new FsError('The path is empty.', 'FS_NOT_FOUND')
    return resolve(this.tools.current?.cwd ?? this.tools.settings.cwd, cwd, path)
  }
}

const forDiff = (text: string): string => withUnixLines(withoutMark(text))

function infoOf(path: string): Info | undefined {
  let stats: BigIntStats
  try {
    stats = lstatSync(path, { bigint: true })
  } catch (error) {
    if (/^(ENOENT|ENOTDIR)$/.test(String((error as NodeJS.ErrnoException).code))) return undefined
    throw error
  }
  const type = stats.isFile()
    ? 'file'
    : stats.isDirectory()
      ? 'directory'
      : stats.isSymbolicLink()
        ? 'symlink'
        : 'other'
  return { version: [stats.ino, stats.size, stats.mtimeNs, stats.ctimeNs].join('-'), type, size: Number(stats.size) }
}

function fileInfoOf(real: string, { displayPath }: Target): Info {
  const info = infoOf(real)
  if (!info) throw new FsError(`${displayPath} was not found.`, 'FS_NOT_FOUND')
  if (info.type !== 'file') throw new FsError(`${displayPath} is not a regular file.`, 'FS_NOT_REGULAR_FILE')
  return info
}

function notText({ displayPath }: Target): never {
  throw new FsError(`${displayPath} is not UTF-8 text.`, 'FS_NOT_TEXT')
}

/** The fence's refusal stays as it is, so that the call fails as `DENIED`. */
function toFsError(cause: unknown, { displayPath }: Target): ToolError {
  if (cause instanceof ToolError) return cause
  const code = CODES[String((cause as NodeJS.ErrnoException).code)] ?? 'FS_IO_ERROR'
  return new FsError(`Cannot use ${displayPath}: ${messageOf(cause)}`, code, { cause })
}
