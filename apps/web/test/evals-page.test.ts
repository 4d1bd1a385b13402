import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { button, executablePath, expectAccessible, log, pane, say, shows, visit } from './browser.ts'
import { calling, eventually, plugin, serve } from './server.ts'

const SHOP = plugin(`
  const parameters = { id: { type: 'integer', required: true }, note: { type: 'string', default: '' } }
  tool({ name: 'get_order', parameters, examples: [{ ask: 'Where is order 7?', arguments: { id: 7 } }], execute: () => ({ total: 40 }) })
  tool({ name: 'refund', parameters, execute: () => 'Paid.' })
  tool({ name: 'cancel_order', parameters, execute() { throw new Error('Too late.') } })`)

const CASES = `- ask: Where is order 7?
  calls: [{ name: get_order, arguments: { id: 7 } }]
- ask: 把 7 号订单的钱退了
  calls: [{ name: refund, arguments: { id: 7 } }]
- ask: Thanks
  calls: []
`
const SAVED = `- ask: "Undo order #7"
  calls:
    - name: get_order
      arguments: { id: 7 }
      result:
        total: 40
    - name: cancel_order
      arguments: { id: 7, note: "" }
      result:
        error: true
        message: Too late.
`

/** A model that makes one call for each ask that it knows. */
const answering =
  (toolByAsk) =>
  ({ messages }) => {
    const name = toolByAsk[messages.at(-1).content]
    return name ? calling(name, { id: 7 }) : 'Done.'
  }

describe('saving a turn as a case', () => {
  const viaSearch = (name, args) => calling('call_tool', { name, arguments: args })
  const program =
    'await tools.get_order({}).catch(() => {}); await tools.get_order({ id: 7 }); await tools.cancel_order({ id: "7" })'

  test.each([
    ['native', [calling('get_order'), calling('get_order', { id: 7 }), calling('cancel_order', { id: '7' })]],
    [
      'search',
      [
        calling('search_tools', { query: 'order' }),
        viaSearch('get_order', {}),
        viaSearch('get_order', { id: 7 }),
        viaSearch('cancel_order', { id: '7' }),
      ],
    ],
    ['code', [calling('run_code', { code: program })]],
  ])('keeps the calls that reached a tool, as repaired, in the mode %s', async (mode, steps) => {
    const files = { 'plugin.ts': SHOP, 'cordis.yml': `- id: tools\n  config: { mode: ${mode} }` }
    const web = await serve({ files, script: [...steps, 'Sorry.'] })
    const { id } = await web.api('POST', '/sessions', { text: 'Undo order #7' })
    await web.idle()
    expect(await web.api('POST', '/evals/cases', { session: id, seq: 1 })).toEqual({ yaml: SAVED, isFollowUp: false })
  })
})

describe.skipIf(!executablePath)('evals in the page', () => {
  test('"Save as case" appends to the file once, and warns of a follow-up', async () => {
    const script = answering({ 'And order 7?': 'get_order' })
    const web = await serve({ files: { 'plugin.ts': SHOP }, script, args: ['--cases', 'evals/cases.yml'] })
    const page = await visit(web, '/chat')
    await say(page, 'Hello')
    await button(page, 'Save as case').click()
    await shows(log(page), /Added to evals\/cases.yml\./)
    await button(page, 'Save as case').click()
    await say(page, 'And order 7?')
    await button(page, 'Save as case').nth(1).click()
    await shows(log(page), /makes sense alone/)
    expect(readFileSync(join(web.dir, 'evals/cases.yml'), 'utf8').match(/- \w+: .*/g)).toEqual([
      '- ask: Hello',
      '- ask: And order 7?',
      '- name: get_order',
    ])

    await page.getByRole('link', { name: 'Evals' }).click()
    await button(page, 'Run').click()
    await shows(page.getByRole('region', { name: 'Score' }), /2 of 2 passed/)
  })

  test('with no file, it copies the YAML, and the screen runs the examples', async () => {
    const web = await serve({ files: { 'plugin.ts': SHOP }, script: answering({ 'Where is order 7?': 'get_order' }) })
    const page = await visit(web, '/chat', { permissions: ['clipboard-read', 'clipboard-write'] })
    await say(page, 'Hello')
    await button(page, 'Save as case').click()
    await shows(log(page), /Copied as YAML/)
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe('- ask: Hello\n  calls: []\n')

    await page.getByRole('link', { name: 'Evals' }).click()
    await button(page, 'Run').click()
    await shows(page.getByRole('region', { name: 'Score' }), /1 of 1 passed/)
  })

  test('draws the confusion, opens a miss, and compares with the last run', async () => {
    const tools = { 'Where is order 7?': 'get_order', '把 7 号订单的钱退了': 'cancel_order' }
    const web = await serve({
      files: { 'plugin.ts': SHOP, 'cases.yml': CASES },
      script: answering(tools),
      args: ['--cases', 'cases.yml'],
    })
    const page = await visit(web, '/evals')
    const score = page.getByRole('region', { name: 'Score' })
    await button(page, 'Run').click()
    await shows(score, /66.7%\s+2 of 3 passed\s+Wrong tool 1/)

    await button(page, 'Expected refund, chose cancel_order: 1').click()
    await page.getByRole('region', { name: 'Cases' }).getByRole('listitem').getByRole('button').click()
    await shows(pane(page, 'Expected · refund'), /"id": 7/)
    await shows(pane(page, 'Got · cancel_order'), /"id": 7/)
    await expectAccessible(page)
    expect([await web.api('GET', '/sessions'), (await web.api('GET', '/state')).calls]).toEqual([[], []])

    tools['把 7 号订单的钱退了'] = 'refund'
    await page.getByText('×3').click()
    await button(page, 'Run').click()
    await shows(score, /9 of 9 passed 95% confidence interval: 70.1% to 100%\s+Last run: 66.7%. 1 better, 0 worse/)
  })

  test('names the line of a wrong case, and stops a run, in Chinese on a phone', async () => {
    const files = { 'plugin.ts': SHOP, 'cases.yml': CASES.replace('refund', 'refnd') }
    const web = await serve({ files, script: () => ({ text: 'Hm', fault: 'hang' }), args: ['--cases', 'cases.yml'] })
    const page = await visit(web, '/evals', { locale: 'zh-CN', viewport: { width: 360, height: 700 } })
    await button(page, '运行').click()
    await shows(page.getByRole('alert'), /评测用例有误。\s+cases.yml:4: there is no tool "refnd"/)

    web.write('cases.yml', CASES)
    await button(page, '运行').click()
    await eventually(() => expect(web.model.requests).toHaveLength(3))
    await page.getByRole('progressbar').waitFor()
    await button(page, '停止').click()
    await button(page, '运行').waitFor()
    expect(await web.api('GET', '/evals/run')).toEqual({ source: 'file' })
  })
})
