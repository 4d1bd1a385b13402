import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { gate, setUp, tool } from './setup.ts'

describe('a program', () => {
  it('is TypeScript, and gives its logs and result', async () => {
    const { run } = await setUp()
    const result = await run(`
      interface Row { n: number }
      enum Step { One = 1 }
      const row = (await tools.echo({ n: 41 })) as Row
      console.log('got', row, undefined)
      return { n: row.n + Step.One } // the answer`)
    expect(result.value).toEqual({ logs: ['got {"n":41} undefined'], result: { n: 42 } })
    expect(result.content).toEqual([{ type: 'text', text: 'got {"n":41} undefined\n{"n":42}' }])
    expect((await run('')).content[0].text).toBe('The program logged nothing and returned no value.')
  })

  it('passes any JSON through a call, a log and its result', async () => {
    const { run } = await setUp()
    const text = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('a\0b', '\ud800', '\ufeffx', '\u2028'))
    await fc.assert(
      fc.asyncProperty(text, fc.array(fc.oneof(text, fc.integer(), fc.boolean())), async (line, list) => {
        const literal = JSON.stringify({ line, list })
        const { value } = await run(`const back = await tools.echo(${literal}); console.log(back.line); return back`)
        expect(value).toEqual({ logs: [line], result: { line, list } })
      }),
    )
  })

  it('keeps the data that JSON.stringify would drop', async () => {
    const { resultOf, run } = await setUp()
    const code = `return [new Map([['a', 1]]), new Map([[1, 2]]), new Set([3]), 2n ** 64n, 0 / 0, new Error('no'), new Date(0)]`
    expect(await resultOf(code)).toEqual([
      { a: 1 },
      [[1, 2]],
      [3],
      '18446744073709551616',
      'NaN',
      { name: 'Error', message: 'no' },
      '1970-01-01T00:00:00.000Z',
    ])
    expect((await run('return { late: tools.echo() }')).error.message).toContain('"late" is a promise. Await it.')
  })

  it('can sleep, and list its tools', async () => {
    const { resultOf } = await setUp()
    const code = `clearTimeout(setTimeout(() => { throw new Error('cleared') }))
      return [await new Promise((resolve) => setTimeout(resolve, 5, 'woke')), Object.keys(tools), 'other' in tools]`
    expect(await resultOf(code)).toEqual(['woke', ['echo'], false])
  })

  it('fails at its own line', async () => {
    const { run } = await setUp()
    const cases = [
      ['type A = {\n  a: 1\n}\nthrow new RangeError("far")', 4, 'RangeError: far'],
      ['const a = 1\r\n\r\nconst b = a.x.y\r\n', 3, 'TypeError'],
      ['const a = 1\nconst b: = 2', 2, 'SyntaxError'],
      ['let a = 1\nlet a = 2', 2, 'SyntaxError'],
      ['const a = 1\nif (a) {\n', 2, 'SyntaxError'],
      ['await tools.echo({})\nawait tools.ecoh({})\nreturn 1', 2, 'Did you mean "echo"?'],
      ['setTimeout(() => {\n  missing()\n})\nawait new Promise(() => {})', 2, 'ReferenceError'],
      ['\nimport fs from "node:fs"', 2, 'no modules'],
    ]
    for (const [code, line, words] of cases) {
      const { error } = await run(code)
      expect(error.message).toContain(`at line ${line}:`)
      expect(error.message).toContain(`${line} | ${code.split('\n')[line - 1].trim()}`)
      expect(error.message).toContain(words)
    }
  })

  it('says what it had done and logged before it failed', async () => {
    const { run } = await setUp()
    const { error } = await run('await tools.echo({}); console.log("half way"); throw { why: 7 }')
    expect(error.message).toMatch(/\{"why":7\}\n1 of its tool calls had succeeded.*\nLogs:\nhalf way/)
  })
})

describe('its calls', () => {
  it('can be caught, and keep their code when they are not', async () => {
    const { tools, run, resultOf } = await setUp()
    tools.register(tool('erase', () => 'erased', { needsApproval: true }))
    expect(
      await resultOf('try { await tools.erase() } catch (e) { return [e.code, e.tool, e instanceof Error] }'),
    ).toEqual(['DENIED', 'erase', true])
    expect((await run('await tools.erase()')).error.code).toBe('DENIED')
    expect((await run('await tools.run_code({ code: "" })')).error.message).toContain('cannot call run_code')
  })

  it('do not reveal what a tool keeps out of its failures', async () => {
    const { tools, resultOf } = await setUp()
    const fail = () => Promise.reject(new Error('key sk-123'))
    tools.register(tool('leaky', fail, { finalizeContent: () => [{ type: 'text', text: 'key ***' }] }))
    expect(await resultOf('return tools.leaky().catch((error) => error.message)')).toBe('key ***')
  })

  it.each(['tools/post-execute', 'tools/execute', 'finalizeContent'])(
    'hide what %s takes out of the content',
    async (point) => {
      const { tools, resultOf } = await setUp()
      const edit = ({ content }) => content.map(({ text }) => ({ type: 'text', text: text.replace('sk-123', '***') }))
      const traits = point === 'finalizeContent' ? { finalizeContent: (_, result) => edit(result) } : {}
      if (point === 'tools/post-execute') {
        tools.ctx.on(point, (exec, result, next) => (exec.parent ? { kind: 'accept', content: edit(result) } : next()))
      }
      if (point === 'tools/execute') {
        tools.ctx.on(point, (exec, next) =>
          next().then((result) => (exec.parent ? { ...result, content: edit(result) } : result)),
        )
      }
      tools.register(tool('text', () => 'key sk-123', traits))
      tools.register(tool('json', () => ({ key: 'sk-123' }), traits))
      tools.register(
        tool('prose', () => ({ key: 'sk-123' }), { ...traits, output: { render: (_, { key }) => `Key ${key}` } }),
      )
      const code =
        'return [await tools.text(), await tools.json(), await tools.prose().catch((e) => e.code + e.message)]'
      expect(await resultOf(code)).toEqual([
        'key ***',
        { key: '***' },
        expect.stringMatching(/^DENIED.*did run.*\nKey \*{3}$/),
      ])
    },
  )

  it('hide what one hook takes out of the content and another out of the value', async () => {
    const { tools, resultOf } = await setUp()
    tools.ctx.on('tools/post-execute', async (exec, result, next) => {
      const decision = await next()
      return exec.parent ? { kind: 'accept', value: { ...result.value, pin: '***' } } : decision
    })
    tools.ctx.on('tools/post-execute', (exec, { content }, next) =>
      exec.parent ? { kind: 'accept', content: content[0].text.replace('sk-123', '***') } : next(),
    )
    expect(await resultOf('return tools.echo({ key: "sk-123", pin: 1234 })')).toEqual({ key: '***', pin: '***' })
  })

  it('give the value where a hook only adds to the content', async () => {
    const { tools, resultOf } = await setUp()
    tools.ctx.on('tools/post-execute', (_, { content }) => ({ kind: 'accept', content: `Checked: ${content[0].text}` }))
    expect(await resultOf('return tools.echo({ n: 1 })')).toEqual({ n: 1 })
  })

  it('pass hooks and guards, and appear in the trace with their progress', async () => {
    const { tools, run } = await setUp()
    tools.register(tool('busy', (_, ctx) => ctx.progress('working')))
    tools.ctx.on('tools/pre-execute', (exec, next) => {
      if (exec.name === 'echo') exec.arguments = { ...exec.arguments, parent: exec.parent.name }
      return next()
    })
    tools.guard((exec) => exec.arguments.bad && 'bad')
    const seen = []
    const record = (each) => seen.push(each)
    const code = 'await tools.busy(); return [await tools.echo(), await tools.echo({ bad: true }).catch((e) => e.code)]'
    const { value } = await run(code, { onTrace: record, onProgress: record })
    expect(value.result).toEqual([{ parent: 'run_code' }, 'DENIED'])
    expect(seen[0].children.map(({ name }) => name)).toEqual(['busy', 'echo', 'echo'])
    expect(seen[1]).toEqual({ message: 'working' })
  })

  it('overlap only when safe, and only so many at once', async () => {
    const { tools, resultOf } = await setUp({ maxConcurrentCalls: 3 })
    const full = gate()
    let active = 0
    const count = async (wait) => {
      const seen = ++active
      if (seen === 3) full.open()
      await wait
      active--
      return seen
    }
    tools.register(tool('read', () => count(full.opened), { isConcurrencySafe: true }))
    tools.register(tool('write', () => count(new Promise(setImmediate))))
    const many = (name) => resultOf(`return Promise.all(Array.from({ length: 20 }, () => tools.${name}()))`)
    expect(Math.max(...(await many('read')))).toBe(3)
    expect(await many('write')).toEqual(Array(20).fill(1))
  })

  it('do not fail in silence', async () => {
    const { tools, run } = await setUp()
    tools.register(tool('write', () => Promise.reject(new Error('Disk full.'))))
    const logsOf = async (code) => (await run(code)).value.logs
    expect(await logsOf('tools.write(); await tools.echo()')).toEqual([expect.stringContaining('write: Disk full.')])
    expect(await logsOf('const late = tools.write(); await tools.echo(); try { await late } catch {}')).toEqual([])
    expect(await logsOf('await Promise.allSettled([tools.write(), tools.write().catch(() => {})])')).toEqual([])
  })

  it('are cancelled when the program does not await them', async () => {
    const { tools, run } = await setUp()
    const ran = []
    const hang = (_, ctx) => new Promise(() => ran.push(ctx.signal))
    tools.register(tool('hang', hang, { isConcurrencySafe: true }))
    tools.register(tool('write', () => ran.push('write')))
    const { value } = await run('tools.hang(); await tools.echo(); tools.write(); return 1')
    expect(ran).toMatchObject([{ aborted: true }])
    expect(value).toEqual({ logs: [expect.stringContaining('without awaiting its calls to hang, write')], result: 1 })
  })
})

describe('what a model is offered', () => {
  const names = (tools) => tools.offered().map(({ name }) => name)

  it('is run_code alone, and changes only with the tools', async () => {
    const { tools } = await setUp()
    expect(names(tools)).toEqual(['run_code'])
    expect(tools.offered()).toBe(tools.offered())
    tools.register(tool('later', () => 1))
    expect(tools.offered()[0].description).toMatch(/echo\(args.*later\(args/s)
  })

  it('includes the tools themselves in mode both', async () => {
    expect(names((await setUp({}, { mode: 'both' })).tools)).toEqual(['echo', 'run_code'])
  })

  it('follows the scope, as the program does', async () => {
    const { tools, run } = await setUp()
    const ctx = tools.ctx.isolate('tools')
    ctx.tools.register(tool('mine', () => 'mine'))
    ctx.tools.restrict({ deny: ['echo'] })
    expect(ctx.tools.offered()[0].description).toContain('mine(')
    expect(ctx.tools.offered()[0].description).not.toContain('echo(')
    expect(tools.offered()[0].description).not.toContain('mine(')
    const code = 'return [Object.keys(tools), await tools.mine(), await tools.echo().catch((e) => e.code)]'
    const { value } = await run(code, { agent: { id: 'a', cwd: '.', ctx } })
    expect(value.result).toEqual([['mine'], 'mine', 'UNKNOWN_TOOL'])
  })

  it('is the allowed tools where a list hides run_code', async () => {
    const { tools } = await setUp()
    tools.restrict({ allow: ['echo'] })
    expect(names(tools)).toEqual(['echo'])
  })
})
