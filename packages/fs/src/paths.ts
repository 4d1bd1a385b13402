import { readlinkSync, realpathSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, dirname, isAbsolute, join, resolve, sep } from 'node:path'

const MAX_PATH_LENGTH = 4096
const MAX_LINKS = 40

export const withSeparator = (folder: string): string => (folder.endsWith(sep) ? folder : folder + sep)

export const isInside = (folder: string, path: string): boolean =>
  path === folder || path.startsWith(withSeparator(folder))

export function absolute(cwd: string, path: string): string {
  if (typeof path !== 'string') throw new TypeError(`ctx.fs needs a path as a string, but got ${typeof path}.`)
  if (path.length > MAX_PATH_LENGTH) throw new RangeError(`A path may have at most ${MAX_PATH_LENGTH} characters.`)
  if (path.includes('\0')) throw new TypeError('A path cannot contain a null character.')
  return resolve(cwd, path.replace(/^~(?=$|[/\\])/, homedir))
}

/** Where a path really leads, also when its end does not exist yet or is a dangling link. */
export function realLocation(given: string): string {
  let links = 0
  const locate = (path: string): string => {
    try {
      return realpathSync.native(path)
    } catch {
      if (dirname(path) === path) return path
    }
    const location = join(locate(dirname(path)), basename(path))
    const target = linkTarget(location)
    if (!target) return location
    if (++links > MAX_LINKS) throw Object.assign(new Error(`${given} is a loop of symbolic links.`), { code: 'ELOOP' })
    // Not join(): a ".." in the target must apply after the links before it are followed.
    return locate(isAbsolute(target) ? target : withSeparator(dirname(location)) + target)
  }
  return locate(given)
}

function linkTarget(path: string): string | undefined {
  try {
    return readlinkSync(path)
  } catch {
    return undefined
  }
}
