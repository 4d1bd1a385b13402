import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { EventDecoder } from '../src/response/event-decoder.ts'
import { adapterFor, ask, call, event, listen, part, read, sse, standIn, text, tool } from './support.ts'

const none = undefined

test('streams reasoning, text, calls and usage', async () => {
  const usage = { prompt_tokens: 90, completion_tokens: 7, prompt_cache_hit_tokens: 64 }
  const calls = [{ name: 'add', arguments: '{ "a": 1,  "b": 2.0 }', id: 'c1' }]
  const model = await standIn([{ reasoning: 'Think it over.', text: '好的 😀, adding.', calls, usage }])
  expect(await ask(adapterFor(model), { tools: [tool('add')] })).toMatchObject({
    blocks: [
      { type: 'reasoning', text: 'Think it over.' },
      text('好的 😀, adding.'),
      call('c1', 'add', calls[0].arguments),
    ],
    usage: { inputTokens: 90, outputTokens: 7, cacheReadTokens: 64, reasoningTokens: 4 },
    kind: 'tool-calls',
  })
})

describe('calls', () => {
  const [a, b] = ['{"a":1}', '{"b":2}']
  test.each([
    ['blank continuation fields', [part(0, 'c1', 'add', '{"a"'), part(0, '', '', ':1}')], [call('c1', 'add', a)]],
    ['a late name', [part(0, 'c1', null, '{"a"'), part(0, null, 'add', ':1}')], [call('c1', 'add', a)]],
    ['a late id', [part(0, none, 'add', '{"a"'), part(0, 'c1', none, ':1}')], [call('c1', 'add', a)]],
    [
      'the name in every delta',
      [part(0, 'c1', 'add', '{"a":'), part(0, 'c1', 'add', '{}'), part(0, 'c1', 'add', '}')],
      [call('c1', 'add', '{"a":{}}')],
    ],
    [
      'a new id in every delta',
      [part(0, 'c1', 'add', ''), part(0, 'c2', none, '{"a"'), part(0, 'c3', none, ':1}')],
      [call('c1', 'add', a)],
    ],
    ['arguments as an object', [part(0, 'c1', 'add', { a: 1 })], [call('c1', 'add', a)]],
    ['no arguments', [part(0, 'c1', 'add')], [call('c1', 'add', '')]],
    ['broken arguments', [part(0, 'c1', 'add', '{"p":"D:\\work"}')], [call('c1', 'add', '{"p":"D:\\work"}')]],
    [
      'no index',
      [part(none, 'c1', 'add', '{"a"'), part(none, none, none, ':1}'), part(none, 'c2', 'add', b)],
      [call('c1', 'add', a), call('c2', 'add', b)],
    ],
    [
      'index 0 for all',
      [part(0, 'c1', 'add', a), part(0, 'c2', 'add', b)],
      [call('c1', 'add', a), call('c2', 'add', b)],
    ],
    ['one id for all', [part(0, 'c', 'add', a), part(1, 'c', 'add', b)], [call('c', 'add', a), call('c_1', 'add', b)]],
    [
      'one id and one index for all',
      [part(0, 'c', 'add', a), part(0, 'c', 'add', ''), part(0, none, none, b)],
      [call('c', 'add', a), call('c_1', 'add', b)],
    ],
    [
      'neither id nor index',
      [part(none, none, 'add', a), part(none, none, 'sub', b)],
      [call('call_0', 'add', a), call('call_1', 'sub', b)],
    ],
    ['an index that comes late', [part(none, 'c1', 'add', ''), part(0, none, none, a)], [call('c1', 'add', a)]],
    [
      'a new index for each fragment',
      [part(0, 'c1', 'add', '{"a"'), part(1, none, none, ':1'), part(2, 'c1', none, '}')],
      [call('c1', 'add', a)],
    ],
    [
      'interleaved fragments',
      [
        part(0, 'c1', 'add', '{"a"'),
        part(1, 'c2', 'add', '{"b"'),
        part(0, none, none, ':1}'),
        part(1, none, none, ':2}'),
      ],
      [call('c1', 'add', a), call('c2', 'add', b)],
    ],
  ])('with %s, ending in stop', async (_, deltas, blocks) => {
    expect(await read(sse(deltas))).toMatchObject({ blocks, kind: 'tool-calls' })
  })

  test.each(['length', 'stop'])('cut off and labelled %s are left open and reported', async (finish) => {
    const json = '{"keep":["a}.txt","b\\"}'
    expect(await read(sse([part(0, 'c1', 'add', json)], finish))).toMatchObject({
      blocks: [call('c1', 'add', json)],
      kind: 'max-tokens',
    })
  })
})

describe('other servers', () => {
  test.each([
    { reasoning: 'Hm' },
    { reasoning: 'Hm', reasoning_content: 'Hm' },
    { reasoning_details: [{ text: 'Hm' }] },
  ])('reasoning as %j', async (delta) => {
    expect((await read(sse([delta, { content: 'Yes' }]))).blocks).toMatchObject([
      { type: 'reasoning', text: 'Hm' },
      text('Yes'),
    ])
  })

  const whole = sse([{ content: 'Yes' }])
  test.each([
    ['CRLF', whole.replaceAll('\n', '\r\n')],
    ['a BOM', `\uFEFF${whole}`],
    ['comments', `: OPENROUTER PROCESSING\n\n${whole}`],
    ['no blank line at the end', whole.trimEnd()],
    ['a finish reason but no [DONE]', event({ content: 'Yes' }, 'stop')],
    ['[DONE] but no finish reason', `${event({ content: 'Yes' })}data: [DONE]\n\n`],
    ['events after [DONE]', whole + event({ content: 'No' })],
    ['no streaming', `\n\n${JSON.stringify({ choices: [{ message: { content: 'Yes' }, finish_reason: 'stop' }] })}`],
  ])('a body with %s', async (_, raw) => {
    expect(await read(raw)).toMatchObject({ blocks: [text('Yes')], kind: 'stop' })
  })

  test('usage in an event of its own', async () => {
    const usage = { prompt_tokens: 5, completion_tokens: 1, prompt_tokens_details: { cached_tokens: 3 } }
    const raw = `${event({ content: 'Yes' }, 'stop')}data: ${JSON.stringify({ choices: [], usage })}\n\ndata: [DONE]\n\n`
    expect((await read(raw)).usage).toEqual({ inputTokens: 5, outputTokens: 1, cacheReadTokens: 3 })
  })
})

const MARKUP = `<｜DSML｜tool_calls>
<｜DSML｜invoke name="add">
<｜DSML｜parameter name="city" string="true">Oslo <"N"></｜DSML｜parameter>
<｜DSML｜parameter name="days" string="false">[1, 2]</｜DSML｜parameter>
</｜DSML｜invoke>
</｜DSML｜tool_calls>`

describe('leaked markup', () => {
  const json = '{"city":"Oslo <\\"N\\">","days":[1, 2]}'
  const spelled = (content) => [...content].map((character) => ({ content: character }))

  test.each([MARKUP, MARKUP.replaceAll('｜', '|'), MARKUP.replaceAll('DSML｜', 'DSML｜ ')])(
    'becomes a call: %#',
    async (markup) => {
      expect(await read(sse(spelled(`1 < 2. ${markup}`)))).toMatchObject({
        blocks: [text('1 < 2. '), call('call_0', 'add', json)],
        kind: 'tool-calls',
      })
    },
  )

  test.each([`Like so:\n\`\`\`\n${MARKUP}\n\`\`\``, 'It starts with `<｜DSML｜tool_calls>`.', 'a <b> <|DS', 'x <'])(
    'stays text where it is quoted, or is none: %#',
    async (content) => {
      expect(await read(sse(spelled(content)))).toMatchObject({ blocks: [text(content)], kind: 'stop' })
    },
  )

  test('is not quoted by a stray backtick in an earlier paragraph', async () => {
    expect((await read(sse([{ content: `Press the \` key.\n\n${MARKUP}` }]))).blocks[1]).toEqual(
      call('call_0', 'add', json),
    )
  })

  test('does not repeat a call that also came properly', async () => {
    expect((await read(sse([{ content: MARKUP }, part(0, 'c1', 'add', json)]))).blocks).toEqual([
      call('c1', 'add', json),
    ])
  })

  test('is no call when calls are forbidden, or when it is unfinished', async () => {
    expect((await read(sse([{ content: `No. ${MARKUP}` }]), { toolChoice: 'none' })).blocks).toEqual([text('No. ')])
    const { blocks, kind } = await read(sse([{ content: MARKUP.slice(0, 120) }], 'length'))
    expect([kind, blocks.map((block) => block.type)]).toEqual(['max-tokens', ['text']])
  })

  test.each([
    [MARKUP, json],
    ['{"a":1}</｜DSML｜parameter>\n</｜DSML｜invoke>', '{"a":1}'],
    [JSON.stringify({ note: MARKUP }), JSON.stringify({ note: MARKUP })],
  ])('in arguments is removed unless they are valid: %#', async (given, expected) => {
    expect((await read(sse([part(0, 'c1', 'add', given)]))).blocks).toEqual([call('c1', 'add', expected)])
  })
})

describe('properties', () => {
  const fragment = fc.oneof(
    fc.string({ unit: 'grapheme' }),
    fc.constantFrom('<', '"', '\\', '\n\ndata: ', '","x":"', MARKUP),
  )
  const delta = fc.oneof(
    fragment.map((content) => ({ content })),
    fragment.map((reasoning_content) => ({ content: null, reasoning_content })),
    fc
      .tuple(fc.nat(1), fc.constantFrom('c1', 'c2', none), fc.constantFrom('add', none), fragment)
      .map((fields) => part(...fields)),
  )

  test("any split of a response's bytes gives the same chunks", async () => {
    let pieces = []
    // Each write waits for the event loop, so that the client reads the pieces one by one.
    const server = await listen(async (_, response) => {
      for (const piece of pieces) await new Promise((resolve) => response.write(piece, () => setImmediate(resolve)))
      response.end()
    })
    const chunksFor = async (given) => {
      pieces = given
      return (await ask(adapterFor(server, { maxRetries: 0 }), { tools: [tool('add')] })).chunks
    }
    const ending = fc.constantFrom('data: [DONE]\n\n', '', 'data: {"error":{"message":"坏了"}}\n\n', 'data: {"cho')
    const cuts = fc.array(fc.nat(), { minLength: 1, maxLength: 40, size: 'max' })
    await fc.assert(
      fc.asyncProperty(
        fc.array(delta),
        ending,
        fc.constantFrom('\n', '\r\n'),
        cuts,
        async (deltas, end, newline, offsets) => {
          const bytes = Buffer.from(
            `: keep-alive\n\n${deltas.map((one) => event(one)).join('')}${end}`.replaceAll('\n', newline),
          )
          const stops = [...new Set(offsets.map((offset) => offset % bytes.length))].sort((x, y) => x - y)
          const split = [0, ...stops].map((start, index) => bytes.subarray(start, stops[index]))
          expect(await chunksFor(split)).toEqual(await chunksFor([bytes]))
        },
      ),
    )
    const bytes = Buffer.from(`\uFEFF${sse([{ content: 'é好😀' }])}`)
    expect(await chunksFor([...bytes].map((byte) => Buffer.of(byte)))).toEqual(await chunksFor([bytes]))
  }, 30_000)

  test('the event decoder agrees with JSON.parse', () => {
    const lookalike = fragment.map((value) => ({ extra: { content: value }, content: 'same' }))
    const twoFields = fc.tuple(fragment, fragment).map(([content, reasoning]) => ({ content, reasoning }))
    fc.assert(
      fc.property(
        fc.array(fc.oneof(delta, lookalike, twoFields, fc.constant({ content: null })), { size: 'medium' }),
        (deltas) => {
          const decoder = new EventDecoder()
          // The decoder learns the shape of an event that has come many times.
          for (const one of [...Array(70).fill(deltas[0] ?? {}), ...deltas]) {
            const data = JSON.stringify({ choices: [{ delta: one }] })
            expect(decoder.decode(data)).toEqual(JSON.parse(data))
          }
        },
      ),
    )
  })
})
