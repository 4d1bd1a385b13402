import type { LlmAdapter } from '@x/llm'
import type { EvalCase } from '../cases/case.ts'
import { Replay } from '../recording/replay.ts'
import type { RunFailure } from '../report/report.ts'
import { Pace } from './pace.ts'
import { failedRun, type RunOutcome, runCase } from './run-case.ts'
import type { Stage } from './stage.ts'

/** In runs. */
export interface EvalProgress {
  done: number
  total: number
  missed: number
  failed: number
}

interface Plan {
  stage: Stage
  model: LlmAdapter | Replay
  repeat: number
  concurrency: number
  signal: AbortSignal | undefined
  onProgress: ((progress: EvalProgress) => void) | undefined
}

/** Runs the cases side by side, a round at a time. Gives the runs of each case. */
export async function runAll(cases: readonly EvalCase[], plan: Plan): Promise<RunOutcome[][]> {
  const { stage, model, repeat, concurrency, signal, onProgress } = plan
  const runs = cases.map((): RunOutcome[] => [])
  const progress = { done: 0, total: cases.length * repeat, missed: 0, failed: 0 }
  const pace = new Pace(concurrency)
  let next = 0
  let hopeless: RunFailure | undefined

  const work = async (): Promise<void> => {
    while (next < progress.total && !signal?.aborted) {
      const [index, round] = [next % cases.length, Math.floor(next++ / cases.length)]
      const setting = { stage, pace, signal, model: model instanceof Replay ? model.modelFor(index, round) : model }
      const outcome = hopeless ? failedRun(hopeless) : await runCase(cases[index] as EvalCase, setting)
      const { failure, miss } = outcome
      if (failure && !(model instanceof Replay) && endsAll(failure, progress)) hopeless = failure
      ;(runs[index] as RunOutcome[])[round] = outcome
      progress.done++
      if (failure) progress.failed++
      else if (miss) progress.missed++
      if (!signal?.aborted) onProgress?.({ ...progress })
    }
  }
  onProgress?.({ ...progress })
  await Promise.all(Array.from({ length: concurrency }, work))
  signal?.throwIfAborted()
  return runs
}

/** Whether every later request would fail in the same way, each after its own retries. */
const endsAll = ({ code }: RunFailure, { done, failed }: EvalProgress): boolean =>
  /^(AUTH|BALANCE|NOT_CONFIGURED)$/.test(code) || (code === 'NETWORK' && done === failed)
