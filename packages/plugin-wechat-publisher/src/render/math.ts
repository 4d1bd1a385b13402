import type { LiteElement } from '@mathjax/src/js/adaptors/lite/Element.js'
import { liteAdaptor } from '@mathjax/src/js/adaptors/liteAdaptor.js'
import { HTMLHandler } from '@mathjax/src/js/handlers/html/HTMLHandler.js'
import { MhchemReplacements } from '@mathjax/src/js/input/tex/mhchem/MhchemConfiguration.js'
import { TeX } from '@mathjax/src/js/input/tex.js'
import { mathjax } from '@mathjax/src/js/mathjax.js'
import { SVG } from '@mathjax/src/js/output/svg.js'
import '@mathjax/src/js/util/asyncLoad/esm.js'
import '@mathjax/src/js/input/tex/ams/AmsConfiguration.js'
import '@mathjax/src/js/input/tex/boldsymbol/BoldsymbolConfiguration.js'
import '@mathjax/src/js/input/tex/braket/BraketConfiguration.js'
import '@mathjax/src/js/input/tex/cancel/CancelConfiguration.js'
import '@mathjax/src/js/input/tex/color/ColorConfiguration.js'
import '@mathjax/src/js/input/tex/configmacros/ConfigMacrosConfiguration.js'
import '@mathjax/src/js/input/tex/gensymb/GensymbConfiguration.js'
import '@mathjax/src/js/input/tex/mathtools/MathtoolsConfiguration.js'
import '@mathjax/src/js/input/tex/newcommand/NewcommandConfiguration.js'
import { Element, Text } from 'domhandler'
import { setChildren } from './dom.ts'

const PACKAGES = [
  'base',
  'ams',
  'boldsymbol',
  'braket',
  'cancel',
  'color',
  'configmacros',
  'gensymb',
  'mathtools',
  'mhchem',
  'newcommand',
]
/** What the chat, KaTeX and so many writers take for granted, and MathJax lacks. */
const MACROS = {
  bm: ['\\boldsymbol{#1}', 1],
  argmax: '\\operatorname*{arg\\,max}',
  argmin: '\\operatorname*{arg\\,min}',
  longrightleftharpoons: '\\xrightleftharpoons{}',
  tripledash: '\\text{┄}',
  ...Object.fromEntries([...'NZR'].map((set) => [set, `\\mathbb{${set}}`])),
}
const MAX_LENGTH = 5000
const PHONE_WIDTH_EX = 36
const SHAPES = /^(svg|g|path|rect|line|polygon|ellipse|text)$/
const DRAWING =
  /^(xmlns|viewBox|preserveAspectRatio|[xy][12]?|[cr][xy]|width|height|d|points|transform|fill|stroke(-width|-dasharray)?|font-(size|family|style|weight))$/

// These would put in arrows from a font that is not installed.
MhchemReplacements.clear()

const adaptor = liteAdaptor()
const handler = new HTMLHandler(adaptor)
// One output for all articles, since it holds the glyphs loaded so far. WeChat strips shared glyph definitions.
const output = new SVG({ fontCache: 'none', linebreaks: { inline: false } })

/** Makes the function that draws one article's formulas, with macros that last for that article alone. */
export function mathRenderer(): (source: string, display: boolean) => Promise<{ svg: Element; isWide: boolean }> {
  const formatError = (_: unknown, error: { message: string }): never => {
    throw new Error(error.message)
  }
  const page = handler.create(adaptor.parse(''), {
    InputJax: new TeX({ packages: PACKAGES, macros: MACROS, formatError }),
    OutputJax: output,
  })
  return async (source, display) => {
    if (source.length > MAX_LENGTH) throw new Error(`it has more than ${MAX_LENGTH} characters`)
    const container = (await mathjax.handleRetriesFor(() => page.convert(source, { display }))) as LiteElement
    const drawn = adaptor.tags(container, 'svg')[0] as LiteElement
    const svg = copyDrawing(drawn)
    const { width, height, ...attributes } = svg.attribs
    const placement = ['vertical-align', 'min-width'].flatMap((name) => {
      const value = adaptor.getStyle(drawn, name)
      return value ? [`${name}:${value}`] : []
    })
    // WeChat drops the size attributes, and shrinks a wide formula that should scroll.
    const isWide = Number.parseFloat(width ?? '') > PHONE_WIDTH_EX
    const limit = display || isWide ? 'max-width:none!important' : 'max-width:100%'
    const style = [`width:${width}`, `height:${height}`, ...placement, limit].join(';')
    svg.attribs = { ...attributes, role: 'img', 'aria-label': source.trim(), style }
    return { svg, isWide }
  }
}

/** Copies shapes and nothing else: TeX can ask for links and styles, and MathJax's notes double the size. */
function copyDrawing(node: LiteElement): Element {
  const kept = Object.entries(node.attributes).filter(([name, value]) => DRAWING.test(name) && !/url\(/i.test(value))
  const copy = new Element(
    SHAPES.test(node.kind) ? node.kind : 'g',
    Object.fromEntries(kept.map(([name, value]) => [name, String(value)])),
  )
  // These come from MathJax's style sheet on an ordinary page.
  if ('data-line' in node.attributes || 'data-frame' in node.attributes)
    Object.assign(copy.attribs, { 'stroke-width': '70', fill: 'none' })
  if ('data-table' in node.attributes || 'data-labels' in node.attributes) copy.attribs.style = 'overflow:visible'
  const children = node.children.flatMap((child) => {
    if (!('attributes' in child)) return node.kind === 'text' ? [new Text(child.value)] : []
    const drawing = copyDrawing(child)
    return drawing.name === 'g' && !Object.keys(drawing.attribs).length ? drawing.children : [drawing]
  })
  setChildren(copy, children)
  return copy
}
