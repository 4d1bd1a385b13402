import { once } from 'node:events'
import { messageOf } from '@x/dsh-tools'
import webPlugin, { type WebServer } from '@x/web'
import { boot, shutDown, stopSignal } from '../boot.ts'
import { type Invocation, parsePort, parseUser, UsageError } from '../flags.ts'
import { print } from '../terminal/output.ts'

export default async function web({ flags }: Invocation): Promise<number> {
  const port = flags.port === undefined ? undefined : parsePort(flags.port)
  const user = parseUser(flags.user)
  const ctx = await boot(flags, { watch: !flags['no-watch'], keepGoing: true })
  try {
    await ctx.plugin(webPlugin, { port, user, cases: flags.cases })
  } catch (cause) {
    throw new UsageError(messageOf(cause), { cause })
  }
  const signal = stopSignal()
  const server = ctx.get('web') as WebServer
  print(`dsh is ready at ${server.link}`)
  if (!flags['no-open']) void server.openBrowser()
  await once(signal, 'abort')
  await ctx.parallel('host/stopping')
  await shutDown()
  return 0
}
