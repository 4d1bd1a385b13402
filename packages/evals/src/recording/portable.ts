import { homedir } from 'node:os'
import { dataPath } from '@x/storage'

const SECRET_NAME = /KEY|TOKEN|SECRET|PASSWORD|AUTH(?!OR_)/i
const MIN_SECRET_LENGTH = 8

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
const slashed = (path: string): string => path.replaceAll('\\', '/')

/** Takes this machine out of a text, and puts another machine's folders in. */
export class Portable {
  private readonly folders: [mark: string, path: string][]
  private readonly masks: { value: string; pattern: RegExp; mark: string }[]

  constructor(cwd: string) {
    this.folders = [
      ['{{dsh:cwd}}', cwd],
      ['{{dsh:data}}', dataPath()],
      ['{{dsh:home}}', homedir()],
    ]
    // A path also appears inside JSON and programs, where a backslash is doubled.
    const paths = this.folders.flatMap(([mark, path]) =>
      [...new Set([path, slashed(path), JSON.stringify(path).slice(1, -1)])]
        .filter((value) => value.length > 1)
        .map((value) => ({ value, mark, pattern: new RegExp(`(?<![\\w.-])${escaped(value)}(?![\\w-]|\\.\\w)`, 'g') })),
    )
    const secrets = Object.entries(process.env)
      .filter(([name, value = '']) => SECRET_NAME.test(name) && value.length >= MIN_SECRET_LENGTH)
      .map(([, value = '']) => ({ value, mark: '{{dsh:secret}}', pattern: new RegExp(escaped(value), 'g') }))
    // One folder may be inside another.
    this.masks = [...secrets, ...paths.sort((a, b) => b.value.length - a.value.length)]
  }

  /** What `known` has in it is kept: a case that names a path means that very path on every machine. */
  mask(text: string, known = ''): string {
    return this.masks
      .filter(({ value }) => text.includes(value) && !known.includes(value))
      .reduce((masked, { pattern, mark }) => masked.replace(pattern, mark), text)
  }

  restore(text: string): string {
    return this.folders.reduce((restored, [mark, path]) => restored.replaceAll(mark, () => slashed(path)), text)
  }
}
