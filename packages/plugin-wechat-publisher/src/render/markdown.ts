/// <reference path="./untyped.d.ts" />
import MarkdownIt from 'markdown-it'
import cjkFriendly from 'markdown-it-cjk-friendly'
import footnote from 'markdown-it-footnote'
import mark from 'markdown-it-mark'
import { imageSyntax } from './image-syntax.ts'
import { mathSyntax } from './math-syntax.ts'
import { noteSyntax } from './note-syntax.ts'
import { rawHtml } from './raw-html.ts'

/** Plain HTML, with formulas still as TeX in `.math` and `.math-block`, and the CSS of any `<style>` blocks. */
export function markdownToHtml(markdown: string, warn: (message: string) => void): { html: string; css: string } {
  let css = ''
  const md = new MarkdownIt({ html: true, breaks: true })
  md.use(cjkFriendly)
    .use(footnote)
    .use(mark)
    .use(mathSyntax)
    .use(imageSyntax)
    .use(noteSyntax, warn)
    .use(rawHtml, { warn, addCss: (more: string) => (css += `\n${more}`) })

  // Footnotes get their numbers later, in one sequence with the links.
  const { rules } = md.renderer
  rules.footnote_ref = (tokens, index) => `<sup data-note="${tokens[index]?.meta.id}"></sup>`
  rules.footnote_open = (tokens, index) => `<section data-note-text="${tokens[index]?.meta.id}">`
  rules.footnote_close = () => '</section>'
  for (const unused of ['footnote_block_open', 'footnote_block_close', 'footnote_anchor']) rules[unused] = () => ''

  const html = md.render(markdown)
  return { html, css }
}
