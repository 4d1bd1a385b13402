import { messageOf, ToolError } from '@x/dsh-tools'
import type { Draft, Listed, Saved, Version } from '../provider.ts'
import { pause, poll } from '../waiting.ts'
import { type Delivery, refusalOf } from './delivery.ts'
import type { DraftRecord, Unconfirmed } from './ledger.ts'

/** In units of `pollMs`: how long a save may take to show, and how long after WeChat said it was busy. */
const SETTLE = 30
const SETTLE_IF_BUSY = 6

/** Sends a draft once, and resolves to its id when WeChat shows it. A lost reply is settled by looking. */
export async function saveOnce(
  draft: Draft<unknown>,
  edition: string,
  over: Version | undefined,
  delivery: Delivery,
): Promise<string> {
  const { file, account, ledger, call, settings } = delivery
  const after = (units: number): number => Date.now() + units * settings.pollMs
  const unconfirmed: Unconfirmed = {
    title: draft.title,
    known: over ? [] : (await account.recent()).map(({ id }) => id),
    until: after(SETTLE) + settings.requestTimeoutMs,
    revision: account.revisionFor?.(draft),
  }
  const before = ledger.draft(file)
  const inFlight = { ...(over ?? { edition }), unconfirmed }
  ledger.setDraft(file, inFlight)

  let saved: Saved | undefined
  try {
    saved = await account.save(draft, over)
  } catch (error) {
    const refusal = refusalOf(error)
    if (!refusal || refusal === 'WECHAT_BUSY') {
      unconfirmed.until = after(refusal ? SETTLE_IF_BUSY : SETTLE)
      ledger.setDraft(file, inFlight)
      call.signal.throwIfAborted()
      call.progress('Checking whether the draft was saved')
      const find = (): Promise<Saved | undefined> =>
        over ? findUpdated(over, delivery) : findAdded(unconfirmed, delivery)
      // Unless the draft was verified just before, a new revision may be someone's edit, and proves nothing.
      if (!over || account.verify) saved = await watch(find, unconfirmed.until, delivery)
      else if (refusal) await pause(SETTLE_IF_BUSY * settings.pollMs, call.signal)
    }
    if (!saved && !refusal) throw notConfirmed(messageOf(error))
    if (!saved) {
      ledger.setDraft(file, before)
      throw error
    }
  }

  const { id } = saved
  ledger.setDraft(file, { id, edition, revision: saved.revision, unconfirmed })
  const look = async (): Promise<Listed | undefined> => {
    const listed = await account.find(id)
    return listed && sameTitle(listed.title, draft.title) ? listed : undefined
  }
  const listed = await watch(look, after(SETTLE), delivery)
  if (!listed) throw notConfirmed('WeChat accepted the draft but does not show it.')
  ledger.setDraft(file, { id, edition, revision: saved.revision ?? listed.revision ?? (await account.revisionOf(id)) })
  return id
}

/** The file's draft, once a save that an earlier call left unconfirmed has been looked for. */
export async function currentDraft(delivery: Delivery): Promise<DraftRecord> {
  const { file, account, ledger, call, settings } = delivery
  const { unconfirmed, ...record } = ledger.draft(file)
  if (!unconfirmed) return record
  call.progress('Looking for the draft from the last attempt')
  // A failure to look must stop the call here, or it would add the draft a second time.
  const pace = { everyMs: settings.pollMs, until: unconfirmed.until, signal: call.signal }
  record.id ??= (await poll(() => findAdded(unconfirmed, delivery), pace))?.id
  // Time has passed, so the draft counts as unedited only if it is exactly what was sent.
  const { revision } = unconfirmed
  if (record.id && revision && revision === (await account.revisionOf(record.id))) record.revision = revision
  else record.replyLost = !record.edition
  ledger.setDraft(file, record)
  return record
}

async function findAdded({ title, known }: Unconfirmed, { account, ledger }: Delivery): Promise<Listed | undefined> {
  const drafts = await account.recent()
  return drafts.find(
    (draft) => sameTitle(draft.title, title) && !known.includes(draft.id) && !ledger.hasDraft(draft.id),
  )
}

async function findUpdated(over: Version, { account }: Delivery): Promise<Version | undefined> {
  const revision = await account.revisionOf(over.id)
  return revision && revision !== over.revision ? { id: over.id, revision } : undefined
}

/** Polls through a bad connection, the likely reason for looking. `undefined` means that it looked and saw nothing. */
function watch<T>(
  look: () => Promise<T | undefined>,
  until: number,
  { call, settings }: Delivery,
): Promise<T | undefined> {
  const lookOrWait = (isLast: boolean): Promise<T | undefined> =>
    look().catch((error) => {
      if (isLast || (refusalOf(error) ?? 'WECHAT_BUSY') !== 'WECHAT_BUSY') throw notConfirmed(messageOf(error))
      return undefined
    })
  return poll(lookOrWait, { everyMs: settings.pollMs, until, signal: call.signal })
}

const notConfirmed = (why: string): ToolError =>
  new ToolError(
    'OUTCOME_UNKNOWN',
    `${why} The draft is not confirmed. It is safe to try again: the next call looks for it before adding one.`,
  )

/** Listings may escape a title as HTML, or drop its emoji. */
function sameTitle(listed: string, sent: string): boolean {
  const letters = (title: string): string => title.replace(/&(amp;)*(#?\w+;)?|[^\p{L}\p{N}]/gu, '')
  return letters(listed) === letters(sent)
}
