import { createHash } from 'node:crypto'
import { ToolError } from '@x/dsh-tools'
import type { Article } from '../article/article.ts'
import type { PublishRequest } from '../service.ts'
import { type Delivery, refusalOf } from './delivery.ts'
import { currentDraft, saveOnce } from './save.ts'
import { type Assets, coverKey, uploadAssets } from './uploads.ts'

/** How often each refusal is remedied before it ends the call. */
const REMEDIES: Record<string, number> = { DRAFT_GONE: 1, DRAFT_EDITED: 1, COVER_REFUSED: 1, WECHAT_BUSY: 2 }

/** Decides whether the article adds a draft, replaces the file's draft or must leave it alone, and does that. */
export async function saveDraft(
  { ifEdited, draft: staysDraft }: PublishRequest,
  article: Article,
  assets: Assets,
  delivery: Delivery,
): Promise<{ draftId: string; did: 'add' | 'update' | 'nothing' }> {
  const { account, ledger, call, settings } = delivery
  const fields = { ...article.fields, comments: settings.comments }
  const content = article.body.html((source) => ({ url: assets.pictures.get(source)?.hash ?? '' }))
  const edition = createHash('sha256')
    .update(JSON.stringify([fields, content, coverKey(assets)]))
    .digest('hex')
  const record = await currentDraft(delivery)
  // A draft that may have been edited is good enough to keep, but not to publish.
  const mayKeep = record.edition === edition && ifEdited !== 'overwrite' && (staysDraft || !account.publishing)
  let over = record.id ? { id: record.id, revision: record.revision ?? '' } : undefined
  const remedies = { ...REMEDIES }
  for (;;) {
    let isSaving = false
    try {
      if (over && !over.revision) {
        if (!(await account.find(over.id))) throw new ToolError('DRAFT_GONE', 'The draft is gone.')
        if (mayKeep) return { draftId: over.id, did: 'nothing' }
        throw new ToolError('DRAFT_EDITED', 'The draft may have been edited.')
      }
      if (over) await account.verify?.(over)
      const { place, cover } = await uploadAssets(assets, delivery)
      isSaving = true
      call.progress('Saving the draft')
      const draft = { ...fields, content: article.body.html(place), cover }
      return { draftId: await saveOnce(draft, edition, over, delivery), did: over ? 'update' : 'add' }
    } catch (error) {
      const refusal = refusalOf(error) ?? ''
      // A provider has already retried anything but the save while WeChat was busy.
      const left = refusal === 'WECHAT_BUSY' && !isSaving ? 0 : (remedies[refusal] ?? 0)
      if (refusal === 'DRAFT_EDITED' && (ifEdited === 'stop' || !left))
        throw leftAlone(fields.title, ifEdited !== 'stop', record.replyLost || !record.revision)
      if (!left) throw error
      remedies[refusal] = left - 1
      if (refusal === 'COVER_REFUSED') ledger.setUpload(coverKey(assets), undefined)
      if (refusal === 'DRAFT_GONE' || (refusal === 'DRAFT_EDITED' && ifEdited === 'new')) over = undefined
      else if (refusal === 'DRAFT_EDITED' && over)
        over = { id: over.id, revision: (await account.revisionOf(over.id)) ?? '' }
    }
  }
}

function leftAlone(title: string, triedToOverwrite: boolean, replyLost: boolean): ToolError {
  const changed = replyLost
    ? 'was last sent by a call that got no reply, and may have been edited in the console'
    : 'was changed in the console since it was sent'
  const state = triedToOverwrite ? 'cannot be overwritten, because WeChat does not tell its latest version' : changed
  const discard = triedToOverwrite ? 'delete it in the console and call again' : '"overwrite" to discard any edits'
  return new ToolError(
    'DRAFT_EDITED',
    `The draft of 《${title}》 ${state}. It was left as it is. The user must choose: ifEdited "new" to save a second draft, or ${discard}.`,
  )
}
