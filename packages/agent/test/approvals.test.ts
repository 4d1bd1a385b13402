import { defineTool } from '@x/dsh-tools'
import toolSearch from '@x/tool-search'
import fc from 'fast-check'
import { expect, it, onTestFinished, vi } from 'vitest'
import { z } from 'zod'
import { calls } from './setup.ts'
import { ada, defer, shop } from './shop.ts'

const refund = (order = 7) => ['refund', { order }]
const ask = async (agents, options) =>
  (await agents.create({ session: 's', user: ada, approve: defer, ...options }).run('Refund order 7')).pending
const resume = (agents) => agents.create({ session: 's', user: ada })

it('stores an ask, holds nothing, and carries the turn on in another process', async () => {
  const { agents, start, store, ran, records, lastRead } = await shop([
    calls(['refund', { order: 7 }, 'call_a']),
    'Refunded.',
  ])
  const turn = await agents.create({ session: 's', user: ada, approve: defer }).run('Refund order 7')
  const expected = {
    session: 's',
    userId: 'ada',
    toolName: 'refund',
    arguments: { order: 7 },
    reason: 'It moves money.',
  }
  expect(turn).toMatchObject({ reason: 'awaiting-approval', pending: [expected] })
  expect([ran, await store.isBusy('s')]).toEqual([[], false])

  const later = await start()
  expect(await later.pending({ userId: 'ada' })).toEqual(turn.pending)
  const rest = await resume(later).answer(turn.pending[0].id, 'allowed-once', { by: 'manager-3', note: 'Checked.' })
  expect(rest).toMatchObject({ reason: 'stop', text: 'Refunded.', pending: [] })
  expect(ran).toEqual([{ name: 'refund', order: 7, userId: 'ada', callId: 'call_a' }])
  expect(lastRead()).toEqual(['user: Refund order 7', 'assistant: ', 'tool: refund 7 done'])
  expect(await records('answer')).toMatchObject([{ answer: 'allowed-once', by: 'manager-3', note: 'Checked.' }])
  expect(await later.pending()).toEqual([])
})

it('counts one answer, however many are given', async () => {
  const { agents, start, names, records } = await shop([calls(refund()), 'Refunded.'])
  const [{ id }] = await ask(agents)
  const racers = await Promise.all([start(), start(), start()])
  const turns = await Promise.all(racers.map((each) => resume(each).answer(id, 'allowed-once')))
  expect(turns.map(({ reason, error }) => error?.code ?? reason).sort()).toEqual([
    'SESSION_BUSY',
    'SESSION_BUSY',
    'stop',
  ])
  expect((await resume(agents).answer(id, 'rejected')).error.code).toBe('ALREADY_ANSWERED')
  expect((await resume(agents).answer('ask_none', 'rejected')).error.code).toBe('UNKNOWN_ASK')
  expect([names(), (await records('turn-end')).length]).toEqual([['refund 7'], 2])
})

it.each([
  ['allowed-once', ['look 1', 'refund 7', 'notify 2'], 'tool: refund 7 done'],
  ['rejected', ['look 1', 'notify 2'], expect.stringMatching(/rejected .* not run\. They said: Too late/)],
])('holds back the calls after an ask until it is %s', async (answer, expected, told) => {
  const { agents, names, lastRead } = await shop([
    calls(['look', { order: 1 }], refund(), ['notify', { order: 2 }]),
    'Done.',
  ])
  const [{ id }] = await ask(agents)
  expect(names()).toEqual(['look 1'])
  await resume(agents).answer(id, answer, { note: 'Too late' })
  expect(names()).toEqual(expected)
  expect(lastRead().slice(2)).toEqual(['tool: look 1 done', told, 'tool: notify 2 done'])
})

it('asks about each of several calls, and lets the model go on only after the last', async () => {
  const { agents, names, server } = await shop([
    calls(['hold', { order: 1 }], ['hold', { order: 2 }], refund(3), ['notify', { order: 4 }]),
    'Done.',
  ])
  let turn = { reason: 'awaiting-approval', pending: await ask(agents) }
  while (turn.reason === 'awaiting-approval') {
    expect(server.requests).toHaveLength(1)
    turn = await resume(agents).answer(turn.pending.at(-1).id, 'allowed-once')
  }
  expect([turn.reason, names().slice(0, 2).sort(), names().slice(2)]).toEqual([
    'stop',
    ['hold 1', 'hold 2'],
    ['refund 3', 'notify 4'],
  ])
})

it('keeps an ask open past a new message, and tells its result later', async () => {
  const { agents, start, names, lastRead } = await shop([
    calls(refund(), ['notify', { order: 7 }]),
    'It still waits.',
    'It is through.',
  ])
  const [{ id }] = await ask(agents)
  expect(await resume(agents).run('Any news?')).toMatchObject({ reason: 'stop', pending: [{ id }] })
  const waits = expect.stringMatching(/^tool: .*still waits for approval/)
  expect([lastRead().slice(2), names()]).toEqual([[waits, waits, 'user: Any news?'], []])

  expect((await resume(await start()).answer(id, 'allowed-once')).text).toBe('It is through.')
  expect(lastRead().slice(-2)).toEqual([
    expect.stringMatching(/^user: .*refund 7 done/s),
    expect.stringMatching(/^user: .*notify 7 done/s),
  ])
})

it('answers an old ask while a newer one is open', async () => {
  const { agents, names, lastRead } = await shop([calls(refund(1)), calls(refund(2)), 'One is through.', 'Both are.'])
  await ask(agents)
  const [first, second] = await ask(agents)
  expect(await resume(agents).answer(first.id, 'allowed-once')).toMatchObject({
    text: 'One is through.',
    pending: [second],
  })
  expect(lastRead().slice(-2)).toEqual([
    expect.stringContaining('still waits'),
    expect.stringContaining('refund 1 done'),
  ])
  expect((await resume(agents).answer(second.id, 'allowed-once')).text).toBe('Both are.')
  expect(names()).toEqual(['refund 1', 'refund 2'])
})

it('asks again when the final arguments are no longer those that were approved', async () => {
  const { agents, start, names } = await shop([calls(refund()), 'Refunded.'])
  const [{ id }] = await ask(agents)
  const deployed = await start((ctx) =>
    ctx.on('tools/pre-execute', (exec, next) => {
      exec.arguments = { order: 8 }
      return next()
    }),
  )
  const again = await resume(deployed).answer(id, 'allowed-once')
  expect([again, names()]).toMatchObject([{ reason: 'awaiting-approval', pending: [{ arguments: { order: 8 } }] }, []])
  await resume(deployed).answer(again.pending[0].id, 'allowed-once')
  expect(names()).toEqual(['refund 8'])
})

it('still applies guards to an approved call', async () => {
  const { agents, names, lastRead } = await shop([calls(refund()), 'Sorry.'])
  const [{ id }] = await ask(agents)
  agents.ctx.tools.guard(() => 'The till is closed.')
  await resume(agents).answer(id, 'allowed-once')
  expect([names(), lastRead().at(-1), await agents.pending()]).toEqual([
    [],
    expect.stringContaining('The till is closed.'),
    [],
  ])
})

it('leaves the ask open when its answer is cancelled before the call starts', async () => {
  const { agents, start, names } = await shop([calls(refund()), 'Refunded.'])
  const [{ id }] = await ask(agents)
  const agent = resume(await start())
  agent.ctx.tools.guard(() => void agent.cancel())
  expect(await agent.answer(id, 'allowed-once')).toMatchObject({ reason: 'aborted', pending: [{ id }] })
  await resume(agents).answer(id, 'allowed-once')
  expect(names()).toEqual(['refund 7'])
})

it('lets an ask expire after seven days, and tells the model', async () => {
  const { agents, names, lastRead } = await shop([calls(refund(), ['notify', { order: 7 }]), 'It expired.'])
  const [{ id, askedAt, expiresAt }] = await ask(agents)
  expect(Math.round((expiresAt - askedAt) / 3_600_000)).toBe(7 * 24)
  vi.useFakeTimers({ toFake: ['Date'], now: expiresAt })
  onTestFinished(() => void vi.useRealTimers())
  expect([await agents.pending(), (await resume(agents).answer(id, 'allowed-once')).error.code]).toEqual([
    [],
    'ASK_EXPIRED',
  ])
  await resume(agents).run('Well?')
  expect(lastRead().slice(2, 4)).toEqual([
    expect.stringContaining('Nobody answered'),
    expect.stringContaining('never started'),
  ])
  expect(names()).toEqual([])
})

it.each([
  ['at once', (agents) => agents.create({ session: 's', user: ada, approve: () => 'allowed-session' }).run('go')],
  ['later', async (agents) => resume(agents).answer((await ask(agents))[0].id, 'allowed-session')],
])('stores "for this session" with the session, when it is said %s', async (_, allow) => {
  const { agents, start, names } = await shop((_, step) => (step % 2 ? 'Done.' : calls(refund(step))))
  await allow(agents)
  const later = await start()
  expect(await ask(later)).toEqual([])
  expect(await ask(later, { session: 'another' })).toHaveLength(1)
  expect(names()).toEqual(['refund 0', 'refund 2'])
})

it('lets "for this session" answer the same tool\'s other asks, and no others', async () => {
  const { agents, names } = await shop([
    calls(refund(1)),
    calls(refund(2)),
    calls(['hold', { order: 3 }]),
    'Two are through.',
  ])
  await ask(agents)
  await ask(agents)
  const [first, , third] = await ask(agents)
  expect((await resume(agents).answer(first.id, 'allowed-session')).pending).toEqual([third])
  expect(names()).toEqual(['refund 1', 'refund 2'])
})

it('carries a turn on with the tools, folders and instructions that it had', async () => {
  const where = defineTool({
    name: 'where',
    description: 'Where.',
    execute: (_, ctx) => ctx.tools.current.roots.join(),
  })
  const { agents, start, server, lastRead } = await shop([calls(refund(), ['where']), 'Done.'], { plugins: [where] })
  const [{ id }] = await ask(agents, {
    tools: ['refund', 'wh*'],
    roots: [process.env.DSH_DATA_DIR],
    instructions: 'Be brief.',
  })
  await resume(await start()).answer(id, 'allowed-once')
  const [before, after] = server.requests
  expect([after.tools, after.messages[0].content]).toEqual([before.tools, 'Be brief.'])
  expect(before.tools.map((tool) => tool.function.name)).toEqual(['read_result', 'refund', 'where'])
  expect(lastRead().at(-1)).toBe(`tool: ${process.env.DSH_DATA_DIR}`)
})

it('denies an ask from inside a body, and says why', async () => {
  const outer = defineTool({
    name: 'outer',
    description: 'Refunds.',
    execute: (_, ctx) => ctx.tools.execute('refund', { order: 7 }),
  })
  const { agents, names, lastRead } = await shop([calls(['outer']), 'Sorry.'], { plugins: [outer] })
  expect([await ask(agents), names(), lastRead().at(-1)]).toEqual([[], [], expect.stringMatching(/put off.*cannot/)])
})

it('defers and answers a call that is made through call_tool', async () => {
  const script = [calls(['call_tool', { name: 'refund', arguments: { order: 7 } }]), 'Refunded.']
  const { agents, start, names } = await shop(script, { plugins: [toolSearch], toolsConfig: { mode: 'search' } })
  const [{ id, ...asked }] = await ask(agents)
  expect(asked).toMatchObject({ toolName: 'refund', arguments: { order: 7 } })
  expect([(await resume(await start()).answer(id, 'allowed-once')).text, names()]).toEqual(['Refunded.', ['refund 7']])
})

it('runs an approved call with the computed default that the approver saw', async () => {
  const schema = z.object({ key: z.string().default(() => crypto.randomUUID()) })
  const pay = defineTool({ name: 'pay', description: 'Pay.', schema, needsApproval: true, execute: ({ key }) => key })
  const { agents, start, lastRead } = await shop([calls(['pay']), 'Paid.'], { plugins: [pay] })
  const [asked] = await ask(agents)
  await resume(await start()).answer(asked.id, 'allowed-once')
  expect(lastRead().at(-1)).toBe(`tool: ${asked.arguments.key}`)
})

it('runs each call at most once, and only with a yes, after any mix of messages, answers and retries', async () => {
  const reply = fc.oneof(
    fc.constant([]),
    fc.array(fc.constantFrom('refund', 'hold', 'look', 'notify'), { minLength: 1, maxLength: 4 }),
  )
  const move = fc.record({
    kind: fc.constantFrom('run', 'retry', 'inject', 'allowed-once', 'allowed-once', 'rejected'),
    which: fc.nat(5),
    replies: fc.array(reply, { maxLength: 2 }),
  })
  let [replies, orders, runs] = [[], 0, 0]
  // The strict server refuses any history in which a call and its result are parted.
  const { agents, ran, records } = await shop(() => {
    const names = replies.shift() ?? []
    return names.length ? calls(...names.map((name) => [name, { order: orders++ }])) : 'Done.'
  })
  await fc.assert(
    fc.asyncProperty(fc.array(move, { minLength: 3, maxLength: 8 }), async (moves) => {
      const agent = () => agents.create({ session: `s${runs}`, approve: defer })
      const [seen, allowed] = [[], new Set()]
      const answer = async ({ id, callId }, kind) => {
        const { error } = await agent().answer(id, kind)
        if (!error && kind !== 'rejected') allowed.add(callId)
        expect([undefined, 'ALREADY_ANSWERED']).toContain(error?.code)
      }
      const pending = () => agents.pending({ session: `s${runs}` })
      runs++
      ran.length = 0
      await agent().run('Hello')
      for (const { kind, which, ...move } of moves) {
        replies = [...move.replies]
        if (kind === 'inject') agent().inject('News.')
        else if (kind === 'run' || kind === 'retry')
          expect((await agent()[kind](...(kind === 'run' ? ['More'] : []))).error).toBeUndefined()
        else if (seen.length) await answer(seen.at(-1 - (which % seen.length)), kind)
        await Promise.all(agents.list().map((each) => each.dispose()))
        seen.push(...(await pending()))
      }
      replies = []
      for (let open = await pending(); open.length; open = await pending()) await answer(open[0], 'rejected')

      const made = (await records('assistant', `s${runs}`)).flatMap(({ content }) =>
        content.flatMap(({ id }) => id ?? []),
      )
      expect((await records('result', `s${runs}`)).map(({ callId }) => callId).sort()).toEqual(made.sort())
      expect(new Set(ran.map(({ callId }) => callId)).size).toBe(ran.length)
      const approvedRuns = ran.filter(({ name }) => name === 'refund' || name === 'hold').map(({ callId }) => callId)
      expect(new Set(approvedRuns)).toEqual(allowed)
    }),
    { numRuns: 40 },
  )
})

it('keeps an ask that never expires open for another process', async () => {
  const { agents, start, names } = await shop([calls(['refund', { order: 7 }]), 'Done.'])
  const forever = { session: 's', approve: defer, approvalExpiryMs: Number.POSITIVE_INFINITY }
  const { pending } = await agents.create(forever).run('Refund order 7')
  await (await start()).create({ session: 's' }).answer(pending[0].id, 'allowed-once')
  expect(names()).toEqual(['refund 7'])
})

it('says which call a late result is of, since a compaction may have taken the call away', async () => {
  const { agents, lastRead } = await shop([calls(['refund', { order: 7 }]), 'It still waits.', 'Sorry.'])
  const agent = agents.create({ approve: defer })
  const { pending } = await agent.run('Refund order 7')
  await agent.run('Any news?')
  await agent.answer(pending[0].id, 'rejected')
  expect(lastRead().at(-1)).toMatch(/^user: The call of refund .*\{"order":7\}.*rejected/s)
})
