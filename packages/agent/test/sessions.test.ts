import { appendFileSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { calls, eventsOf, setup, tool, toolMessages } from './setup.ts'

const linesOf = (file) =>
  readFileSync(file, 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line))

it('keeps a private, versioned log, with each call in it before it runs', async () => {
  const peek = tool('peek', () => linesOf(ctx.agents.sessions.logFile('笔记')).at(-1).type)
  const { ctx, model } = await setup([calls(['peek']), 'Done.'], { tools: [peek] })
  const { sessions } = ctx.agents
  await ctx.agents.create({ session: '笔记' }).run('  Look\nat this ')
  expect(toolMessages(model.requests[1])).toEqual(['started'])
  expect(linesOf(sessions.logFile('笔记'))[0]).toMatchObject({ type: 'session', version: 2 })
  if (process.platform !== 'win32') expect(statSync(sessions.logFile('笔记')).mode & 0o777).toBe(0o600)

  expect(await sessions.list()).toMatchObject([{ id: '笔记', title: 'Look at this' }])
  await sessions.rename('笔记', 'Notes')
  expect(await sessions.list()).toMatchObject([{ title: 'Notes' }])
  await sessions.delete('笔记')
  expect(await sessions.list()).toEqual([])
})

it('opens the first format as it was written', async () => {
  const { ctx, model } = await setup(['Still here.'])
  writeFileSync(ctx.agents.sessions.logFile('old'), readFileSync(new URL('fixtures/session-v1.jsonl', import.meta.url)))
  const agent = ctx.agents.create({ session: 'old' })
  expect(agent.session.events).toMatchObject([{ type: 'notes/saved', data: { n: 1 } }])
  await agent.run('Again?')
  expect(model.requests[0].messages.map(({ content }) => content).slice(0, 5)).toEqual([
    'Be helpful.',
    'Earlier, we said hello.',
    '',
    'hi',
    'It said hi.',
  ])
})

it('takes a call that the first format left open to have an unknown outcome', async () => {
  const { ctx, model, ran } = await setup(['Understood.'])
  const lines = readFileSync(new URL('fixtures/session-v1.jsonl', import.meta.url), 'utf8').split('\n')
  writeFileSync(ctx.agents.sessions.logFile('old'), lines.slice(0, 4).join('\n'))
  await ctx.agents.create({ session: 'old' }).run('Well?')
  expect([toolMessages(model.requests[0]), ran]).toEqual([[expect.stringContaining('outcome is unknown')], []])
})

it('resumes a session whose id has 128 Chinese characters', async () => {
  const { ctx, boot, model } = await setup(['One.', 'Two.'])
  const session = '长'.repeat(128)
  await ctx.agents.create({ session }).run('first')
  await (await boot()).agents.create({ session }).run('second')
  expect(model.requests[1].messages).toHaveLength(4)
  expect(await ctx.agents.sessions.list()).toMatchObject([{ id: session }])
})

it('does not take a session that was deleted and begun again for the one that it knew', async () => {
  const { ctx, model } = await setup(() => 'Hi.')
  const [first, second] = [ctx.agents.create({ session: 's' }), ctx.agents.create({ session: 's' })]
  await first.run('old')
  await second.session.load()
  await ctx.agents.sessions.delete('s')
  await first.run('new')
  await second.run('and?')
  expect(model.requests[2].messages.slice(1).map(({ content }) => content)).toEqual(['new', 'Hi.', 'and?'])
})

it('starts afresh when its session has been deleted', async () => {
  const { ctx, model } = await setup(['One.', 'Two.'])
  const agent = ctx.agents.create({ session: 's' })
  await agent.run('first')
  await ctx.agents.sessions.delete('s')
  await agent.run('second')
  expect(model.requests[1].messages.slice(1).map(({ content }) => content)).toEqual(['second'])
})

it.each(['chat:ada+shop@example.com', 'auth0|5f7c', 'YWRh==', 'हिन्दी'])('takes the id %j', async (session) => {
  const { ctx } = await setup(['Hello.'])
  await ctx.agents.create({ session }).run('Hi')
  expect(await ctx.agents.sessions.list()).toMatchObject([{ id: session }])
})

it.each(['../escape', 'a/b', '.hidden', '', 'x'.repeat(129)])('refuses the id %j', async (session) => {
  const { ctx } = await setup([])
  expect(() => ctx.agents.create({ session })).toThrow('is not a session id')
})

it('drops a torn last line, and says so', async () => {
  const { ctx, boot, model } = await setup(['One.', 'Two.'])
  await ctx.agents.create({ session: 's' }).run('first')
  const file = ctx.agents.sessions.logFile('s')
  appendFileSync(file, '{"type":"user","content":[{"te')
  const agent = (await boot()).agents.create({ session: 's' })
  const events = eventsOf(agent)
  await agent.run('second')
  expect(events.find(({ type }) => type === 'notice').message).toMatch(/incomplete/)
  expect(model.requests[1].messages.slice(1).map(({ content }) => content)).toEqual(['first', 'One.', 'second'])
  expect(linesOf(file).at(-1).type).toBe('turn-end')
})

it.each([
  [(text) => text.replace('\n', '\nrubbish\n'), /s\.jsonl:2: this line is not a session record/],
  [(text) => text.replace('"version":2', '"version":3'), /s\.jsonl:1: the session has format version 3/],
])('leaves alone a log that it cannot read (%#)', async (spoil, message) => {
  const { ctx, boot } = await setup(['One.'])
  await ctx.agents.create({ session: 's' }).run('first')
  const file = ctx.agents.sessions.logFile('s')
  const spoilt = spoil(readFileSync(file, 'utf8'))
  writeFileSync(file, spoilt)
  const { agents } = await boot()
  expect((await agents.create({ session: 's' }).run('second')).error.message).toMatch(message)
  expect(readFileSync(file, 'utf8')).toBe(spoilt)
})

it('lets one writer at a time in, and each catches up with the other', async () => {
  const intrude = tool('intrude', async () => (await second.run('me too')).error.code)
  const { ctx, boot, model } = await setup([calls(['intrude']), 'One.', 'Two.', 'Three.'], { tools: [intrude] })
  const first = ctx.agents.create({ session: 's' })
  const second = (await boot()).agents.create({ session: 's' })
  await first.run('a')
  await second.run('b')
  await first.run('c')
  expect(model.requests[3].messages.slice(1).map(({ content }) => content)).toEqual([
    'a',
    '',
    'SESSION_BUSY',
    'One.',
    'b',
    'Two.',
    'c',
  ])
})

it('leaves a history that the strict server accepts, after any mix of failures, cancellations and crashes', async () => {
  const call = fc.tuple(
    fc.constantFrom('echo', 'echo', 'throws', 'cancels', 'odd.name', 'absent', ''),
    fc.constantFrom('{}', '', '{"text":', '{"text":"\\ud83d"}', '{"text":5}', 'null'),
    fc.constantFrom('call_0', 'call_1', undefined),
  )
  const reply = fc.oneof(
    {
      weight: 4,
      arbitrary: fc
        .record({
          list: fc.array(call, { minLength: 1, maxLength: 3 }),
          finish: fc.constantFrom(undefined, 'length', 'stop'),
        })
        .map(({ list, finish }) => ({ ...calls(...list), finish })),
    },
    fc.constantFrom(
      'Text.',
      { reasoning: 'Only thought.', finish: 'length' },
      { status: 402, message: 'No.' },
      { status: 400, message: 'Content Exists Risk' },
      { text: 'Cut', fault: 'hang' },
    ),
  )
  const turn = fc.record({
    replies: fc.array(reply, { maxLength: 4 }),
    crashAt: fc.option(fc.double({ min: 0, max: 1, noNaN: true }), { freq: 2 }),
    retry: fc.boolean(),
  })

  let replies = []
  let runs = 0
  const ranIds = []
  const tools = [
    tool('throws', () => Promise.reject(new Error('x'))),
    tool('cancels', (_, ctx) => ctx.agent.cancel()),
    tool('odd.name', () => 'ab😀'.slice(0, 3)),
  ]
  const { ctx, model } = await setup(() => replies.shift() ?? 'End.', { tools })
  ctx.on('tools/execute', (exec, next) => ranIds.push(exec.callId) && next())
  ctx.on('agent/event', (event, agent) => event.type === 'text-delta' && event.text.startsWith('C') && agent.cancel())

  await fc.assert(
    fc.asyncProperty(fc.array(turn, { minLength: 1, maxLength: 4 }), async (turns) => {
      const session = `s${runs++}`
      const file = ctx.agents.sessions.logFile(session)
      for (const [index, turn] of turns.entries()) {
        replies = [...turn.replies]
        const agent = ctx.agents.create({ session })
        await (turn.retry && index ? agent.retry() : agent.run('go \ud83d'))
        await agent.dispose()
        // What a kill leaves behind is the log as it stood at some byte.
        if (turn.crashAt !== null) truncateSync(file, Math.floor(statSync(file).size * turn.crashAt))
      }
      replies = []
      ranIds.length = 0
      expect((await ctx.agents.create({ session }).run('last')).text).toBe('End.')
      expect([model.refused, ranIds]).toEqual([[], []])
      // The adapter would mend an unanswered call, so the log is checked too.
      const { records } = await ctx.agents.sessions.read(session)
      const asked = records.flatMap(({ type, content }) =>
        type === 'assistant' ? content.filter((block) => block.id).map(({ id }) => id) : [],
      )
      expect(records.filter(({ type }) => type === 'result').map(({ callId }) => callId)).toEqual(asked)
    }),
    { numRuns: 60 },
  )
})
