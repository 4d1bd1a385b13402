import type { CheerioAPI } from 'cheerio/slim'
import { type Element, isText } from 'domhandler'
import { become, contentOf, copyOf, element, isNamed, setChildren, textOf } from './dom.ts'
import { IMAGE_FILE } from './image-syntax.ts'

const CALLOUT = /^\[!(\w+)\][+-]?[ \t]*/
const CALLOUT_TITLES = new Map(
  Object.entries({
    note: '说明',
    info: '说明',
    tip: '提示',
    important: '重要',
    warning: '注意',
    caution: '警告',
    danger: '警告',
    abstract: '摘要',
    summary: '摘要',
    todo: '待办',
    question: '问题',
    faq: '问题',
    example: '示例',
    quote: '引用',
    details: '详情',
  }),
)
/** The alt text that editors put on a pasted image. */
const STOCK_ALT = /^((pasted )?image|img|alt( text)?|screenshot|图片|截图|截屏|在这里插入图片描述)?[\s\d._-]*$/i

/** Gives figures, tables, callouts and a `[TOC]` the markup that themes style. */
export function shapeBlocks($: CheerioAPI): void {
  for (const node of $('[align], font[color], img[width]').toArray()) keepOldStyle(node)
  const paragraphs = $('p').toArray()
  const marker = paragraphs.find((paragraph) => /^\[toc\]$/i.test(textOf(paragraph)))
  if (marker) become(marker, contents($))
  for (const paragraph of paragraphs) {
    const [image, ...others] = contentOf(paragraph)
    if (!isNamed(image, 'img') || others.length || paragraph.attribs.style) continue
    const { alt = '', title } = image.attribs
    const caption = title ?? (STOCK_ALT.test(alt) || IMAGE_FILE.test(alt) ? '' : alt)
    become(paragraph, element('figure', '', image, ...(caption ? [element('figcaption', '', caption)] : [])))
  }
  for (const table of $('table').toArray()) become(table, element('section', 'table', copyOf(table)))
  // Chinese text can break anywhere, so a phone would squeeze a wide table into columns of single characters.
  for (const cell of $('td').toArray()) $(cell).addClass(columns(textOf(cell)) > 10 ? 'long' : 'short')
  for (const quote of $('blockquote').toArray()) {
    const [paragraph] = contentOf(quote)
    if (isNamed(paragraph, 'p')) shapeCallout(quote, paragraph)
  }
}

/** WeChat has no anchors, so the headings are listed without links. A heading alone at its level is only a title. */
function contents($: CheerioAPI): Element {
  const levels = ['h1', 'h2', 'h3'].map((name) => $(name).toArray())
  const top = levels.find(({ length }) => length > 1) ?? levels.flat()
  return element('ul', 'contents', ...top.map((heading) => element('li', '', textOf(heading))))
}

const columns = (text: string): number => text.length + (text.match(/[\u2e80-\uffef]/g)?.length ?? 0)

function keepOldStyle({ name, attribs }: Element): void {
  const { align = '', color = '', width = '', style = '' } = attribs
  const declarations = [
    name !== 'img' && /^[a-z]+$/i.test(align) && `text-align:${align}`,
    /^#?\w+$/.test(color) && `color:${color}`,
    name === 'img' && /^[\d.]+(px|%)?$/.test(width) && `width:${width.replace(/\d$/, '$&px')}`,
    style,
  ]
  attribs.style = declarations.filter(Boolean).join(';')
}

function shapeCallout(quote: Element, paragraph: Element): void {
  const [opening] = paragraph.children
  if (!opening || !isText(opening)) return
  const kind = CALLOUT.exec(opening.data)?.[1]?.toLowerCase()
  if (!kind) return
  opening.data = opening.data.replace(CALLOUT, '')
  const lineEnd = paragraph.children.findIndex((node) => isNamed(node, 'br'))
  const line = paragraph.children.slice(0, lineEnd < 0 ? undefined : lineEnd)
  const body = lineEnd < 0 ? [] : [element('p', '', ...paragraph.children.slice(lineEnd + 1))]
  const stock = /\p{Script=Han}/u.test(textOf(quote)) && CALLOUT_TITLES.get(kind)
  const title = line.some((node) => textOf(node).trim()) ? line : [stock || kind.toUpperCase()]
  quote.attribs.class = `callout ${kind}`
  const rest = quote.children.filter((node) => node !== paragraph)
  setChildren(quote, [element('p', 'callout-title', ...title), ...body, ...rest])
}
