import { boot } from '../boot.ts'
import { type Invocation, parseUser } from '../flags.ts'
import { columns, oneLine, shortTime } from '../terminal/format.ts'
import { print, printJson, tell } from '../terminal/output.ts'
import { agentsOf } from '../terminal/turns.ts'

export default async function sessions({ flags }: Invocation): Promise<number> {
  const user = parseUser(flags.user)
  const all = await agentsOf(await boot(flags), 'sessions').sessions.list(user && { userId: user.id })
  const hasUsers = all.some(({ userId }) => userId !== undefined)
  const rows = all.map(({ id, updatedAt, userId = '', title }) => [
    id,
    shortTime(updatedAt),
    ...(hasUsers ? [oneLine(userId)] : []),
    oneLine(title),
  ])
  if (flags.json) printJson(all)
  else if (all.length) print(columns(rows))
  else tell('There are no sessions yet. dsh run TASK starts one.')
  return 0
}
