import { basename, dirname, extname } from 'node:path'
import { messageOf, type ToolContext } from '@x/dsh-tools'
import type { Folder } from '@x/fs'
import { countLines, type LineCounts } from './count-lines.ts'
import { IgnoreRules } from './gitignore.ts'
import { findLanguage, type Language, languageOfFile, languageOfScript, namesakeOf } from './languages.ts'

const MAX_PROBLEMS = 20
/** As in git, a file is binary if it has a zero byte this near its start. */
const BINARY_PROBE_BYTES = 8000
/** A larger file with no extension is not read to see whether it is a script. */
const MAX_SCRIPT_BYTES = 2 ** 20
/** How much of a file is searched for the sign of another language. */
const SIGN_BYTES = 4000

type Counts = LineCounts & { files: number; lines: number }
type Reason = 'ignored' | 'unknownLanguage' | 'binary' | 'notRegularFile' | 'unreadable'

const noCounts = (): Counts => ({ files: 0, lines: 0, code: 0, comment: 0, blank: 0 })
const utf8 = new TextDecoder()

export interface Report {
  total: Counts
  languages: Record<string, Counts>
  skipped: Record<string, number>
  problems: string[]
}

/** Counts the lines of a file, or of all source files under a folder. */
export async function survey(ctx: ToolContext, path: string, languages: readonly string[] = []): Promise<Report> {
  const { fs, signal } = ctx
  const counter = new Survey(new Set(languages.map(findLanguage)), signal)
  const real = await fs.realPath(path)
  const { isDirectory } = await fs.stat(real).catch((cause: NodeJS.ErrnoException) => {
    const isMissing = cause.code === 'ENOENT' || cause.code === 'ENOTDIR'
    throw isMissing ? new Error(`There is no file or folder "${path}" (${real}).`, { cause }) : cause
  })
  if (isDirectory) {
    await counter.addFolder(await fs.openFolder(real), await IgnoreRules.inheritedBy(real, fs))
  } else {
    await counter.addFile(fs, real)
  }
  return counter.report()
}

class Survey {
  private readonly total = noCounts()
  private readonly languages = new Map<string, Counts>()
  private readonly skipped: Record<string, number> = {}
  private readonly problems: string[] = []

  constructor(
    private readonly wanted: ReadonlySet<Language>,
    private readonly signal: AbortSignal,
  ) {}

  async addFolder(folder: Folder, inherited: IgnoreRules): Promise<void> {
    const fail = (error: unknown): undefined => void this.fail(error)
    /** The folders that are still to be walked, with the rules that they inherit. */
    const pending = new Map([[folder.path, inherited]])
    const walk = folder.walk({ enter: ({ path }) => pending.has(path), onSkip: (_, error) => fail(error) })
    for await (const entries of walk) {
      if (!entries[0]) continue
      const parent = dirname(entries[0].path)
      let rules = (pending.get(parent) as IgnoreRules).inherit(entries)
      pending.delete(parent)
      const gitignore = entries.find(({ name, isFile }) => isFile && name === '.gitignore')
      if (gitignore) rules = rules.with(parent, utf8.decode(await folder.readBytes(gitignore.path).catch(fail)))

      for (const entry of entries) {
        if (rules.ignores(entry)) this.skip('ignored')
        else if (entry.isDirectory) pending.set(entry.path, rules)
        else if (entry.isFile) await this.addFile(folder, entry.path).catch(fail)
        else this.skip('notRegularFile')
      }
    }
  }

  async addFile(files: Pick<Folder, 'stat' | 'readBytes'>, path: string): Promise<void> {
    let language = languageOfFile(basename(path))
    if (!language && !extname(path) && (await files.stat(path)).size <= MAX_SCRIPT_BYTES) {
      language = languageOfScript(utf8.decode((await files.readBytes(path)).subarray(0, 200)))
    }
    if (!language) return this.skip('unknownLanguage')
    const namesake = namesakeOf(path)
    if (!this.wants(language) && !(namesake && this.wants(namesake.language))) return
    const bytes = await files.readBytes(path)
    if (namesake?.sign.test(utf8.decode(bytes.subarray(0, SIGN_BYTES)))) language = namesake.language
    if (!this.wants(language)) return
    if (bytes.subarray(0, BINARY_PROBE_BYTES).includes(0)) return this.skip('binary')

    const { code, comment, blank } = countLines(utf8.decode(bytes), language.syntax)
    const ofLanguage = this.languages.get(language.name) ?? noCounts()
    this.languages.set(language.name, ofLanguage)
    for (const counts of [this.total, ofLanguage]) {
      counts.files++
      counts.lines += code + comment + blank
      counts.code += code
      counts.comment += comment
      counts.blank += blank
    }
  }

  report(): Report {
    const { total, skipped, problems } = this
    const languages = Object.fromEntries([...this.languages].sort(([, a], [, b]) => b.code - a.code))
    return { total, languages, skipped, problems }
  }

  private wants(language: Language): boolean {
    return this.wanted.size === 0 || this.wanted.has(language)
  }

  private skip(reason: Reason): void {
    this.skipped[reason] = (this.skipped[reason] ?? 0) + 1
  }

  private fail(error: unknown): void {
    this.signal.throwIfAborted()
    this.skip('unreadable')
    if (this.problems.length < MAX_PROBLEMS) this.problems.push(messageOf(error))
  }
}
