import { type MarkdownIt, matchAt } from '@x/markdown'

const EXTENSION = String.raw`\.(?:a?png|jpe?g|jfif|gif|webp|avif|hei[cf]|svg|bmp|tiff?)`
export const IMAGE_FILE = new RegExp(`${EXTENSION}$`, 'i')
/** A path with spaces, backslashes or balanced brackets, up to an image extension and the end of the destination. */
const LOOSE_PATH = new RegExp(
  String.raw`(?:[^()<>"\n]|\([^()\n]{0,99}\)){1,1000}?${EXTENSION}(?=[ \t]*(?:[)\n]|$)|[ \t]+["'=])`,
  'iy',
)
const SIZE_SUFFIX = /[ \t]+=\d+%?(?:x\d*%?)?/y

/** Marks a source that is a note-taking app's file name, to be looked for in the whole vault. */
export const WIKI = 'wiki:'

/** Reads image paths as editors write them. It works inside the parser, so code samples are never touched. */
export function imageSyntax(md: MarkdownIt): void {
  const { escapeHtml } = md.utils
  const strict = md.helpers.parseLinkDestination
  const destination: typeof strict = (text, start, max) => {
    const result = strict(text, start, max)
    const loose = matchAt(LOOSE_PATH, text, start, max)
    const differs = loose && (!result.ok || start + loose.length > result.pos || loose.includes('\\'))
    // A line such as `[Note]: see a.png` is prose, and would vanish if taken for a definition.
    const isProse = /\]:\s*$/.test(text.slice(Math.max(0, start - 8), start)) && !/^\S*[\\/]/.test(loose ?? '')
    if (differs && !isProse && !/^\S+\s+'/.test(loose))
      Object.assign(result, { ok: true, pos: start + loose.length, str: loose })
    const size = (result.ok && matchAt(SIZE_SUFFIX, text, result.pos, max)) || ''
    return { ...result, pos: result.pos + size.length, str: result.str + size }
  }
  Object.assign(md.helpers, { parseLinkDestination: destination })
  // Paths must reach the disk as written. Links are vetted once the page is built.
  md.normalizeLink = (link) => link
  md.validateLink = () => true

  md.renderer.rules.image = (tokens, index, options, env, renderer) => {
    const token = tokens[index]
    const [source = '', suffixWidth] = (token?.attrGet('src') ?? '').split(/[ \t]+=(\d+%?)(?:x\d*%?)?$/)
    const label = renderer.renderInlineAsText(token?.children ?? [], options, env)
    const [alt = '', labelWidth] = label.split(/\|\s*(\d+)(?:x\d+)?$/)
    const attributes = Object.entries({
      src: source,
      alt,
      title: token?.attrGet('title'),
      width: suffixWidth ?? labelWidth,
    })
    return `<img${attributes.map(([name, value]) => (value ? ` ${name}="${escapeHtml(value)}"` : '')).join('')}>`
  }
}
