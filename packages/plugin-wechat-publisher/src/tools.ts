import { type Ask, defineTool, type ToolDefinition } from '@x/dsh-tools'
import { THEME_NAMES } from './config.ts'
import type { Outcome, Preview, Publisher, PublishRequest } from './service.ts'

const ARTICLE = {
  markdownPath: { type: 'string', required: true, minLength: 1, description: 'The Markdown file.' },
  title: { type: 'string', description: "Default: the front matter's title, then the opening heading." },
  theme: { type: 'string', enum: THEME_NAMES, description: 'Only if the user asks for one.' },
} as const
const text = { type: 'string', required: true } as const
const warnings = { type: 'array', items: { type: 'string' }, required: true } as const

export const publishArticle = (publisher: Publisher): ToolDefinition =>
  defineTool({
    name: 'publish_article',
    description:
      'Save a Markdown file, with its images, as a draft in a WeChat Official Account (微信公众号草稿箱), and publish it if ' +
      'asked to. Sending the same file again updates its draft.',
    parameters: {
      ...ARTICLE,
      coverImage: {
        type: 'string',
        description: "A path or URL. Default: the front matter's cover, then the first image.",
      },
      draft: { type: 'boolean', default: true, description: 'False makes the article public, which cannot be undone.' },
      ifEdited: {
        type: 'string',
        enum: ['stop', 'new', 'overwrite'],
        default: 'stop',
        description:
          "If the file's draft was edited in WeChat's console: stop, save a new draft, or overwrite the edits.",
      },
    },
    output: {
      schema: {
        success: { type: 'boolean', required: true },
        message: text,
        status: { type: 'string', enum: ['draft', 'pending', 'published'], required: true },
        title: text,
        draftId: text,
        url: { type: 'string' },
        warnings,
      },
      render: (_, outcome) => withWarnings(outcome.message, outcome),
    },
    background: true,
    timeoutMs: 30 * 60_000,
    needsApproval: askToSend,
    presentCall: ({ markdownPath, draft }) => ({
      card: 'generic',
      title: draft ? `Save ${markdownPath} as a WeChat draft` : `Publish ${markdownPath} on WeChat`,
      locations: [{ path: markdownPath }],
    }),
    execute: (args, ctx): Promise<Outcome> => publisher.publish(args, ctx),
  })

export const previewArticle = (publisher: Publisher): ToolDefinition =>
  defineTool({
    name: 'preview_article',
    description:
      'Show the user how a Markdown file will look as a WeChat Official Account (微信公众号) article, and list its ' +
      'problems. It needs no account and publishes nothing.',
    parameters: ARTICLE,
    output: {
      schema: { title: text, html: text, warnings },
      render: (_, preview) => {
        const images = preview.html.split('<img ').length - 1
        const problems = preview.warnings.length ? '' : ' No problems were found.'
        return withWarnings(
          `Rendered 《${preview.title}》 with ${images} image${images === 1 ? '' : 's'}.${problems}`,
          preview,
        )
      },
    },
    readOnly: true,
    idempotent: true,
    isConcurrencySafe: true,
    presentResult: (_, result) =>
      result.isError
        ? undefined
        : { card: 'html', title: result.value.title, html: phonePage(result.value), width: 375 },
    execute: (args, ctx): Promise<Preview> => publisher.preview(args, ctx),
  })

function askToSend({ markdownPath, draft, ifEdited }: PublishRequest): Ask {
  const overwrites = ifEdited === 'overwrite'
  const sentences = [
    `It sends ${markdownPath} and its images to WeChat ${draft ? 'as a draft' : 'and makes the article PUBLIC'}.`,
    'Images on the web are downloaded first.',
    overwrites && 'Edits made to the draft in the console will be lost.',
  ]
  return { reason: sentences.filter(Boolean).join(' '), always: !draft || overwrites }
}

function withWarnings(message: string, { warnings }: { warnings: readonly string[] }): string {
  const more = warnings.length > 20 ? [`…and ${warnings.length - 20} more.`] : []
  return [message, ...warnings.slice(0, 20).map((warning) => `Warning: ${warning}`), ...more].join('\n')
}

/** The article under its title, on a page like the one in the app. */
function phonePage({ title, html }: Pick<Preview, 'title' | 'html'>): string {
  const heading = title.replaceAll('&', '&amp;').replaceAll('<', '&lt;')
  return `<!doctype html><html lang="zh-CN"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<body style="margin:0;padding:20px 18px;background:#fff;font-family:system-ui,'PingFang SC','Microsoft YaHei','Noto Sans CJK SC',sans-serif">
<h1 style="margin:0 0 22px;color:#191919;font-size:22px;line-height:1.4">${heading}</h1>${html}`
}
