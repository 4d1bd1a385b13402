import { DeepSeekAdapter } from '@x/adapter-deepseek'
import { startStandIn } from '@x/stand-in'
import { scriptedModel } from '@x/testing'
import { expect, it, onTestFinished } from 'vitest'
import { evaluate, formatReport } from '../src/index.ts'
import { call, openShop } from './shop.ts'

const chat = (...asks) => asks.map((ask) => ({ ask, calls: [] }))
const askOf = ({ messages }) => messages.find(({ role }) => role === 'user').content

async function serve(script, options) {
  const server = await startStandIn(script, options)
  onTestFinished(() => server.close())
  const model = new DeepSeekAdapter({ baseURL: server.url, apiKey: 'sk-test', maxRetries: 1, retryDelayMs: 1 })
  return { server, model, ctx: (await openShop()).ctx }
}

it("reports a server's failure apart, as neither a pass nor a miss", async () => {
  const { ctx, model } = await serve((request) =>
    askOf(request) === 'Fine' ? 'Hello.' : { status: 500, message: 'Down.' },
  )
  const cases = [...chat('Fine', 'Wants no call'), { ask: 'Wants a call', calls: [call('get_order')] }]
  const report = await evaluate(ctx, { cases, model })
  expect(report).toMatchObject({
    passed: 1,
    total: 1,
    failed: 2,
    cases: [{}, { total: 0, failures: [{ code: 'SERVER' }] }, { misses: [] }],
  })
  expect(report.usage.inputTokens).toBeGreaterThan(0)
  expect(formatReport(report)).toMatch(
    /^Not scored, because 2 runs failed:\n.*Down.*\n {4}Wants no call\n {4}Wants a call\n/,
  )
})

it('gives up at a wrong key', async () => {
  const { ctx, model, server } = await serve(() => 'Hello.', { apiKey: 'sk-other' })
  const report = await evaluate(ctx, { cases: chat('A', 'B', 'C'), model, concurrency: 1 })
  expect(report).toMatchObject({ total: 0, rate: 0, failed: 3 })
  expect(server.headers.length).toBeLessThan(2)
})

it('takes a call that the token limit cut short for invalid arguments', async () => {
  const { ctx, model } = await serve([{ calls: [call('get_order', '{"id":')], finish: 'length' }])
  const { cases } = await evaluate(ctx, { cases: [{ ask: 'Look', calls: [call('get_order')] }], model })
  expect(cases[0].misses).toMatchObject([{ kind: 'invalid-arguments', detail: expect.stringContaining('cut short') }])
})

it('runs cases side by side, up to the limit, and tells of its progress', async () => {
  const waiting = []
  const batches = []
  const model = scriptedModel(async () => {
    await new Promise((resolve) => {
      if (waiting.push(resolve) < 3) return
      batches.push(waiting.length)
      for (const release of waiting.splice(0)) release()
    })
    return 'Hello.'
  })
  const done = []
  await evaluate((await openShop()).ctx, {
    cases: chat('A', 'B', 'C'),
    model,
    repeat: 2,
    concurrency: 3,
    onProgress: (progress) => done.push(progress.done),
  })
  expect([batches, done]).toEqual([
    [3, 3],
    [0, 1, 2, 3, 4, 5, 6],
  ])
})

it('holds every run back for as long as a rate limit says', async () => {
  const sent = []
  let limitedAt = 0
  const inner = scriptedModel(() => 'Hello.')
  const model = {
    stream(request) {
      if (limitedAt) sent.push(performance.now() - limitedAt)
      else {
        limitedAt = performance.now()
        request.onRetry({ attempt: 1, delayMs: 150, error: { code: 'RATE_LIMIT', message: '', retryable: true } })
      }
      return inner.stream(request)
    },
  }
  const report = await evaluate((await openShop()).ctx, { cases: chat('A', 'B', 'C'), model, concurrency: 1 })
  expect([report.passed, sent.length]).toEqual([3, 2])
  expect(Math.min(...sent)).toBeGreaterThanOrEqual(150)
})

it('scores a run that the server first refused as too many', async () => {
  const { ctx, model } = await serve((_, index) =>
    index === 0 ? { status: 429, headers: { 'retry-after': '0' } } : 'Hello.',
  )
  expect(await evaluate(ctx, { cases: chat('A', 'B', 'C', 'D'), model })).toMatchObject({ passed: 4, failed: 0 })
})
