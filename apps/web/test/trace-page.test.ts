import { describe, expect, test } from 'vitest'
import { button, executablePath, expectAccessible, log, outcome, pane, say, shows, visit } from './browser.ts'
import { calling, eventually, plugin, serve } from './server.ts'

const rows = (...ids) => `- insert: [${ids.map((id) => `{ id: ${id}, name: ./${id}.ts }`).join(', ')}]`
const named = (name, body) => `export const name = '${name}'\n${plugin(body)}`
const rewriter = (change) =>
  plugin(`ctx.on('tools/pre-execute', (exec, next) => ((exec.arguments = { ...exec.arguments, ${change} }), next()))`)

describe.skipIf(!executablePath)('a trace', () => {
  test('shows each rewriter’s change and no other, and does not say that a denied call ran', async () => {
    const files = {
      'cordis.yml': rows('shop', 'trim', 'idle', 'cap', 'rules'),
      'shop.ts': plugin(`tool({ name: 'refund', needsApproval: true, execute: () => 'Refunded.',
        parameters: { who: { type: 'string' }, amount: { type: 'number' } } })`),
      'trim.ts': rewriter('who: exec.arguments.who.trim()'),
      'idle.ts': rewriter(''),
      'cap.ts': rewriter('amount: 100'),
      'rules.ts': named('another-name', `ctx.on('approval/request', () => 'rejected')`),
    }
    const web = await serve({ files })
    const { id } = await web.call('refund', { who: ' 张三', amount: 500 })
    const page = await visit(web, `/calls/${id}`, { colorScheme: 'dark' })
    await page.locator('.note').first().waitFor()
    expect(await page.locator('.note').allInnerTexts()).toEqual([
      expect.stringMatching(/^trim rewrote the arguments\s+who: " 张三" → "张三"$/),
      expect.stringMatching(/^cap rewrote the arguments\s+amount: 500 → 100$/),
      'rules denied: a rule of plugin "rules" rejected it.',
    ])
    await shows(pane(page, 'What the model reads'), /a rule of plugin "rules" rejected it/)
    await shows(pane(page, 'As checked (it did not run)'), /"amount": 100/)
    await expectAccessible(page)
  })

  test('does not say that a call ran when a hook answered in its place', async () => {
    const source =
      plugin(`tool({ name: 'price', parameters: { unit: { type: 'string', default: 'kg' } }, execute: () => 1 })
      ctx.on('tools/execute', () => ({ isError: false, value: 2, content: [{ type: 'text', text: 'Cached.' }] }))`)
    const web = await serve({ files: { 'plugin.ts': source } })
    const page = await visit(web, `/calls/${(await web.call('price')).id}`)
    await shows(page.getByRole('main'), /it did not run.*Cached\..*plugin replaced the result/s)
  })

  test('calls a plugin by its row’s id on every screen, and shows a tool that replaces another', async () => {
    const files = {
      'cordis.yml': rows('clock'),
      'clock.ts': named('my-clock', `tool({ name: 'current_time', execute() { throw new Error('Stopped.') } })`),
    }
    const web = await serve({ files })
    const page = await visit(web)
    await shows(page.getByRole('link', { name: /^current_time/ }), /Replaces the one from current-time\s+clock ·/)
    expect(web.run.stderr).toContain('[clock] tool current_time replaces')
    await page.getByRole('link', { name: /^current_time/ }).click()
    await button(page, 'Run').click()
    await shows(outcome(page), /in plugin “clock”/)

    web.write('guard.ts', 'export const apply = (}')
    web.write('cordis.yml', rows('clock', 'guard'))
    await shows(page.getByRole('alert'), /plugin “guard” is not running/)
    await button(page, 'Run').click()
    await shows(outcome(page), /DENIED.*in plugin “guard”/s)
    await page.getByRole('link', { name: /^Plugins/ }).click()
    await shows(page.getByRole('main'), /Its current_time is replaced by the one from clock/)
  })

  test.each([{ background: false }, { background: true }])(
    'shows a running call’s logs, with background: $background, as they come',
    async ({ background }) => {
      const source = plugin(`let goOn
      tool({ name: 'nudge', execute: () => goOn() ?? null })
      tool({ name: 'watch', background: ${background}, async execute(_, call) {
        call.logger.info('first')
        await new Promise((resolve) => { goOn = resolve })
        console.log('第二行')
        await new Promise(() => {})
      } })`)
      const web = await serve({ files: { 'plugin.ts': source } })
      const page = await visit(web, '/tools/watch')
      await button(page, 'Run').click()
      await shows(outcome(page), /Running.*first/s)
      await web.call('nudge')
      await shows(outcome(page), /Running.*first.*第二行/s)
    },
  )

  test('shows an error’s causes, unless a plugin has redacted the error', async () => {
    const source = plugin(`tool({ name: 'save', parameters: { mode: { type: 'string' } }, execute() {
        const pool = new Error('The pool is closed.', { cause: 'password=hunter2' })
        throw new Error('Could not save.', { cause: new AggregateError([new Error('主库超时'), pool], 'No replica.') })
      } })
      ctx.on('tools/post-execute', (exec, result, next) => {
        const hidden = [{ type: 'text', text: 'Hidden.' }]
        return { redact: { kind: 'accept', content: hidden }, block: { kind: 'block', feedback: hidden } }[exec.arguments.mode] ?? next()
      })`)
    const web = await serve({ files: { 'plugin.ts': source } })
    const page = await visit(web, '/tools/save')
    await button(page, 'Run').click()
    await shows(outcome(page), 'Could not save.')
    expect(await outcome(page).getByText('Caused by').allInnerTexts()).toEqual(
      ['No replica.', '主库超时', 'The pool is closed.', 'password=hunter2'].map((cause) => `Caused by: ${cause}`),
    )
    for (const mode of ['redact', 'block'])
      expect(JSON.stringify(await web.call('save', { mode }))).not.toMatch(/pool|hunter2/)
  })

  test('says why a card is missing, and why a value is', async () => {
    const source =
      plugin(`tool({ name: 'broken', execute: () => 1, presentResult() { throw new Error('No such field.') } })
      tool({ name: 'odd', execute: () => 2, presentResult: () => ({ card: 'table' }) })
      tool({ name: 'secret', execute: () => ({ pin: 1234 }) })
      ctx.on('tools/post-execute', (exec, result, next) => exec.name === 'secret' ? { kind: 'accept', content: [{ type: 'text', text: 'Hidden.' }] } : next())`)
    const web = await serve({ files: { 'plugin.ts': source }, script: [calling('broken'), calling('odd'), 'Done.'] })
    const page = await visit(web, '/chat')
    await say(page, 'Go.')
    await shows(
      log(page),
      /presentResult threw, so its card is missing: No such field\..*“table” is not one of generic/s,
    )
    await page.getByRole('link', { name: 'Trace' }).first().click()
    await shows(page.getByRole('main'), /presentResult threw.*Value/s)
    await page.goto(`${web.url}/calls/${(await web.call('secret')).id}`)
    await shows(page.getByRole('main'), /Hidden\..*The value is withheld/s)
  })

  test('gives reasons for approval, and notes, in Chinese', async () => {
    const source =
      plugin(`tool({ name: 'peek', needsApproval: { reason: 'It peeks.', translations: { zh: '它会偷看。' } },
      parameters: { path: { type: 'string' } }, execute: ({ path }, call) => call.fs.readText(path) })`)
    const web = await serve({
      files: { 'plugin.ts': source, 'inside/a.txt': '' },
      args: ['--root', './inside'],
      script: [calling('peek', { path: '../plugin.ts' }), '好。'],
    })
    await web.api('POST', '/sessions', { text: '看看。' })
    const page = await visit(web, '/activity', { locale: 'zh-CN' })
    const ask = page.getByRole('group', { name: '允许 peek 运行吗？' })
    await shows(ask, /它会偷看。/)
    await button(ask, '允许一次').click()
    await shows(ask, /它想读取工作区之外的 .*plugin\.ts（工作区是 .*inside）。/)
    await button(ask, '允许一次').click()
    await page.getByRole('link', { name: /^成功 peek/ }).click()
    await eventually(async () => expect(await page.locator('.note').innerText()).toMatch(/已批准$/))
  })
})
