import { type MarkdownIt, matchAt } from '@x/markdown'

/** The base has a Chinese character, so `list[i]{x}` is left alone. */
const RUBY = /\[(?=[^[\]\n]{0,40}\p{sc=Han})[^[\]\n]{1,40}\](?:\{[^{}\n]{1,200}\}|\^\([^()\n]{1,200}\))/uy
const PICTURE = String.raw`!\[[^\]\n]{0,200}\]\([^)\n]{1,1000}\)`
const SLIDER = new RegExp(String.raw`^<(${PICTURE}(?:\s*,\s*${PICTURE})*)>$`)

/** What doocs/md adds: readings above characters, as `[汉字]{hàn zì}`, and a slider, as `<![](a.png),![](b.png)>`. */
export function doocsSyntax(md: MarkdownIt): void {
  md.inline.ruler.before('link', 'ruby', (state, silent) => {
    const found = silent ? undefined : matchAt(RUBY, state.src, state.pos, state.posMax)
    if (!found) return false
    const [base, reading] = md.utils.escapeHtml(found.slice(1, -1)).split(/\](?:\{|\^\()/)
    state.push('html_inline', '', 0).content = `<ruby>${base}<rt>${reading}</rt></ruby>`
    state.pos += found.length
    return true
  })

  // A slider's pictures are shown one under another.
  md.core.ruler.before('inline', 'slider', ({ tokens }) => {
    for (const token of tokens) {
      const pictures = token.type === 'inline' && SLIDER.exec(token.content)?.[1]
      if (pictures) token.content = pictures.replace(/\)\s*,\s*!\[/g, ')\n![')
    }
  })
}
