import { once } from 'node:events'
import type { Context } from '@deepseek-ai/cordis'
import type { Agent, TurnResult } from '@x/agent'
import { textOf } from '@x/dsh-tools'
import type { Job } from '@x/jobs'
import { INTERRUPTED, stopSignal } from '../boot.ts'
import { type Flags, UsageError } from '../flags.ts'
import { activityPrinter, progressPrinter, reportTurn } from './activity.ts'
import { answerPrinter } from './answer.ts'
import { printJson } from './output.ts'

const AWAITING_APPROVAL = 3

export function agentsOf(ctx: Context, command: string): Context['agents'] {
  const agents = ctx.get('agents')
  if (!agents) throw new UsageError(`dsh ${command} needs the "agent" row, which is disabled.`)
  return agents
}

export function requireModel(ctx: Context): void {
  const { setupAdvice } = ctx.llm.adapter()
  if (setupAdvice) throw new UsageError(setupAdvice)
}

/** Shows the turn that `start` runs, and those that its jobs lead to. Resolves to the exit status. */
export async function showTurns(
  ctx: Context,
  agent: Agent,
  flags: Flags,
  start: (signal: AbortSignal) => Promise<{ text: string }>,
): Promise<number> {
  // The turn meets the same fault, if there is one, and reports it.
  await agent.session.load().catch(() => {})
  if (!flags.json) agent.subscribe(answerPrinter())
  agent.subscribe(activityPrinter([...agent.session.ledger.calls.values()].map(({ block }) => block)))
  const total = tally(agent)
  const signal = stopSignal()
  signal.addEventListener('abort', () => agent.cancel())
  const showProgress = progressPrinter()
  ctx.on('jobs/change', ({ owner, progress }) => void (owner === agent.id && progress && showProgress(progress)))

  const { text } = await start(signal)
  total.text ||= text
  await finishJobs(ctx, agent, signal)

  const result: TurnResult = { ...total, pending: agent.session.pending, ...(signal.aborted && { reason: 'aborted' }) }
  if (flags.json) printJson({ ...result, session: agent.id })
  reportTurn(result, agent.id)
  if (signal.aborted) return INTERRUPTED
  return result.reason === 'awaiting-approval' ? AWAITING_APPROVAL : Number(result.reason !== 'stop')
}

/** The sum of the first turn and those that jobs start after it. */
function tally(agent: Agent): TurnResult {
  const total: TurnResult = {
    text: '',
    reason: 'stop',
    steps: 0,
    pending: [],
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
