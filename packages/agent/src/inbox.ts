// Messages for the model wait in the log for the gap between two steps, since nothing may part a call from its result.
import type { SessionEntry } from '@x/sessions'
import { capResult } from './large-results.ts'
import type { Session } from './session/session.ts'

export const hasMail = ({ ledger, unsaved }: Session): boolean =>
  ledger.queued.size > 0 || unsaved.some(({ type }) => type === 'queued')

export async function deliverMail(session: Session, maxChars: number): Promise<void> {
  if (!hasMail(session)) return
  await session.record()
  const entries: SessionEntry[] = []
  for (const { seq, source, content } of [...session.ledger.queued.values()])
    entries.push({ type: 'user', source, from: seq, content: await capResult(session, content, maxChars) })
  await session.record(...entries)
}
