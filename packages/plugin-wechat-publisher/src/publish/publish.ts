import { messageOf, type ToolContext, ToolError } from '@x/dsh-tools'
import { type Article, loadArticle } from '../article/article.ts'
import type { Settings } from '../config.ts'
import type { Account, Provider } from '../provider.ts'
import type { Outcome, PublishRequest } from '../service.ts'
import { type Delivery, refusalOf } from './delivery.ts'
import { Ledger } from './ledger.ts'
import { type Released, release, resumeRelease } from './release.ts'
import { currentDraft, saveOnce } from './save.ts'
import { offTheClock, takeTurn } from './turn.ts'
import { type Assets, coverKey, prepareAssets, uploadAssets } from './uploads.ts'

/** How often each refusal is remedied before it ends the call. */
const REMEDIES: Record<string, number> = { DRAFT_GONE: 1, DRAFT_EDITED: 1, COVER_REFUSED: 1, WECHAT_BUSY: 2 }

export async function publish(
  request: PublishRequest,
  call: ToolContext,
  settings: Settings,
  provider: Provider,
): Promise<Outcome> {
  call.progress('Preparing the article')
  const article = await loadArticle(request, call, settings)
  const assets = await prepareAssets(article, request.coverImage, call)

  const secrets = new Set<string>()
  const endTurn = await offTheClock(call, () => takeTurn(call))
  let account: Account<unknown> | undefined
  try {
    account = await provider.open(call, secrets)
    return await deliver(request, article, assets, {
      file: article.file,
      account,
      ledger: new Ledger(account.id),
      call,
      settings,
    })
  } catch (error) {
    call.signal.throwIfAborted()
    // A new error, since the stack and the cause of the old one may quote an address with its token.
    let message = messageOf(error).replace(/\b(\w*token|ticket|secret)=[^&\s"']+/gi, '$1=***')
    for (const secret of secrets) if (secret) message = message.replaceAll(secret, '***')
    throw new ToolError(refusalOf(error) ?? 'TOOL_FAILED', message)
  } finally {
    await account?.close?.()
    await endTurn()
  }
}

async function deliver(
  request: PublishRequest,
  article: Article,
  assets: Assets,
  delivery: Delivery,
): Promise<Outcome> {
  const { account, ledger, file } = delivery
  const { publishing } = account
  const { title } = article.fields
  const about = { title, warnings: article.warnings }
  if (!request.draft && publishing) {
    const { id: draftId = '' } = ledger.draft(file)
    const earlier = await resumeRelease(publishing, delivery)
    if (earlier)
      return {
        ...about,
        draftId,
        ...reportRelease(title, earlier, ' This is the version submitted earlier; nothing new was sent.'),
      }
  }

  const { draftId, isUpdate } = await saveDraft(request, article, assets, delivery)
  const saved = `${isUpdate ? `Updated the draft 《${title}》` : `Saved 《${title}》 as a draft`} in ${account.name}.`
  if (request.draft) return { ...about, draftId, success: true, status: 'draft', message: saved }
  if (publishing) return { ...about, draftId, ...reportRelease(title, await release(draftId, publishing, delivery)) }
  const lastStep =
    "It is NOT published: that last step needs the owner's scan. Open 草稿箱 at mp.weixin.qq.com, choose 发表, and scan the code."
  return { ...about, draftId, success: false, status: 'draft', message: `${saved} ${lastStep}` }
}

function reportRelease(
  title: string,
  released: Released,
  note = '',
): Pick<Outcome, 'success' | 'status' | 'message' | 'url'> {
  if (released.state === 'pending') {
    const message = `WeChat is still reviewing 《${title}》. Call again with draft: false to keep waiting; that does not submit it twice.`
    return { success: false, status: 'pending', message: message + note }
  }
  const { url } = released
  return {
    success: true,
    status: 'published',
    message: `Published 《${title}》${url ? ` at ${url} ` : ''}.${note}`,
    ...(url && { url }),
  }
}

async function saveDraft(
  { ifEdited }: PublishRequest,
  article: Article,
  assets: Assets,
  delivery: Delivery,
): Promise<{ draftId: string; isUpdate: boolean }> {
  const { account, ledger, call, settings } = delivery
  const { id, revision = '' } = await currentDraft(delivery)
  let over = id ? { id, revision } : undefined
  const remedies = { ...REMEDIES }
  for (;;) {
    let isSaving = false
    try {
      if (over && !over.revision)
        throw new ToolError((await account.find(over.id)) ? 'DRAFT_EDITED' : 'DRAFT_GONE', 'The draft is gone.')
      if (over) await account.verify?.(over)
      const { place, cover } = await uploadAssets(assets, delivery)
      isSaving = true
      call.progress('Saving the draft')
      const draft = { ...article.fields, comments: settings.comments, content: article.body.html(place), cover }
      return { draftId: await saveOnce(draft, over, delivery), isUpdate: !!over }
    } catch (error) {
      const refusal = refusalOf(error) ?? ''
      // A provider has already retried anything but the save while WeChat was busy.
      const left = refusal === 'WECHAT_BUSY' && !isSaving ? 0 : (remedies[refusal] ?? 0)
      if (refusal === 'DRAFT_EDITED' && (ifEdited === 'stop' || !left))
        throw leftAlone(article, !!over?.revision, ifEdited === 'stop')
      if (!left) throw error
      remedies[refusal] = left - 1
      if (refusal === 'COVER_REFUSED') ledger.setUpload(coverKey(assets), undefined)
      if (refusal === 'DRAFT_GONE' || (refusal === 'DRAFT_EDITED' && ifEdited === 'new')) over = undefined
      else if (refusal === 'DRAFT_EDITED' && over)
        over = { id: over.id, revision: (await account.revisionOf(over.id)) ?? '' }
    }
  }
}

function leftAlone({ fields }: Article, isSure: boolean, mayOverwrite: boolean): ToolError {
  const state = isSure
    ? 'was changed in the console since it was sent'
    : 'comes from an interrupted call and may have been edited since'
  const overwrite = mayOverwrite ? ', or "overwrite" to discard the edits' : ''
  return new ToolError(
    'DRAFT_EDITED',
    `The draft of 《${fields.title}》 ${state}, so it was left as it is. The user must choose: ifEdited "new" to save a second draft${overwrite}.`,
  )
}
