import { once } from 'node:events'
import { boot, shutDown, stopSignal } from '../boot.ts'
import type { Invocation } from '../flags.ts'
import { tell } from '../terminal/output.ts'

export default async function serve({ flags }: Invocation): Promise<number> {
  const ctx = await boot(flags)
  const signal = stopSignal()
  tell(`dsh is ready, with ${ctx.tools.list().length} tools. Ctrl-C stops it.`)
  await once(signal, 'abort')
  // Told first, so that a worker finishes its calls while every hook and tool is still in place.
  await ctx.parallel('host/stopping')
  await shutDown()
  return 0
}
