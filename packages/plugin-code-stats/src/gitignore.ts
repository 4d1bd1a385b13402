import { dirname, join, sep } from 'node:path'
import type { DirEntry, FileSystem } from '@x/fs'
import ignore, { type Ignore } from 'ignore'

const VERSION_CONTROL = new Set(['.git', '.hg', '.svn'])

/** The `.gitignore` files that apply in one folder. */
export class IgnoreRules {
  /** Innermost first. Each `base` ends with a separator. */
  private constructor(private readonly files: readonly { base: string; patterns: Ignore }[] = []) {}

  /**
   * The rules that a folder inherits from its repository. None apply to a folder that they ignore, since it was
   * asked for by name. Nobody is asked for files above the workspace.
   */
  static async inheritedBy(folder: string, fs: FileSystem): Promise<IgnoreRules> {
    const has = (parent: string, name: string): Promise<boolean> =>
      fs.stat(join(parent, name)).then(Boolean, () => false)
    const line = [folder]
    for (let top = folder; !(await has(top, '.git')); top = dirname(top)) {
      if (dirname(top) === top || !(await fs.allows(dirname(top)))) {
        // With no repository in sight, the workspace counts as one.
        const root = line.findIndex((parent) => fs.roots.includes(parent))
        line.splice(0, root < 0 ? line.length - 1 : root)
        break
      }
      line.unshift(dirname(top))
    }
    let rules = new IgnoreRules()
    for (const [i, child] of line.slice(1).entries()) {
      const parent = line[i] as string
      if (await has(parent, '.gitignore')) rules = rules.with(parent, await fs.readText(join(parent, '.gitignore')))
      if (rules.matches(child, true)) rules = new IgnoreRules()
    }
    return rules
  }

  /** The rules for a folder with these entries. A repository inside another starts afresh. */
  inherit(entries: readonly DirEntry[]): IgnoreRules {
    return entries.some(({ name }) => name === '.git') ? new IgnoreRules() : this
  }

  with(folder: string, gitignore: string): IgnoreRules {
    const patterns = ignore({ ignorecase: false, allowRelativePaths: true }).add(gitignore)
    return new IgnoreRules([{ base: join(folder, sep), patterns }, ...this.files])
  }

  ignores({ name, path, isDirectory }: DirEntry): boolean {
    return VERSION_CONTROL.has(name) || this.matches(path, isDirectory)
  }

  private matches(path: string, isDirectory: boolean): boolean {
    let verdict: boolean | undefined
    for (const { base, patterns } of this.files) {
      const inside = path.slice(base.length).replaceAll(sep, '/') + (isDirectory ? '/' : '')
      const { ignored, unignored } = patterns.test(inside)
      // An inner file brought this folder back, so an outer one must not go on to ignore all that is in it.
      if (ignored && verdict === false && isDirectory) patterns.add(`!/${inside.replace(/[\\*?[\]]/g, '\\$&')}`)
      if (ignored || unignored) verdict ??= ignored
    }
    return verdict ?? false
  }
}
