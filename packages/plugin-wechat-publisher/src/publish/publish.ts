import { messageOf, type ToolContext, ToolError } from '@x/dsh-tools'
import { type Article, loadArticle } from '../article/article.ts'
import type { Settings } from '../config.ts'
import type { Account, Provider } from '../provider.ts'
import type { Outcome, PublishRequest } from '../service.ts'
import { type Delivery, refusalOf } from './delivery.ts'
import { saveDraft } from './draft.ts'
import { Ledger } from './ledger.ts'
import { type Released, release, resumeRelease } from './release.ts'
import { offTheClock, takeTurn } from './turn.ts'
import { type Assets, prepareAssets } from './uploads.ts'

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
    const draftId = ledger.submission(file)?.draftId ?? ''
    const earlier = await resumeRelease(publishing, delivery)
    if (earlier)
      return {
        ...about,
        draftId,
        ...reportRelease(title, earlier, ' This is the version submitted earlier; nothing new was sent.'),
      }
  }

  const { draftId, did } = await saveDraft(request, article, assets, delivery)
  const saved = {
    add: `Saved 《${title}》 as a draft in ${account.name}.`,
    update: `Updated the draft 《${title}》 in ${account.name}.`,
    nothing: `An earlier call saved this version of 《${title}》 as a draft in ${account.name}. It was not sent again.`,
  }[did]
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
