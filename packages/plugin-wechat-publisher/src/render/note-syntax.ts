import { excerpt, type MarkdownIt, matchAt, resumeAfter } from '@x/markdown'
import { IMAGE_FILE, WIKI } from './image-syntax.ts'

// `[[1]](url)` is a citation and `list[[i]]` is code, so neither counts.
const WIKI_LINK = /!\[\[[^[\]\n]+\]\]|(?<![\w\]])\[\[(?!\d+\]\])[^[\]\n]+\]\](?![([])/y
const COMMENT = /(?<!\d)%%[\s\S]*?%%/y
/** As in Jupyter's `%%time` and `%%bash`, or a batch file's `%%i` and `%%~nj`, both marks start a name. */
const STARTS_NAMES = /^%%[a-z~].*%%[a-z~]$/is
/** It ends its block. `2 ^10` and `a ^n` are powers, and `^_^` is a face. */
const BLOCK_ID = /(?:^|\s|(?<=[。！？]|\]\]))\^(?:[\da-z]{6}|[a-z][\da-z-]{2,})$/i

/** Obsidian's embeds, links between notes, block ids and private comments. */
export function noteSyntax(md: MarkdownIt, warn: (message: string) => void): void {
  md.inline.ruler.before('link', 'wiki_link', (state, silent) => {
    const found = silent ? undefined : matchAt(WIKI_LINK, state.src, state.pos, state.posMax)
    if (!found) return false
    state.pos += found.length
    const isEmbed = found.startsWith('!')
    const [target = '', ...labels] = found
      .slice(isEmbed ? 3 : 2, -2)
      .split('|')
      .map((part) => part.trim())
    // Themes read what follows a `#` as a place on the page.
    const file = target.replace(/#[\w-]+$/, '')
    if (isEmbed && IMAGE_FILE.test(file)) {
      const label = Object.assign(new state.Token('text', '', 0), { content: ['', ...labels].join('|') })
      label.content = label.content.replace(/^\|(?!\d+(x\d+)?$)/, '')
      Object.assign(state.push('image', 'img', 0), { attrs: [['src', WIKI + file]], children: [label] })
    } else {
      if (isEmbed) warn(`${found} is not an image, so only its name is shown.`)
      state.pending += labels.at(-1) ?? target.replace(/(?<=.)#\^[\w-]+$|^#/, '')
    }
    return true
  })

  md.core.ruler.before('inline', 'block_id', ({ tokens }) => {
    tokens.forEach((token, index) => {
      if (token.type === 'inline' && /^(paragraph|heading)_open$/.test(tokens[index - 1]?.type ?? ''))
        token.content = token.content.replace(BLOCK_ID, '')
    })
  })

  const commentAt = (text: string, start: number, max: number): string | undefined => {
    const found = matchAt(COMMENT, text, start, max)
    if (!found || !STARTS_NAMES.test(text.slice(start, start + found.length + 1))) return found
    warn(`${excerpt(found)} is shown as written. If it is a private comment, put a space after each %%.`)
    return undefined
  }

  md.inline.ruler.before('emphasis', 'comment', (state) => {
    const found = commentAt(state.src, state.pos, state.posMax)
    state.pos += found?.length ?? 0
    return !!found
  })

  // A comment that starts a line may run over several paragraphs.
  md.block.ruler.before(
    'fence',
    'comment',
    (state, first, end, silent) => {
      const start = (state.bMarks[first] ?? 0) + (state.tShift[first] ?? 0)
      const found = commentAt(state.src, start, state.eMarks[end - 1] ?? 0)
      if (!found) return false
      const last = first + found.split('\n').length - 1
      const rest = state.src.slice(start + found.length, state.eMarks[last]).trim()
      if (rest && last === first) return false
      if (silent) return true
      resumeAfter(state, last, rest)
      return true
    },
    { alt: ['paragraph'] },
  )
}
