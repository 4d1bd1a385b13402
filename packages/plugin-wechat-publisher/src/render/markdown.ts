/// <reference path="./untyped.d.ts" />
import { createMarkdown } from '@x/markdown'
import footnote from 'markdown-it-footnote'
import mark from 'markdown-it-mark'
import { containerSyntax } from './container-syntax.ts'
import { doocsSyntax } from './doocs-syntax.ts'
import { imageSyntax } from './image-syntax.ts'
import { noteSyntax } from './note-syntax.ts'
import { rawHtml } from './raw-html.ts'

/** Plain HTML, with formulas still as TeX in `.math` and `.math-block`, and the CSS of any `<style>` blocks. */
export function markdownToHtml(markdown: string, warn: (message: string) => void): { html: string; css: string } {
  let css = ''
  const md = createMarkdown(warn)
  md.use(footnote)
    .use(mark)
    .use(containerSyntax, warn)
    .use(doocsSyntax)
    .use(imageSyntax)
    .use(noteSyntax, warn)
    .use(rawHtml, { warn, addCss: (more: string) => (css += `\n${more}`) })

  // Footnotes get their numbers later, in one sequence with the links.
  const { rules } = md.renderer
  rules.footnote_ref = (tokens, index) => `<sup data-note="${tokens[index]?.meta.id}"></sup>`
  rules.footnote_open = (tokens, index) => `<section data-note-text="${tokens[index]?.meta.id}">`
  rules.footnote_close = () => '</section>'
  for (const unused of ['footnote_block_open', 'footnote_block_close', 'footnote_anchor']) rules[unused] = () => ''

  const found: { footnotes?: { refs?: Record<string, number> } } = {}
  const html = md.render(markdown, found)
  for (const [label, number] of Object.entries(found.footnotes?.refs ?? {}))
    if (number < 0) warn(`Nothing refers to the footnote [^${label.slice(1)}], so it is left out.`)
  return { html, css }
}
