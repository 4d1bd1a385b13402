import { messageOf } from '@x/dsh-tools'
import type { TurnEnd, TurnReason } from '@x/sessions'
import type { TurnResult } from './events.ts'
import { ModelError } from './next-answer.ts'
import { Turn, type TurnInput } from './turn.ts'

/** Called once the session is held and up to date. It gives the way to begin, or throws and leaves the log as it was. */
export type Prepare = () => (turn: Turn) => Promise<TurnReason>

/** Holds the session for the length of one turn. It never rejects. `finish` is called before the last write. */
export async function runTurn(
  input: TurnInput,
  prepare: Prepare,
  finish: (stopCalls: boolean) => void,
): Promise<TurnResult<never>> {
  const { session, adapter, signal, emit } = input
  const turn = new Turn(input)
  const end: TurnEnd = { reason: 'error', steps: 0, usage: turn.usage }
  let progress: 'none' | 'opened' | 'begun' | 'logged' = 'none'
  emit({ type: 'turn-start' })
  try {
    if (adapter.setupAdvice) throw new ModelError({ code: 'NOT_CONFIGURED', message: adapter.setupAdvice })
    signal.throwIfAborted()
    await session.open()
    progress = 'opened'
    const begin = prepare()
    progress = 'begun'
    end.reason = await begin(turn)
  } catch (error) {
    Object.assign(end, signal.aborted ? { reason: 'aborted' } : { error: describeError(error) })
  }
  end.steps = turn.steps
  // After a failed write, calls may still be running or waiting.
  finish(end.reason === 'error')
  try {
    if (progress === 'opened') await session.close()
    if (progress === 'begun') {
      await session.close({ type: 'turn-end', ...end })
      progress = 'logged'
    }
  } catch (error) {
    Object.assign(end, { reason: 'error', error: end.error ?? describeError(error) })
  }
  if (progress !== 'logged') emit({ type: 'turn-end', seq: -1, at: Date.now(), ...end })
  return { text: turn.text, ...end, pending: session.pending }
}

function describeError(error: unknown): { code: string; message: string } {
  const { code } = (error ?? {}) as { code?: unknown }
  return { code: typeof code === 'string' ? code : 'AGENT_FAILED', message: messageOf(error) }
}
