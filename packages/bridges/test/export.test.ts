import { setImmediate } from 'node:timers/promises'
import { CodeMode } from '@x/code-mode'
import { textContent } from '@x/dsh-tools'
import { ToolSearch } from '@x/tool-search'
import { describe, expect, it, vi } from 'vitest'
import { FRAMEWORKS } from './frameworks.ts'
import { calling, shop, standIn } from './shop.ts'

const ada = { id: 'ada', role: 'customer' }

const WAYS = [
  ['for a tool that cannot ask', {}],
  ['for one that is judged first', { needsApproval: () => false }],
]

describe.each(Object.entries(FRAMEWORKS))('our tools in %s', (_name, framework) => {
  async function setup(script, config = {}) {
    const kit = await shop(config)
    const model = await standIn(script)
    const run = (options = {}, signal = undefined) =>
      framework({ tools: kit.tools, url: model.url, options: { user: ada, ...options }, signal })
    return { ...kit, model, run }
  }

  it("runs a repaired call for the user, and keeps the value from the model's sight", async () => {
    const { run, model } = await setup([calling('get_order', { id: '7' }), 'Done.'])
    expect((await run()).values).toEqual([{ id: 7, total: 40, owner: 'ada' }])
    expect(model.told()).toEqual(['订单 7 costs 40.'])
  })

  it('offers only what the user may see, and nothing that needs one of our sessions', async () => {
    const { run, model, add } = await setup(['Hello.'])
    add({ name: 'job_list', agentOnly: true, execute: () => [] })
    await run()
    expect(model.offered()).toEqual(['get_order', 'photo', 'refund'])
  })

  it('sends a name that providers take, and a free-form map as it is', async () => {
    const { run, model, add } = await setup((request, step) =>
      step ? 'Done.' : calling(request.tools.at(-1).function.name, { tags: { 颜色: '红' } }),
    )
    add({ name: '笔记.search', parameters: { tags: { type: 'object' } }, execute: ({ tags }) => tags })
    expect((await run()).values).toEqual([{ 颜色: '红' }])
    expect(model.offered().at(-1)).toMatch(/^[\w-]+$/)
    expect(model.requests[0].tools.at(-1).function.parameters.properties.tags).toEqual({ type: 'object' })
  })

  it("is a model's call, and so fenced, even with no user", async () => {
    const { run, add } = await setup([calling('who'), 'Done.'])
    add({ name: 'who', execute: (_, { tools: { current } }) => [current.caller, current.isFenced, current.roots] })
    expect((await run({ user: undefined, roots: ['/srv/a'] })).values).toEqual([['model', true, ['/srv/a']]])
  })

  it('tells the model what was wrong with its arguments', async () => {
    const { run, model } = await setup([calling('get_order', { id: 'seven' }), 'Sorry.'])
    expect((await run()).codes).toEqual(['INVALID_ARGS'])
    expect(model.told()[0]).toMatch(/Invalid arguments for get_order:.+id: must be an integer/s)
  })

  it('shows each hook, guard and observer a call once', async () => {
    const { run, tools } = await setup([calling('refund', { id: 7, amount: 5 }), 'Done.'])
    const seen = []
    tools.ctx.on('tools/pre-execute', (_, next) => {
      seen.push('hook')
      return next()
    })
    tools.guard(() => void seen.push('guard'))
    tools.ctx.on('tools/result', () => seen.push('result'))
    await run()
    expect(seen).toEqual(['hook', 'guard', 'result'])
  })

  it("guards a step's second call after its first has run", async () => {
    const refund = { name: 'refund', arguments: { id: 7, amount: 5 } }
    const { run, tools, refunds } = await setup([{ calls: [refund, refund] }, 'Done.'])
    tools.guard(() => refunds.length > 0 && 'it has been refunded.')
    expect((await run()).codes).toEqual(['DENIED'])
    expect(refunds).toHaveLength(1)
  })

  it.each(WAYS)('overlaps the calls that are safe, and no others, %s', async (_way, traits) => {
    const calls = ['read', 'read', 'write', 'read'].map((name) => ({ name, arguments: {} }))
    const { run, add } = await setup([{ calls }, 'Done.'])
    const log = []
    const execute = async (_, { name }) => {
      log.push(name)
      if (log.length === 1) await vi.waitUntil(() => log.length > 1)
      await setImmediate()
      log.push('end')
    }
    add({ name: 'read', isConcurrencySafe: true, execute, ...traits })
    add({ name: 'write', execute })
    await run()
    expect(log).toEqual(['read', 'read', 'end', 'end', 'write', 'end', 'read', 'end'])
  })

  it('gives nobody a value that a hook has redacted, and passes on what a hook adds', async () => {
    const { run, tools, model } = await setup([calling('get_order', { id: 7 }), 'Done.'])
    const additionalContexts = [{ content: textContent('Be brief.') }]
    tools.ctx.on('tools/post-execute', () => ({ kind: 'accept', content: textContent('Hidden.'), additionalContexts }))
    expect(JSON.stringify(await run())).not.toContain('"owner"')
    expect(model.told()).toEqual(['Hidden.\nBe brief.'])
  })

  it.each(WAYS)('reports progress, and cancels the body with the run, %s', async (_way, traits) => {
    const { run, add } = await setup([calling('slow', {}, 'c1')])
    const controller = new AbortController()
    const onProgress = vi.fn(() => controller.abort())
    const signals = []
    add({
      ...traits,
      name: 'slow',
      execute(_, ctx) {
        signals.push(ctx.signal)
        ctx.progress('Half way.')
        return new Promise(() => {})
      },
    })
    await run({ onProgress }, controller.signal).catch(() => {})
    expect(onProgress).toHaveBeenCalledWith({ message: 'Half way.' }, { callId: 'c1', toolName: 'slow' })
    expect(signals[0].aborted).toBe(true)
  })

  describe('an ask', () => {
    const big = calling('refund', { id: 7, amount: 40 }, 'c1')

    it('pauses the run, and a yes in the stored state runs the call', async () => {
      const { run, refunds, tools } = await setup([big, 'Done.'])
      const hook = vi.fn((_, next) => next())
      tools.ctx.on('tools/pre-execute', hook)
      const onAsk = vi.fn()
      const paused = await run({ onAsk })
      expect([paused.asks, refunds]).toEqual([['refund'], []])
      expect(onAsk.mock.calls).toEqual([
        [{ callId: 'c1', toolName: 'refund', arguments: { id: 7, amount: 40 }, reason: 'It is over 10.' }],
      ])
      expect((await paused.answer(true)).values).toEqual(['Refund 1 is made.'])
      expect(hook).toHaveBeenCalledTimes(2)
    })

    it('runs nothing after a no', async () => {
      const { run, refunds, model } = await setup([big, 'Sorry.'])
      await (await run()).answer(false)
      expect([refunds, model.requests.length]).toEqual([[], 2])
    })

    it('may come from a hook', async () => {
      const { run, tools } = await setup([calling('get_order', { id: 7 }), 'Done.'])
      tools.ctx.on('tools/pre-execute', () => ({ kind: 'ask' }))
      const paused = await run()
      expect(paused.asks).toEqual(['get_order'])
      expect((await paused.answer(true)).values).toHaveLength(1)
    })

    it('leaves the guards in force after a yes', async () => {
      const { run, tools, refunds } = await setup([big, 'Sorry.'])
      const paused = await run()
      tools.guard(() => 'the till is closed.')
      expect([(await paused.answer(true)).codes, refunds]).toEqual([['DENIED'], []])
    })

    it('is made anew for a second call', async () => {
      const { run, refunds } = await setup([big, calling('refund', { id: 8, amount: 900 }, 'c2')])
      expect((await (await run()).answer(true)).asks).toEqual(['refund'])
      expect(refunds).toEqual([{ id: 7, amount: 40 }])
    })

    it('from a running body is denied, though the call itself had a yes', async () => {
      const { run, add, refunds } = await setup([calling('tidy'), 'Sorry.'])
      add({
        name: 'tidy',
        needsApproval: true,
        execute: (_, ctx) => ctx.tools.execute('refund', { id: 1, amount: 99 }),
      })
      expect([(await (await run()).answer(true)).codes, refunds]).toEqual([['DENIED'], []])
    })
  })

  it('runs a program in Code Mode, and offers a tool that may ask by itself too', async () => {
    const code = "const { total, owner } = await tools.get_order({ id: 7 }); return owner + ' ' + total * 2"
    const script = [calling('run_code', { code }), calling('refund', { id: 7, amount: 40 }), 'Done.']
    const { run, tools, model, refunds } = await setup(script, { mode: 'code' })
    await tools.ctx.plugin(CodeMode)
    const paused = await run()
    expect(model.offered()).toEqual(['run_code', 'refund'])
    expect(model.requests[0].tools[0].function.description).not.toContain('close_shop')
    expect(paused.values).toEqual([{ logs: [], result: 'ada 80' }])
    await paused.answer(true)
    expect(refunds).toHaveLength(1)
  })

  it('finds a tool by search, and pauses for the tool that call_tool names', async () => {
    const refund = (amount) => calling('call_tool', { name: 'refund', arguments: { id: 7, amount } })
    const script = [calling('search_tools', { query: 'refund' }), refund(5), refund(40), 'Done.']
    const { run, tools, model, refunds } = await setup(script, { mode: 'search' })
    await tools.ctx.plugin(ToolSearch)
    const paused = await run()
    expect(model.told()[0]).toContain('The tool refund.')
    expect([paused.asks, refunds.length]).toEqual([['call_tool'], 1])
    await paused.answer(true)
    expect(refunds.map(({ amount }) => amount)).toEqual([5, 40])
  })
})
