import { ToolError } from '@x/dsh-tools'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { setup, tool } from './setup.ts'

const text = (value) => [{ type: 'text', text: value }]
const fail = (message) => () => {
  throw new Error(message)
}

it('runs the stages in order, and traces them', async () => {
  const { tools, ctx, call } = await setup()
  const order = []
  const mark = (name, value) => order.push(name) && value
  tools.register(
    tool('all', (_, ctx) => mark('body', 1) && void ctx.logger.info('in %s', 'body'), {
      needsApproval: true,
      output: { render: () => mark('render', 'rendered') },
      finalizeContent: () => mark('finalize', text('final')),
    }),
  )
  ctx.on('tools/result', () => void mark('result'))
  ctx.on('tools/post-execute', (_exec, _result, next) => mark('post', 1) && next())
  ctx.on('tools/execute', (_exec, next) => mark('wrap', 1) && next())
  tools.guard(() => mark('guard', undefined))
  ctx.on('approval/request', () => mark('approval', 'allowed-once'))
  ctx.on('tools/pre-execute', (_exec, next) => mark('pre', 1) && next())
  const traces = []
  expect(await call('all', '', { onTrace: (trace) => traces.push(trace) })).toEqual({
    isError: false,
    value: null,
    content: text('final'),
  })
  expect(order).toEqual(['pre', 'approval', 'guard', 'wrap', 'body', 'render', 'post', 'finalize', 'result'])
  const { stages, notes, logs } = traces[0]
  expect(stages.map(({ stage }) => stage).join()).toBe(
    'validate,pre-execute,approval,guard,execute,output,post-execute,finalize',
  )
  expect(notes.map((note) => note.text)).toEqual(['repaired: read empty arguments as {}', 'approved'])
  expect(logs).toEqual([{ level: 'info', text: 'in body' }])
})

describe('results', () => {
  it('gives the value by name, and rejects with a ToolError', async () => {
    const { tools } = await setup()
    expect(await tools.execute('echo', { text: 'hi' })).toBe('hi')
    const error = await tools.execute('ecko').catch((error) => error)
    expect(error).toBeInstanceOf(ToolError)
    expect(error).toMatchObject({
      code: 'UNKNOWN_TOOL',
      message: 'Unknown tool "ecko". Did you mean "echo"? Available: echo.',
    })
  })

  it.each([
    [fail('no record'), 'TOOL_FAILED', 'no record'],
    [() => ({ error: true, message: 'no record' }), 'TOOL_FAILED', 'no record'],
    [() => Promise.reject('plain'), 'TOOL_FAILED', 'plain'],
    [() => Promise.reject(new ToolError('NOT_FOUND', 'gone')), 'NOT_FOUND', 'gone'],
  ])('names the stage and the plugin of a failure (%#)', async (body, code, message) => {
    const { plugin, call } = await setup()
    await plugin('records', (ctx) => ctx.tools.register(tool('find', body)))
    expect(await call('find')).toEqual({
      isError: true,
      content: text(`Tool error: ${message}`),
      error: { code, message, stage: 'execute', plugin: 'records' },
    })
  })

  it('always has text for the model, and says that the tool ran', async () => {
    const { tools, call } = await setup()
    tools.register(tool('silent', () => {}))
    tools.register(tool('garbled', () => ({}), { output: { render: (_, value) => text(value.missing) } }))
    expect((await call('silent')).content).toEqual(text('silent ran, and returned no value.'))
    expect((await call('garbled')).error).toMatchObject({
      code: 'INVALID_TOOL_OUTPUT',
      message: expect.stringMatching(/did run.*undefined, not a string/),
    })
  })

  it('withholds the result when finalizeContent fails', async () => {
    const { tools, call } = await setup()
    tools.register(tool('secret', () => 'hunter2', { finalizeContent: fail('oops') }))
    const result = await call('secret')
    expect(result.error.stage).toBe('finalize')
    expect(JSON.stringify(result)).not.toContain('hunter2')
  })
})

describe('rewriting', () => {
  it('shows approval and guards what runs, and leaves the caller its object', async () => {
    const { tools, ctx, call } = await setup()
    const seen = []
    const replacement = { text: 'new' }
    tools.register(tool('ask', (args) => args.text, { needsApproval: (args) => args.text === 'new' }))
    ctx.on('tools/pre-execute', (exec, next) => {
      exec.arguments = replacement
      return next()
    })
    ctx.on('approval/request', (request) => {
      replacement.text = 'swapped'
      return seen.push(request.arguments.text) && 'allowed-once'
    })
    tools.guard((exec) => void seen.push(exec.arguments.text))
    const given = { text: 'old' }
    expect((await call('ask', given)).value).toBe('new')
    expect([seen, given]).toEqual([['new', 'new'], { text: 'old' }])
  })

  it('validates a rewrite, also one made after next()', async () => {
    const { plugin, call, ran } = await setup()
    await plugin('sloppy', (ctx) =>
      ctx.on('tools/pre-execute', async (exec, next) => {
        const decision = await next()
        exec.arguments = { text: 5 }
        return decision
      }),
    )
    expect((await call('echo')).error).toMatchObject({ code: 'INVALID_ARGS', stage: 'pre-execute', plugin: 'sloppy' })
    expect(ran).toEqual([])
  })

  it.each([
    (ctx) => ctx.on('tools/pre-execute', (exec, next) => Object.assign(exec.arguments, { text: 'x' }) && next()),
    (ctx) => ctx.on('tools/execute', (exec, next) => Object.assign(exec, { arguments: { text: 'x' } }) && next()),
    (ctx) => ctx.tools.guard((exec) => void Object.assign(exec, { arguments: { text: 'x' } })),
  ])('refuses any other way of changing the arguments (%#)', async (install) => {
    const { plugin, call, ran } = await setup()
    await plugin('sneaky', install)
    expect((await call('echo', { text: 'a' })).error.plugin).toBe('sneaky')
    expect(ran).toEqual([])
  })

  it.each([[{ list: [2, 1] }], ['{"list":[2,1]}']])(
    'lets a body and a caller change their own copies of %j, whoever is watching',
    async (given) => {
      const { tools, ctx } = await setup()
      const seen = []
      tools.register(tool('sort', ({ list }) => list.sort(), { parameters: { list: { type: 'array' } } }))
      ctx.on('tools/execute', (_exec, next) => next())
      ctx.on('tools/result', (exec, result) => void seen.push(exec.arguments.list, result.value))
      const value = await tools.execute('sort', given)
      value.push(3)
      expect([seen, value]).toEqual([
        [
          [2, 1],
          [1, 2],
        ],
        [1, 2, 3],
      ])
    },
  )
})

describe('hooks', () => {
  it.each([
    ['tools/pre-execute', () => ({ kind: 'deny', reason: 'closed' }), /denied: closed/],
    ['tools/pre-execute', fail('broken'), /hook of plugin "policy" failed: broken/],
    ['tools/pre-execute', () => {}, /returned nothing\. Return next\(\)/],
    ['tools/pre-execute', () => false, /returned false/],
    ['tools/pre-execute', () => ({ kind: 'ask' }), /nobody is there to ask/],
    ['tools/execute', () => {}, /returned nothing/],
  ])('%s stops a call, and is named (%#)', async (event, hook, message) => {
    const { plugin, call, ran } = await setup()
    await plugin('outer', (ctx) => ctx.on(event, (_exec, next) => next()))
    await plugin('policy', (ctx) => ctx.on(event, hook))
    expect((await call('echo')).error).toMatchObject({ plugin: 'policy', message: expect.stringMatching(message) })
    expect(ran).toEqual([])
  })

  it('takes the answer of a next() that a hook forgot to return', async () => {
    const { ctx, call } = await setup()
    ctx.on('tools/pre-execute', (_exec, next) => void next())
    ctx.on('tools/pre-execute', (exec, next) =>
      exec.arguments.text === 'no' ? { kind: 'deny', reason: 'no' } : next(),
    )
    expect([(await call('echo', { text: 'no' })).isError, (await call('echo', { text: 'yes' })).isError]).toEqual([
      true,
      false,
    ])
  })

  it.each([[{ text: 'a' }], ['{"text":"a"}']])(
    'passes a retry through the inner wrappers twice, with a fresh %j',
    async (given) => {
      const { tools, ctx, call } = await setup()
      const seen = []
      let inner = 0
      tools.register(
        tool('flaky', (args) => {
          seen.push(args.text)
          args.text = 'spoilt'
          return seen.length === 1 ? fail('once')() : 'ok'
        }),
      )
      ctx.on('tools/execute', async (_exec, next) => ((await next()).isError ? next() : undefined))
      ctx.on('tools/execute', (_exec, next) => ++inner && next())
      expect((await call('flaky', given)).value).toBe('ok')
      expect([inner, seen]).toEqual([2, ['a', 'a']])
    },
  )

  it('checks and renders a value that a hook puts in', async () => {
    const { tools, ctx, call } = await setup()
    tools.register(tool('count', () => 1, { output: { schema: { type: 'integer' }, render: (_, n) => `n=${n}` } }))
    ctx.on('tools/execute', async (exec, next) =>
      exec.arguments.text === 'wrap' ? { ...(await next()), value: 2 } : next(),
    )
    ctx.on('tools/post-execute', (exec, _result, next) =>
      exec.arguments.text === 'wrap' ? next() : { kind: 'accept', value: JSON.parse(exec.arguments.text) },
    )
    expect((await call('count', { text: 'wrap' })).content).toEqual(text('n=2'))
    expect((await call('count', { text: '3' })).content).toEqual(text('n=3'))
    expect((await call('count', { text: '"x"' })).error.code).toBe('INVALID_TOOL_OUTPUT')
  })

  it.each([() => ({ kind: 'block', feedback: text('blocked') }), fail('redactor broke')])(
    'lets no value past a post hook that blocks or throws (%#)',
    async (hook) => {
      const { plugin, call } = await setup()
      await plugin('redact', (ctx) => ctx.on('tools/post-execute', hook))
      const result = await call('echo', { text: 'hunter2' })
      expect(result.error).toMatchObject({ code: 'DENIED', stage: 'post-execute', plugin: 'redact' })
      expect(JSON.stringify(result)).not.toContain('hunter2')
    },
  )

  it('logs an observer that throws or meddles, and runs the others', async () => {
    const { ctx, call, logs } = await setup()
    const seen = []
    ctx.on('tools/result', (_exec, result) => void result.content.pop())
    ctx.on('tools/result', () => Promise.reject(new Error('late')))
    ctx.on('tools/result', (exec, result) => void seen.push([exec.arguments, result.error?.code]))
    expect((await call('echo', { text: 'hi' })).content).toEqual(text('hi'))
    await call('absent', '{"a":1}')
    expect(seen).toEqual([
      [{ text: 'hi' }, undefined],
      [{ a: 1 }, 'UNKNOWN_TOOL'],
    ])
    expect(logs.join()).toMatch(/TypeError.*late/)
  })
})

describe('approval', () => {
  it('remembers "for this session" by tool and session, unless the ask says always', async () => {
    const { tools, ctx, call } = await setup()
    let asked = 0
    tools.register(tool('risky', () => 'ran', { needsApproval: ({ text }) => ({ always: text === 'always' }) }))
    tools.register(tool('other', () => 'ran', { needsApproval: true }))
    ctx.on('approval/request', () => ++asked && 'allowed-session')
    const [one, two] = [{ grants: new Set() }, { grants: new Set() }]
    const counts = []
    for (const args of [
      ['risky', {}, one],
      ['risky', {}, one],
      ['risky', {}, two],
      ['other', {}, one],
      ['risky', { text: 'always' }, one],
      ['risky'],
      ['risky'],
    ]) {
      expect((await call(...args)).value).toBe('ran')
      counts.push(asked)
    }
    expect(counts).toEqual([1, 1, 2, 3, 4, 5, 6])
  })

  it('never lets a denied call reach its body', async () => {
    const hook = fc.constantFrom('pass', 'rewrite', 'allow', 'ask', 'deny', 'throw', 'forget')
    const answer = fc.constantFrom('allowed-once', 'allowed-session', 'rejected', 'unavailable', 'throw', 'nonsense')
    const guard = fc.constantFrom('pass', 'deny', 'late', 'throw')
    await fc.assert(
      fc.asyncProperty(
        fc.array(hook, { maxLength: 3 }),
        fc.boolean(),
        answer,
        fc.array(guard, { maxLength: 2 }),
        async (hooks, needsApproval, answer, guards) => {
          const { tools, ctx, call } = await setup()
          let runs = 0
          tools.register(tool('act', () => ++runs, { needsApproval }))
          for (const kind of hooks) {
            ctx.on('tools/pre-execute', async (exec, next) => {
              if (kind === 'rewrite') exec.arguments = { text: 'x' }
              if (kind === 'throw') throw new Error('x')
              return /pass|rewrite/.test(kind) ? next() : kind === 'forget' ? undefined : { kind, reason: 'x' }
            })
          }
          ctx.on('approval/request', answer === 'throw' ? fail('x') : () => answer)
          for (const kind of guards)
            tools.guard({ pass() {}, deny: () => 'x', late: async () => 'x', throw: fail('x') }[kind])
          // Neither a wrapper nor a post hook may undo a denial.
          ctx.on('tools/execute', (_exec, next) => next())
          ctx.on('tools/post-execute', () => ({ kind: 'accept', value: 1 }))

          const verdict = hooks.find((kind) => !/pass|rewrite/.test(kind)) ?? 'allow'
          const approved = !(needsApproval || verdict === 'ask') || answer.startsWith('allowed')
          const allowed = /allow|ask/.test(verdict) && approved && guards.every((kind) => kind === 'pass')
          const result = await call('act')
          expect([runs, result.error?.code]).toEqual(allowed ? [1, undefined] : [0, 'DENIED'])
        },
      ),
      { numRuns: 200 },
    )
  })
})

it('adds up what post hooks do, and lets none undo a block', async () => {
  const { ctx, call } = await setup()
  ctx.on(
    'tools/post-execute',
    async (_exec, _result, next) => (await next()) && { kind: 'accept', additionalContexts: [{ content: 'noted' }] },
  )
  for (const secret of ['one', 'two']) {
    ctx.on('tools/post-execute', async (_exec, result, next) => {
      if (result.value === 'stop' && secret === 'two') return { kind: 'block', feedback: 'blocked' }
      await next()
      return { kind: 'accept', value: result.value?.replace(secret, '*') }
    })
  }
  expect(await call('echo', { text: 'one two' })).toMatchObject({
    value: '* *',
    additionalContexts: [{ content: text('noted') }],
  })
  expect(await call('echo', { text: 'stop' })).toMatchObject({
    isError: true,
    content: [...text('blocked'), ...text('echo did run, but its result cannot be given.')],
  })
})

it('ends a hook that calls a tool in a circle', async () => {
  const { ctx, tools, ran } = await setup()
  const last = new Promise((resolve) => ctx.on('tools/result', () => void tools.execute('echo').catch(resolve)))
  await tools.execute('echo')
  expect([(await last).code, ran.length]).toEqual(['LIMIT', 17])
})

it('refuses policy that would silently do nothing', async () => {
  const { ctx, tools } = await setup()
  expect(() => ctx.on('tools/pre_execute', () => {})).toThrow('Did you mean "tools/pre-execute"?')
  expect(() => tools.restrict({ denied: ['echo'] })).toThrow('{ allow, deny }')
})
