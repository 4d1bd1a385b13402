import type { ToolContext } from '@x/dsh-tools'
import type { Settings } from '../config.ts'
import { coverCrops, fileOf } from '../images/upload.ts'
import type { Account, Draft, Image, Listed, Saved, Version } from '../provider.ts'
import { ConsoleTab, type Fields } from './console-tab.ts'

const DRAFTS = 77
const PAGE = 10
const MAX_PAGES = 20

export const openConsole = async (
  settings: Settings,
  call: ToolContext,
  secrets: Set<string>,
): Promise<Account<Fields>> => new ConsoleAccount(await ConsoleTab.open(settings, call, secrets))

/** An account reached through the endpoints that its web console uses. */
class ConsoleAccount implements Account<Fields> {
  readonly id: string
  readonly name: string
  /** So that an expired login brings up one code, not several. */
  readonly parallelUploads = 1

  constructor(private readonly tab: ConsoleTab) {
    this.id = `console ${tab.login.userName}`
    this.name = tab.login.nickName
  }

  async uploadImage(image: Image): Promise<string> {
    return (await this.upload(image)).cdn_url
  }

  async uploadCover(image: Image): Promise<Fields> {
    const { cdn_url: original } = await this.upload(image)
    const crops = coverCrops(image)
    const corners = crops.flatMap((crop, index) =>
      Object.entries(crop).map(([corner, at]) => [`size${index}_${corner}`, at]),
    )
    type Cropped = { cdnurl: string; file_id: number | string }
    const { result } = await this.tab.request<{ result?: Cropped[] }>('cropimage', () => ({
      query: { action: 'crop_multi' },
      form: { imgurl: original, size_count: crops.length, ...Object.fromEntries(corners) },
    }))
    const [wide, square] = result ?? []
    if (!wide || !square) throw unexpected('cropimage')
    const scaled = (width: number, height: number, round: (at: number) => number): object[] =>
      crops.map(({ x1, y1, x2, y2 }, index) => ({
        ratio: index ? '1_1' : '2.35_1',
        x1: round(x1 * width),
        y1: round(y1 * height),
        x2: round(x2 * width),
        y2: round(y2 * height),
        file_id: (index ? square : wide).file_id,
      }))
    return {
      fileid0: wide.file_id,
      cdn_url0: wide.cdnurl,
      cdn_235_1_url0: wide.cdnurl,
      cdn_1_1_url0: square.cdnurl,
      cdn_url_back0: original,
      crop_list0: JSON.stringify({
        crop_list: scaled(image.width, image.height, Math.round),
        crop_list_percent: scaled(1, 1, Number),
      }),
    }
  }

  /** The console itself refuses an update whose `data_seq` is not the latest. */
  async save(draft: Draft<Fields>, over?: Version): Promise<Saved> {
    const reply = await this.tab.request<{ appMsgId?: number; data_seq?: string }>('operate_appmsg', () => ({
      query: { t: 'ajax-response', sub: over ? 'update' : 'create', type: DRAFTS },
      once: true,
      form: {
        AppMsgId: over?.id ?? '',
        data_seq: over?.revision ?? 0,
        count: 1,
        operate_from: 'Chrome',
        isnew: 0,
        title0: draft.title,
        author0: draft.author,
        digest0: draft.digest,
        auto_gen_digest0: Number(!draft.digest),
        content0: draft.content,
        sourceurl0: draft.sourceUrl,
        need_open_comment0: Number(draft.comments !== 'off'),
        only_fans_can_comment0: Number(draft.comments === 'followers'),
        show_cover_pic0: 0,
        copyright_type0: 0,
        ...draft.cover,
      },
    }))
    if (!reply.appMsgId) throw unexpected('operate_appmsg')
    return { id: String(reply.appMsgId), revision: reply.data_seq }
  }

  async recent(begin = 0): Promise<Listed[]> {
    const { app_msg_list } = await this.list<{ app_msg_list?: { appmsgid: number; title: string }[] }>('list_ex', begin)
    if (!app_msg_list) throw unexpected('appmsg')
    return app_msg_list.map(({ appmsgid, title }) => ({ id: String(appmsgid), title }))
  }

  find(id: string): Promise<Listed | undefined> {
    return search(id, (begin) => this.recent(begin))
  }

  /** Only an older listing has revisions, and a console may lack it. Just an overwrite or a lost reply asks. */
  async revisionOf(id: string): Promise<string | undefined> {
    type Listing = { app_msg_info?: { item?: { app_id: number; data_seq?: string }[] } }
    const page = async (begin: number): Promise<Saved[]> => {
      const items = (await this.list<Listing>('list', begin)).app_msg_info?.item ?? []
      return items.map((item) => ({ id: String(item.app_id), revision: item.data_seq }))
    }
    return (await search(id, page).catch(() => undefined))?.revision
  }

  close(): Promise<void> {
    return this.tab.close()
  }

  private list<T>(action: string, begin: number): Promise<T> {
    return this.tab.request<T>('appmsg', () => ({ query: { action, type: DRAFTS, begin, count: PAGE } }))
  }

  private async upload(image: Image): Promise<{ cdn_url: string }> {
    const file = fileOf(image)
    const { cdn_url } = await this.tab.request<{ cdn_url?: string }>('filetransfer', ({ userName, ticket, time }) => ({
      query: {
        action: 'upload_material',
        scene: 8,
        writetype: 'doublewrite',
        groupid: 1,
        ticket_id: userName,
        ticket,
        svr_time: time,
        seq: Date.now(),
        t: Math.random(),
      },
      form: { ...file, id: 'WU_FILE_0', lastModifiedDate: new Date().toString(), size: image.bytes.length },
      file: { name: file.name, mimeType: file.type, buffer: image.bytes },
    }))
    if (!cdn_url) throw unexpected('filetransfer')
    return { cdn_url }
  }
}

async function search<T extends { id: string }>(
  id: string,
  page: (begin: number) => Promise<T[]>,
): Promise<T | undefined> {
  for (let begin = 0; begin < PAGE * MAX_PAGES; begin += PAGE) {
    const drafts = await page(begin)
    const found = drafts.find((draft) => draft.id === id)
    if (found || drafts.length < PAGE) return found
  }
  return undefined
}

const unexpected = (path: string): Error =>
  new Error(`The console's reply to ${path} lacks its result. The endpoint is undocumented and may have changed.`)
