import type { RootContent } from 'hast'
import { createLowlight, type LanguageFn } from 'lowlight'
import { type ComponentChildren, h } from 'preact'

/** Each grammar, under the names that people give it. It is fetched when code in it is first shown. */
const GRAMMARS: [RegExp, () => Promise<{ default: LanguageFn }>][] = [
  [/^json[cl5]?$/, () => import('highlight.js/lib/languages/json')],
  [/^([cm]?[jt]sx?|(java|type)script)$/, () => import('highlight.js/lib/languages/typescript')],
  [/^(py|python)$/, () => import('highlight.js/lib/languages/python')],
  [/^((ba|z)?sh|shell)$/, () => import('highlight.js/lib/languages/bash')],
  [/^ya?ml$/, () => import('highlight.js/lib/languages/yaml')],
  [/^(html|xml|svg|vue)$/, () => import('highlight.js/lib/languages/xml')],
  [/^(s?css|less)$/, () => import('highlight.js/lib/languages/css')],
  [/^sql$/, () => import('highlight.js/lib/languages/sql')],
  [/^(go|golang)$/, () => import('highlight.js/lib/languages/go')],
  [/^(rs|rust)$/, () => import('highlight.js/lib/languages/rust')],
  [/^java$/, () => import('highlight.js/lib/languages/java')],
  [/^(c|h|cpp|c\+\+)$/, () => import('highlight.js/lib/languages/cpp')],
  [/^(cs|c#|csharp)$/, () => import('highlight.js/lib/languages/csharp')],
  [/^(toml|ini)$/, () => import('highlight.js/lib/languages/ini')],
  [/^(diff|patch)$/, () => import('highlight.js/lib/languages/diff')],
]

export type Highlighter = (code: string) => ComponentChildren

const lowlight = createLowlight()

const toNode = (node: RootContent): ComponentChildren =>
  node.type === 'element'
    ? h('span', { class: (node.properties.className as string[]).join(' ') }, node.children.map(toNode))
    : 'value' in node && node.value

export async function highlighterFor(language: string): Promise<Highlighter | undefined> {
  const load = GRAMMARS.find(([names]) => names.test(language))?.[1]
  if (!load) return undefined
  lowlight.register(language, (await load()).default)
  return (code) => lowlight.highlight(language, code).children.map(toNode)
}
