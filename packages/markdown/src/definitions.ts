import type MarkdownIt from 'markdown-it'
import { excerpt, lineAt, resumeAfter, type Warn } from './scanning.ts'

/** What `[label]:` must be followed by to define a link: an anchor, or a name with a slash, a scheme or an extension. */
const DESTINATION = /^[#<]|^[^，。；：！？]*(?:[/\\]|[a-z]:|\.[a-z])/i
const WEB_DEFINITION = /^(\[[^[\]^]+\]):\s*https?:/

/** A link's definition is not shown. This keeps the lines that only look like one, such as `[注意]: 先备份`. */
export function definitions(md: MarkdownIt, warn: Warn): void {
  const parse = md.helpers.parseLinkDestination
  const parseLinkDestination: typeof parse = (text, start, max) => {
    const result = parse(text, start, max)
    const isDefinition = /\]:\s*$/.test(text.slice(Math.max(0, start - 80), start))
    return isDefinition && !DESTINATION.test(text.slice(start, result.pos)) ? { ...result, ok: false } : result
  }
  Object.assign(md.helpers, { parseLinkDestination })

  // An address that nothing refers to is more likely an entry in a list of sources.
  md.block.ruler.before('reference', 'source', (state, first) => {
    const line = lineAt(state, first)
    const label = WEB_DEFINITION.exec(line)?.[1]
    if (!label) return false
    state.env.labels ??= countLabels(state.src)
    if (state.env.labels.get(comparable(label)) > 1) return false
    warn(`Nothing refers to ${excerpt(label)}, so its definition is shown as written.`)
    resumeAfter(state, first, line)
    return true
  })
}

const comparable = (label: string): string => label.toLowerCase().replace(/\s+/g, '')

function countLabels(text: string): Map<string, number> {
  const counts = new Map<string, number>()
  for (const label of (text.match(/\[[^[\]]+\]/g) ?? []).map(comparable))
    counts.set(label, (counts.get(label) ?? 0) + 1)
  return counts
}
