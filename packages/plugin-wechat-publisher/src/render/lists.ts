import type { CheerioAPI } from 'cheerio/slim'
import { type ChildNode, type Element, isText } from 'domhandler'
import { become, contentOf, element, isNamed, setChildren } from './dom.ts'

const BULLETS = ['•', '◦', '▪']
/** A list's own marker grows to the left, and a longer one such as a year is cut off by the screen's edge. */
const MAX_OUTSIDE_NUMBER = 99
const TASK = /^\[([ xX])\]\s+/

/** WeChat adds markers of its own to nested lists, so these become indented sections with markers in the text. */
export function flattenLists($: CheerioAPI): void {
  const lists = $('ul, ol')
    .toArray()
    .map((list) => ({ list, depth: $(list).parents('ul, ol').length }))
  for (const { list, depth } of lists.reverse()) {
    const items = contentOf(list).map((child) => (isNamed(child, 'li') ? child : element('li', 'stray', child)))
    const boxes = items.map(takeCheckbox)
    let number = Number.parseInt(list.attribs.start ?? '', 10)
    if (Number.isNaN(number)) number = 1
    if (depth === 0 && !boxes.some(Boolean) && number <= MAX_OUTSIDE_NUMBER) {
      // Without the section, WeChat breaks the line after an item's first inline element.
      for (const item of items) setChildren(item, [element('section', '', ...item.children)])
      setChildren(list, items)
      continue
    }
    const flat = items.map((item, index) => {
      if (item.attribs.class === 'stray') return hangingItem('\u00a0', item.children)
      const box = boxes[index]
      if (list.name === 'ol') return hangingItem(`${number++}.\u00a0${box ? `${box}\u00a0` : ''}`, item.children)
      return hangingItem(box ?? BULLETS[depth % BULLETS.length] ?? '', item.children)
    })
    become(list, element('section', depth ? 'sublist' : 'tasks', ...flat))
  }
}

/** A block whose marker hangs to the left of its first line. */
export function hangingItem(marker: string, content: (ChildNode | string)[]): Element {
  const start = content.findIndex((node) => typeof node === 'string' || !isText(node) || node.data.trim())
  const [first, ...rest] = start < 0 ? [] : content.slice(start)
  const lead = typeof first === 'object' && isNamed(first, 'p') ? first.children : first ? [first] : []
  return element('section', 'item', element('span', 'marker', marker), ...lead, ...rest)
}

function takeCheckbox(item: Element): string | undefined {
  const [first] = contentOf(item)
  const start = isNamed(first, 'p') ? first.children[0] : first
  const text = start && isText(start) ? start : undefined
  const state = text && TASK.exec(text.data)?.[1]
  if (!text || !state) return undefined
  text.data = text.data.replace(TASK, '')
  return state === ' ' ? '☐' : '☑\ufe0e'
}
