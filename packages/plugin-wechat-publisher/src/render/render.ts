import { messageOf, ToolError } from '@x/dsh-tools'
import type { Warn } from '@x/markdown'
import { type CheerioAPI, load } from 'cheerio/slim'
import { type Element, isText } from 'domhandler'
import { shapeBlocks } from './blocks.ts'
import { clean } from './clean.ts'
import { shapeCode } from './code.ts'
import { become, contentOf, element, isNamed, setChildren, textOf } from './dom.ts'
import { inlineCss } from './inline.ts'
import { flattenLists } from './lists.ts'
import { markdownToHtml } from './markdown.ts'
import { numberReferences } from './references.ts'
import { checkDepth, elementCounter } from './size.ts'

/** Chinese stays as it is when written out, where the default would spell each character as an entity. */
const AS_HTML = { xmlMode: false, encodeEntities: 'utf8' }
const DIGEST_LENGTH = 54
/** More than could fit in WeChat's 1 MB. */
const MAX_FORMULAS = 1500
/** What other editors draw or run. */
const UNDRAWN = /^language-(plantuml|puml|flow|sequence|infographic|dataview|dataviewjs)$/

export interface RenderOptions {
  css: string
  /** Default: the heading that opens the article. */
  title?: string
  warn: Warn
  /** Gives a picture of each Mermaid diagram as a `data:` URL, or nothing for one that stays as code. */
  drawDiagrams(sources: string[]): Promise<(string | undefined)[]>
}

export interface PlacedImage {
  url: string
  /** In CSS pixels, where that is not its width in pixels. */
  shownWidth?: number
}

export interface Rendered {
  title: string | undefined
  /** Each image's source as written, once, in reading order. */
  images: string[]
  /** The first words of its prose, for a digest. */
  opening: string
  isEmpty: boolean
  html(place: (source: string) => PlacedImage): string
}

/** Turns Markdown into the inline-styled HTML that WeChat keeps. */
export async function render(markdown: string, options: RenderOptions): Promise<Rendered> {
  const { warn } = options
  const { html, css } = markdownToHtml(markdown, warn)
  const counted = elementCounter()
  const $ = load(`<html><body>${counted(html)}`, { xml: AS_HTML })
  const body = $('body')[0] as Element
  checkDepth(body)
  const title = takeTitle($, body, options)
  const opening = openingOf($)
  await drawDiagrams($, options)
  await shapeCode($, counted)
  const formulas = await drawFormulas($, warn)
  numberReferences($, warn)
  shapeBlocks($)
  flattenLists($)
  inlineCss($, options.css + css)
  // Styles for `:root` land on the element above the body.
  body.attribs.style = `${$('html').attr('style') ?? ''};${body.attribs.style ?? ''}`
  clean(body, warn)
  for (const [holder, drawing] of formulas)
    setChildren(holder, [...spaceBefore(holder), drawing, ...takePunctuation(holder)])

  const images = $('img')
    .toArray()
    .map((node) => ({ node, source: node.attribs.src?.trim() ?? '', style: node.attribs.style ?? '' }))
  return {
    title,
    opening,
    images: [...new Set(images.map(({ source }) => source))],
    isEmpty: !images.length && !formulas.size && !textOf(body).trim(),
    html(place) {
      for (const { node, source, style } of images) {
        const { url, shownWidth } = place(source)
        // A width that the article sets comes later, and so wins.
        Object.assign(node.attribs, { src: url, style: shownWidth ? `width:${shownWidth}px;${style}` : style })
      }
      return $.html(body)
    },
  }
}

/** WeChat shows the title above the body, so a heading that repeats it is removed. */
function takeTitle($: CheerioAPI, body: Element, { title: given, warn }: RenderOptions): string | undefined {
  const heading = contentOf(body).find((node) => textOf(node).trim())
  if (!isNamed(heading, 'h1')) return given
  const text = textOf(heading).trim().replace(/\s+/g, ' ')
  if (given && given !== text) return given
  if (given || $('h1').length === 1) $(heading).replaceWith($(heading).find('img'))
  else warn('The first of several top-level headings is used as the title. Give a title in the front matter.')
  return text
}

/** Left to itself, WeChat would run headings, captions and code into the digest. */
function openingOf($: CheerioAPI): string {
  const paragraphs = $('body > p').toArray().slice(0, 20)
  const prose = [
    ...paragraphs
      .map(textOf)
      .join(' ')
      .replace(/\[toc\]/i, '')
      .replace(/\s+/g, ' ')
      .trim(),
  ]
  return prose.length > DIGEST_LENGTH ? `${prose.slice(0, DIGEST_LENGTH - 1).join('')}…` : prose.join('')
}

async function drawDiagrams($: CheerioAPI, options: RenderOptions): Promise<void> {
  for (const { attribs } of $('pre > code').toArray()) {
    const language = UNDRAWN.exec(attribs.class ?? '')?.[1]
    if (language) options.warn(`A ${language} block is shown as code. Only Mermaid diagrams are drawn.`)
  }
  const blocks = $('pre > code.language-mermaid').parent().toArray()
  if (!blocks.length) return
  const pictures = await options.drawDiagrams(blocks.map(textOf))
  blocks.forEach((block, index) => {
    const src = pictures[index]
    if (src) become(block, element('figure', '', Object.assign(element('img', ''), { attribs: { src } })))
  })
}

/** The drawings go in after styling, which their thousands of shapes would only slow down. */
async function drawFormulas($: CheerioAPI, warn: Warn): Promise<Map<Element, Element>> {
  const drawings = new Map<Element, Element>()
  const holders = $('.math, .math-block').toArray()
  if (!holders.length) return drawings
  if (holders.length > MAX_FORMULAS) throw new ToolError('LIMIT', `The article has more than ${MAX_FORMULAS} formulas.`)
  const draw = (await import('./math.ts')).mathRenderer()
  for (const holder of holders) {
    const source = textOf(holder)
    try {
      const { svg, isWide } = await draw(source, holder.name === 'section')
      if (isWide) holder.attribs.class += ' wide'
      drawings.set(holder, svg)
    } catch (error) {
      warn(`The formula ${source.trim().slice(0, 80)} is shown as text: ${messageOf(error)}.`)
      setChildren(holder, [element('code', '', holder.attribs['data-source'] ?? source)])
    }
  }
  return drawings
}

/** Cleaning moves the space between two inline elements into the second. */
const spaceBefore = (holder: Element): string[] => (textOf(holder).startsWith(' ') ? ['\u00a0'] : [])

/** A line may break after any drawing, which would start the next one with a comma. */
function takePunctuation({ name, next }: Element): string[] {
  if (name !== 'span' || !next || !isText(next)) return []
  const [marks = ''] = /^[，。、；：！？）]+/.exec(next.data) ?? []
  next.data = next.data.slice(marks.length)
  return [marks]
}
