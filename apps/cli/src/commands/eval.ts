import { type EvalProgress, evaluate, formatReport } from '@x/evals'
import { boot, INTERRUPTED, stopSignal } from '../boot.ts'
import { type Invocation, parseUser, UsageError } from '../flags.ts'
import { askOnTerminal } from '../terminal/approval.ts'
import { print, printJson, tell } from '../terminal/output.ts'
import { progressBar } from '../terminal/progress-bar.ts'
import { agentsOf } from '../terminal/turns.ts'

export default async function evalCommand({ flags, args: files }: Invocation): Promise<number> {
  const { record, replay, baseline, 'run-tools': runTools } = flags
  const min = parseRate(flags.min ?? '1')
  const user = parseUser(flags.user)
  const [repeat, concurrency] = [flags.repeat, flags.concurrency].map((text) =>
    text === undefined ? text : Number(text),
  )

  const ctx = await boot(flags)
  agentsOf(ctx, 'eval')
  if (!flags.yes) askOnTerminal(ctx)
  const cases = files.length ? files : undefined
  const signal = stopSignal()
  const bar = progressBar()
  const onProgress = ({ done, total, missed, failed }: EvalProgress): void => {
    const notes = [missed && `${missed} missed`, failed && `${failed} not scored`]
    bar.show(done, total, notes.filter(Boolean).join(', '))
  }
  // The bar would draw over a question for approval.
  const asksPerson = runTools && !flags.yes
  const options = { cases, user, repeat, concurrency, runTools, record, replay, baseline, signal }
  const report = await evaluate(ctx, asksPerson ? options : { ...options, onProgress })
    .catch((error) => (signal.aborted ? undefined : Promise.reject(error)))
    .finally(bar.clear)
  if (!report) return INTERRUPTED

  if (flags.json) printJson(report)
  else print(formatReport(report))
  const { passed, total, failed } = report
  if (record) tell(total ? `Recorded in ${record}.` : `Nothing was scored, so ${record} was not written.`)
  // Runs that failed prove nothing, so the rate must be reached whatever they would have given.
  return Number(!total || passed / (total + failed) < min)
}

function parseRate(text: string): number {
  const rate = /^(\d+\.?\d*|\.\d+)%?$/.test(text) ? Number(text.replace('%', 'e-2')) : Number.NaN
  if (rate <= 1) return rate
  throw new UsageError(`--min takes a rate from 0 to 1, such as 0.9 or 90%, not "${text}".`)
}
