// What a browser is shown of calls, alike in a stream and in a stored conversation.
import type { PendingAsk, SessionRecord } from '@x/agent'
import { type Awaitable, textOf } from '@x/dsh-tools'

export type ResultRecord = Extract<SessionRecord, { type: 'result' }>

/** Whether this browser's user may answer an ask. Default: none. */
export type MayAnswer = (ask: PendingAsk) => Awaitable<boolean>

/** A part's `approval.descriptor`. It lets a page choose between buttons and a note that someone else will decide. */
export interface AskDescriptor extends Pick<PendingAsk, 'reason' | 'arguments'> {
  mayAnswer: boolean
}

export function outcomeOf({
  content,
  error,
  resultCard: card,
}: ResultRecord): { output: object } | { errorText: string } {
  if (!error) return { output: { content, card } }
  // What a body happens to throw, such as a database's error, was not written for a customer.
  return { errorText: error.code === 'TOOL_FAILED' ? 'The tool failed.' : textOf(content).replace(/^Tool error: /, '') }
}

export async function descriptorOf(ask: PendingAsk, mayAnswer: MayAnswer | undefined): Promise<AskDescriptor> {
  return { reason: ask.reason, arguments: ask.arguments, mayAnswer: (await mayAnswer?.(ask)) === true }
}
