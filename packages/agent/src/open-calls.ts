// What the log is told about calls that an earlier turn left without a result.
import { type Failure, failureResult, textContent } from '@x/dsh-tools'
import { type SessionEntry, SessionError } from '@x/sessions'
import type { History } from './session/history.ts'
import type { AskingCall, Ledger, OpenCall } from './session/ledger.ts'

export const failed = ({ block }: OpenCall, error: Failure): SessionEntry => ({
  type: 'result',
  callId: block.id,
  content: failureResult(error).content,
  error,
})

/** Gives a result to each open call that is not waiting for approval, for itself or for a call before it. */
export function settleInterrupted(ledger: Ledger, beingAnswered?: OpenCall): SessionEntry[] {
  const waitingSteps = new Set<number>()
  return [...ledger.calls.values()].flatMap((call): SessionEntry[] => {
    const { ask, block, step } = call
    if (call.mayHaveRun) {
      const message = `The session was interrupted during this call of ${block.name}, so its outcome is unknown. It was not run again. Check what it did before you repeat it.`
      return [failed(call, { code: 'OUTCOME_UNKNOWN', message, stage: 'execute' })]
    }
    if (ask && ask.expiresAt <= Date.now() && call !== beingAnswered) {
      const message = `Nobody answered the request to approve this call of ${block.name} in time, so it was not run.`
      return [
        { type: 'answer', id: ask.id, answer: 'expired' },
        failed(call, { code: 'DENIED', message, stage: 'approval' }),
      ]
    }
    if (ask) waitingSteps.add(step)
    if (waitingSteps.has(step)) return []
    const message = `This call of ${block.name} never started, because its turn ended first. It did nothing, so it may be made again.`
    return [failed(call, { code: 'NOT_STARTED', message, stage: 'execute' })]
  })
}

/** A model must be given something for each call before it can read another message. */
export const stillWaiting = ({ unanswered }: History): SessionEntry[] =>
  unanswered.map(({ id, name }) => ({
    type: 'waiting',
    callId: id,
    content: textContent(
      `This call of ${name} has not run yet: it still waits for approval. Do not make it again. You will be told its result when there is one.`,
    ),
  }))

/** The call whose ask this is, if that can still be answered. */
export function callAsking(ledger: Ledger, id: string): AskingCall {
  const call = ledger.callAsking(id)
  if (call && call.ask.expiresAt > Date.now()) return call
  const earlier = ledger.answers.get(id)
  if (call || earlier?.answer === 'expired') throw new SessionError('ASK_EXPIRED', `The ask "${id}" has expired.`)
  if (!earlier) throw new SessionError('UNKNOWN_ASK', `This session has no ask "${id}".`)
  const by = earlier.by ? ` by ${earlier.by}` : ''
  throw new SessionError('ALREADY_ANSWERED', `The ask "${id}" has already been answered${by}: ${earlier.answer}.`)
}

/** The calls of one answer that no open ask holds back. */
export function freeCalls(ledger: Ledger, step: number): OpenCall[] {
  const calls = ledger.callsOf(step)
  const firstAsking = calls.findIndex(({ ask }) => ask)
  return firstAsking < 0 ? calls : calls.slice(0, firstAsking)
}
