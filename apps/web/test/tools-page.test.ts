import { describe, expect, test } from 'vitest'
import {
  button,
  executablePath,
  expectAccessible,
  field,
  hasValue,
  listen,
  outcome,
  pane,
  shows,
  visit,
} from './browser.ts'
import { eventually, plugin, serve } from './server.ts'

const ORDER = plugin(`tool({
  name: 'order',
  parameters: {
    type: 'object',
    required: ['customer', 'urgent'],
    properties: {
      customer: { type: 'string', description: 'Who it is for.' },
      urgent: { type: 'boolean' },
      discount: { anyOf: [{ type: 'number' }, { type: 'null' }] },
      size: { enum: ['S', 'L', 3], default: 'S' },
      wrap: { type: 'boolean', default: true },
      tags: { type: 'array', items: { type: 'string' } },
      lines: { type: 'array', items: { $ref: '#/$defs/line' } },
      extra: {},
    },
    $defs: { line: { type: 'object', properties: { count: { type: 'integer' }, part: { $ref: '#/$defs/line' } } } },
  },
  output: { render: (args) => 'Ordered for ' + args.customer },
  execute: (args) => args,
})`)

describe.skipIf(!executablePath)('a tool’s page', () => {
  test('runs a form made from the schema, or raw JSON', async () => {
    const page = await visit(await serve({ files: { 'plugin.ts': ORDER } }))
    await page.getByRole('link', { name: /^order/ }).waitFor()
    await page.keyboard.press('/')
    await page.keyboard.type('order')
    await page.keyboard.press('Enter')
    await shows(page.getByRole('main'), /plugin\s+≈ \d+ tokens/)
    await shows(pane(page, 'Schema, as the model gets it'), /"name": "order"/)

    await button(page, 'Run').click()
    await shows(outcome(page), /INVALID_ARGS.*customer/s)
    await field(page, 'customer').fill('张三')
    await field(page, 'discount').pressSequentially('-0.50')
    await field(page, 'size').selectOption('3')
    await field(page, 'wrap').uncheck()
    const tags = page.getByRole('group', { name: 'tags' })
    for (const [index, tag] of ['red', 'blue'].entries()) {
      await button(tags, 'Add item').click()
      await field(page, `tags ${index + 1}`).fill(tag)
    }
    await button(page, 'Remove tags 1').click()
    await button(page.getByRole('group', { name: 'lines' }), 'Add item').click()
    await button(page, 'Add fields').click()
    await field(page, 'count').last().fill('2')
    await field(page, 'extra').pressSequentially('[1, null]')
    await page.keyboard.press('Control+Enter')
    const sent = { customer: '张三', urgent: false, discount: -0.5, size: 3, wrap: false, tags: ['blue'] }
    await hasValue(page, { ...sent, lines: [{ part: { count: 2 } }], extra: [1, null] })
    await shows(pane(page, 'What the model reads'), /^Ordered for 张三$/)
    await expectAccessible(page)

    await page.reload()
    expect(await field(page, 'customer').inputValue()).toBe('张三')
    await page.getByRole('radio', { name: 'JSON' }).check()
    const raw = page.getByRole('textbox', { name: 'JSON' })
    expect(JSON.parse(await raw.inputValue())).toMatchObject(sent)
    await raw.fill('{"customer": "Ada", "urgent": "true"}')
    await button(page, 'Run').click()
    await hasValue(page, { customer: 'Ada', urgent: true, size: 'S', wrap: true })
    await shows(outcome(page), /repaired: .*urgent/)
  })

  test('sends what the form shows', async () => {
    const source = plugin(`const next = { anyOf: [{ $ref: '#/$defs/tree' }, { type: 'null' }] }
    tool({ name: 'echo', execute: (args) => args, parameters: {
      type: 'object',
      required: ['note', 'tree'],
      properties: {
        note: { type: ['string', 'null'] },
        glob: { type: 'string', default: '*' },
        id: { type: 'number' },
        sizes: { type: 'array', items: { type: ['integer', 'null'], default: 4 } },
        extra: {},
        tree: { $ref: '#/$defs/tree' },
      },
      $defs: { tree: { type: 'object', required: ['left', 'right'], properties: { left: next, right: next } } },
    } })`)
    const page = await visit(await serve({ files: { 'plugin.ts': source } }), '/tools/echo')
    await button(page, 'Add item').click()
    await field(page, 'sizes 1').fill('')
    for (const name of ['note', 'sizes 1']) expect(await field(page, name).getAttribute('placeholder')).toBe('null')
    await field(page, 'extra').fill('[1234567890123456789]')
    await page.getByText('This is sent as text.').waitFor()
    await button(page, 'Run').click()
    const tree = { left: null, right: null }
    await hasValue(page, { note: null, glob: '*', sizes: [null], extra: '[1234567890123456789]', tree })

    const edit = async (json) => {
      await page.getByRole('radio', { name: 'JSON' }).check()
      await page.getByRole('textbox', { name: 'JSON' }).fill(json)
      await page.getByRole('radio', { name: 'Form' }).click()
    }
    await edit(JSON.stringify({ note: 'a\r\nb', glob: '', id: '5' }))
    const shown = await Promise.all(['note', 'glob', 'id'].map((name) => field(page, name).inputValue()))
    expect(shown).toEqual(['"a\\r\\nb"', '', '"5"'])
    expect(await field(page, 'glob').getAttribute('placeholder')).toBe('""')

    await edit('{"id":1234567890123456789}')
    await page.getByText('cannot hold a number this long').waitFor()
    await button(page, 'Run').click()
    await shows(outcome(page), /INVALID_ARGS/)
    await button(page, 'Reset').click()
    await page.getByRole('button', { name: /^INVALID_ARGS/ }).click()
    await button(page, 'Edit and run again').click()
    const raw = page.getByRole('textbox', { name: 'JSON' })
    await eventually(async () => expect(await raw.inputValue()).toBe('{\n  "id": 1234567890123456789\n}'))
  })

  test('shows logs, the stack, who rewrote, who denied and nested calls, and runs a past call again', async () => {
    const policy = `export const name = 'house-rules'
      export function apply(ctx) {
        ctx.on('tools/pre-execute', (exec, next) => {
          if (exec.arguments.word === 'secret') return { kind: 'deny', reason: 'not that word.' }
          if (exec.arguments.word === 'colour') exec.arguments = { word: 'color' }
          return next()
        })
      }`
    const source =
      plugin(`tool({ name: 'spell', parameters: { word: { type: 'string' } }, async execute({ word }, call) {
      call.logger.info('spelling %s', word)
      await call.tools.execute('current_time', { timezone: 'Asia/Tokyo' })
      if (word === 'boom') throw new Error('It broke.')
      return [word]
    } })`)
    const web = await serve({ files: { 'plugin.ts': source, 'policy.ts': policy }, args: ['--plugin', './policy.ts'] })
    const page = await visit(web, '/tools/spell')
    const run = async (word) => {
      await field(page, 'word').fill(word)
      await page.keyboard.press('Enter')
    }
    await run('colour')
    await hasValue(page, ['color'])
    await shows(outcome(page), /spelling color.*pre-execute.*ms.*policy rewrote the arguments/s)
    await page.getByRole('button', { name: /current_time/ }).click()
    await shows(outcome(page), /"timezone": "Asia\/Tokyo"/)
    await run('secret')
    await shows(outcome(page), /DENIED.*policy denied: not that word/s)
    await run('boom')
    await shows(pane(page, 'Stack trace'), /It broke\..*plugin\.ts:8:/s)
    expect(await pane(page, 'Stack trace').innerText()).not.toContain('tool-service')

    await page.getByRole('link', { name: 'Activity' }).click()
    await page.getByRole('link', { name: /colour/ }).click()
    await shows(pane(page, 'As run'), /"color"/)
    await expectAccessible(page)
    await button(page, 'Edit and run again').click()
    expect(await field(page, 'word').inputValue()).toBe('colour')
  })

  test('follows saved plugins, with the place of an error, and says when every call is denied', async () => {
    const version = (n) => plugin(`tool({ name: 'probe', description: 'Version ${n}.', execute: () => ${n} })`)
    const web = await serve({ files: { 'plugin.ts': version(1), 'cordis.yml': '[]' } })
    const page = await visit(web)
    await page.getByText('Version 1.').waitFor()
    web.write('plugin.ts', version(2))
    await page.getByText('Version 2.').click()
    await field(page, 'Run again when the plugin is saved').check()
    web.write('plugin.ts', version(3))
    await hasValue(page, 3)

    web.write('plugin.ts', version('4 4'))
    await shows(page.getByRole('alert'), /last good version still runs.*plugin\.ts:5:\d+/s)
    web.write('plugin.ts', version(5))
    await hasValue(page, 5)
    await page.getByRole('alert').waitFor({ state: 'detached' })

    web.write('guard.ts', `export const inject = ['tools']\nexport const apply = (ctx) => ctx.tools.guard(}`)
    web.write('needy.ts', `export const inject = ['database']\nexport function apply() {}`)
    web.write(
      'cordis.yml',
      '- insert: [{ id: guard, name: ./guard.ts }, { id: needy, name: ./needy.ts, optional: true }]',
    )
    await shows(page.getByRole('alert').first(), /Every call is denied.*guard\.ts:2:/s)
    expect((await web.call('probe')).errorCode).toBe('DENIED')
    await page.getByRole('link', { name: /^Plugins/ }).click()
    await shows(page.getByRole('main'), /Every call is denied.*guard\.ts:2:.*Missing services: database/s)
    await expectAccessible(page)
    await button(page, 'Allow calls without it').click()
    await page.getByText('Every call is denied').waitFor({ state: 'detached' })
    expect((await web.call('probe')).outcome.value.text).toBe('5')
  })

  test('asks for approval, then shows a job’s progress and picture, and cancels it', async () => {
    const image = 'data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw=='
    const source = plugin(`tool({ name: 'upload', background: true, needsApproval: true, execute(_, call) {
      call.logger.info('waiting for a scan')
      call.progress({ message: 'Scan to log in', current: 2, total: 5, image: '${image}' })
      return new Promise(() => {})
    } })`)
    const page = await visit(await serve({ files: { 'plugin.ts': source } }), '/tools/upload')
    await button(page, 'Run').click()
    await button(page, 'Allow once').waitFor()
    expect(await button(page, 'Allow for this session').count()).toBe(0)
    await page.getByRole('link', { name: /^Plugins/ }).click()
    await page.getByRole('link', { name: 'Review' }).click()
    await button(page, 'Allow once').click()
    const jobs = page.getByRole('list', { name: 'Jobs' })
    await shows(jobs, /upload\s+Running.*Scan to log in\s+2 \/ 5/s)
    expect(await jobs.getByAltText('Scan to log in').getAttribute('src')).toBe(image)
    await expectAccessible(page)
    await button(jobs, 'Cancel').click()
    await shows(jobs, /Cancelled/)
    await jobs.getByRole('link', { name: 'Details' }).click()
    await shows(page.getByRole('main'), /ABORTED.*waiting for a scan.*approved/s)
  })

  test('shows a preview in a phone-width frame where nothing runs or loads', async () => {
    const outside = await listen((_, response) => response.end())
    let connections = 0
    outside.server.on('connection', () => connections++)
    const html = `<link rel="preconnect" href="${outside.url}"><meta http-equiv="refresh" content="0;url=${outside.url}">
      <h1 style="color: rgb(1, 2, 3); background: url(${outside.url}/b)">标题</h1><img src="${outside.url}/i">
      <a href="${outside.url}/a">more</a><script>document.body.textContent = 'ran'</script>`
    const source =
      plugin(`tool({ name: 'page', presentResult: () => ({ card: 'html', html: ${JSON.stringify(html)} }), execute: () => 1 })
      tool({ name: 'odd', presentResult: () => ({ card: 'diff', diffs: [{ oldText: 5 }] }), execute: () => 2 })`)
    const web = await serve({ files: { 'plugin.ts': source } })
    const page = await visit(web, '/tools/page')
    await button(page, 'Run').click()
    const frame = page.frameLocator('iframe')
    await frame.getByText('more').click()
    expect(await frame.getByText('标题').evaluate((title) => getComputedStyle(title).color)).toBe('rgb(1, 2, 3)')
    expect((await page.locator('iframe').boundingBox()).width).toBe(390)
    expect(await page.locator('iframe').getAttribute('sandbox')).toBe('')

    await page.goto(`${web.url}/tools/odd`)
    await button(page, 'Run').click()
    await hasValue(page, 2)
    expect(connections).toBe(0)
  })
})
