import { describe, expect, test } from 'vitest'
import { call, read, sse, text } from './support.ts'

const reasoning = (value) => ({ type: 'reasoning', text: value })
const spelled = (content, field = 'content') => [...content].map((character) => ({ [field]: character }))
const blocksOf = async (deltas, request) => (await read(sse(deltas), request)).blocks

const DSML = `<｜DSML｜tool_calls>
<｜DSML｜invoke name="add">
<｜DSML｜parameter name="city" string="true">北京</｜DSML｜parameter>
</｜DSML｜invoke>
</｜DSML｜tool_calls>`
const HERMES = '<tool_call>\n{"name": "add", "arguments": {"city": "北京"}}\n</tool_call>'
const ADD = call('call_0', 'add', '{"city":"北京"}')

describe('reasoning in the text', () => {
  test.each([
    ['a leading block', '\n<think>1 < 2，对。</think>\n\nFour.', [reasoning('1 < 2，对。'), text('Four.')]],
    ['an empty block', '<think></think>\n\nFour.', [text('Four.')]],
    ['a leading end tag', '</think>Four.', [text('Four.')]],
    ['a block before a call', `<think>Hm</think>\n${HERMES}`, [reasoning('Hm'), ADD]],
  ])('%s is no part of the answer', async (_, content, blocks) => {
    expect(await blocksOf(spelled(content))).toEqual(blocks)
    expect(await blocksOf([{ content }])).toEqual(blocks)
  })

  test('a block that the prompt opened is moved once its end shows', async () => {
    expect(await blocksOf(spelled('Count them.\n</think>\n\nFour.'), { isRevised: true })).toEqual([
      text('Four.'),
      reasoning('Count them.'),
    ])
  })

  test.each([
    'Use <think>…</think> for that.',
    '  <thinker>',
    '<thi',
    'It ends:\n```\n</think>\n```',
    'So:\n<think>\nHm\n</think>\nYes',
  ])('%j stays as it is', async (content) => {
    expect(await blocksOf(spelled(content))).toEqual([text(content)])
  })

  test('a block that is cut off is all reasoning', async () => {
    expect(await read(sse(spelled('<think>Hm <'), 'length'))).toMatchObject({
      blocks: [reasoning('Hm <')],
      kind: 'max-tokens',
    })
  })

  test('content may be a list of parts', async () => {
    const thinking = { type: 'thinking', thinking: [{ type: 'text', text: 'Hm' }] }
    const deltas = [[thinking], [{ type: 'text', text: 'Fo' }, { type: 'reference' }], 'ur.'].map((content) => ({
      content,
    }))
    expect(await blocksOf(deltas)).toEqual([reasoning('Hm'), text('Four.')])
  })
})

describe('calls in the text', () => {
  test.each([
    ['Hermes', HERMES],
    ['Hermes, with `parameters`', HERMES.replace('arguments', 'parameters')],
    ['GLM', '<tool_call>add\n<arg_key>city</arg_key>\n<arg_value>北京</arg_value>\n</tool_call>'],
    [
      'Kimi',
      '<|tool_calls_section_begin|><|tool_call_begin|>functions.add:0<|tool_call_argument_begin|>{"city":"北京"}<|tool_call_end|><|tool_calls_section_end|>',
    ],
    ['Qwen Coder', '<tool_call>\n<function=add>\n<parameter=city>\n北京\n</parameter>\n</function>\n</tool_call>'],
    [
      'DeepSeek V3',
      '<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>function<｜tool▁sep｜>add\n```json\n{"city":"北京"}\n```<｜tool▁call▁end｜><｜tool▁calls▁end｜>',
    ],
    [
      'DeepSeek V3.1',
      '<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>add<｜tool▁sep｜>{"city":"北京"}<｜tool▁call▁end｜><｜tool▁calls▁end｜>',
    ],
  ])('in the markup of %s run', async (_, markup) => {
    expect(await blocksOf(spelled(`好。${markup}`))).toEqual([text('好。'), ADD])
  })

  test.each([
    ['a code block', '```js\n1\n```\n'],
    ['a code block, on its last line', '```js\n1\n```'],
    ['indented code', 'So:\n\n    1\n\n'],
    ['a quoted fence', 'Open it with `` ``` ``.\n'],
  ])('run after %s', async (_, prose) => {
    expect(await blocksOf(spelled(prose + HERMES))).toEqual([text(prose), ADD])
  })

  test.each([
    ['names no tool on offer', HERMES.replace('add', 'remove')],
    ['is quoted', `\`\`\`xml\n${HERMES}\n\`\`\``],
    ['is in a fence within a longer one', `\`\`\`\`md\n\`\`\`\n${HERMES}\n\`\`\`\n\`\`\`\``],
    ['is in backticks within tildes', `~~~\n\`\`\`\n${HERMES}\n\`\`\`\n~~~`],
    ['is in a fence whose code has backticks', `\`\`\`js\nconst fence = '\`\`\`'\n${HERMES}\n\`\`\``],
    ['is in a span that holds a backtick', `Write \`\` \` ${HERMES} \`\`.`],
    ['is in indented code', `例如：\n\n${`${HERMES}\n${HERMES}`.replace(/^/gm, '    ')}\n\n就这样。`],
    [
      'would lose an argument',
      '<tool_call><function=add><parameter=a>1</parameter><parameter=b>2</function></tool_call>',
    ],
    [
      'would join two arguments',
      '<tool_call><function=add><parameter=a>1<parameter=b>2</parameter></function></tool_call>',
    ],
    ['begins with the name of a tool', '<tool_call>add your call here</tool_call>'],
    ['holds no call', 'Put it between <tool_call> and </tool_call>.'],
  ])('a tag that %s stays text', async (_, content) => {
    expect(await blocksOf(spelled(content))).toEqual([text(content)])
  })
})

describe('calls in the reasoning', () => {
  test('run when they end it and nothing else is said', async () => {
    const deltas = [...spelled(`I will.\n\n${DSML}`, 'reasoning_content'), { content: '\n' }]
    expect(await blocksOf(deltas)).toEqual([reasoning('I will.\n\n'), ADD])
  })

  test.each([
    ['more thought follows', [{ reasoning_content: `${DSML}\nNo, better not.` }]],
    ['an answer follows', [{ reasoning_content: DSML }, { content: 'Better not.' }]],
  ])('are drafts when %s', async (_, deltas) => {
    expect((await blocksOf(deltas)).map(({ type }) => type)).not.toContain('tool-call')
  })
})

test('a finish that promises calls and sends none is a failure', async () => {
  const { error } = await read(sse([{ content: 'Checking.' }], 'tool_calls'))
  expect(error).toMatchObject({ code: 'BAD_RESPONSE', retryable: true })
})

test("a model's refusal is its answer", async () => {
  expect(await blocksOf([{ content: null, refusal: 'I cannot.' }])).toEqual([text('I cannot.')])
})
