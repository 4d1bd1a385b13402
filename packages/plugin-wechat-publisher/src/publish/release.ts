import { messageOf, ToolError } from '@x/dsh-tools'
import type { Account, Publication } from '../provider.ts'
import { poll } from '../waiting.ts'
import { type Delivery, refusalOf } from './delivery.ts'

type Publishing = NonNullable<Account['publishing']>
export type Released = Exclude<Publication, { state: 'failed' }>

/** In units of `pollMs`. */
const REVIEW_TIME = 900

/** Asks WeChat to publish the file's draft, once, and follows that to its end. */
export async function release(draftId: string, publishing: Publishing, delivery: Delivery): Promise<Released> {
  const { file, ledger } = delivery
  ledger.setSubmission(file, { draftId })
  const id = await publishing.submit(draftId).catch((error) => {
    const refusal = refusalOf(error)
    if (!refusal)
      throw new ToolError(
        'OUTCOME_UNKNOWN',
        `${messageOf(error)} The draft is saved, and may have been published: look in the console.`,
      )
    ledger.setSubmission(file, undefined)
    throw new ToolError(refusal, `The draft is saved, but was not published. ${messageOf(error)}`)
  })
  ledger.setSubmission(file, { draftId, id })
  return follow(id, publishing, delivery)
}

/** Picks up a request to publish that an earlier call did not see to its end, so that it is not made twice. */
export async function resumeRelease(publishing: Publishing, delivery: Delivery): Promise<Released | undefined> {
  const { file, account, ledger } = delivery
  const submitted = ledger.submission(file)
  if (submitted?.id) return follow(submitted.id, publishing, delivery)
  // Publishing removes the draft.
  if (!submitted || (await account.find(submitted.draftId))) return undefined
  ledger.setSubmission(file, undefined)
  throw new ToolError(
    'OUTCOME_UNKNOWN',
    'The last request to publish this file got no reply and its draft is gone, so it is probably published. ' +
      'Nothing was sent now. Look in the console: another call will publish it anew.',
  )
}

async function follow(
  id: string,
  publishing: Publishing,
  { file, ledger, call, settings }: Delivery,
): Promise<Released> {
  call.progress('Waiting for WeChat to review the article')
  const look = async (): Promise<Publication | undefined> => {
    const status = await publishing.status(id).catch((error) => {
      const refusal = refusalOf(error)
      if (!refusal || refusal === 'WECHAT_BUSY') return undefined
      // Waiting for a request that WeChat has forgotten would block this file for good.
      const isForgotten = /^(BAD_MEDIA_ID|WECHAT_REFUSED)$/.test(refusal)
      if (isForgotten) ledger.setSubmission(file, undefined)
      const advice = isForgotten ? ' Look in the console: another call will publish it anew.' : ''
      throw new ToolError(
        'OUTCOME_UNKNOWN',
        `The article was submitted, but its status cannot be read. ${messageOf(error)}${advice}`,
      )
    })
    return status?.state === 'pending' ? undefined : status
  }
  const { pollMs } = settings
  const status = await poll(look, {
    everyMs: 2 * pollMs,
    until: Date.now() + REVIEW_TIME * pollMs,
    signal: call.signal,
  })
  if (!status) return { state: 'pending' }
  if (status.state === 'published' && ledger.draft(file).id === ledger.submission(file)?.draftId)
    ledger.setDraft(file, {})
  ledger.setSubmission(file, undefined)
  if (status.state === 'failed')
    throw new ToolError('PUBLISH_FAILED', `WeChat did not publish the article: ${status.reason}.`)
  return status
}
