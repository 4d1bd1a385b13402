import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { scriptedModel } from '@x/testing'
import { describe, expect, it } from 'vitest'
import { appendCase, evaluate, readCases } from '../src/index.ts'
import { call, openShop } from './shop.ts'

const CLEAN = `# The shop's cases.
- ask: 退掉 7 号订单
  calls:
    - name: get_order
      arguments: { id: 7 } # Others may be added.
      result: { total: 40 }
- ask: Thanks
  calls: []
`
const READ = [
  { ask: '退掉 7 号订单', calls: [{ name: 'get_order', arguments: { id: 7 }, result: { total: 40 } }] },
  { ask: 'Thanks', calls: [] },
]

async function shopWith(text) {
  const shop = await openShop({ files: { 'cases.yml': text } })
  return { ...shop, file: join(shop.cwd, 'cases.yml') }
}
const read = async (file) => (await readCases(file)).map(({ ask, calls }) => ({ ask, calls }))
const withCall = (lines) => `- ask: Hi\n  calls:\n    - ${lines.join('\n      ')}\n`

describe('a file of cases', () => {
  it.each([
    ['plainly', CLEAN],
    ['on Windows', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
    ['as JSON', JSON.stringify(READ)],
  ])('reads when it is saved %s', async (_how, text) => {
    expect(await read((await shopWith(text)).file)).toEqual(READ)
  })

  it('takes an ask as it was typed', async () => {
    expect((await read((await shopWith('- ask: 1.10\n  calls: []')).file))[0].ask).toBe('1.10')
  })

  it.each([
    ['no cases', '# Later.\n', ': there are no cases in this file'],
    ['no list', 'ask: Hi\ncalls: []', ':1: a file of cases is a list'],
    ['a number sign in an ask', '- ask: Where is order #7?\n  calls: []', ':1: YAML takes "#7?" for a comment'],
    ['a colon in an ask', '- calls: []\n  ask: Note: hurry', /:2: .*put all of it in quotes/],
    ['a full-width colon', '- ask：你好\n  calls: []', ':1: This line has a full-width colon'],
    ['a comment with slashes', '// Ours\n- ask: Hi\n  calls: []', ':1: A comment starts with "#"'],
    ['a tab', '- ask: Hi\n\tcalls: []', ':2: Tabs are not allowed'],
    ['no calls', '- ask: Hi\n  calls:', ':2: this case needs "calls"'],
    ['a misspelt key', '- ask: Hi\n  cals: []', ':2: "cals" is not a key of a case. Did you mean "calls"?'],
    ['a call with no dash', '- ask: Hi\n  calls:\n    name: refund', ':2: "calls" is a list'],
    [
      'arguments too far left',
      '- ask: Hi\n  calls:\n  - name: refund\n  arguments: {}',
      ':4: "arguments" is not a key of a case. Check its indentation.',
    ],
    [
      'another word',
      withCall(['name: refund', 'args: {}']),
      ':4: "args" is not a key of a call. Did you mean "arguments"?',
    ],
    ['an unknown tool', withCall(['name: get_orders']), ':3: there is no tool "get_orders". Did you mean "get_order"?'],
    [
      'an unknown parameter',
      withCall(['name: refund', 'arguments:', '  id: 7', '  amont: 4']),
      ':6: refund has no parameter "amont". Did you mean "amount"?',
    ],
    [
      'no space after a colon',
      withCall(['name: refund', 'arguments: {id:7}']),
      ':4: refund has no parameter "id:7". Write ":" and a space',
    ],
    [
      'an impossible type',
      withCall(['name: refund', 'arguments: { id: seven }']),
      ':4: Invalid arguments for refund: id: must be an integer',
    ],
    [
      'an impossible choice',
      withCall(['name: get_order', 'arguments: { language: fr }']),
      /:4: .*must be one of "en", "zh"/,
    ],
    ['only full-width colons', '- ask：你好\n  calls：[]', /:1: .*That is a full-width colon/],
    [
      'a full-width comma',
      withCall(['name: refund', 'arguments: { id: 7，amount: 4 }']),
      ':4: This line has a full-width comma',
    ],
    [
      'a full-width comma and colon',
      withCall(['name: refund', 'arguments: { reason: 破损，id：7 }']),
      ':4: YAML reads 破损，id：7 as one value',
    ],
    [
      'null for a required key',
      withCall(['name: refund', 'arguments: { id: null }']),
      ':4: Invalid arguments for refund: id:',
    ],
    [
      'null for a key with a default',
      withCall(['name: get_order', 'arguments: { language: null }']),
      ':4: Invalid arguments for get_order: language:',
    ],
    ['curly quotes', withCall(['name: refund', 'arguments: { reason: “broken” }']), ':4: YAML keeps the curly quotes'],
    ['a leading zero', withCall(['name: refund', 'result: { zip: 01234 }']), ':4: YAML reads 01234 as the number 1234'],
  ])('with %s gives the line and the cause, before any request', async (_mistake, text, message) => {
    const { ctx, file } = await shopWith(text)
    const model = scriptedModel([])
    await expect(evaluate(ctx, { cases: file, model })).rejects.toThrow(
      typeof message === 'string' ? `${file}${message}` : message,
    )
    expect(model.requests).toEqual([])
  })
})

describe('appendCase', () => {
  const added = {
    ask: 'Order #7: “where”?\n- 谢谢',
    calls: [{ ...call('refund', { reason: '007', id: 7 }), result: 'null' }],
  }

  it.each([
    ['a clean file', CLEAN],
    ['one with no last line end', CLEAN.trimEnd()],
    ['an indented one from Windows', CLEAN.replace(/^(?=.)/gm, '  ').replaceAll('\n', '\r\n')],
  ])('adds to %s, and keeps what was typed', async (_kind, text) => {
    const { file } = await shopWith(text)
    expect(await appendCase(file, added)).toBe(3)
    expect(await read(file)).toEqual([...READ, added])
    expect(readFileSync(file, 'utf8').startsWith(text)).toBe(true)
  })

  it('makes the file, and takes two cases at once', async () => {
    const file = join((await openShop()).cwd, 'new.yml')
    expect(await Promise.all(READ.map((each) => appendCase(file, each)))).toEqual([1, 2])
    expect(await read(file)).toEqual(READ)
  })

  it('leaves a file that it cannot add to as it was', async () => {
    const { file } = await shopWith(JSON.stringify(READ))
    await expect(appendCase(file, added)).rejects.toThrow('can only be added to a list')
    expect(readFileSync(file, 'utf8')).toBe(JSON.stringify(READ))
  })
})
