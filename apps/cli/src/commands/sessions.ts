import { boot } from '../boot.ts'
import type { Invocation } from '../flags.ts'
import { columns, oneLine } from '../terminal/format.ts'
import { print, printJson, tell } from '../terminal/output.ts'

export default async function sessions({ flags }: Invocation): Promise<number> {
  const all = (await boot(flags)).agents.sessions.list()
  // Swedish writes dates as ISO does, in local time.
  const time = new Intl.DateTimeFormat('sv', { dateStyle: 'short', timeStyle: 'short' })
  if (flags.json) printJson(all)
  else if (all.length)
    print(columns(all.map(({ id, updatedAt, title }) => [id, time.format(updatedAt), oneLine(title)])))
  else tell('There are no sessions yet. dsh run TASK starts one.')
  return 0
}
