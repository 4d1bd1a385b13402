import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { defineTool } from '@x/dsh-tools'
import JobService from '@x/jobs'
import { expect, it, vi } from 'vitest'
import { calls, eventsOf } from './setup.ts'
import { ada, defer, shop } from './shop.ts'

setFlagsFromString('--expose-gc')
const collectGarbage = runInNewContext('gc')

it('frees the agents that a server drops without disposing of them, and keeps one that it holds', async () => {
  const { agents, names } = await shop([calls(['refund', { order: 7 }]), 'Refunded.', calls(['notify']), 'No.'])
  const held = agents.create({ tools: ['look'] })
  const freed = []
  const serve = async (options, handle) => {
    const agent = agents.create({ session: 's', user: ada, ...options })
    agent.subscribe(() => agent.status)
    agent.ctx.effect(noteIn(freed, options.tools ? 'asker' : 'answerer'))
    return await handle(agent)
  }
  const { pending } = await serve({ tools: ['refund'], instructions: 'Sell.', approve: defer }, run)
  await serve({}, (agent) => agent.answer(pending[0].id, 'allowed-once'))
  for (let made = 0; made < 100; made++) agents.create({ session: 'newer' })

  await vi.waitFor(
    () => {
      collectGarbage()
      expect(freed.toSorted()).toEqual(['answerer', 'asker'])
    },
    { timeout: 30_000 },
  )
  expect([agents.get('s'), agents.get('newer')?.id, agents.list().length]).toEqual([undefined, 'newer', 101])
  expect([(await held.run('Notify')).reason, names()]).toEqual(['stop', ['refund 7']])
})

const run = (agent) => agent.run('Refund order 7')
const noteIn = (list, name) => () => () => void list.push(name)

it("keeps a disposed agent's limits and hooks over its job", async () => {
  let goOn = () => {}
  const gate = new Promise((resolve) => {
    goOn = resolve
  })
  const exporter = defineTool({
    name: 'export',
    description: 'Slow.',
    background: true,
    async execute(_, ctx) {
      await gate
      const allowed = await ctx.tools.execute('look', { order: 1 })
      const hidden = await ctx.tools.execute({ name: 'notify' })
      return `${allowed}, ${hidden.error?.code}`
    },
  })
  const { agents, names, records } = await shop([calls(['export']), 'Started.'], { plugins: [JobService, exporter] })
  const agent = agents.create({ session: 's', user: ada, tools: ['export', 'look'] })
  const seen = []
  agent.ctx.on('tools/post-execute', (exec, _, next) => {
    seen.push(exec.name)
    return next()
  })
  await agent.run('Export')
  const events = eventsOf(agent)
  await agent.dispose()
  expect([agents.list(), seen]).toEqual([[], []])

  goOn()
  await vi.waitFor(async () => expect(JSON.stringify(await records('queued'))).toContain('look 1 done, UNKNOWN_TOOL'), {
    timeout: 30_000,
  })
  expect([names(), seen.at(-1), events]).toEqual([['look 1'], 'export', []])
})
