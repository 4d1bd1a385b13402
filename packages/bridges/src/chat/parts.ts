// What a browser is shown of calls, alike in a stream and in a stored conversation.
import type { PendingAsk, SessionRecord } from '@x/agent'
import { type Awaitable, textOf } from '@x/dsh-tools'

export type ResultRecord = Extract<SessionRecord, { type: 'result' }>

/** Whether this browser's user may answer an ask. Default: none. */
export type MayAnswer = (ask: PendingAsk) => Awaitable<boolean>

export const outcomeOf = ({
  content,
  error,
  resultCard: card,
}: ResultRecord): { output: object } | { errorText: string } =>
  error ? { errorText: textOf(content).replace(/^Tool error: /, '') } : { output: { content, card } }

/** Lets a page choose between buttons and a note that someone else will decide. */
export async function descriptorOf(ask: PendingAsk, mayAnswer: MayAnswer | undefined): Promise<object> {
  return { reason: ask.reason, arguments: ask.arguments, mayAnswer: (await mayAnswer?.(ask)) === true }
}
