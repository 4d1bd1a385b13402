import { nearest } from '@x/dsh-tools'
import { isRecord } from '@x/dsh-tools/internal'
import { ConfigError, type KeyPath, readYaml } from './yaml-file.ts'

export { ConfigError, type KeyPath }

export interface RowSpec {
  id?: string
  /** A file, a folder or a package. */
  name: string
  config?: unknown
  disabled?: boolean
  /** It holds no policy, so calls go on if it fails to load. */
  optional?: boolean
}

export type PatchEntry = { insert: RowSpec[] } | ({ id: string } & Partial<RowSpec>)

export interface Patch {
  entries: readonly PatchEntry[]
  /** `file:line` of a key, or of its nearest parent that the patch has. */
  locate(path: KeyPath): string
}

export async function readPatch(file: string): Promise<Patch> {
  const hint = ' To read an environment variable, write !env NAME.'
  const { data, locate } = await readYaml(file, { kind: 'patch file', tags: { known: [ENV_TAG], hint } })
  return checkPatch(data ?? [], locate)
}

const ENV_TAG = {
  tag: '!env',
  resolve(name: string, fail: (message: string) => void): string | undefined {
    if (process.env[name] === undefined) fail(`The environment variable ${name} is not set`)
    return process.env[name]
  },
}

const ROW_TYPES = { id: 'string', name: 'string', disabled: 'boolean', optional: 'boolean', config: undefined }

export function checkPatch(entries: unknown, locate: Patch['locate']): Patch {
  const mistake = (path: KeyPath, problem: string): ConfigError => new ConfigError(`${locate(path)}: ${problem}`)
  const checkRow = (row: unknown, path: KeyPath, needed: 'id' | 'name'): void => {
    if (!isRecord(row)) throw mistake(path, `expected a row such as { ${needed}: … }, but got ${JSON.stringify(row)}.`)
    for (const [key, value] of Object.entries(row)) {
      if (!Object.hasOwn(ROW_TYPES, key)) {
        const meant = nearest(key, [...Object.keys(ROW_TYPES), 'insert'])
        throw mistake(
          [...path, key],
          `unknown key "${key}". ${meant ? `Did you mean "${meant}"?` : 'Settings go under "config".'}`,
        )
      }
      const type = ROW_TYPES[key as keyof typeof ROW_TYPES]
      if (type && value !== undefined && typeof value !== type) {
        throw mistake([...path, key], `"${key}" must be ${type === 'boolean' ? 'true or false' : 'text'}.`)
      }
    }
    if (!row[needed])
      throw mistake(
        path,
        `this row needs "${needed}".${needed === 'id' ? ' To add a plugin, put it under "insert".' : ''}`,
      )
  }

  if (!Array.isArray(entries)) throw mistake([], 'a patch is a list. Start each entry with "- insert:" or "- id:".')
  for (const [index, entry] of entries.entries()) {
    if (!isRecord(entry) || !('insert' in entry)) checkRow(entry, [index], 'id')
    else {
      const { insert, ...rest } = entry
      const [stray] = Object.keys(rest)
      if (stray) throw mistake([index, stray], `"${stray}" cannot stand beside "insert". Indent it under its row.`)
      if (!Array.isArray(insert)) throw mistake([index, 'insert'], '"insert" takes a list. Start each row with "- ".')
      for (const [position, row] of insert.entries()) checkRow(row, [index, 'insert', position], 'name')
    }
  }
  return { entries, locate }
}
