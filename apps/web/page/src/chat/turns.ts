import type { SessionRecord } from '@x/agent'
import { textIn } from './text.ts'

/** These are shown on their call's card, and may be written between two turns. */
const ON_CARDS = new Set<SessionRecord['type']>(['ask', 'job', 'queued'])

/** The turn waits for approval, and goes on after the answer. */
export const isPause = (record: SessionRecord | undefined): boolean =>
  record?.type === 'turn-end' && record.reason === 'awaiting-approval'

/** The records that stand: a retry takes back the answer or the failure before it. */
export function standing(records: readonly SessionRecord[]): SessionRecord[] {
  const kept: SessionRecord[] = []
  for (const record of records) {
    if (ON_CARDS.has(record.type)) continue
    const isRetry = record.type === 'retracted' || record.type === 'assistant' || record.type === 'turn-end'
    if (isRetry && kept.at(-1)?.type === 'turn-end') kept.pop()
    if (record.type !== 'retracted') kept.push(record)
    else if (kept.at(-1)?.type === 'assistant') kept.pop()
  }
  return kept
}

/** Whether a new turn's answer starts after it. A plugin's message in the middle of a turn does not start one. */
export const isBoundary = (record: SessionRecord): boolean =>
  (record.type === 'turn-end' && !isPause(record)) || (record.type === 'user' && !record.source)

/** What the model said in some records, a paragraph for each step. */
export const answerIn = (records: readonly SessionRecord[]): string =>
  records
    .map((record) => (record.type === 'assistant' ? textIn(record.content) : ''))
    .filter((text) => text.trim())
    .join('\n\n')
