import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import type { ErrorCode, ScalarTag } from 'yaml'

export type KeyPath = readonly PropertyKey[]

/** A mistake in a file of settings, or in a flag. The message names the place. */
export class ConfigError extends Error {
  override name = 'ConfigError'
}

export interface YamlOptions {
  /** What the file should be, for messages: "patch file". */
  kind: string
  /** The tags that it may use, and what to say of any other. */
  tags?: { known: ScalarTag[]; hint: string }
}

export interface YamlFile {
  data: unknown
  /** `file:line` of a key, or of its nearest parent that the file has. */
  locate(path: KeyPath): string
  /** A value as it was typed, if that was without quotes. */
  plainAt(path: KeyPath): { text: string; restOfLine: string } | undefined
}

const library = (): typeof import('yaml') => createRequire(import.meta.url)('#yaml')

/** Reads a YAML file that a person wrote. A mistake is a `ConfigError` with the file, the line and the cause. */
export async function readYaml(file: string, { kind, tags }: YamlOptions): Promise<YamlFile> {
  const { LineCounter, isMap, isNode, isScalar, parseDocument } = library()
  // The parser does not take a lone CR for a line's end, so a leading comment would swallow the whole file.
  const text = readText(file, kind).replace(/\r\n?/g, '\n')
  const lineCounter = new LineCounter()
  const document = parseDocument(text, {
    lineCounter,
    prettyErrors: false,
    merge: true,
    customTags: tags?.known ?? [],
  })
  const at = (offset = 0): string => `${file}:${lineCounter.linePos(offset).line}`
  // An unknown tag such as `!!js` is only a warning to the parser, which then reads the code as text.
  const fault = document.errors[0] ?? document.warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED')
  if (fault) {
    const [slip, cause] = SLIPS.find(([pattern]) => pattern.test(text)) ?? []
    if (slip) throw new ConfigError(`${at(text.search(slip))}: ${cause}`)
    const hint = /Unresolved tag/.test(fault.message) ? (tags?.hint ?? '') : (HINTS[fault.code] ?? '')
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
  const plainAt: YamlFile['plainAt'] = (path) => {
    const node = document.getIn(path, true)
    if (!isScalar(node) || node.type !== 'PLAIN' || !node.range) return undefined
    const [start, end] = node.range
    return { text: text.slice(start, end), restOfLine: text.slice(end, `${text}\n`.indexOf('\n', end)) }
  }
  try {
    return { data: document.toJS(), locate, plainAt }
  } catch (error) {
    throw new ConfigError(`${file}: ${(error as Error).message}`)
  }
}

/** Causes of a syntax error that the parser's own message does not name. */
const SLIPS: [RegExp, string][] = [
  [/^ *\t/m, 'Tabs are not allowed as indentation. Use spaces.'],
  [/^ *\/\//m, 'A comment starts with "#", not "//".'],
  [/^```/m, 'This line is a Markdown fence. Remove it.'],
  [/(^[ -]*|:)[\u00a0\u3000]/m, 'This line has a no-break or full-width space. Use a plain one.'],
  [/^[ -]*\w+：/m, 'This line has a full-width colon. Use ":" and a space.'],
  [/\{[^}'"\n]*， *\w+: /, 'This line has a full-width comma between two keys. Use ",".'],
]

const QUOTE = ' If this is text with ": " or a quotation mark in it, put all of it in quotes.'
const HINTS: Partial<Record<ErrorCode, string>> = { BLOCK_AS_IMPLICIT_KEY: QUOTE, UNEXPECTED_TOKEN: QUOTE }

function readText(file: string, kind: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file))
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException
    const causes: Record<string, string> = {
      ENOENT: 'there is no such file.',
      EISDIR: `this is a folder, not a ${kind}.`,
      ERR_ENCODING_INVALID_ENCODED_DATA: 'the file is not UTF-8. Save it again with that encoding.',
    }
    throw new ConfigError(`${file}: ${causes[String(code)] ?? message}`)
  }
}
