import { dirname, isAbsolute, join, resolve, sep } from 'node:path'
import { unescape as percentDecode } from 'node:querystring'
import { fileURLToPath } from 'node:url'
import type { ToolContext } from '@x/dsh-tools'
import type { Settings } from '../config.ts'
import { WIKI } from '../render/image-syntax.ts'
import { tooLarge } from './limit.ts'

export const remoteUrl = (source: string): URL | null =>
  /^(https?:)?\/\//i.test(source) ? URL.parse(source, 'https://base.invalid') : null

/** A source as a message shows it. The query of a signed address is a credential. */
export function nameOf(source: string): string {
  const url = remoteUrl(source)
  if (url) return url.origin + url.pathname
  return source.startsWith('data:') ? `${source.slice(0, 24)}…` : source.replace(WIKI, '') || '(no path)'
}

/** Finds and reads the images of one article. */
export class ImageSources {
  private vault?: Promise<string[]>

  constructor(
    private readonly folder: string,
    /** Where paths start in Typora, if the front matter says so. */
    private readonly root: string | undefined,
    private readonly call: ToolContext,
    private readonly settings: Settings,
  ) {}

  async read(source: string): Promise<Uint8Array> {
    const { call, settings } = this
    const url = remoteUrl(source)
    if (url) return (await import('./download.ts')).download(url.href, settings, call.signal)
    if (/^data:/i.test(source)) {
      const comma = source.indexOf(',')
      const data = percentDecode(source.slice(comma + 1))
      return Buffer.from(data, /;base64$/i.test(source.slice(0, comma)) ? 'base64' : 'utf8')
    }
    const path = await this.locate(source)
    if ((await call.fs.stat(path)).size > settings.maxImageBytes) throw tooLarge(settings)
    return call.fs.readBytes(path)
  }

  private async locate(source: string): Promise<string> {
    const name = source.startsWith(WIKI) ? source.slice(WIKI.length) : undefined
    const written = name ? [name] : [...spellings(source)]
    const root = this.root && resolve(this.folder, this.root.replaceAll('\\', '/'))
    const paths = [
      ...(root ? written.map((spelling) => join(root, spelling)) : []),
      ...written.map((spelling) => (spelling.startsWith('~/') ? spelling : resolve(this.folder, spelling))),
    ]
    for (const path of paths) if (await this.exists(path)) return path
    const folder = root || (isAbsolute(source) ? '' : this.folder)
    if (!name) throw new Error(`there is no such file${folder && ` in ${folder}`}`)
    this.vault ??= this.listVault()
    const ending = comparable(join(sep, name))
    const [found, ...others] = (await this.vault).filter((path) => comparable(path).endsWith(ending))
    if (!found) throw new Error('there is no such file in the vault')
    if (others.length) throw new Error(`it could be ${[found, ...others].join(' or ')}. Add its folder to the name`)
    return found
  }

  /** The files of the Obsidian vault that holds the article, or else of the article's own folder. */
  private async listVault(): Promise<string[]> {
    const { fs } = this.call
    let top = this.folder
    for (let folder = top; folder !== dirname(folder) && (await fs.allows(folder)); folder = dirname(folder)) {
      if (!(await this.exists(join(folder, '.obsidian')))) continue
      top = folder
      break
    }
    const entries = await fs.readdirRecursive(top, { enter: ({ name }) => !/^(\.|node_modules$)/.test(name) })
    return entries.filter((entry) => !entry.isDirectory).map((entry) => entry.path)
  }

  private async exists(path: string): Promise<boolean> {
    try {
      return !!(await this.call.fs.stat(path))
    } catch (error) {
      if (/^(ENOENT|ENOTDIR|EINVAL)$/.test((error as NodeJS.ErrnoException).code ?? '')) return false
      throw error
    }
  }
}

const comparable = (path: string): string => path.normalize().toLowerCase()

/** What a written path may mean, most likely first: `a%20b.png` is encoded, but `100%.png` is not. */
function spellings(source: string): Set<string> {
  if (/^file:/i.test(source)) return new Set([fileURLToPath(source)])
  const forms = [
    source.replaceAll('\\', '/'),
    source.replace(/\\(?=[ !-/:-@[-`{-~])/g, ''),
    source.replace(/[?#].*/, ''),
  ]
  const decoded = forms.flatMap((form) => [percentDecode(form), form])
  return new Set(decoded.flatMap((form) => [form, form.normalize('NFC'), form.normalize('NFD')]))
}
