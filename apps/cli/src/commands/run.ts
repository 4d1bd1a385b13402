import type { Context } from '@deepseek-ai/cordis'
import type { AgentOptions } from '@x/agent'
import { boot } from '../boot.ts'
import { type Invocation, parseUser, UsageError } from '../flags.ts'
import { askOnTerminal } from '../terminal/approval.ts'
import { readStdin } from '../terminal/input.ts'
import { print } from '../terminal/output.ts'
import { agentsOf, requireModel, showTurns } from '../terminal/turns.ts'

export default async function run({ flags, args }: Invocation): Promise<number> {
  const task = args.join(' ') === '-' ? await readStdin() : args.join(' ')
  if (!task.trim()) throw new UsageError('Give the agent a task, such as: dsh run "How many files are here?"')
  if (flags.defer && flags.yes) throw new UsageError('Give --defer or --yes, not both.')
  const user = parseUser(flags.user)

  const ctx = await boot(flags)
  if (!flags.yes) askOnTerminal(ctx)
  const agent = agentsOf(ctx, 'run').create({ session: flags.session, user, ...(flags.defer && deferring(ctx)) })
  return showTurns(ctx, agent, flags, async (signal) => {
    const command = await ctx.get('commands')?.execute(agent, task, [], signal)
    if (!command) {
      requireModel(ctx)
      return agent.run(task)
    }
    const { kind, text = '' } = command.result
    if (kind === 'error') throw new Error(text)
    if (text && !flags.json) print(text)
    return { text }
  })
}

/** The workspace is named so that it is stored with each ask, which may be answered from another folder. */
const deferring = (ctx: Context): AgentOptions => ({
  approve: () => 'deferred',
  cwd: ctx.tools.settings.cwd,
  roots: ctx.get('fs')?.roots,
})
