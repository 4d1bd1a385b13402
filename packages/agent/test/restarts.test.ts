import { defineTool } from '@x/dsh-tools'
import JobService from '@x/jobs'
import { expect, it, vi } from 'vitest'
import { calls, eventsOf } from './setup.ts'
import { shop } from './shop.ts'

const open = (agents) => agents.create({ session: 's' })

function slowJob({ background = true } = {}) {
  let finish = (_) => {}
  const done = new Promise((resolve) => {
    finish = resolve
  })
  return { finish, tool: defineTool({ name: 'export', description: 'Slow.', background, execute: () => done }) }
}

it('reports a job that died with its process, once, and not while it runs elsewhere', async () => {
  const { tool } = slowJob()
  const { start, store, lastRead, records } = await shop([
    calls(['export']),
    'Started.',
    'Not yet.',
    'It died.',
    'Yes.',
  ])
  const acquire = vi.spyOn(store, 'acquire')
  await open(await start(JobService, tool)).run('Export')
  const other = open(await start(JobService))
  await other.run('Done?')
  expect(lastRead().join()).not.toContain('was lost')

  // A process that dies says nothing, and its leases end.
  for (const { value } of acquire.mock.settledResults) await value.release()
  await other.run('And now?')
  await other.run('Really?')
  const [{ jobId }] = await records('result')
  expect(lastRead().filter((message) => message.includes(`Job ${jobId} (export) was lost`))).toHaveLength(1)
})

it('keeps the result of a job that ends after its agent has gone, for any process', async () => {
  const { tool, finish } = slowJob()
  const { agents, start, lastRead, records } = await shop([calls(['export']), 'Started.', 'It is ready.'])
  const agent = open(await start(JobService, tool))
  await agent.run('Export')
  await agent.dispose()
  finish('400 rows')
  await vi.waitFor(async () => expect(await records('queued')).toHaveLength(1))
  await open(agents).run('Done?')
  expect(lastRead().slice(-2)).toEqual([expect.stringMatching(/completed.*400 rows/s), 'user: Done?'])
})

it('delivers, once, a message that was injected before a restart', async () => {
  const { agents, start, lastRead } = await shop(() => 'Noted.')
  const agent = open(agents)
  agent.inject('订单 7 已发货')
  await agent.dispose()
  const later = open(await start())
  await later.run('one')
  await later.run('two')
  expect(lastRead()).toEqual(['user: 订单 7 已发货', 'user: one', 'assistant: Noted.', 'user: two'])
})

it("stores what a plugin adds during another process's turn, when that turn has ended", async () => {
  const { agents, store } = await shop(['Hi.'])
  const agent = open(agents)
  await agent.run('Hello')
  const lease = await store.acquire('s')
  const stored = agent.session.append('seen', { n: 1 })
  expect(agent.session.events).toMatchObject([{ type: 'seen' }])
  await agent.whenIdle()
  await lease.release()
  await stored
  expect(open(agents).session.events).toMatchObject([{ type: 'seen', data: { n: 1 } }])
})

it('leaves no session behind for an agent that was never named or used', async () => {
  const { agents, store } = await shop([])
  const agent = agents.create()
  agent.inject('Hello')
  await agent.dispose()
  expect(await store.list()).toEqual([])
})

it.each([
  ['fails', { status: 402, message: 'Insufficient Balance' }, 'error'],
  ['is stopped', { text: 'Sec', fault: 'hang' }, 'aborted'],
])('keeps the old answer when a retry %s', async (_, reply, reason) => {
  const { agents, start, lastRead } = await shop(['First.', reply, 'Fine.'])
  const agent = open(agents)
  await agent.run('go')
  agent.subscribe(({ type }) => type === 'text-delta' && agent.cancel())
  expect((await agent.retry()).reason).toBe(reason)
  await open(await start()).run('and?')
  expect(lastRead()).toEqual(['user: go', 'assistant: First.', 'user: and?'])
})

it('retries with a prompt that has changed, and drops only the old answer', async () => {
  const { agents, start, lastRead } = await shop(['First.', 'Second.', 'Fine.'])
  await open(agents).run('go')
  await agents.create({ session: 's', instructions: 'Be brief.' }).retry()
  await (await start()).create({ session: 's', instructions: 'Be brief.' }).run('and?')
  expect(lastRead()).toEqual(['user: go', expect.stringContaining('Be brief.'), 'assistant: Second.', 'user: and?'])
})

it('keeps the reasoning that was shown before a stop', async () => {
  const { agents, records } = await shop([{ reasoning: 'Let me think.', fault: 'hang' }, 'Fine.'])
  const agent = open(agents)
  const events = eventsOf(agent)
  const stop = agent.subscribe(({ type }) => type === 'reasoning-delta' && agent.cancel())
  await agent.run('go')
  stop()
  const shown = events.flatMap(({ type, text }) => (type === 'reasoning-delta' ? text : [])).join('')
  expect(await records('assistant')).toMatchObject([{ content: [{ type: 'reasoning', text: shown }] }])
  expect((await agent.run('and?')).text).toBe('Fine.')
})

it('fails the turn, and runs no call, when the call cannot be logged', async () => {
  const { agents, store, names, lastRead } = await shop([
    calls(['notify', { order: 1 }], ['notify', { order: 2 }]),
    'Sorry.',
  ])
  const acquire = store.acquire.bind(store)
  vi.spyOn(store, 'acquire').mockImplementationOnce(async (id) => {
    const lease = await acquire(id)
    const append = (records) =>
      records[0].type === 'started' ? Promise.reject(new Error('It is down.')) : lease.append(records)
    return { ...lease, append }
  })
  const agent = open(agents)
  expect([(await agent.run('go')).error.message, names()]).toEqual(['It is down.', []])
  await agent.retry()
  expect(lastRead().slice(2)).toEqual([
    expect.stringContaining('never started'),
    expect.stringContaining('never started'),
  ])
})

/** A turn in another process, which holds the session until `finish` is called. */
async function busyElsewhere(...replies) {
  const { finish, tool } = slowJob({ background: false })
  const world = await shop([calls(['export']), 'Exported.', ...replies], { plugins: [tool] })
  void open(await world.start()).run('Export')
  await vi.waitFor(async () => expect(await world.records('started')).toHaveLength(1), { timeout: 30_000 })
  return { ...world, finish }
}

it('stores a message for a busy session before its agent counts as disposed of', async () => {
  const { agents, finish, records } = await busyElsewhere()
  const agent = open(agents)
  agent.inject('订单已发货')
  const storedAtDisposal = agent.dispose().then(() => records('queued'))
  await agent.whenIdle()
  finish('400 rows')
  expect(await storedAtDisposal).toMatchObject([{ content: [{ text: '订单已发货' }] }])
})

it('starts the turn of a followup once the turn that held the session has ended', async () => {
  const { agents, finish, lastRead } = await busyElsewhere('It has shipped.')
  const agent = open(agents)
  agent.followup('订单已发货')
  await agent.whenIdle()
  finish('400 rows')
  await vi.waitFor(() => expect(lastRead().at(-1)).toBe('user: 订单已发货'), { timeout: 30_000 })
})

it('lets a tool leave a message in its own session through another agent, without waiting for itself', async () => {
  const remind = defineTool({
    name: 'remind',
    description: 'Leaves a reminder.',
    async execute() {
      const other = open(agents)
      other.inject('Later.')
      await other.dispose()
      return 'Noted.'
    },
  })
  const { agents, records } = await shop([calls(['remind']), 'Done.'], { plugins: [remind] })
  expect((await open(agents).run('Remind me')).reason).toBe('stop')
  expect(await records('result')).toMatchObject([{ content: [{ text: 'Noted.' }] }])
  await vi.waitFor(async () => expect(await records('queued')).toHaveLength(1), { timeout: 30_000 })
})
