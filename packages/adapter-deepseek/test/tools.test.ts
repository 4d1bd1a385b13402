import { mendName } from '@x/dsh-tools/wire'
import fc from 'fast-check'
import { describe, expect, test, vi } from 'vitest'
import { adapterFor, ask, assistant, call, sent, standIn, tool, user } from './support.ts'

const object = (properties, rest) => ({ type: 'object', properties, ...rest })
const schemaSent = async (parameters, config) =>
  (await sent({ tools: [tool('t', parameters)] }, config)).tools[0].function.parameters

describe('names', () => {
  test('illegal ones are mapped apart, and their calls mapped back', async () => {
    const names = ['notes.search', 'notes/search', 'notes_search', mendName('notes.search'), '搜索', 'x'.repeat(200)]
    const model = await standIn((request) => ({
      calls: request.tools.map((one) => ({ name: one.function.name, arguments: {} })),
    }))
    const { blocks } = await ask(adapterFor(model), { tools: names.map((name) => tool(name)) })
    expect(blocks.map((block) => block.name)).toEqual(names)
    expect(model.requests[0].tools[2].function.name).toBe('notes_search')
  })

  test('a mapped name is the same in tools, history and tool_choice', async () => {
    const name = 'notes.search'
    const body = await sent({
      tools: [tool(name)],
      toolChoice: { name },
      messages: [user('go'), assistant(call('c', name))],
    })
    const uses = [body.tools[0], body.tool_choice, body.messages[1].tool_calls[0]].map((use) => use.function.name)
    expect(uses).toEqual(Array(3).fill(expect.stringMatching(/^notes_search--[0-9a-f]{8}$/)))
    expect(new Set(uses).size).toBe(1)
  })

  test('a call without the digest is understood only where one tool can be meant', async () => {
    const model = await standIn([{ calls: ['a_b', 'c_d'].map((name) => ({ name, arguments: {} })) }])
    const { blocks } = await ask(adapterFor(model), { tools: ['a.b', 'c.d', 'c/d'].map((name) => tool(name)) })
    expect(blocks.map((block) => block.name)).toEqual(['a.b', 'c_d'])
  })

  test('any two names stay legal and distinct', () => {
    fc.assert(
      fc.property(fc.uniqueArray(fc.string({ unit: 'binary', maxLength: 80 })), (names) => {
        expect(new Set(names.map(mendName).filter((name) => /^[\w-]{1,64}$/.test(name))).size).toBe(names.length)
      }),
    )
  })

  test("a server's complaint names the real tool", async () => {
    const model = await standIn((request) => ({
      status: 400,
      message: `Invalid schema for function '${request.tools[0].function.name}'`,
    }))
    expect((await ask(adapterFor(model), { tools: [tool('notes.search')] })).error.message).toContain(
      "function 'notes.search'",
    )
  })

  test('a list that grows is sent anew, with one warning past 128 tools', async () => {
    const warn = vi.fn()
    const model = await standIn(() => 'Done.')
    const adapter = adapterFor(model, {}, warn)
    const tools = Array.from({ length: 128 }, (_, index) => tool(`t${index}`))
    for (const name of ['t0', 'more', 'yet_more']) await ask(adapter, { tools: tools.push(tool(name)) && tools })
    expect(model.requests.map((request) => request.tools.length)).toEqual([128, 129, 130])
    expect(warn).toHaveBeenCalledOnce()
  })
})

describe('schemas', () => {
  test('a union at the root keeps its branches and gains a type', async () => {
    const anyOf = [
      { type: 'object', required: ['id'] },
      { type: 'object', required: ['slug'] },
    ]
    expect(await schemaSent({ anyOf })).toEqual({ type: 'object', anyOf })
  })

  test('definitions stay, recursive ones too, and $schema goes', async () => {
    const schema = object(
      { tree: { $ref: '#/$defs/Node' } },
      { $defs: { Node: object({ next: { $ref: '#/$defs/Node' } }) } },
    )
    expect(await schemaSent({ $schema: 'https://json-schema.org/draft/2020-12/schema', ...schema })).toEqual(schema)
  })

  test.each(['^[^\\0]*$', '^(?!-)\\w+$', '(a)\\1', '[\\w-.]', '[^]', '[[a]', 'a{', '\\p{L}'])(
    'the doubtful pattern %s moves to the description',
    async (pattern) => {
      const { properties } = await schemaSent(
        object({ list: { type: 'array', items: { type: 'string', description: 'A name.', pattern } } }),
      )
      expect(properties.list.items).toEqual({ type: 'string', description: `A name. (pattern: ${pattern})` })
    },
  )

  test.each(['^\\d{4}-\\d{2}$', '^(?:[a-z0-9_-]+\\.)+(com|org)$', '^\\[\\d-\\d\\]$', '^[\\w-]+\\/[^/]*$'])(
    'the portable pattern %s stays',
    async (pattern) => {
      const schema = object({ pattern: { type: 'string', pattern } })
      expect(await schemaSent(schema)).toEqual(schema)
    },
  )

  test('doubtful key patterns do not leave their keys forbidden', async () => {
    const schema = await schemaSent({
      type: 'object',
      patternProperties: { '^(?!_)': {} },
      additionalProperties: false,
    })
    expect(Object.keys(schema)).toEqual(['type', 'description'])
  })
})

describe('strict mode', () => {
  test('rewrites schemas in the subset that the server takes', async () => {
    const properties = {
      link: { type: 'string', format: 'uri', minLength: 1 },
      mail: { type: 'string', format: 'email' },
      page: { type: 'integer', default: 1, description: 'From 1.' },
      colour: { anyOf: [{ $ref: '#/$defs/Colour' }, { const: 'none' }] },
      tags: { type: ['array', 'null'], items: { type: 'string' }, maxItems: 3 },
    }
    const given = object(properties, { required: ['link', 'mail', 'colour'], $defs: { Colour: { enum: ['red'] } } })
    expect(await schemaSent(given, { strict: true })).toEqual(
      object(
        {
          link: { type: 'string', description: '(format: uri; minLength: 1)' },
          mail: { type: 'string', format: 'email' },
          page: { description: 'From 1.', anyOf: [{ type: 'integer', default: 1 }, { type: 'null' }] },
          colour: {
            anyOf: [
              { type: 'string', enum: ['red'] },
              { type: 'string', enum: ['none'] },
            ],
          },
          tags: {
            anyOf: [{ type: 'array', items: { type: 'string' }, description: '(maxItems: 3)' }, { type: 'null' }],
          },
        },
        { required: Object.keys(properties), additionalProperties: false },
      ),
    )
  })

  test('a tool without parameters goes without a schema', async () => {
    expect((await sent({ tools: [tool('now')], strict: true })).tools[0].function).toEqual({
      name: 'now',
      description: 'Does now.',
      strict: true,
    })
  })

  test.each([
    ['a map', { type: 'object', additionalProperties: { type: 'string' } }],
    ['any object', { type: 'object' }],
    ['any value', {}],
    ['recursion', { $ref: '#' }],
  ])('is off for all tools, with a warning, while one needs %s', async (_, value) => {
    const warn = vi.fn()
    const body = await sent({ tools: [tool('plain'), tool('loose', object({ value }))] }, { strict: true }, warn)
    expect(body.tools.map((one) => one.function.strict)).toEqual([undefined, undefined])
    expect(body.tools[1].function.parameters).toEqual(object({ value }))
    expect(warn).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('"loose"'))
  })
})
