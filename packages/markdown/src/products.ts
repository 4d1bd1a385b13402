import type MarkdownIt from 'markdown-it'
import type { Delimiter, Token } from 'markdown-it'
import { excerpt, type Warn } from './scanning.ts'

const STAR = '*'.charCodeAt(0)
const ENDS_OPERAND = /[\p{L}\p{N})）%]$/u
const STARTS_OPERAND = /^[\p{L}\p{N}(（]/u
/** Alone beside a star, as in `考虑*击穿*与*雪崩*`, these join two phrases in italics. */
const CONJUNCTION = /^(?:[与和或及]|以及|或者|还是)$/

/** `单价*数量*折扣` and `这是*重点*内容` have one shape. Stars that show cost less than a product that is lost. */
export function products(md: MarkdownIt, warn: Warn): void {
  md.inline.ruler2.after('balance_pairs', 'products', ({ tokens, delimiters, tokens_meta }) => {
    unpair(delimiters, tokens, warn)
    for (const meta of tokens_meta) if (meta) unpair(meta.delimiters, tokens, warn)
    return true
  })
}

function unpair(delimiters: Delimiter[], tokens: Token[], warn: Warn): void {
  const beside = (index: number): string => tokens[index]?.content.replace(CONJUNCTION, '') ?? ''
  const mayMultiply = ({ marker, length, token }: Delimiter): boolean =>
    marker === STAR &&
    length === 1 &&
    ENDS_OPERAND.test(beside(token - 1).slice(-2)) &&
    STARTS_OPERAND.test(beside(token + 1))
  for (const opener of delimiters) {
    const closer = delimiters[opener.end]
    if (!closer || !mayMultiply(opener) || !mayMultiply(closer)) continue
    opener.end = -1
    const inside = tokens.slice(opener.token, closer.token + 1).map(({ content }) => content)
    warn(
      `The stars of "${excerpt(inside.join(''))}" may multiply, so they are shown as written. Write \\* for a star, or <em>…</em> for italics.`,
    )
  }
}
