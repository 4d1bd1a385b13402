import { Context } from '@deepseek-ai/cordis'
import { expect, test } from 'vitest'
import LlmService from '../src/index.ts'

const saying = (text) => ({
  async *stream() {
    yield { type: 'text-delta', index: 0, text }
  },
})

async function start() {
  const ctx = new Context()
  await ctx.plugin(LlmService)
  const first = async (provider) =>
    (await ctx.llm.stream({ provider, messages: [] })[Symbol.asyncIterator]().next()).value
  return { ctx, first }
}

test('a request goes to the adapter that it names, or to the latest', async () => {
  const { ctx, first } = await start()
  ctx.llm.registerAdapter('a', saying('A'))
  const remove = ctx.llm.registerAdapter('b', saying('B'))
  expect([(await first()).text, (await first('a')).text]).toEqual(['B', 'A'])
  remove()
  remove()
  expect((await first()).text).toBe('A')
})

test('an adapter goes with its plugin, and the one that it replaced comes back', async () => {
  const { ctx, first } = await start()
  ctx.llm.registerAdapter('a', saying('old'))
  const fiber = await ctx.plugin({ inject: ['llm'], apply: (own) => void own.llm.registerAdapter('a', saying('new')) })
  expect((await first('a')).text).toBe('new')
  await fiber.dispose()
  expect((await first('a')).text).toBe('old')
})

test('a missing adapter is a failure that says what to do', async () => {
  const { ctx, first } = await start()
  const message = ctx.llm.adapter('absent').setupAdvice
  expect(message).toMatch(/"absent".*registerAdapter/)
  expect((await first('absent')).reason).toEqual({
    kind: 'error',
    error: { code: 'NOT_CONFIGURED', message, retryable: false },
  })
})
