import { setImmediate } from 'node:timers/promises'
import { createAnthropic } from '@ai-sdk/anthropic'
import { fromAiSdk, toAiSdk } from '@x/bridges/ai-sdk'
import * as ai6 from 'ai'
import * as ai7 from 'ai-7'
import { createAnthropic as createAnthropic7 } from 'ai-7-anthropic'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { z } from 'zod'
import { anthropicServer, says, uses } from './anthropic-server.ts'
import { fromAsync } from './frameworks.ts'
import { PIXEL, shop } from './shop.ts'

describe.each([
  ['AI SDK 6', ai6, createAnthropic],
  ['AI SDK 7', ai7, createAnthropic7],
])('%s', (_name, ai, provider) => {
  async function claude(...replies) {
    const { url, requests } = await anthropicServer(replies)
    const model = provider({ baseURL: url, apiKey: 'test' })('claude-sonnet-4-5')
    return { requests, settings: { model, prompt: 'Go.', stopWhen: ai.stepCountIs(3) } }
  }

  it('shows the model an image, with no warning', async () => {
    const { tools } = await shop()
    const { settings, requests } = await claude(uses('photo'), says('Nice.'))
    const warn = vi.fn()
    vi.stubGlobal('AI_SDK_LOG_WARNINGS', warn)
    onTestFinished(() => vi.unstubAllGlobals())
    await ai.generateText({ ...settings, tools: toAiSdk(tools) })
    expect(requests[1].messages.at(-1).content[0].content).toEqual([
      { type: 'text', text: 'The parcel.' },
      { type: 'image', source: { type: 'base64', media_type: 'image/png', data: PIXEL } },
    ])
    expect(warn).not.toHaveBeenCalled()
  })

  it('gives a result once', async () => {
    const { tools } = await shop()
    const { settings } = await claude(uses('photo'), says('Done.'))
    const parts = await fromAsync(ai.streamText({ ...settings, tools: toAiSdk(tools) }).fullStream)
    expect(parts.filter(({ type }) => type === 'tool-result')).toMatchObject([{ output: { value: { width: 1 } } }])
  })

  it('streams progress as preliminary outputs, if asked to', async () => {
    const { tools, add } = await shop()
    add({
      name: 'pack',
      execute(_, ctx) {
        ctx.progress({ current: 1, total: 2 })
        return setImmediate('Packed.')
      },
    })
    const { settings } = await claude(uses('pack'), says('Done.'))
    const streaming = toAiSdk(tools, { streamProgress: true })
    const parts = await fromAsync(ai.streamText({ ...settings, tools: streaming }).fullStream)
    const outputs = parts.filter(({ type }) => type === 'tool-result').map(({ output }) => output)
    expect(outputs[0]).toEqual({ content: [], progress: { current: 1, total: 2 } })
    expect(outputs.at(-1)).toEqual({ value: 'Packed.', content: [{ type: 'text', text: 'Packed.' }] })
  })

  it('counts a call once in generateText, and asks again when the model reuses an approved id', async () => {
    const { tools, refunds } = await shop()
    const hook = vi.fn((_, next) => next())
    tools.ctx.on('tools/pre-execute', hook)
    const refund = (amount) => uses('refund', { id: 7, amount })
    const { settings } = await claude(refund(5), refund(40), refund(40))
    const first = await ai.generateText({ ...settings, tools: toAiSdk(tools) })
    expect(hook).toHaveBeenCalledTimes(2)
    const { approvalId } = first.content.find(({ type }) => type === 'tool-approval-request')
    const messages = [
      { role: 'user', content: 'Go.' },
      ...(first.responseMessages ?? first.response.messages),
      { role: 'tool', content: [{ type: 'tool-approval-response', approvalId, approved: true }] },
    ]
    const second = await ai.generateText({ ...settings, prompt: undefined, messages, tools: toAiSdk(tools) })
    expect(second.content.at(-1).type).toBe('tool-approval-request')
    expect(refunds.map(({ amount }) => amount)).toEqual([5, 40])
  })

  describe('tools here', () => {
    async function importing(toolSet, options = undefined) {
      const { tools } = await shop()
      for (const tool of fromAiSdk(toolSet, options)) tools.register(tool)
      return (name, args = {}, more = {}) => tools.execute({ name, arguments: args, ...more })
    }

    it("repairs and checks a Zod tool's input, and gives it its transforms and the user", async () => {
      const call = await importing({
        weather: ai.tool({
          description: 'The weather.',
          inputSchema: z.object({ city: z.string().transform((city) => city.toUpperCase()), days: z.number() }),
          execute: (input, options) => ({ ...input, ...(options.context ?? options.experimental_context).user }),
        }),
      })
      const user = { id: 'ada' }
      expect((await call('weather', { city: 'oslo', days: '2' }, { user })).value).toEqual({
        city: 'OSLO',
        days: 2,
        id: 'ada',
      })
      expect((await call('weather', { days: 2 })).error.code).toBe('INVALID_ARGS')
    })

    it("keeps a jsonSchema() tool's own validation", async () => {
      const validate = ({ n }) =>
        n % 2 ? { success: false, error: new Error('n must be even') } : { success: true, value: n }
      const inputSchema = ai.jsonSchema({ type: 'object', properties: { n: { type: 'integer' } } }, { validate })
      const call = await importing({ half: ai.tool({ inputSchema, execute: (n) => n / 2 }) })
      expect((await call('half', { n: 4 })).value).toBe(2)
      expect((await call('half', { n: 3 })).error.message).toContain('n must be even')
    })

    it("reports a generator's outputs as progress, except for its last", async () => {
      async function* execute() {
        yield { status: '正在查询' }
        await setImmediate()
        await setImmediate()
        yield { status: 'secret', total: 40 }
      }
      const call = await importing({ slow: ai.tool({ inputSchema: z.object({}), execute }) })
      const onProgress = vi.fn()
      expect((await call('slow', {}, { onProgress })).value).toEqual({ status: 'secret', total: 40 })
      await setImmediate()
      expect(onProgress.mock.calls).toEqual([[{ message: '正在查询' }]])
    })

    it('asks where needsApproval says so', async () => {
      const inputSchema = z.object({ amount: z.number() })
      const needsApproval = async ({ amount }) => amount > 10
      const call = await importing({ pay: ai.tool({ inputSchema, needsApproval, execute: () => 'Paid.' }) })
      expect((await call('pay', { amount: 5 })).value).toBe('Paid.')
      expect((await call('pay', { amount: 50 })).error.code).toBe('DENIED')
      expect((await call('pay', { amount: 50 }, { approve: () => 'allowed-once' })).value).toBe('Paid.')
    })

    it('shows the model what toModelOutput says, and does not hold the value to outputSchema', async () => {
      const image = { type: 'image-data', data: PIXEL, mediaType: 'image/png' }
      const call = await importing({
        snap: ai.tool({
          inputSchema: z.object({}),
          outputSchema: z.object({ width: z.number() }),
          execute: () => ({ width: 1, extra: true }),
          toModelOutput: () => ({ type: 'content', value: [image] }),
        }),
      })
      expect(await call('snap')).toMatchObject({
        value: { width: 1, extra: true },
        content: [{ type: 'image', data: PIXEL, mediaType: 'image/png' }],
      })
    })

    it.each([
      ['a tool that a browser runs', { pick: { inputSchema: z.object({}) } }, 'Tool "pick" has no execute()'],
      ['one tool in place of a set', { inputSchema: z.object({}), execute() {} }, 'takes tools by name'],
    ])('refuses %s', (_case, toolSet, message) => {
      expect(() => fromAiSdk(toolSet)).toThrow(message)
    })
  })
})

it("refuses a call that needs approval when the app's toolApproval has skipped the pause", async () => {
  const { tools, refunds } = await shop()
  const { url, requests } = await anthropicServer([uses('refund', { id: 7, amount: 40 }), says('Sorry.')])
  const model = createAnthropic7({ baseURL: url, apiKey: 'test' })('claude-sonnet-4-5')
  const toolApproval = () => 'not-applicable'
  await ai7.generateText({ model, prompt: 'Go.', tools: toAiSdk(tools), toolApproval, stopWhen: ai7.stepCountIs(2) })
  expect(refunds).toEqual([])
  expect(requests[1].messages.at(-1).content[0].content).toContain('it needs approval, and none was recorded')
})

it('ends a call that the framework has judged and then dropped', async () => {
  const { tools } = await shop()
  const ended = new Promise((resolve) => tools.ctx.on('tools/result', (_, result) => resolve(result.error.message)))
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  onTestFinished(() => vi.useRealTimers())
  expect(await toAiSdk(tools).refund.needsApproval({ id: 7, amount: 5 }, { toolCallId: 'c1', messages: [] })).toBe(
    false,
  )
  vi.advanceTimersByTime(5 * 60_000)
  expect(await ended).toBe('refund was cancelled before it ran.')
})

it('says what to pass in place of a list of tools', () => {
  expect(() => toAiSdk([])).toThrow('Pass the tool service')
})
