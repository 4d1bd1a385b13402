import { readFileSync } from 'node:fs'
import { nearest } from '@x/dsh-tools'
import { isRecord } from '@x/dsh-tools/internal'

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
export type KeyPath = readonly PropertyKey[]

export interface Patch {
  entries: readonly PatchEntry[]
  /** `file:line` of a key, or of its nearest parent that the patch has. */
  locate(path: KeyPath): string
}

/** A mistake in a patch or a flag. The message names the place. */
export class ConfigError extends Error {
  override name = 'ConfigError'
}

export async function readPatch(file: string): Promise<Patch> {
  const { LineCounter, isMap, isNode, isScalar, parseDocument } = await import('yaml')
  // The parser does not take a lone CR for a line's end, so a leading comment would swallow the whole file.
  const text = readText(file).replace(/\r\n?/g, '\n')
  const lineCounter = new LineCounter()
  const document = parseDocument(text, {
    lineCounter,
    prettyErrors: false,
    merge: true,
    customTags: [ENV_TAG],
  })
  const at = (offset = 0): string => `${file}:${lineCounter.linePos(offset).line}`
  // An unknown tag such as `!!js` is only a warning to the parser, which then reads the code as text.
  const fault = document.errors[0] ?? document.warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED')
  if (fault) {
    const [slip, cause] = SLIPS.find(([pattern]) => pattern.test(text)) ?? []
    if (slip) throw new ConfigError(`${at(text.search(slip))}: ${cause}`)
    const hint = /Unresolved tag/.test(fault.message) ? ' To read an environment variable, write !env NAME.' : ''
    throw new ConfigError(`${at(fault.pos[0])}: ${fault.message}.${hint}`)
  }
  const locate = (path: KeyPath): string => {
    if (!path.length) return at(document.contents?.range[0])
    const parent = document.getIn(path.slice(0, -1), true)
    const node = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === String(path.at(-1)))?.key
      : document.getIn(path, true)
    return isNode(node) ? at(node.range?.[0]) : locate(path.slice(0, -1))
  }
  try {
    return checkPatch(document.toJS() ?? [], locate)
  } catch (error) {
    throw error instanceof ConfigError ? error : new ConfigError(`${file}: ${(error as Error).message}`)
  }
}

/** Causes of a syntax error that the parser's own message does not name. */
const SLIPS: [RegExp, string][] = [
  [/^ *\t/m, 'Tabs are not allowed as indentation. Use spaces.'],
  [/^```/m, 'This line is a Markdown fence. Remove it.'],
  [/(^[ -]*|:)[\u00a0\u3000]/m, 'This line has a no-break or full-width space. Use a plain one.'],
  [/^[ -]*\w+：/m, 'This line has a full-width colon. Use ":" and a space.'],
]

const ENV_TAG = {
  tag: '!env',
  resolve(name: string, fail: (message: string) => void): string | undefined {
    if (process.env[name] === undefined) fail(`The environment variable ${name} is not set`)
    return process.env[name]
  },
}

function readText(file: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file))
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException
    const causes: Record<string, string> = {
      ENOENT: 'there is no such file.',
      EISDIR: 'this is a folder, not a patch file.',
      ERR_ENCODING_INVALID_ENCODED_DATA: 'the file is not UTF-8. Save it again with that encoding.',
    }
    throw new ConfigError(`${file}: ${causes[String(code)] ?? message}`)
  }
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
