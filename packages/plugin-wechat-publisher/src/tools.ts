import { type Ask, defineTool, type ToolDefinition } from '@x/dsh-tools'
import { phonePage } from './article/phone-page.ts'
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
      render: (_, outcome) => [outcome.message, ...listed(outcome, 'Warning: ')].join('\n'),
    },
    examples: [
      { ask: 'Save post.md as a WeChat draft', arguments: { markdownPath: 'post.md', draft: true } },
      {
        ask: 'Publish news.md on our Official Account now, with cover.png as its cover',
        arguments: { markdownPath: 'news.md', coverImage: 'cover.png', draft: false },
      },
      { ask: '把 周报.md 存到公众号草稿箱', arguments: { markdownPath: '周报.md', draft: true } },
    ],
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
        const summary = `Rendered 《${preview.title}》 with ${counted(images, 'image')}.`
        if (!preview.warnings.length) return `${summary} No problems were found.`
        return [`${counted(preview.warnings.length, 'warning')}:`, ...listed(preview, '- '), summary].join('\n')
      },
    },
    examples: [
      { ask: 'Show me how post.md will look in WeChat', arguments: { markdownPath: 'post.md' } },
      { ask: '先别发，看看 周报.md 在公众号里的排版效果', arguments: { markdownPath: '周报.md' } },
    ],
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
  const zh = `它会把 ${markdownPath} 及其图片发送到微信，${draft ? '存为草稿' : '并公开发布'}。网络图片会先被下载。${overwrites ? '在公众号后台对草稿所做的修改将会丢失。' : ''}`
  return { reason: sentences.filter(Boolean).join(' '), translations: { zh }, always: !draft || overwrites }
}

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`

function listed({ warnings }: { warnings: readonly string[] }, prefix: string): string[] {
  const more = warnings.length > 20 ? [`…and ${warnings.length - 20} more.`] : []
  return [...warnings.slice(0, 20).map((warning) => prefix + warning), ...more]
}
