import { messageOf } from '@x/dsh-tools'
import { parseDocument } from 'yaml'
import { WIKI } from '../render/image-syntax.ts'

const BLOCK = /^\s*(---|\+\+\+)[ \t]*\n((?:[^\n]*\n)*?)(?:\1|\.\.\.)[ \t]*(?:\n|$)/
const FIELD = /^\s*(["']?[\p{L}\w][\p{L}\w -]*["']?[ \t]*[:=]|[a-z_]+：)/iu
/** Each field's names, in lower case and without `_` or `-`. */
const NAMES = {
  title: ['title', '标题'],
  author: ['author', 'authors', '作者'],
  digest: ['digest', 'summary', 'description', '摘要'],
  cover: ['cover', 'coverimage', '封面'],
  sourceUrl: ['sourceurl', 'contentsourceurl', '原文链接'],
  theme: ['theme'],
  imageRoot: ['typorarooturl'],
}

export type FrontMatter = { [Field in keyof typeof NAMES]?: string }

/** Splits a file into its YAML or TOML fields and its body. */
export async function splitFrontMatter(text: string): Promise<{ fields: FrontMatter; body: string }> {
  const [block, fence, source = ''] = BLOCK.exec(text) ?? []
  // Prose between two rules is no front matter.
  const firstLine = source.split('\n').find((line) => /^\s*[^\s#]/.test(line)) ?? ''
  if (!block || (source.trim() && !FIELD.test(firstLine))) return { fields: {}, body: text }
  let data: unknown
  try {
    data = fence === '+++' ? (await import('smol-toml')).parse(source) : parseYaml(source)
  } catch (error) {
    throw new Error(
      `The front matter cannot be read: ${messageOf(error).split(/:?\n/)[0]}. Put quotes around a value that contains ": ".`,
    )
  }
  if (data && !isRecord(data))
    throw new Error(
      'The front matter cannot be read: write each field as "name: value", with an ASCII colon and a space.',
    )
  const written = new Map(
    Object.entries(data ?? {}).map(([name, value]) => [name.toLowerCase().replace(/[_-]/g, ''), value]),
  )
  const fields: FrontMatter = Object.fromEntries(
    Object.entries(NAMES).map(([field, names]) => [
      field,
      names.map((name) => asText(written.get(name))).find(Boolean),
    ]),
  )
  fields.cover &&= fields.cover.replace(/^!?\[\[([^|\]]+).*\]\]$/, `${WIKI}$1`)
  return { fields, body: text.slice(block.length) }
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

function parseYaml(source: string): unknown {
  // Every value stays text, so that `title: 2026.10` keeps its zero. The line break keeps line numbers true.
  const document = parseDocument(`\n${source}`, { schema: 'failsafe', customTags: ['null'] })
  if (document.errors[0]) throw document.errors[0]
  return document.toJS()
}

function asText(value: unknown): string {
  // YAML reads an unquoted [[name]] as a list in a list.
  if (Array.isArray(value)) return Array.isArray(value[0]) ? `[[${value[0]}]]` : value.map(asText).join('、')
  if (isRecord(value)) return asText(value.image ?? value.name)
  return String(value ?? '')
    .replace(/\s+/g, (space) => (space.includes('\n') ? ' ' : space))
    .trim()
}
