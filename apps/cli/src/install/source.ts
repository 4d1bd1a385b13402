import { existsSync, realpathSync, statSync } from 'node:fs'
import { cp, mkdir, readdir } from 'node:fs/promises'
import { basename, dirname, join, resolve } from 'node:path'
import { isInside } from '@x/fs'
import parsePackageArgument from 'npm-package-arg'
import { extract } from 'tar'
import { UsageError } from '../flags.ts'
import { npm } from './npm.ts'
import { runProgram } from './program.ts'
import { providedPackages } from './provided.ts'
import { removeFolder, storePath } from './store.ts'

export type Source =
  | { kind: 'folder' | 'tarball' | 'download'; location: string }
  | { kind: 'git'; location: string; ref: string | undefined }

export function parseSource(given: string): Source {
  if (existsSync(given)) return localSource(given)
  let spec: parsePackageArgument.Result
  try {
    spec = parsePackageArgument(given)
  } catch {
    throw new UsageError(`"${given}" is not a package name, tarball, folder or git URL.`)
  }
  if (spec.type === 'file' || spec.type === 'directory') return localSource(spec.fetchSpec as string)
  if (spec.type === 'git') {
    if (spec.gitRange) throw new UsageError('After "#", give a branch, a tag or a commit, not a range.')
    const { hosted } = spec
    const location = spec.fetchSpec ?? `https://${hosted?.domain}/${hosted?.user}/${hosted?.project}.git`
    return { kind: 'git', location, ref: spec.gitCommittish ?? undefined }
  }
  const name = (spec as parsePackageArgument.AliasResult).subSpec?.name ?? spec.name ?? ''
  if (providedPackages().includes(name)) throw new UsageError(`${name} is part of dsh. There is nothing to install.`)
  if (name.startsWith('@x/'))
    throw new UsageError(`${name} is never fetched from a registry. Give its tarball or folder.`)
  return { kind: 'download', location: given }
}

function localSource(path: string): Source {
  if (!existsSync(path)) throw new UsageError(`There is no file or folder ${resolve(path)}.`)
  const location = realpathSync(path)
  const isFolder = statSync(location).isDirectory()
  if (isFolder ? existsSync(join(location, 'package.json')) : /\.(tgz|tar|tar\.gz)$/i.test(path))
    return { kind: isFolder ? 'folder' : 'tarball', location }
  throw new UsageError(`${path} is not a package: a tarball, or a folder with a package.json. Load it with --plugin.`)
}

/**
 * Puts a package's files in `into`. npm is not asked to pack a folder or a repository: it would fetch their
 * development dependencies, run their build, and leave out the TypeScript sources that load with no build.
 */
export async function unpack(source: Source, into: string, signal: AbortSignal): Promise<void> {
  await mkdir(into)
  if (source.kind === 'folder') return copyFolder(source.location, into)
  if (source.kind === 'tarball') return untar(source.location, into)
  if (source.kind === 'git') return clone(source.location, source.ref, into, signal)
  const scratch = join(dirname(into), '.download')
  await mkdir(scratch)
  await npm(['pack', `--pack-destination=${scratch}`, '--', source.location], scratch, { signal })
  const [tarball = ''] = await readdir(scratch)
  await untar(join(scratch, tarball), into)
  removeFolder(scratch)
}

async function copyFolder(from: string, into: string): Promise<void> {
  const store = realpathSync(storePath())
  // A link to a folder that the copy is already in would be followed without end.
  const isLoop = (path: string, above = dirname(path)): boolean =>
    isInside(realpathSync(path), realpathSync(above)) || (above !== from && isLoop(path, dirname(above)))
  const filter = (path: string): boolean =>
    !/^(node_modules|\.git)$/.test(basename(path)) && existsSync(path) && !isInside(path, store) && !isLoop(path)
  for (const entry of await readdir(from))
    if (filter(join(from, entry)))
      await cp(join(from, entry), join(into, entry), { recursive: true, dereference: true, filter })
}

/** Takes files and folders alone, as npm does. */
function untar(file: string, cwd: string): Promise<void> {
  const isPlain = (_: string, entry: object): boolean => !/Link$/.test((entry as { type: string }).type)
  return extract({ file, cwd, strip: 1, strict: true, preserveOwner: false, filter: isPlain })
}

async function clone(url: string, ref: string | undefined, cwd: string, signal: AbortSignal): Promise<void> {
  const git = (...args: string[]): Promise<string> => runProgram('git', args, { cwd, signal })
  if (ref?.startsWith('-')) throw new UsageError(`"${ref}" is not a branch, a tag or a commit.`)
  await git('clone', '--quiet', '--config=core.autocrlf=false', ...(ref ? [] : ['--depth=1']), '--', url, '.')
  if (ref) await git('checkout', '--quiet', ref, '--')
  removeFolder(join(cwd, '.git'))
}
