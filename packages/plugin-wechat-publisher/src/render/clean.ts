import { type ChildNode, type Element, isTag, isText } from 'domhandler'
import { isBlock, isNamed, leadingText, setChildren } from './dom.ts'
import { cleanStyle, type Variables } from './style.ts'

const as = (name: string | undefined, tags: string): [string, string][] =>
  tags.split(' ').map((tag) => [tag, name ?? tag])

/** Each tag that an article may use, and the one that WeChat gets. */
export const TAGS = new Map([
  ...as(undefined, 'section p h1 h2 h3 h4 h5 h6 blockquote ul ol li pre code figure figcaption img br hr'),
  ...as(undefined, 'table caption thead tbody tfoot tr th td span strong em b i u s del sub sup a ruby rt'),
  ...as('section', 'div center details summary dl dt dd article aside header footer'),
  ...as('span', 'mark kbd font small big abbr cite q ins rp picture source colgroup col wbr'),
  ...as('s', 'strike'),
])

const ATTRIBUTES = new Map([
  ['a', ['href']],
  ['img', ['src', 'alt']],
  ['ol', ['start']],
  ['td', ['colspan', 'rowspan']],
  ['th', ['colspan', 'rowspan']],
])

/** Leaves only the tags, attributes, styles and white space that come through WeChat's filter unchanged. */
export function clean(node: Element, warn: (message: string) => void, inherited: Variables = new Map()): void {
  const { style, variables } = cleanStyle(node.attribs.style ?? '', inherited, warn)
  node.name = TAGS.get(node.name) ?? 'section'
  const kept = Object.entries(node.attribs).filter(([name]) => ATTRIBUTES.get(node.name)?.includes(name))
  node.attribs = { ...Object.fromEntries(kept), ...(style && { style }) }
  for (const child of node.children) if (isTag(child)) clean(child, warn, variables)
  setChildren(
    node,
    node.children.filter((child) => (isText(child) ? keepText(child, node) : isWorthKeeping(child))),
  )
}

const isWorthKeeping = (node: ChildNode): boolean =>
  isTag(node) && (node.children.length > 0 || !(node.name === 'p' || (node.name === 'span' && !node.attribs.style)))

/** WeChat turns white space between blocks into empty items, and drops it between inline elements. */
function keepText(text: ChildNode & { data: string }, parent: Element): boolean {
  const { prev, next } = text
  const endsLine = (sibling: ChildNode | null): boolean =>
    sibling ? isBlock(sibling) || isNamed(sibling, 'br') : isBlock(parent)
  text.data = text.data.replace(/[ \t\r\n]+/g, ' ')
  if (endsLine(prev)) text.data = text.data.replace(/^ /, '')
  if (endsLine(next)) text.data = text.data.replace(/ $/, '')
  if (/[^ \u00a0]/.test(text.data)) return true
  const host =
    isNamed(next, 'span', 'strong', 'em', 'b', 'i') &&
    !/background|border/.test(next.attribs.style ?? '') &&
    leadingText(next)
  if (host) host.data = text.data + host.data
  else text.data = text.data.replace(' ', '\u00a0')
  return !host && text.data !== ''
}
