import { createHash } from 'node:crypto'
import { messageOf, type ToolContext, ToolError } from '@x/dsh-tools'
import type { Settings } from '../config.ts'
import { coverCrops, fileOf } from '../images/upload.ts'
import type { Account, Draft, Image, Listed, Publication, Version } from '../provider.ts'
import { refusalOf } from '../publish/delivery.ts'
import { ApiClient } from './client.ts'

type Cover = { thumb_media_id: string; pic_crop_235_1: string; pic_crop_1_1: string }
type NewsItem = ReturnType<typeof newsItem>

const FAILURES = new Map([
  [2, 'it failed the originality check'],
  [3, 'publishing failed'],
  [4, 'the review refused it'],
  [5, 'it was deleted after it was published'],
  [6, 'it was banned after it was published'],
])

export const openApi = (settings: Settings, call: ToolContext, secrets: Set<string>): Account<Cover> =>
  new ApiAccount(new ApiClient(settings, call, secrets))

/** An account reached through the official API. */
class ApiAccount implements Account<Cover> {
  readonly id: string
  readonly name: string
  readonly parallelUploads = 4

  constructor(private readonly api: ApiClient) {
    this.id = `api ${api.appId}`
    this.name = `account ${api.appId}`
  }

  async uploadImage(image: Image): Promise<string> {
    // Only the permanent library takes animations.
    const { url } = await (image.format === 'gif'
      ? this.addMaterial(image)
      : this.api.post<{ url: string }>('media/uploadimg', form(image)))
    return url
  }

  async uploadCover(image: Image): Promise<Cover> {
    const [wide = '', square = ''] = coverCrops(image).map((crop) => Object.values(crop).join('_'))
    return { thumb_media_id: (await this.addMaterial(image)).media_id, pic_crop_235_1: wide, pic_crop_1_1: square }
  }

  async save(draft: Draft<Cover>, over?: Version): Promise<{ id: string }> {
    const item = newsItem(draft)
    try {
      if (!over)
        return {
          id: (await this.api.post<{ media_id: string }>('draft/add', { articles: [item] }, { once: true })).media_id,
        }
      // The API has no conditional update, so this looks again after the uploads, at the last moment.
      await this.verify(over).catch((error) => {
        throw refusalOf(error) ? error : new ToolError('TOOL_FAILED', messageOf(error))
      })
      await this.api.post('draft/update', { media_id: over.id, index: 0, articles: item })
      return { id: over.id }
    } catch (error) {
      throw refusalOf(error) === 'BAD_MEDIA_ID' ? new ToolError('COVER_REFUSED', messageOf(error)) : error
    }
  }

  async verify({ id, revision }: Version): Promise<void> {
    const current = await this.revisionOf(id)
    if (!current) throw new ToolError('DRAFT_GONE', 'The draft is gone.')
    if (current !== revision) throw new ToolError('DRAFT_EDITED', 'The draft was edited.')
  }

  async recent(): Promise<Listed[]> {
    type Page = { item?: { media_id: string; content: { news_item: NewsItem[] } }[] }
    const { item = [] } = await this.api.post<Page>('draft/batchget', { offset: 0, count: 20, no_content: 1 })
    return item.map(({ media_id, content }) => ({ id: media_id, title: content.news_item[0]?.title ?? '' }))
  }

  async find(id: string): Promise<Listed | undefined> {
    try {
      const [item] = (await this.api.post<{ news_item: NewsItem[] }>('draft/get', { media_id: id })).news_item
      return item && { id, title: item.title, revision: fingerprint(item) }
    } catch (error) {
      if (refusalOf(error) === 'BAD_MEDIA_ID') return undefined
      throw error
    }
  }

  async revisionOf(id: string): Promise<string | undefined> {
    return (await this.find(id))?.revision
  }

  revisionFor(draft: Draft<Cover>): string {
    return fingerprint(newsItem(draft))
  }

  readonly publishing = {
    submit: async (draftId: string): Promise<string> =>
      (await this.api.post<{ publish_id: string }>('freepublish/submit', { media_id: draftId }, { once: true }))
        .publish_id,

    status: async (publishId: string): Promise<Publication> => {
      type Status = { publish_status: number; article_detail?: { item?: { article_url: string }[] } }
      const { publish_status: status, article_detail } = await this.api.post<Status>('freepublish/get', {
        publish_id: publishId,
      })
      if (status === 0) return { state: 'published', url: article_detail?.item?.[0]?.article_url }
      return status === 1
        ? { state: 'pending' }
        : { state: 'failed', reason: FAILURES.get(status) ?? `its status is ${status}` }
    },
  }

  close(): Promise<void> {
    return this.api.close()
  }

  private addMaterial(image: Image): Promise<{ media_id: string; url: string }> {
    return this.api.post('material/add_material', form(image), { query: { type: 'image' } })
  }
}

function form(image: Image): FormData {
  const data = new FormData()
  data.set('media', new File([new Uint8Array(image.bytes)], fileOf(image).name, fileOf(image)))
  return data
}

const newsItem = ({ title, author, digest, content, sourceUrl, comments, cover }: Draft<Cover>) => ({
  article_type: 'news',
  title,
  author,
  digest,
  content,
  content_source_url: sourceUrl,
  need_open_comment: Number(comments !== 'off'),
  only_fans_can_comment: Number(comments === 'followers'),
  ...cover,
})

/** Covers what an editor can change and an update would replace. A draft's preview links differ at each read. */
function fingerprint(item: NewsItem): string {
  const { title, author, digest, content_source_url, thumb_media_id, need_open_comment, only_fans_can_comment } = item
  const content = item.content.replaceAll(' data-src=', ' src=')
  const fields = [
    title,
    author,
    digest,
    content,
    content_source_url,
    thumb_media_id,
    need_open_comment,
    only_fans_can_comment,
  ]
  return createHash('sha256')
    .update(JSON.stringify(fields.map((field) => field || '')))
    .digest('hex')
}
