import { expect, test } from 'vitest'
import { event, part, read, sse } from './support.ts'

const TEA = '{"item":"tea"}'
const none = undefined
const named = (json, id = 'c1', index = 0) => part(index, id, 'add', json)
const more = (json) => part(0, none, none, json)
const argumentsIn = async (raw) =>
  (await read(raw, { isRevised: true })).blocks.flatMap((block) => block.arguments ?? [])

test.each([
  ['sent again whole', [named(TEA), named(TEA)]],
  ['sent again in fragments', [named(TEA), named(''), more('{"item"'), more(':"tea"}')]],
  ['sent again with other spacing', [named('{ "item": "tea" }'), named(TEA)]],
  ['sent again under a new index', [named(TEA), named(TEA, 'c1', 1)]],
  ['sent again with no id', [named(TEA, ''), named(TEA, '')]],
  ['whose arguments alone come again', [named('{"item"'), more(':"tea"}'), more(TEA)]],
  ['doubled within a fragment', [named(TEA + TEA)]],
  ['after a placeholder', [named('{}'), more('{"item":'), more('"tea"}')]],
  ['after a named placeholder', [named('{}'), named(TEA)]],
  ['before a placeholder', [named(TEA), more('{}')]],
  ['as snapshots of the text', [named('{"it'), more('{"item":"t'), more(TEA)]],
  ['as snapshots of the object', [named({}), named({ item: 't' }), named({ item: 'tea' })]],
])('a call %s is one call', async (_, deltas) => {
  expect(await argumentsIn(sse(deltas, 'tool_calls'))).toEqual([TEA])
})

test('an answer that comes again whole in the last event is read once', async () => {
  const message = { content: 'Ordering.', ...named(TEA) }
  const last = `data: ${JSON.stringify({ choices: [{ message, finish_reason: 'tool_calls' }] })}\n\n`
  expect((await read(event({ content: 'Ordering.' }) + event(named(TEA)) + last)).blocks).toMatchObject([
    { text: 'Ordering.' },
    { arguments: TEA },
  ])
})

test('a call that came twice before the token limit is one call', async () => {
  expect(await argumentsIn(sse([named(TEA), named(TEA)], 'length'))).toEqual([TEA])
})

test.each([
  ['ids of their own', [named(TEA), named(TEA, 'c2')], [TEA, TEA]],
  ['indexes of their own and no ids', [named(TEA, ''), named(TEA, '', 1)], [TEA, TEA]],
  [
    'no ids, and arguments that begin alike',
    [named(TEA, ''), named('{"item":"teapot"}', '')],
    [TEA, '{"item":"teapot"}'],
  ],
  ['one id, and arguments that disagree', [named(TEA), named('{"item":"茶"}')], [TEA, '{"item":"茶"}']],
])('calls with %s are two calls', async (_, deltas, expected) => {
  expect(await argumentsIn(sse(deltas, 'tool_calls'))).toEqual(expected)
})

test.each([
  ['an object nested under its own key', ['{"a":', '{"a":1}', '}'], 'tool_calls'],
  ['braces in a string', ['{"code":"{}', '{}"}'], 'tool_calls'],
  ['two objects that disagree', [TEA, '{"item":"茶"}'], 'tool_calls'],
  ['a nested object that was cut off', ['{"a":', '{"a":1}'], 'length'],
])('fragments of %s are only joined', async (_, [first, ...rest], finish) => {
  expect(await argumentsIn(sse([named(first), ...rest.map(more)], finish))).toEqual([first + rest.join('')])
})
