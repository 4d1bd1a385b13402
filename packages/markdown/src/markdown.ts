import MarkdownIt, { type Token } from 'markdown-it'
import cjkFriendly from 'markdown-it-cjk-friendly'
import { definitions } from './definitions.ts'
import { formulas } from './formulas.ts'
import { links } from './links.ts'
import { plainMarks } from './marks.ts'
import { writtenNumbers } from './numbering.ts'
import { products } from './products.ts'
import type { Warn } from './scanning.ts'
import { tables } from './tables.ts'

export type { MarkdownIt, Token }

/**
 * A markdown-it parser that keeps the meaning of ordinary text. It passes HTML through, so the caller vets that.
 *
 * @example createMarkdown().render('需要3~5天，原价20$，面积是 $ \\pi r^2 $')
 */
export function createMarkdown(warn: Warn = () => {}): MarkdownIt {
  return new MarkdownIt({ html: true, breaks: true, linkify: true })
    .use(cjkFriendly)
    .use(plainMarks, warn)
    .use(products, warn)
    .use(writtenNumbers)
    .use(links)
    .use(definitions, warn)
    .use(formulas, warn)
    .use(tables, warn)
}
