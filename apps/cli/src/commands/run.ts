import { once } from 'node:events'
import type { Context } from '@deepseek-ai/cordis'
import type { Agent, TurnResult } from '@x/agent'
import { textOf } from '@x/dsh-tools'
import type { Job } from '@x/jobs'
import { boot, INTERRUPTED, stopSignal } from '../boot.ts'
import { type Invocation, UsageError } from '../flags.ts'
import { activityPrinter, progressPrinter, reportTurn } from '../terminal/activity.ts'
import { answerPrinter } from '../terminal/answer.ts'
import { askOnTerminal } from '../terminal/approval.ts'
import { readStdin } from '../terminal/input.ts'
import { print, printJson } from '../terminal/output.ts'

export default async function run({ flags, args }: Invocation): Promise<number> {
  const task = args.join(' ') === '-' ? await readStdin() : args.join(' ')
  if (!task.trim()) throw new UsageError('Give the agent a task, such as: dsh run "How many files are here?"')

  const ctx = await boot(flags)
  if (!ctx.get('agents')) throw new UsageError('dsh run needs the "agent" row, which is disabled.')
  if (!flags.yes) askOnTerminal(ctx)

  const agent = ctx.agents.create({ session: flags.session })
  if (!flags.json) agent.subscribe(answerPrinter())
  agent.subscribe(activityPrinter())
  const total = tally(agent)
  const signal = stopSignal()
  signal.addEventListener('abort', () => agent.cancel())
  const showProgress = progressPrinter()
  ctx.on('jobs/change', ({ owner, progress }) => void (owner === agent.id && progress && showProgress(progress)))

  const command = await ctx.get('commands')?.execute(agent, task, [], signal)
  if (command) {
    const { kind, text = '' } = command.result
    if (kind === 'error') throw new Error(text)
    total.text = text
    if (text && !flags.json) print(text)
  } else {
    const { setupAdvice } = ctx.llm.adapter()
    if (setupAdvice) throw new UsageError(setupAdvice)
    await agent.run(task)
  }
  await finishJobs(ctx, agent, signal)

  const result: TurnResult = signal.aborted ? { ...total, reason: 'aborted' } : total
  if (flags.json) printJson({ ...result, session: agent.id })
  reportTurn(result, agent.id)
  return signal.aborted ? INTERRUPTED : Number(result.reason !== 'stop')
}

/** The sum of the first turn and those that jobs start after it. */
function tally(agent: Agent): TurnResult {
  const total: TurnResult = {
    text: '',
    reason: 'stop',
    steps: 0,
    usage: { inputTokens: 0, outputTokens: 0, cacheReadTokens: 0 },
  }
  agent.subscribe((event) => {
    if (event.type === 'assistant') total.text = textOf(event.content)
    if (event.type !== 'turn-end') return
    Object.assign(total, { reason: event.reason, error: event.error, steps: total.steps + event.steps })
    for (const key of ['inputTokens', 'outputTokens', 'cacheReadTokens'] as const) total.usage[key] += event.usage[key]
  })
  return total
}

/** Waits for the agent's jobs, and for the turns in which it hears of them. Ctrl-C cancels them. */
async function finishJobs(ctx: Context, agent: Agent, signal: AbortSignal): Promise<void> {
  const jobs = ctx.get('jobs')
  // SIGTERM is a restart more than a change of mind, so a job that can outlive this process is left to.
  const isOurs = (job: Job): boolean => !job.result && !(job.isDurable && signal.reason === 'SIGTERM')
  const running = (): Job[] => jobs?.list(agent.id).filter(isOurs) ?? []
  const stopped = once(signal, 'abort')
  do {
    const ended = Promise.all(running().map(({ id }) => (signal.aborted ? jobs?.cancel(id) : jobs?.wait(id))))
    await (signal.aborted ? ended : Promise.race([ended, stopped]))
    if (signal.aborted) agent.cancel()
    await agent.whenIdle()
  } while (running().length)
}
