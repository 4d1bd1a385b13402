import { messageOf, ToolError } from '@x/dsh-tools'
import { type CheerioAPI, load } from 'cheerio/slim'
import { type Element, isText } from 'domhandler'
// The inliner alone: the main entry also loads two HTTP clients, and takes several times as long.
import withInliner from 'juice/lib/inline.js'
import { shapeBlocks } from './blocks.ts'
import { clean } from './clean.ts'
import { shapeCode } from './code.ts'
import { become, contentOf, element, isNamed, setChildren, textOf } from './dom.ts'
import { flattenLists } from './lists.ts'
import { markdownToHtml } from './markdown.ts'
import { numberReferences } from './references.ts'
import { wellFormed } from './style.ts'

const juice = withInliner({})
/** Chinese stays as it is when written out, where the default would spell each character as an entity. */
const AS_HTML = { xmlMode: false, encodeEntities: 'utf8' }
const DIGEST_LENGTH = 54
/** More than could fit in WeChat's 1 MB. */
const MAX_FORMULAS = 1500

type Warn = (message: string) => void

export interface RenderOptions {
  css: string
  /** Default: the heading that opens the article. */
  title?: string
  warn: Warn
  /** Gives a picture of each Mermaid diagram as a `data:` URL, or nothing for one that stays as code. */
  drawDiagrams(sources: string[]): Promise<(string | undefined)[]>
}

export interface Rendered {
  title: string | undefined
  /** Each image's source as written, once, in reading order. */
  images: string[]
  /** The first words of its prose, for a digest. */
  opening: string
  isEmpty: boolean
  html(urlOf: (source: string) => string): string
}

/** Turns Markdown into the inline-styled HTML that WeChat keeps. */
export async function render(markdown: string, options: RenderOptions): Promise<Rendered> {
  const { warn } = options
  const { html, css } = markdownToHtml(markdown, warn)
  const $ = load(`<html><body>${html}`, { xml: AS_HTML })
  const body = $('body')[0] as Element
  const title = takeTitle($, body, options.title)
  const opening = openingOf($)
  await drawDiagrams($, options)
  await shapeCode($)
  const formulas = await drawFormulas($, warn)
  numberReferences($, warn)
  shapeBlocks($)
  flattenLists($)
  for (const { attribs } of $('[style]').toArray()) attribs.style = wellFormed(attribs.style ?? '')
  juice.inlineDocument($, spellOutEscapes(options.css + css), { inlinePseudoElements: true })
  // Styles for `:root` land on the element above the body.
  body.attribs.style = `${$('html').attr('style') ?? ''};${body.attribs.style ?? ''}`
  clean(body, warn)
  for (const [holder, drawing] of formulas) setChildren(holder, [drawing, ...takePunctuation(holder)])

  const images = $('img')
    .toArray()
    .map((node) => ({ node, source: node.attribs.src?.trim() ?? '' }))
  return {
    title,
    opening,
    images: [...new Set(images.map(({ source }) => source))],
    isEmpty: !images.length && !formulas.size && !textOf(body).trim(),
    html(urlOf) {
      for (const { node, source } of images) node.attribs.src = urlOf(source)
      return $.html(body)
    },
  }
}

/** WeChat shows the title above the body, so a heading that repeats it is removed. */
function takeTitle($: CheerioAPI, body: Element, given: string | undefined): string | undefined {
  const heading = contentOf(body).find((node) => textOf(node).trim())
  if (!isNamed(heading, 'h1')) return given
  const text = textOf(heading).trim().replace(/\s+/g, ' ')
  if (given && given !== text) return given
  $(heading).replaceWith($(heading).find('img'))
  return text
}

/** Left to itself, WeChat would run headings, captions and code into the digest. */
function openingOf($: CheerioAPI): string {
  const paragraphs = $('body > p').toArray().slice(0, 20)
  const prose = [...paragraphs.map(textOf).join(' ').replace(/\s+/g, ' ').trim()]
  return prose.length > DIGEST_LENGTH ? `${prose.slice(0, DIGEST_LENGTH - 1).join('')}…` : prose.join('')
}

async function drawDiagrams($: CheerioAPI, options: RenderOptions): Promise<void> {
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
      drawings.set(holder, await draw(source, holder.name === 'section'))
    } catch (error) {
      warn(`The formula ${source.trim().slice(0, 80)} is shown as text: ${messageOf(error)}.`)
      setChildren(holder, [element('code', '', source)])
    }
  }
  return drawings
}

/** A line may break after any drawing, which would start the next one with a comma. */
function takePunctuation({ name, next }: Element): string[] {
  if (name !== 'span' || !next || !isText(next)) return []
  const [marks = ''] = /^[，。、；：！？）]+/.exec(next.data) ?? []
  next.data = next.data.slice(marks.length)
  return [marks]
}

/** The inliner would print `content: '\201C'` as digits. */
const spellOutEscapes = (css: string): string =>
  css.replace(/\\([\da-f]{2,5}) ?/gi, (_, code: string) => String.fromCodePoint(Number.parseInt(code, 16)))
