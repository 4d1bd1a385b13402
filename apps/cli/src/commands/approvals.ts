import { userInfo } from 'node:os'
import type { PendingAsk } from '@x/agent'
import { boot } from '../boot.ts'
import { type Flags, type Invocation, parseUser, UsageError } from '../flags.ts'
import { askOnTerminal } from '../terminal/approval.ts'
import { columns, oneLine, printable, shortTime } from '../terminal/format.ts'
import { print, printJson, tell } from '../terminal/output.ts'
import { agentsOf, requireModel, showTurns } from '../terminal/turns.ts'

export default async function approvals({ flags, args: [action = 'list', id, ...rest] }: Invocation): Promise<number> {
  if (action === 'list' && !id) return list(flags)
  if ((action !== 'allow' && action !== 'reject') || !id || rest.length)
    throw new UsageError('Use dsh approvals, dsh approvals allow ID or dsh approvals reject ID.')
  const given = parseUser(flags.user)

  const ctx = await boot(flags)
  const agents = agentsOf(ctx, 'approvals')
  const [ask] = await agents.pending({ id })
  if (!ask) throw new Error(`No ask "${id}" is open. It may have been answered, or have expired. See dsh approvals.`)
  if (given && given.id !== ask.userId)
    throw new UsageError("--user must be the session's own user, whom the turn goes on as. Name yourself with --by.")
  requireModel(ctx)
  // For an ask that cannot be deferred, such as the file fence's.
  askOnTerminal(ctx)
  // Only the id is stored, so a tool that needs the user's other fields needs --user too.
  const user = given ?? (ask.userId === undefined ? undefined : { id: ask.userId })
  const agent = agents.create({ session: ask.session, user })
  const signed = { by: flags.by ?? loginName(), note: flags.note }
  return showTurns(ctx, agent, flags, () => agent.answer(id, action === 'allow' ? 'allowed-once' : 'rejected', signed))
}

async function list(flags: Flags): Promise<number> {
  const user = parseUser(flags.user)
  const filter = { ...(flags.session !== undefined && { session: flags.session }), ...(user && { userId: user.id }) }
  const asks = await agentsOf(await boot(flags), 'approvals').pending(filter)
  if (flags.json) printJson(asks)
  else if (asks.length) print(asks.map(describe).join('\n\n'))
  else tell('Nothing waits for approval.')
  return 0
}

/** The arguments are shown whole, since they are what is approved. */
function describe({ id, toolName, session, userId, askedAt, reason, arguments: args }: PendingAsk): string {
  const rows = [
    ['asked', shortTime(askedAt)],
    ['session', session],
    ...(userId === undefined ? [] : [['user', oneLine(userId)]]),
    ...(reason ? [['reason', oneLine(reason, 400)]] : []),
    ['arguments', printable(JSON.stringify(args))],
  ]
  return `${id}  ${oneLine(toolName)}\n${columns(rows, '  ')}`
}

function loginName(): string | undefined {
  try {
    return userInfo().username
  } catch {
    // A container may run as a user that has no name.
    return undefined
  }
}
