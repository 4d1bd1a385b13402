import { isUtf8 } from 'node:buffer'
import { readFile } from 'node:fs/promises'
import { dirname, parse } from 'node:path'
import { type ToolContext, ToolError } from '@x/dsh-tools'
import { type Settings, THEME_NAMES, type ThemeName } from '../config.ts'
import { ImageSources } from '../images/sources.ts'
import { type Rendered, render } from '../render/render.ts'
import { THEMES } from '../render/themes.ts'
import type { PreviewRequest } from '../service.ts'
import { splitFrontMatter } from './front-matter.ts'

const MAX_FILE_BYTES = 50_000_000
const MAX_CONTENT_BYTES = 1_000_000
/** The largest body that WeChat has been seen to save. */
const SAFE_CONTENT_BYTES = 690_000
const MAX_IMAGES = 300
const MAX_LENGTHS = { title: 64, author: 16, digest: 120 }
const TYPICAL_IMAGE_URL = 'x'.repeat(170)

export interface Article {
  /** The file's real path. */
  file: string
  fields: { title: string; author: string; digest: string; sourceUrl: string }
  cover: string | undefined
  theme: ThemeName
  body: Rendered
  sources: ImageSources
  /** What stops it from being published. */
  problems: string[]
  warnings: string[]
}

/** Reads and renders an article, and checks it against WeChat's limits. Its images are not read yet. */
export async function loadArticle(request: PreviewRequest, call: ToolContext, settings: Settings): Promise<Article> {
  const file = await call.fs.realPath(request.markdownPath)
  const { fields: written, body: markdown } = await splitFrontMatter(await readMarkdown(file, call))
  const warnings = new Set<string>()
  const warn = (message: string): void => void warnings.add(message)
  const asked = request.theme ?? written.theme
  const theme = THEME_NAMES.find((name) => name === asked) ?? settings.theme
  if (asked && asked !== theme)
    warn(`There is no theme "${asked}", so ${theme} is used. The themes are ${THEME_NAMES.join(', ')}.`)

  // The operator chose this file, so it does not pass the fence.
  const customCss = settings.customCss ? new TextDecoder().decode(await readFile(settings.customCss)) : ''
  const body = await render(markdown, {
    css: THEMES[theme].css + customCss,
    title: request.title?.replace(/\s+/g, ' ').trim() || written.title,
    warn,
    drawDiagrams: async (diagrams) =>
      (await import('../browser/diagrams.ts')).drawDiagrams(diagrams, settings, call.signal, warn),
  })
  if (body.images.length > MAX_IMAGES) throw new ToolError('LIMIT', `The article has more than ${MAX_IMAGES} images.`)
  const fields = {
    title: body.title || parse(file).name,
    author: written.author ?? settings.author,
    digest: written.digest ?? body.opening,
    sourceUrl: written.sourceUrl ?? '',
  }
  const problems = check(fields, body, warn)
  const sources = new ImageSources(dirname(file), written.imageRoot, call, settings)
  return { file, fields, cover: written.cover, theme, body, sources, problems, warnings: [...warnings] }
}

async function readMarkdown(file: string, { fs }: ToolContext): Promise<string> {
  const tooLong = new ToolError('LIMIT', `${file} is too long: WeChat takes at most 1 MB of text.`)
  const { size } = await fs.stat(file).catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'ENOENT' ? new Error(`There is no file ${file}.`) : error
  })
  if (size > MAX_FILE_BYTES) throw tooLong
  const bytes = await fs.readBytes(file)
  if (!isUtf8(bytes) || bytes.includes(0)) throw new Error(`${file} is not UTF-8 text. Save it as UTF-8.`)
  const text = new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n')
  if (Buffer.byteLength(text.replace(/;base64,[\w+/=]+/g, '')) > MAX_CONTENT_BYTES) throw tooLong
  return text
}

function check(fields: Article['fields'], body: Rendered, warn: (message: string) => void): string[] {
  const problems: string[] = []
  for (const [name, limit] of Object.entries(MAX_LENGTHS)) {
    const { length } = [...fields[name as keyof typeof MAX_LENGTHS]]
    if (length > limit) problems.push(`The ${name} has ${length} characters, and WeChat allows ${limit}.`)
    else if (name === 'title' && length > 32)
      warn(`The title has ${length} characters. WeChat's API may refuse more than 32.`)
  }
  const { sourceUrl } = fields
  if (
    sourceUrl &&
    !(/^https?:\/\//i.test(sourceUrl) && URL.canParse(sourceUrl) && Buffer.byteLength(sourceUrl) <= 1024)
  )
    problems.push('The source URL must be an http or https address of at most 1 KB.')
  if (body.isEmpty) problems.push('The article has no body.')
  const size = Buffer.byteLength(body.html(() => ({ url: TYPICAL_IMAGE_URL })))
  const styled = `With its styles the article is ${Math.ceil(size / 1000)} KB`
  if (size >= MAX_CONTENT_BYTES) problems.push(`${styled}, and WeChat allows 1 MB. Split it in two.`)
  else if (size > SAFE_CONTENT_BYTES) warn(`${styled}. WeChat may refuse more than about 690 KB.`)
  return problems
}
