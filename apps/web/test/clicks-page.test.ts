import { describe, expect, test } from 'vitest'
import { button, composer, executablePath, field, hasValue, log, outcome, pane, shows, visit } from './browser.ts'
import { eventually, plugin, serve } from './server.ts'

/** A double click, whose second half comes once the page has reacted to the first. */
async function doubleClick(control, reacted) {
  const { mouse } = control.page()
  await control.click()
  await reacted()
  await mouse.down({ clickCount: 2 })
  await mouse.up({ clickCount: 2 })
}

const COUNTER = plugin(`let runs = 0
  tool({ name: 'count', parameters: { note: { type: 'string' }, tags: { type: 'array', items: { type: 'string' } } },
    execute: () => ++runs })`)

describe.skipIf(!executablePath)('one click, one action', () => {
  test('Run runs once, for a double click, a held Enter, or a second press before the answer', async () => {
    const web = await serve({ files: { 'plugin.ts': COUNTER } })
    const page = await visit(web, '/tools/count')
    await doubleClick(button(page, 'Run'), () => hasValue(page, 1))

    await field(page, 'note').focus()
    await page.keyboard.down('Enter')
    await hasValue(page, 2)
    await page.keyboard.down('Enter')
    await page.keyboard.up('Enter')

    const held = []
    await page.route('**/api/calls', (route) => held.push(route))
    await button(page, 'Run').click()
    await button(page, 'Run').click()
    await eventually(() => expect(held).toHaveLength(1))
    await held[0].continue()
    await hasValue(page, 3)
    expect((await web.call('count')).outcome.value.text).toBe('4')
  })

  test('a list item’s × removes one item', async () => {
    const page = await visit(await serve({ files: { 'plugin.ts': COUNTER } }), '/tools/count')
    for (const [index, tag] of ['red', 'green', 'blue'].entries()) {
      await button(page, 'Add item').click()
      await field(page, `tags ${index + 1}`).fill(tag)
    }
    await doubleClick(button(page, 'Remove tags 1'), () => field(page, 'tags 3').waitFor({ state: 'detached' }))
    expect(await field(page, 'tags 1').inputValue()).toBe('green')
  })

  test('Cancel spares the job that moves into its place', async () => {
    const source = plugin(`tool({ name: 'slow', background: true, execute: () => new Promise(() => {}) })`)
    const web = await serve({ files: { 'plugin.ts': source } })
    for (let n = 0; n < 2; n++) await web.api('POST', '/calls', { name: 'slow' })
    const page = await visit(web, '/activity')
    const jobs = page.getByRole('list', { name: 'Jobs' })
    await shows(jobs, /Running.*Running/s)
    await doubleClick(button(jobs, 'Cancel').first(), () => shows(jobs, /Running.*Cancelled/s))
    await page.reload()
    await shows(jobs, /Running.*Cancelled/s)
  })

  test('Send does not stop the turn, Stop does not send the draft, and Rename stays open', async () => {
    const web = await serve({ script: ['Hello.', { text: 'So far', fault: 'hang' }] })
    const { id } = await web.api('POST', '/sessions', { text: 'Hi.' })
    await web.idle()
    const page = await visit(web, `/chat/${id}`)
    await composer(page).fill('Go on.')
    await doubleClick(button(page, 'Send'), () => shows(log(page), /So far/))
    await composer(page).fill('Not yet.')
    expect((await web.state()).sessions.running).toEqual([id])

    await doubleClick(button(page, 'Stop'), () => button(page, 'Send').waitFor())
    await doubleClick(button(page.getByRole('main'), 'Rename'), () => page.getByRole('dialog').waitFor())
    expect(await field(page, 'Title').isVisible()).toBe(true)
    await page.mouse.click(5, 5)
    await page.getByRole('dialog').waitFor({ state: 'detached' })
    expect(await composer(page).inputValue()).toBe('Not yet.')
    expect(web.model.requests).toHaveLength(2)
  })

  test('“Run again when the plugin is saved” runs after a good save, not a failed one or a restart', async () => {
    const version = (n, then = '') => plugin(`tool({ name: 'probe', execute: () => ${n} }); ${then}`)
    const first = await serve({ files: { 'plugin.ts': version(1) } })
    const page = await visit(first, '/tools/probe')
    const runs = []
    page.on('request', (request) => request.url().endsWith('/api/calls') && runs.push(request))
    await field(page, 'Run again when the plugin is saved').check()
    first.write('plugin.ts', version(2, `throw new Error('Not yet.')`))
    await shows(page.getByRole('alert'), /Not yet/)
    first.write('plugin.ts', version(3))
    await hasValue(page, 3)

    const second = await first.restart()
    await outcome(page).getByText('This call is no longer kept.').waitFor()
    second.write('plugin.ts', version(4))
    await hasValue(page, 4)
    expect(runs).toHaveLength(2)
  })

  test('a recent call is shown without touching the form, until it is asked for', async () => {
    const web = await serve({ files: { 'plugin.ts': COUNTER } })
    await web.call('count', { note: 'earlier' })
    const page = await visit(web, '/tools/count')
    await field(page, 'note').fill('还没发送')
    await page.getByRole('button', { name: /earlier/ }).click()
    await shows(pane(page, 'Arguments'), /earlier/)
    expect(await field(page, 'note').inputValue()).toBe('还没发送')
    await button(page, 'Edit and run again').click()
    expect(await field(page, 'note').inputValue()).toBe('earlier')
  })
})
