import { hostname } from 'node:os'
import type { Context } from '@deepseek-ai/cordis'
import { nearest, type ToolDefinition } from '@x/dsh-tools'
import type {} from '@x/host'
import { holdCalls, registered } from '@x/tool-service/internal'
import type { Settings } from '../config.ts'
import { specOfRemote } from '../host/remote-tool.ts'
import { Link, within } from '../link.ts'
import { Advert } from '../offers.ts'
import { Consumer } from './consumer.ts'
import { specOf } from './describe.ts'

/** A worker that is connected but silent for this many graces is taken for dead. */
const GRACES_IN_LEASE = 12
const UNLOAD_MS = 2000

export async function start(ctx: Context, settings: Settings): Promise<void> {
  const { tools } = ctx
  const logger = ctx.logger('queue')
  const link = new Link(settings, logger, `${hostname()}-${process.pid}`)
  const advert = new Advert(link, settings.graceMs * GRACES_IN_LEASE)
  const consumer = new Consumer(link, settings, tools)
  const warned = new Set<string>()
  let draining: Promise<void> | undefined
  let isUpdateDue = false

  function find(name: string): ToolDefinition[] {
    const tool = registered(tools)
      .find((stack) => stack[0]?.tool.name === name)
      ?.at(-1)?.tool
    // Offering another worker's tool would send calls round in a circle.
    const isOwn = tool && !specOfRemote(tool)
    if (isOwn && !tool.agentOnly) return [tool]
    const meant =
      !tool &&
      nearest(
        name,
        tools.list().map((each) => each.name),
      )
    const why = isOwn ? "it works only in an agent's session." : 'no plugin here registers it.'
    if (!warned.has(name)) logger.warn('%s is not offered: %s%s', name, why, meant ? ` Did you mean "${meant}"?` : '')
    warned.add(name)
    return []
  }

  async function update(): Promise<void> {
    if (isUpdateDue) return
    isUpdateDue = true
    // Waits for a load or a reload to end, so that nothing is offered before its policy is in place.
    await holdCalls(tools, async () => {})
    isUpdateDue = false
    if (draining) return
    const offered = new Map(settings.tools.flatMap(find).map((tool) => [tool.name, tool]))
    consumer.serve(offered)
    if (advert.offer([...offered.values()].map(specOf))) {
      logger.info('worker %s offers %s', link.id, [...offered.keys()].join(', ') || 'nothing')
    }
  }

  function drain(): Promise<void> {
    advert.offer([])
    draining ??= consumer.drain()
    return draining
  }

  const refresh = (): void => void tools.detach(update).catch((error) => logger.error(error))
  ctx.on('tools/change', refresh)
  ctx.on('host/stopping', drain)
  ctx.effect(() => async () => {
    const closed = drain().then(() => {
      advert.close()
      return link.close()
    })
    // Calls cannot end while a reload holds them, so they are left to end after it.
    await within(UNLOAD_MS, closed)
  })
  await link.whenever(() => {
    refresh()
    return advert.publish()
  })
}
