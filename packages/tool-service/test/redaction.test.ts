import { setImmediate } from 'node:timers/promises'
import { forward, reply, textOf } from '@x/dsh-tools'
import { describe, expect, it } from 'vitest'
import { setup, tool } from './setup.ts'

const CUSTOMER = { name: '王芳', pin: '4711' }
const mask = (result) => textOf(result.content).replace('4711', '****')
const prose = (_, { name, pin }) => `${name}, PIN ${pin}`
const only = (name, hook) => (exec, result, next) => (exec.name === name ? hook(result, next) : next())
const masking = only('customer', (result) => ({ kind: 'accept', content: mask(result) }))

const redactors = {
  'a post-execute hook': { install: (ctx) => ctx.on('tools/post-execute', masking) },
  'a wrapper': {
    install: (ctx) =>
      ctx.on('tools/execute', async (exec, next) => {
        const result = await next()
        return exec.name === 'customer' ? { ...result, content: mask(result) } : result
      }),
  },
  finalizeContent: { traits: { finalizeContent: (_, result) => mask(result) } },
}

describe.each(Object.entries(redactors))('what %s takes out of the content', (_, { install, traits }) => {
  async function observe(execute, render) {
    const { tools, ctx, call } = await setup()
    const output = { schema: { type: 'object' }, render, presentationMeta: (_, value) => value }
    const presentResult = (_, result) => ({ card: 'terminal', output: JSON.stringify(result) })
    tools.register(tool('customer', execute, { output, presentResult, ...traits }))
    tools.register(tool('by_value', (_, ctx) => ctx.tools.execute('customer')))
    tools.register(tool('by_result', async (_, ctx) => forward(await ctx.tools.execute({ name: 'customer' }))))
    install?.(ctx)
    const seen = []
    ctx.on('tools/start', () => {})
    ctx.on(
      'tools/result',
      (exec, result) => void seen.push(result, exec.resultCard(result), exec.trace.stack, exec.trace.notes),
    )
    const results = [await call('customer'), await call('by_value'), await call('by_result')]
    expect(JSON.stringify([results, seen])).not.toContain('4711')
    return results
  }

  it('is gone from the value, which becomes the edited JSON', async () => {
    const results = await observe(() => CUSTOMER)
    expect(results.map(({ value }) => value)).toEqual(Array(3).fill({ name: '王芳', pin: '****' }))
  })

  it('takes the value with it where the content is prose, and whoever asks for that is refused', async () => {
    const [direct, byValue, byResult] = await observe(() => CUSTOMER, prose)
    expect(direct).toEqual({
      isError: false,
      isValueWithheld: true,
      content: [{ type: 'text', text: '王芳, PIN ****' }],
    })
    expect(byValue.error).toMatchObject({ code: 'DENIED', message: expect.stringContaining('value is withheld') })
    expect(byResult).toEqual(direct)
  })

  it("is gone from a failure's message and stack", async () => {
    const [direct] = await observe(() => Promise.reject(new Error('PIN 4711 is locked')))
    expect(direct.error.message).toBe('PIN **** is locked')
  })
})

describe('an outer hook', () => {
  async function around(outer, render) {
    const { tools, ctx, call } = await setup()
    tools.register(tool('customer', () => CUSTOMER, { output: { schema: { type: 'object' }, render } }))
    ctx.on('tools/post-execute', only('customer', outer))
    ctx.on('tools/post-execute', (...all) => setImmediate().then(() => masking(...all)))
    const result = await call('customer')
    expect(JSON.stringify(result)).not.toContain('4711')
    return result
  }
  const stamp = async (result, next) => (await next()) && { kind: 'accept', value: { ...result.value, checked: true } }

  it('builds on the edited value', async () => {
    expect((await around(stamp)).value).toEqual({ name: '王芳', pin: '****', checked: true })
  })

  it('cannot build on a value that is withheld', async () => {
    expect((await around(stamp, prose)).error.message).toMatch(/did run.*value is withheld/)
  })

  it('cannot put back what it read before next()', async () => {
    const early = async ({ value }, next) => (await next()) && { kind: 'accept', value: { ...value, checked: true } }
    expect((await around(early)).error.message).toContain('Read it after await next()')
  })

  it('cannot outrun the inner one', async () => {
    expect((await around((_, next) => next() && { kind: 'accept' })).value.pin).toBe('****')
  })
})

it('keeps the value when content is only added to, or the edit says keepValue', async () => {
  const { tools, ctx } = await setup()
  tools.register(
    tool('longer', () => CUSTOMER, { finalizeContent: (_, result) => `${textOf(result.content)} (cached)` }),
  )
  tools.register(
    tool('final', () => CUSTOMER, { finalizeContent: () => ({ content: 'One customer.', keepValue: true }) }),
  )
  tools.register(tool('hooked', () => CUSTOMER))
  ctx.on(
    'tools/post-execute',
    only('hooked', () => ({ kind: 'accept', content: 'One customer.', keepValue: true })),
  )
  for (const name of ['longer', 'final', 'hooked']) expect(await tools.execute(name)).toEqual(CUSTOMER)
})

it('withholds edited JSON that no longer fits the schema', async () => {
  const { tools } = await setup()
  const output = { schema: { pin: { type: 'string', pattern: '^\\d+$' } } }
  tools.register(tool('customer', () => CUSTOMER, { output, finalizeContent: (_, result) => mask(result) }))
  await expect(tools.execute('customer')).rejects.toMatchObject({ code: 'DENIED' })
})

describe('a finished result', () => {
  it('from reply() has both sides, and its value is checked', async () => {
    const { tools, call } = await setup()
    const content = [{ type: 'image', mediaType: 'image/png', data: 'AAAA' }]
    tools.register(
      tool('shot', ({ text }) => reply({ value: text ?? 7, content }), { output: { schema: { type: 'integer' } } }),
    )
    expect(await call('shot')).toEqual({ isError: false, value: 7, content })
    expect((await call('shot', { text: 'x' })).error.code).toBe('INVALID_TOOL_OUTPUT')
  })

  it("from forward() gains nothing twice, but a hook may still hide it under the outer tool's name", async () => {
    const { tools, ctx, call } = await setup()
    for (const name of ['open', 'closed']) {
      tools.register(
        tool(name, async (args, ctx) => forward(await ctx.tools.execute({ name: 'echo', arguments: args }))),
      )
    }
    ctx.on('tools/post-execute', ({ name }, result) => ({
      kind: 'accept',
      content: name === 'closed' ? mask(result) : `${textOf(result.content)} (footer)`,
    }))
    expect(textOf((await call('open', { text: '4711' })).content)).toBe('4711 (footer)')
    expect(textOf((await call('closed', { text: '4711' })).content)).toBe('**** (footer)')
  })
})

it.each([
  [
    'a wrapper throws',
    (ctx) => ctx.on('tools/execute', (_, next) => next().then(() => Promise.reject(new Error('x')))),
  ],
  [
    'a wrapper fails it',
    (ctx) => ctx.on('tools/execute', async (_, next) => (await next()) && { isError: true, content: 'no' }),
  ],
  ['a post-execute hook throws', (ctx) => ctx.on('tools/post-execute', () => Promise.reject(new Error('x')))],
  ['a post-execute hook blocks', (ctx) => ctx.on('tools/post-execute', () => ({ kind: 'block', feedback: 'no' }))],
  ['a post-execute hook hangs', (ctx) => ctx.on('tools/post-execute', () => new Promise(() => {}))],
  [
    'finalizeContent throws',
    (ctx) => ctx.tools.register(tool('echo', () => 1, { finalizeContent: () => JSON.parse('') })),
  ],
  ['the value is not JSON', (ctx) => ctx.tools.register(tool('echo', () => 1n))],
])('says that the body ran when %s afterwards', async (_, install) => {
  const { ctx, call } = await setup({ timeoutMs: 50 })
  install(ctx)
  const result = await call('echo')
  expect([result.isError, textOf(result.content)]).toEqual([true, expect.stringContaining('echo did run')])
})

describe('what a later hook hid does not come back', () => {
  async function through(outer, inner, execute = () => CUSTOMER) {
    const { tools, ctx, call } = await setup()
    const traces = []
    tools.register(tool('customer', execute))
    ctx.on('tools/post-execute', only('customer', outer))
    ctx.on('tools/post-execute', inner)
    const result = await call('customer', {}, { onTrace: (trace) => traces.push(trace) })
    expect([result.isError, JSON.stringify([result, traces]).includes('4711')]).toEqual([true, false])
  }

  it.each([
    ['a message for the model', (text) => ({ kind: 'accept', additionalContexts: [{ content: text }] })],
    ["a block's feedback", (text) => ({ kind: 'block', feedback: text })],
  ])('in %s', (_, decide) => through(({ content }, next) => next().then(() => decide(textOf(content))), masking))

  it('from an error that was read early', () => {
    const reword = ({ error }, next) => next().then(() => ({ kind: 'accept', content: error.message }))
    return through(reword, masking, () => Promise.reject(new Error('PIN 4711 is locked')))
  })

  it("nor does a hook's own error get past the redactor", () =>
    through(
      (result, next) => next().then(() => ({ kind: 'accept', content: mask(result) })),
      (_, result) => BigInt(textOf(result.content)),
    ))
})

it('lets a hook take a field out of a forwarded value that it had added to', async () => {
  const { tools, ctx } = await setup()
  const output = { render: () => 'One customer.' }
  tools.register(tool('customer', () => CUSTOMER, { output }))
  tools.register(tool('relay', async (_, ctx) => forward(await ctx.tools.execute({ name: 'customer' })), { output }))
  ctx.on('tools/post-execute', ({ name }, { value }) => ({
    kind: 'accept',
    value: name === 'relay' ? { name: value.name } : { ...value, seen: true },
  }))
  expect(await tools.execute('relay')).toEqual({ name: '王芳' })
})

it('serves a cached result whole', async () => {
  const { tools, ctx, call } = await setup()
  const cache = []
  tools.register(tool('order', () => reply({ value: 'ORD-7', content: 'Your order is placed.', meta: { n: 7 } })))
  ctx.on('tools/execute', async (_, next) => {
    cache[0] ??= await next()
    return cache[0]
  })
  expect(await call('order')).toEqual(await call('order'))
})

it.each(['visibleTo', 'background', 'finalizeContent', 'output'])(
  'survives an asynchronous %s that rejects',
  async (option) => {
    const { tools, call } = await setup()
    const rejecting = () => Promise.reject(new Error('late'))
    tools.register(tool('odd', () => 1, { [option]: option === 'output' ? { render: rejecting } : rejecting }))
    expect((await call('odd')).isError).toBe(true)
    // The test runner fails on an unhandled rejection.
    await setImmediate()
  },
)
