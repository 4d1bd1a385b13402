import { createMarkdown, type Token } from '@x/markdown'
import { Image } from 'lucide-preact'
import { type ComponentChildren, h } from 'preact'
import { useMemo } from 'preact/hooks'
import { t } from '../i18n/index.ts'
import { Code } from './code.tsx'
import { Formula } from './formula.tsx'

// Tokens become elements and text nodes, never HTML, so nothing in the text can run or load.

const MAX_PARSED_CHARS = 200_000
/** A model that is stuck on one mark nests thousands deep, and the parser drops what lies past 100. */
const MAX_DEPTH = 60
/** A cell keeps room for this many Chinese characters a line, where a phone would leave room for one. */
const MIN_CELL_CHARS = 10
const TASK = /^\[([ x])\] +/i

const markdown = createMarkdown()
// `link` below decides what may be opened.
markdown.validateLink = () => true
markdown.core.ruler.push('tasks', markTasks)

interface Node {
  token: Token
  children: Node[]
}

export function MarkdownBlocks({ text }: { text: string }): ComponentChildren {
  const blocks = useMemo(() => parse(text), [text])
  return blocks?.map((node, index) => <Block key={index} node={node} />) ?? <Code text={text} />
}

function parse(text: string): Node[] | undefined {
  try {
    return text.length <= MAX_PARSED_CHARS ? treeOf(markdown.parse(text, {})) : undefined
  } catch {
    return undefined
  }
}

/** The parser gives a flat list, in which a token opens or closes an element. */
function treeOf(tokens: Token[]): Node[] {
  const open: Node[][] = [[]]
  for (const token of tokens) {
    if (token.nesting < 0) {
      open.pop()
      continue
    }
    const children = token.children ? treeOf(token.children) : []
    open.at(-1)?.push({ token, children })
    if (token.nesting > 0 && open.push(children) > MAX_DEPTH) throw new RangeError('The text nests too deep.')
  }
  return open[0] as Node[]
}

/** While an answer streams in, only its last block is drawn again. */
function Block({ node }: { node: Node }): ComponentChildren {
  return useMemo(() => draw(node), [signatureOf(node)])
}

const signatureOf = ({ token: { tag, hidden, info, attrs, content }, children }: Node): string =>
  `<${tag} ${hidden} ${info} ${attrs}>${children.length ? children.map(signatureOf).join('') : content}</>`

const textOf = ({ token, children }: Node): string => (children.length ? children.map(textOf).join('') : token.content)

function draw(node: Node): ComponentChildren {
  const { token } = node
  const { type, tag, content } = token
  const children = node.children.map(draw)
  switch (type) {
    case 'inline':
      return children
    case 'paragraph_open':
      return token.hidden ? children : <p>{children}</p>
    case 'heading_open':
      // The screen has the one h1.
      return h(tag === 'h1' ? 'h2' : tag, { class: `level-${tag.slice(1)}` }, children)
    case 'softbreak':
    case 'hardbreak':
    case 'hr':
      return h(tag, null)
    case 'fence':
    case 'code_block':
      return <Code text={content.replace(/\n$/, '')} language={/\S+/.exec(token.info)?.[0]} class="listing" />
    case 'code_inline':
      return <code>{content}</code>
    case 'ordered_list_open': {
      const start = Number(token.attrGet('start') ?? 1)
      const digits = String(start + children.length - 1).length
      return (
        <ol start={start} style={{ paddingLeft: `max(1.6em, ${digits + 1}ch)` }}>
          {children}
        </ol>
      )
    }
    case 'list_item_open':
      return <li class={token.meta?.isTask ? 'task' : ''}>{children}</li>
    case 'table_open':
      return (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must be able to reach it
        <div class="table" tabIndex={0}>
          <table>{children}</table>
        </div>
      )
    case 'th_open':
    case 'td_open': {
      const chinese = textOf(node).match(/[\u2e80-\uffef]/g)?.length ?? 0
      const style = `min-width:${Math.min(chinese, MIN_CELL_CHARS)}em;${token.attrGet('style') ?? ''}`
      return h(tag, { style, colSpan: token.attrGet('colspan') }, children)
    }
    case 'link_open':
      return link(token.attrGet('href') ?? '', children)
    case 'image':
      return link(token.attrGet('src') ?? '', [<Image key="icon" />, ` ${textOf(node) || t.image}`])
    case 'formula':
    case 'formula_block':
      return <Formula tex={content} source={token.markup} isDisplay={type !== 'formula' || token.info === 'display'} />
    case 'html_inline':
    case 'html_block':
      if (/^<br\s*\/?>\s*$/i.test(content)) return <br />
      return token.block ? <p class="literal">{content.trimEnd()}</p> : content
    default:
      return token.nesting ? h(tag, null, children) : content
  }
}

/** Turns the `[x]` that starts a list's item into a box. */
function markTasks({ tokens }: { tokens: Token[] }): void {
  tokens.forEach((item, index) => {
    const text = item.type === 'list_item_open' ? tokens[index + 2]?.children?.[0] : undefined
    if (text?.type !== 'text' || !TASK.test(text.content)) return
    text.content = text.content.replace(TASK, (_, mark) => (mark === ' ' ? '☐ ' : '☑ '))
    item.meta = { isTask: true }
  })
}

function link(href: string, label: ComponentChildren): ComponentChildren {
  if (!/^(https?:\/\/|mailto:)/i.test(href)) return <span title={href}>{label}</span>
  return (
    <a href={href} title={href} target="_blank" rel="noopener noreferrer">
      {label}
    </a>
  )
}
