import { messageOf } from '@x/dsh-tools'
import type { CheerioAPI } from 'cheerio/slim'
import type { Element } from 'domhandler'
// The inliner alone: the main entry also loads two HTTP clients, and takes several times as long.
import withInliner from 'juice/lib/inline.js'
import { wellFormed } from './style.ts'

const juice = withInliner({})

/** Copies a style sheet onto the elements that it matches. Variables are left for `clean`. */
export function inlineCss($: CheerioAPI, css: string): void {
  const byName = new Map<string, Element[]>()
  for (const node of $<Element, string>('*').toArray()) {
    const { style, class: classes } = node.attribs
    if (style) node.attribs.style = wellFormed(style)
    for (const name of [node.name, ...(classes?.split(/\s+/).map((each) => `.${each}`) ?? [])]) {
      if (!byName.get(name)?.push(node)) byName.set(name, [node])
    }
  }
  // Most selectors end in a tag or a class, which saves a walk through the whole article for each.
  const select = (target: string | Element): unknown => {
    const last = typeof target === 'string' && /(?:^| )(\.[\w-]+|[a-z]\w*)$/.exec(target)?.[1]
    if (!last) return $(target)
    const candidates = $(byName.get(last) ?? [])
    return last === target ? candidates : candidates.filter(target)
  }
  try {
    juice.inlineDocument(select as never, spellOutEscapes(css), { inlinePseudoElements: true })
  } catch (error) {
    throw new Error(`The custom CSS cannot be applied: ${messageOf(error)}.`)
  }
}

/** The inliner would print `content: '\201C'` as digits. */
const spellOutEscapes = (css: string): string =>
  css.replace(/\\([\da-f]{2,5}) ?/gi, (_, code: string) => String.fromCodePoint(Number.parseInt(code, 16)))
