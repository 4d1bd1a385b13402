import { setTimeout } from 'node:timers/promises'
import { describe, expect, it } from 'vitest'
import { calls, eventsOf, setup, tool, toolMessages } from './setup.ts'

it('calls a tool, answers, and reports it all on one stream', async () => {
  const usage = { prompt_tokens: 10, completion_tokens: 2, prompt_cache_hit_tokens: 4, prompt_cache_miss_tokens: 6 }
  const { ctx, model } = await setup([
    { reasoning: 'Hm.', ...calls(['echo', { text: 'hi' }]), usage },
    { text: 'Done.', usage },
  ])
  const agent = ctx.agents.create()
  const events = eventsOf(agent)
  expect(await agent.run('go')).toMatchObject({
    text: 'Done.',
    reason: 'stop',
    steps: 2,
    usage: { inputTokens: 20, outputTokens: 4, cacheReadTokens: 8 },
  })
  expect(
    events
      .map(({ type }) => type)
      .filter((type, i, all) => type !== all[i - 1])
      .join(' '),
  ).toBe('turn-start user request reasoning-delta assistant call-start started result text-delta assistant turn-end')
  expect(model.requests[1].messages.slice(2)).toMatchObject([
    { reasoning_content: 'Hm.' },
    { role: 'tool', content: 'hi' },
  ])
})

describe('a sloppy model', () => {
  it.each([
    [['get_wether'], undefined, /Unknown tool "get_wether".*Available: echo, read_result/],
    [['echo', '{"text":"D:\\work"}'], undefined, /not valid JSON/],
    [['echo', '{"text":"abc'], 'length', /cut short at the output token limit/],
    [['echo', ''], 'length', /cut short at the output token limit/],
    [['echo', '{"text":"abc"'], 'stop', /cut short/],
  ])('is told what was wrong with %j, and goes on', async (call, finish, message) => {
    const { ctx, model, ran } = await setup([{ ...calls(call), finish }, 'Sorry.'])
    expect((await ctx.agents.create().run('go')).reason).toBe('stop')
    expect(toolMessages(model.requests[1])).toEqual([expect.stringMatching(message)])
    expect(ran).toEqual([])
  })

  it('may reuse ids', async () => {
    const { ctx, model } = await setup([
      calls(['echo', { text: 'a' }, 'call_0']),
      calls(['echo', { text: 'b' }, 'call_0']),
      'Done.',
    ])
    await ctx.agents.create().run('go')
    const [, , first, a, second, b] = model.requests[2].messages
    expect([a.content, b.content, a.tool_call_id, b.tool_call_id]).toEqual([
      'a',
      'b',
      first.tool_calls[0].id,
      second.tool_calls[0].id,
    ])
    expect(a.tool_call_id).not.toBe(b.tool_call_id)
  })

  it('loses no edit when it asks for two at once', async () => {
    let file = ''
    const edit = tool('edit', async ({ text }) => {
      file = (await setTimeout(10, file)) + text
    })
    const { ctx } = await setup([calls(['edit', { text: 'a' }], ['edit', { text: 'b' }]), 'Done.'], { tools: [edit] })
    await ctx.agents.create().run('go')
    expect(file).toBe('ab')
  })

  it.each([[['a']], [['a', 'b']]])('is warned, then stopped, when it goes round %j for ever', async (cycle) => {
    const { ctx, model } = await setup((_, step) => calls(['echo', { text: cycle[step % cycle.length] }]))
    expect(await ctx.agents.create().run('go')).toMatchObject({ reason: 'repeating', steps: cycle.length + 5 })
    expect(toolMessages(model.requests.at(-1)).map((text) => text.includes('Warning'))).toEqual([
      ...cycle.map(() => false),
      false,
      true,
      true,
      true,
    ])
  })

  it('may poll, up to the step limit', async () => {
    const { ctx } = await setup(() => calls(['poll']), { tools: [tool('poll', () => 'pending', { polling: true })] })
    expect(await ctx.agents.create({ maxSteps: 12 }).run('go')).toMatchObject({ reason: 'max-steps', steps: 12 })
  })
})

it('answers every call when cancelled in the middle of three', async () => {
  const hang = tool('hang', () => new Promise(() => agent.cancel()))
  const { ctx, model, ran } = await setup(
    [calls(['echo', { text: '1' }], ['hang'], ['echo', { text: '3' }]), 'Fine.'],
    { tools: [hang] },
  )
  const agent = ctx.agents.create()
  expect((await agent.run('go')).reason).toBe('aborted')
  expect((await agent.run('and now?')).text).toBe('Fine.')
  expect(toolMessages(model.requests[1])).toEqual([
    '1',
    expect.stringMatching(/cancelled\. It may have done part/),
    expect.stringMatching(/cancelled before it ran/),
  ])
  expect(ran).toEqual(['1'])
})

it('sends a broken step again, with no text or call twice', async () => {
  const step = { text: 'Looking.', ...calls(['echo', { text: 'once' }]) }
  const { ctx, model, ran } = await setup([{ ...step, fault: 'drop' }, step, 'Done.'])
  const agent = ctx.agents.create()
  const events = eventsOf(agent)
  expect((await agent.run('go')).reason).toBe('stop')
  expect([ran, events.filter(({ type }) => type === 'retry').length]).toEqual([['once'], 1])
  expect(model.bodies[1]).toBe(model.bodies[0])
  expect(model.bodies[2].match(/Looking\./g)).toHaveLength(1)
})

it('retries after an error, and makes an answer again, without running a call again', async () => {
  const { ctx, model, ran } = await setup([
    calls(['echo', { text: 'once' }]),
    { status: 402, message: 'Insufficient Balance' },
    'First.',
    'Second.',
  ])
  const agent = ctx.agents.create()
  expect(await agent.run('go')).toMatchObject({ reason: 'error', error: { code: 'BALANCE' } })
  expect([(await agent.retry()).text, (await agent.retry()).text, ran]).toEqual(['First.', 'Second.', ['once']])
  expect(model.bodies[3]).toBe(model.bodies[2])
})

it('takes out of history what the content filter refuses', async () => {
  const { ctx } = await setup((request) =>
    JSON.stringify(request).includes('taboo') ? { status: 400, message: 'Content Exists Risk' } : 'Hello.',
  )
  const agent = ctx.agents.create()
  expect((await agent.run('taboo')).error.code).toBe('CONTENT_FILTER')
  expect((await agent.run('hi')).text).toBe('Hello.')
})

it('runs turns one after another, and takes in messages from plugins between steps', async () => {
  const tell = tool('tell', (_, ctx) => ctx.agent.inject('noted'))
  const { ctx, model } = await setup([calls(['tell'], ['echo']), 'One.', 'Two.', 'Three.'], { tools: [tell] })
  const agent = ctx.agents.create()
  ctx.once('agent/turn-stopping', ({ agent }) => agent.followup('carry on'))
  const turns = await Promise.all([agent.run('first'), agent.run('second')])
  expect(turns.map(({ text }) => text)).toEqual(['Two.', 'Three.'])
  expect(model.requests[3].messages.filter(({ role }) => role === 'user').map(({ content }) => content)).toEqual([
    'first',
    'noted',
    'carry on',
    'second',
  ])
})

it("keeps an agent's tools and prompt to itself, and drops them with it", async () => {
  const { ctx, model } = await setup(() => 'Hi.')
  const [one, two] = [ctx.agents.create(), ctx.agents.create()]
  one.ctx.tools.register(tool('mine', () => 1))
  one.ctx.tools.restrict({ deny: ['echo'] })
  one.ctx.systemPrompt.section({ name: 'role', text: 'You are {{who}}.' })
  ctx.systemPrompt.variable('who', () => 'one')
  await one.run('go')
  await two.run('go')
  expect(model.requests.map(({ tools }) => tools.map((each) => each.function.name))).toEqual([
    ['mine', 'read_result'],
    ['echo', 'read_result'],
  ])
  expect(model.requests.map(({ messages }) => messages[0].content.includes('You are one.'))).toEqual([true, false])
  await one.dispose()
  expect(ctx.agents.list().map(({ id }) => id)).toEqual([two.id])
})

it('runs no turn once it is disposed of, and can be cancelled past a plugin that hangs', async () => {
  const { ctx, model } = await setup(() => 'Hi.')
  const agent = ctx.agents.create()
  agent.ctx.systemPrompt.section({ name: 'stuck', text: () => new Promise(() => agent.cancel()) })
  expect((await agent.run('go')).reason).toBe('aborted')
  await agent.dispose()
  expect([(await agent.run('again')).reason, model.requests]).toEqual(['aborted', []])
})

it.each([
  ['a misspelt option', (agents) => agents.create({ maxStep: 3 }), 'no option "maxStep". Did you mean "maxSteps"?'],
  ['an id in place of options', (agents) => agents.create('notes'), 'agents.create() takes an object of options'],
  ['a limit given as text', (agents) => agents.create({ maxSteps: '3' }), '"maxSteps" of agents.create() must be a'],
  ['no task', (agents) => agents.create().run(), 'run() takes text, or { content'],
  ['a list of messages', (agents) => agents.create().run([{ role: 'user', content: 'hi' }]), 'run() takes text'],
  ['a bare signal', (agents) => agents.create().run('hi', AbortSignal.abort()), 'run() takes an object of options'],
  ['an unknown option to run', (agents) => agents.create().run('hi', { model: 'm' }), 'run() has no option "model"'],
])('says what is wrong with %s', async (_, misuse, message) => {
  const { ctx } = await setup([])
  expect(() => misuse(ctx.agents)).toThrow(message)
})
