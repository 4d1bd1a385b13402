import { Image } from 'lucide-preact'
import { Lexer, Marked, type MarkedToken, type Token, type Tokens } from 'marked'
import cjkFriendly from 'marked-cjk-friendly'
import { type ComponentChildren, h, type JSX } from 'preact'
import { useMemo } from 'preact/hooks'
import { t } from '../i18n/index.ts'
import { Code } from './code.tsx'
import { Formula, formulaSyntax } from './formula.tsx'

// Tokens become elements and text nodes, never HTML, so nothing in the text can run or load.

const MAX_PARSED_CHARS = 200_000
const TOO_DEEP = /^(?: {0,3}(?:>|[-*+] (?![-*+ ]*$))){30}/m
const MAX_MARKS = 600
const marked = new Marked({ breaks: true, extensions: formulaSyntax }, cjkFriendly())

/** Unclosed marks cost the square of their number, and a model that is stuck writes thousands. Those stay as text. */
class BoundedLexer extends Lexer {
  override inlineTokens(source: string, tokens: Token[] = []): Token[] {
    if (source.split(/[*_~[]/, MAX_MARKS).length < MAX_MARKS) return super.inlineTokens(source, tokens)
    tokens.push({ type: 'text', raw: source, text: source })
    return tokens
  }
}

export function MarkdownBlocks({ text }: { text: string }): ComponentChildren {
  const blocks = useMemo(() => parse(text), [text])
  return blocks?.map((token, index) => <Block key={index} token={token} />) ?? <Code text={text} />
}

function parse(text: string): Token[] | undefined {
  try {
    return text.length <= MAX_PARSED_CHARS && !TOO_DEEP.test(text)
      ? new BoundedLexer(marked.defaults).lex(text)
      : undefined
  } catch {
    // Nesting too deep for the parser.
    return undefined
  }
}

/** While an answer streams in, only its last block is drawn again. */
function Block({ token }: { token: Token }): ComponentChildren {
  return useMemo(() => draw(token), [token.raw])
}

const drawAll = (tokens: Token[] = []): ComponentChildren => tokens.map(draw)

function draw(given: Token): ComponentChildren {
  const token = given as MarkedToken
  switch (token.type) {
    case 'space':
    case 'def':
      return null
    case 'paragraph':
      return <p>{drawAll(token.tokens)}</p>
    case 'heading':
      // The screen has the one h1.
      return h(`h${Math.min(6, Math.max(2, token.depth))}`, { class: `level-${token.depth}` }, drawAll(token.tokens))
    case 'blockquote':
    case 'strong':
    case 'em':
    case 'del':
      return h(token.type, null, drawAll(token.tokens))
    case 'br':
    case 'hr':
      return h(token.type, null)
    case 'code':
      return <Code text={token.text} language={token.lang?.split(/\s/)[0]} class="listing" />
    case 'codespan':
      return <code>{token.text}</code>
    case 'list': {
      const items = token.items.map((item) => h('li', { class: item.task ? 'task' : '' }, drawAll(item.tokens)))
      return token.ordered ? <ol start={Number(token.start)}>{items}</ol> : <ul>{items}</ul>
    }
    case 'checkbox':
      return token.checked ? '☑ ' : '☐ '
    case 'table':
      return drawTable(token)
    case 'link':
      return link(token.href, drawAll(token.tokens))
    case 'image':
      return link(token.href, [<Image key="icon" />, ` ${token.text || t.image}`])
    case 'escape':
      return token.text
    case 'text':
      return token.tokens ? drawAll(token.tokens) : decodeEntities(token.text)
    case 'html':
      if (/^<br\s*\/?>$/i.test(token.raw)) return <br />
      return token.block ? <p class="literal">{token.raw.trimEnd()}</p> : token.raw
    default:
      return given.type === 'formula' ? <Formula token={given} /> : given.raw
  }
}

function drawTable({ header, rows }: Tokens.Table): JSX.Element {
  const row = (tag: 'th' | 'td', cells: Tokens.TableCell[]): JSX.Element => (
    <tr>{cells.map(({ tokens, align }) => h(tag, { style: { textAlign: align } }, drawAll(tokens)))}</tr>
  )
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must be able to reach it
    <div class="table" tabIndex={0}>
      <table>
        <thead>{row('th', header)}</thead>
        <tbody>{rows.map((cells) => row('td', cells))}</tbody>
      </table>
    </div>
  )
}

function link(href: string, label: ComponentChildren): ComponentChildren {
  if (!/^(https?:\/\/|mailto:)/i.test(href)) return <span title={href}>{label}</span>
  return (
    <a href={href} title={href} target="_blank" rel="noopener noreferrer">
      {label}
    </a>
  )
}

const decodeEntities = (text: string): string =>
  text.replace(/&#?\w+;/g, (entity) => new DOMParser().parseFromString(`<p>${entity}`, 'text/html').body.textContent)
