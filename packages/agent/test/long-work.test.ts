import { expect, it } from 'vitest'
import { requestBefore } from '../src/index.ts'
import { calls, eventsOf, setup, tool, toolMessages } from './setup.ts'

const isSummaryRequest = (request) => !request.tools

it('caps a large result, and lets the model page through every character of it', async () => {
  const whole = Array.from({ length: 3000 }, (_, i) => `${i}😀`).join('')
  const { ctx, model } = await setup(
    (request) => {
      const last = toolMessages(request).at(-1)
      const next = last && /read_result with (\{.*?\})/.exec(last)?.[1]
      return last === undefined ? calls(['big']) : next ? calls(['read_result', next]) : 'Done.'
    },
    { config: { maxResultChars: 2001 }, tools: [tool('big', () => whole)] },
  )
  await ctx.agents.create().run('go')
  const seen = toolMessages(model.requests.at(-1))
  expect(seen.every((text) => text.length <= 2001)).toBe(true)
  expect(seen[0]).toMatch(new RegExp(`^0😀.*\\n\\[… \\d+ of ${whole.length} characters left out.*\\n.*2999😀$`))
  expect(seen.map((text) => text.split('\n')[0]).join('')).toBe(whole)
})

it('extends each request byte for byte, across a resume and a change of prompt', async () => {
  const { ctx, boot, model, sessionDir } = await setup((_, step) =>
    step % 2 ? 'Done.' : { reasoning: 'Hm.', ...calls(['echo', `{ "text": "${step}\\ud83d" }`]) },
  )
  await ctx.agents.create({ session: 's' }).run('one')
  const resumed = await boot()
  resumed.systemPrompt.section({ name: 'mood', text: 'Be brief.' })
  await resumed.agents.create({ session: 's' }).run('two')
  for (const [index, request] of model.requests.slice(1).entries()) {
    const before = model.requests[index]
    expect(JSON.stringify(request.tools)).toBe(JSON.stringify(before.tools))
    expect(JSON.stringify(request.messages).startsWith(JSON.stringify(before.messages).slice(0, -1))).toBe(true)
  }
  expect(model.bodies[2]).toContain('Be brief.')

  const { sessions } = resumed.agents
  const { records } = await sessions.read('s')
  const rebuilt = records
    .filter(({ type }) => type === 'assistant')
    .map(({ seq }) => resumed.llm.adapter().serialize(requestBefore(records, seq)))
  expect([rebuilt, sessions.folder]).toEqual([model.bodies, sessionDir])
})

it.each([
  ['as it nears the window', { config: { contextWindow: 8000 }, server: { contextWindow: 8000 } }, () => 'A summary.'],
  ['when the server says that it overflowed', { server: { contextWindow: 8000 } }, () => 'A summary.'],
  ['even if no summary can be had', { server: { contextWindow: 8000 } }, () => ({ status: 400, message: 'No.' })],
])('compacts %s, and the turn goes on', async (_, options, summarise) => {
  let step = 0
  const { ctx, boot, model } = await setup(
    (request) =>
      isSummaryRequest(request) ? summarise() : ++step <= 40 ? calls(['page', { text: String(step) }]) : 'Done.',
    { ...options, tools: [tool('page', ({ text }) => `page ${text} ${'word '.repeat(400)}`)] },
  )
  const agent = ctx.agents.create({ session: 's' })
  const events = eventsOf(agent)
  expect(await agent.run('Read all forty pages.')).toMatchObject({ reason: 'stop', text: 'Done.' })
  expect(events.filter(({ type }) => type === 'compaction').length).toBeGreaterThan(1)
  if (options.config) expect(model.refused).toEqual([])
  const last = model.requests.at(-1)
  expect(last.messages[1].content).toContain('Read all forty pages.')
  expect(toolMessages(last).at(-1)).toMatch(/^page 40 /)
  expect((await ctx.agents.sessions.read('s')).records.filter(({ type }) => type === 'result')).toHaveLength(40)

  await (await boot()).agents.create({ session: 's' }).run('Thanks.')
  expect(model.requests.at(-1).messages.slice(0, last.messages.length)).toEqual(last.messages)
})

it('fails clearly on a message that can never fit, and the session goes on', async () => {
  const { ctx } = await setup(() => 'Hello.', { server: { contextWindow: 4000 } })
  const agent = ctx.agents.create()
  expect((await agent.run('x'.repeat(100_000))).error.code).toBe('CONTEXT_OVERFLOW')
  expect((await agent.run('hi')).text).toBe('Hello.')
})

it.each([{ contextWindow: 8000 }, {}])(
  'shows the model results that are larger than a small window (%j)',
  async (config) => {
    const big = tool('big', ({ text }) => `start of ${text} ${'x '.repeat(20_000)}`)
    const hasRead = (request) =>
      ['a', 'b', 'c'].every((name) => toolMessages(request).some((text) => text.startsWith(`start of ${name}`)))
    const { ctx } = await setup(
      (request) =>
        isSummaryRequest(request)
          ? 'A summary.'
          : hasRead(request)
            ? 'Done.'
            : calls(...['a', 'b', 'c'].map((text) => ['big', { text }])),
      { config, server: { contextWindow: 8000 }, tools: [big] },
    )
    expect(await ctx.agents.create().run('go')).toMatchObject({ reason: 'stop', steps: config.contextWindow ? 2 : 3 })
  },
)
