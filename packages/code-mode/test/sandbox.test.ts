import { execFile } from 'node:child_process'
import { setTimeout } from 'node:timers/promises'
import { promisify } from 'node:util'
import { describe, expect, it } from 'vitest'
import { gate, setUp, tool } from './setup.ts'

describe('isolation', () => {
  it('gives a program nothing of the host', async () => {
    const { resultOf, run } = await setUp()
    const probe = '[typeof process, typeof require, typeof fetch, typeof WebAssembly, typeof std, typeof os].join()'
    const found = await resultOf(`return [${probe}, tools.echo.constructor(${JSON.stringify(`return ${probe}`)})()]`)
    expect(found).toEqual(Array(2).fill(Array(6).fill('undefined').join()))
    expect((await run('await import("node:fs")')).error.message).toContain('could not load module')
  })

  it('keeps nothing between programs', async () => {
    const { resultOf } = await setUp()
    await resultOf('globalThis.kept = 1; Array.prototype.map = null; setTimeout(() => console.log("late"), 1)')
    expect(await resultOf('return [typeof kept, typeof [].map]')).toEqual(['undefined', 'function'])
    expect(await resultOf('return Array.from({ length: 3e5 }, () => ({})).length')).toBe(3e5)
    expect(await resultOf('return 1')).toBe(1)
  })
})

describe('limits', () => {
  it.each([
    ['a loop', 'for (;;) try { while (true); } catch {}', 'TIMEOUT', 'computed for more', { computeMs: 200 }],
    ['a loop of promises', 'for (;;) await 0', 'TIMEOUT', 'computed for more', { computeMs: 200 }],
    ['a slow built-in', '/(a+)+$/.test("a".repeat(60) + "b")', 'TIMEOUT', 'computed for more', { computeMs: 200 }],
    [
      'a loop after a forged ending',
      'Promise.prototype.then = (succeed) => { succeed(1); for (;;); }',
      'TIMEOUT',
      'computed for more',
      { computeMs: 200 },
    ],
    [
      'a long sleep',
      'await new Promise((wake) => setTimeout(wake, 1e12))',
      'TIMEOUT',
      'timed out',
      { timeoutMs: 3000 },
    ],
    ['a memory flood', 'const a = []; for (;;) try { a.push({}) } catch {}', 'LIMIT', '32 MB', { memoryMb: 32 }],
    ['one huge buffer', 'new ArrayBuffer(1e9)', 'LIMIT', '256 MB'],
    ['a log flood', 'for (;;) try { console.log("") } catch {}', 'LIMIT', '5000 characters', { maxOutputChars: 5000 }],
    ['a huge result', 'return "x".repeat(2e6)', 'LIMIT', '1000000 characters'],
    ['a call flood', 'for (;;) await tools.echo().catch(() => {})', 'LIMIT', '50 tool calls', { maxCalls: 50 }],
    ['a flood of calls never awaited', 'for (;;) tools.echo()', 'LIMIT', '10000 tool calls'],
    ['a timer flood', 'for (;;) setTimeout(() => {}, 1e6)', 'LIMIT', 'pending timers'],
    ['endless recursion', 'const f = () => [f()]; f()', 'TOOL_FAILED', 'stack overflow'],
    ['a promise that never settles', 'await tools.echo(); await new Promise(() => {})', 'TOOL_FAILED', 'nothing can'],
  ])('end %s, and the next program works', async (_name, code, errorCode, words, config = {}) => {
    const { run, resultOf } = await setUp(config)
    expect((await run(code)).error).toMatchObject({ code: errorCode, message: expect.stringContaining(words) })
    expect(await resultOf('return tools.echo({ ok: true })')).toEqual({ ok: true })
  })

  it('refuse a tool value that does not fit in memory', async () => {
    const { tools, run } = await setUp({ memoryMb: 16 })
    tools.register(tool('huge', () => 'x'.repeat(2e7)))
    expect((await run('await tools.huge()')).error.code).toBe('LIMIT')
  })

  it('do not count waiting for approval, or for a tool with a longer deadline', async () => {
    const { tools, run } = await setUp({ computeMs: 1000 }, { timeoutMs: 2000 })
    tools.register(tool('erase', () => 'erased', { needsApproval: true }))
    tools.register(tool('slow', () => setTimeout(2200, 'done'), { timeoutMs: 60_000 }))
    const approve = () => setTimeout(2200, 'allowed-once')
    const results = await Promise.all([run('return tools.erase()', { approve }), run('return tools.slow()')])
    expect(results.map(({ value }) => value?.result)).toEqual(['erased', 'done'])
  })

  it('end a loop that runs while an approval is pending, and withdraw the request', async () => {
    const { tools, run } = await setUp({ computeMs: 500 })
    tools.register(tool('erase', () => 'erased', { needsApproval: true }))
    const requests = []
    const { error } = await run('tools.erase(); for (;;);', { approve: (ask) => new Promise(() => requests.push(ask)) })
    expect(error.code).toBe('TIMEOUT')
    expect(requests).toMatchObject([{ toolName: 'erase', signal: { aborted: true } }])
  })
})

describe('threads', () => {
  async function withBusyProgram(input) {
    const world = await setUp({ maxPrograms: 1, computeMs: 600_000 })
    const started = gate()
    world.tools.register(tool('started', () => started.open()))
    const busy = world.run('await tools.started(); for (;;);', input)
    await started.opened
    return { ...world, busy }
  }

  it('go to a waiting program when a busy one is cancelled', async () => {
    const [first, second] = [new AbortController(), new AbortController()]
    const { busy, run } = await withBusyProgram({ signal: first.signal })
    const waiting = [run('return 2', { signal: second.signal }), run('return 3'), run('return 4')]
    await new Promise(setImmediate)
    second.abort()
    first.abort()
    const results = await Promise.all([busy, ...waiting])
    expect(results.map(({ error, value }) => error?.code ?? value.result)).toEqual(['ABORTED', 'ABORTED', 3, 4])
  })

  it('finish their programs when the plugin unloads', async () => {
    const { run, plugin, tools } = await setUp({ maxPrograms: 1 })
    const [started, released] = [gate(), gate()]
    tools.register(tool('pause', () => started.open() ?? released.opened))
    const programs = [run('await tools.pause(); return tools.echo({ n: 1 })'), run('return 2')]
    await started.opened
    await plugin.dispose()
    expect(tools.get('run_code')).toBeUndefined()
    released.open()
    expect((await Promise.all(programs)).map(({ value }) => value.result)).toEqual([{ n: 1 }, 2])
  })

  it('are not awaited by a program inside a program', async () => {
    const { tools, run } = await setUp({ maxPrograms: 1 })
    tools.register(tool('delegate', (_, ctx) => ctx.tools.execute('run_code', { code: 'return 1' })))
    expect((await run('await tools.delegate()')).error.code).toBe('LIMIT')
  })

  it('do not keep the process alive', async () => {
    const script = `
      import { createTools } from '@x/tool-service'
      import CodeMode from '@x/code-mode'
      const tools = await createTools({ mode: 'code' })
      await tools.ctx.plugin(CodeMode)
      tools.offered()
      const code = 'setTimeout(() => {}, 1e9); return 7'
      console.log(String((await tools.execute('run_code', { code })).result))`
    const cwd = new URL('..', import.meta.url)
    const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', script], { cwd })
    expect(stdout.trim()).toBe('7')
  })
})
