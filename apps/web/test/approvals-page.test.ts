import { existsSync, readFileSync } from 'node:fs'
import { userInfo } from 'node:os'
import { join } from 'node:path'
import { afterAll, describe, expect, test } from 'vitest'
import { startPostgres } from '../../../packages/sessions-postgres/test/database.mjs'
import { findProgram } from '../../../test/programs.ts'
import { button, executablePath, expectAccessible, field, log, say, shows, visit } from './browser.ts'
import { calling, eventually, plugin, serve } from './server.ts'

const SHOP =
  plugin(`tool({ name: 'refund', needsApproval: true, isConcurrencySafe: true, parameters: { id: { type: 'integer' } },
    presentCall: ({ id }) => ({ card: 'terminal', title: 'refund --order ' + id }),
    async execute({ id }, { user }) {
      const { appendFileSync } = await import('node:fs')
      appendFileSync('refunds.txt', [id, user?.id, user?.role].join(' ').trim() + '\\n')
      return 'Refunded ' + id
    } })
  tool({ name: 'refund_all', execute: (_, call) => Promise.all([1, 2, 3].map((id) => call.tools.execute('refund', { id }))) })
  tool({ name: 'upload', background: true, parameters: { ends: { type: 'boolean' } },
    execute: ({ ends }) => new Promise((resolve) => ends && setTimeout(resolve, 50, 'Uploaded.')) })`)

const refunds = ({ dir }) =>
  existsSync(join(dir, 'refunds.txt')) ? readFileSync(join(dir, 'refunds.txt'), 'utf8') : ''
const asks = (page) => page.getByRole('group', { name: 'Allow refund?' })

const postgres = executablePath && findProgram('initdb') ? await startPostgres() : undefined
const STORES = postgres ? ['files', 'PostgreSQL'] : ['files']
afterAll(() => postgres?.close())

async function filesFor(store) {
  if (store === 'files') return { 'plugin.ts': SHOP }
  const config = { url: await postgres.newDatabase() }
  return {
    'plugin.ts': SHOP,
    'cordis.yml': JSON.stringify([{ insert: [{ id: 'sessions', name: '@x/sessions-postgres', config }] }]),
  }
}

describe.skipIf(!executablePath).each(STORES)('with sessions in %s', (store) => {
  test('an ask outlives a killed server, runs once as its user, and the log says who answered', async () => {
    const first = await serve({ files: await filesFor(store), script: [calling('refund', { id: 7 })] })
    const page = await visit(first, '/chat')
    await field(page, 'Run as').fill('{"id":"ada","role":"customer"}')
    await say(page, 'Refund order 7.')
    await asks(page).waitFor()
    await first.idle()

    const second = await first.restart({ signal: 'SIGKILL', script: ['已经退款。'] })
    await page.reload()
    await shows(asks(page), /ada.*\$ refund --order 7.*"id": 7/s)
    expect(await log(page).innerText()).not.toMatch(/interrupted|unknown/)
    await expectAccessible(page)
    const { id, session } = await second.asked()
    await field(page, 'Note').fill('顾客已退货')
    await button(page, 'Allow once').click()
    await shows(log(page), new RegExp(`Allowed by ${userInfo().username} · 顾客已退货.*Refunded 7.*已经退款。`, 's'))
    expect((await second.send('POST', `/approvals/${id}`, { answer: 'allowed-once' })).status).toBe(404)
    expect(refunds(second)).toBe('7 ada customer\n')

    await button(page, 'Inspect the request').last().click()
    await shows(page.getByRole('dialog'), /Refunded 7/)
    await page.keyboard.press('Escape')
    await second.api('PATCH', `/sessions/${session}`, { title: '退款' })
    await page.getByRole('link', { name: '退款' }).waitFor()
    await second.api('DELETE', `/sessions/${session}`)
    await shows(page.getByRole('main'), /There is no session/)
  })

  test('an ask that another process stores, and then answers, comes and goes on the open page', async () => {
    const files = await filesFor(store)
    const web = await serve({ files, script: [calling('refund', { id: 8 }), 'Sorry.'] })
    const dsh = (...args) =>
      web.dsh([...args, '--plugin', './plugin.ts', ...(files['cordis.yml'] ? ['--patch'] : [])], { env: web.model.env })
    const page = await visit(web)
    await dsh('run', 'Refund order 8.', '--defer')
    await page.getByRole('link', { name: 'Review' }).click()
    await asks(page).waitFor()
    await dsh('approvals', 'reject', (await web.asked()).id, '--by', 'manager-3')
    await shows(log(page), /Rejected by manager-3.*Sorry\./s)
    expect([await asks(page).count(), refunds(web)]).toEqual([0, ''])
  })
})

describe.skipIf(!executablePath)('an ask', () => {
  test.each([
    { which: 'stored by three turns', turns: [1, 2, 3].map((id) => calling('refund', { id })) },
    { which: 'made at once by a running tool', turns: [calling('refund_all')] },
  ])('that is allowed for the session allows the same ones, $which', async ({ turns }) => {
    const web = await serve({ files: { 'plugin.ts': SHOP }, script: [...turns, 'All three.'] })
    const page = await visit(web, '/chat')
    for (const index of turns.keys()) {
      await say(page, 'Refund.')
      await asks(page).nth(index).waitFor()
    }
    await eventually(async () => expect(await asks(page).count()).toBe(3))
    await button(page, 'Allow for this session').first().click()
    await shows(log(page), /All three\./)
    expect(refunds(web).split('\n').sort()).toEqual(['', '1', '2', '3'])
  })

  test.each([
    ['tool', SHOP.replace('needsApproval', `visibleTo: (user) => user?.role === 'clerk', needsApproval`)],
    [
      'guard',
      SHOP.replace(
        "tool({ name: 'upload'",
        `ctx.tools.guard(({ user }) => user?.role !== 'clerk' && 'Clerks only.')\n$&`,
      ),
    ],
  ])('stays open after a restart until Run as gives the fields that its %s needs', async (_, source) => {
    const files = { 'plugin.ts': source }
    const first = await serve({
      files,
      args: ['--user', '{"id":"ada","role":"clerk"}'],
      script: [calling('refund', { id: 7 })],
    })
    await first.api('POST', '/sessions', { text: 'Refund order 7.' })
    await first.idle()
    const second = await first.restart({ args: [], script: ['Done.'] })
    const page = await visit(second, '/activity')
    await asks(page).getByRole('link', { name: 'Open the session' }).click()
    await page.getByText('This session is ada’s.').waitFor()
    await button(page, 'Run as ada').click()
    await button(page, 'Allow once').click()
    await page.getByText(/Run as "ada" with "role".*still open/).waitFor()
    await field(page, 'Run as').fill('{"id":"ada","role":"clerk"}')
    await field(page, 'Run as').press('Enter')
    await button(page, 'Allow once').click()
    await shows(log(page), /Refunded 7.*Done\./s)
    expect(refunds(second)).toBe('7 ada clerk\n')
  })

  test('of a user who has only an id needs no Run as after a restart', async () => {
    const script = [calling('refund', { id: 7 })]
    const first = await serve({ files: { 'plugin.ts': SHOP }, args: ['--user', 'ada'], script })
    await first.api('POST', '/sessions', { text: 'Refund order 7.' })
    await first.idle()
    const second = await first.restart({ args: [], script: ['Done.'] })
    await second.api('POST', `/approvals/${(await second.asked()).id}`, { answer: 'allowed-once' })
    await eventually(() => expect(refunds(second)).toBe('7 ada\n'))
  })

  test('that another process stored for a user stays open until Run as names that user', async () => {
    const web = await serve({ files: { 'plugin.ts': SHOP }, script: [calling('refund', { id: 8 }), 'Done.'] })
    const user = '{"id":"ada","role":"clerk"}'
    await web.dsh(['run', 'Refund.', '--defer', '--user', user, '--plugin', './plugin.ts'], { env: web.model.env })
    const page = await visit(web)
    await page.getByRole('link', { name: 'Review' }).click()
    await button(page, 'Allow once').click()
    await page.getByText(/Run as "ada".*still open/).waitFor()
    // With no Enter, the press on the button is what applies it.
    await field(page, 'Run as').fill(user)
    await button(page, 'Allow once').click()
    await shows(log(page), /Refunded 8.*Done\./s)
    expect(refunds(web)).toBe('8 ada clerk\n')
  })

  test('stays open while the conversation goes on, and its card gets the late result', async () => {
    const script = [calling('refund', { id: 7 }), 'It still waits.', 'It is through.']
    const page = await visit(await serve({ files: { 'plugin.ts': SHOP }, script }), '/chat')
    await say(page, 'Refund order 7.')
    await asks(page).waitFor()
    await say(page, 'Any news?')
    await shows(log(page), /It still waits\./)
    await button(page, 'Allow once').click()
    await shows(log(page), /Refunded 7.*Any news\?.*It still waits\..*It is through\./s)
  })

  test.skipIf(!postgres)(
    'is not used up while the database is down, and the rest of the page works meanwhile',
    async () => {
      const web = await serve({ files: await filesFor('PostgreSQL'), script: [calling('refund', { id: 9 }), 'Done.'] })
      await web.api('POST', '/sessions', { text: 'Refund order 9.' })
      await web.asked()
      await web.idle()
      await postgres.goDown()
      const page = await visit(web, '/activity')
      await Promise.all([
        page.waitForResponse((response) => response.url().includes('/approvals/') && !response.ok()),
        button(page, 'Allow once').click(),
      ])
      await shows(page.locator('.toast'), /PostgreSQL|database/)
      expect(refunds(web)).toBe('')
      await postgres.comeBack()
      await button(page, 'Allow once').click()
      await eventually(() => expect(refunds(web)).toBe('9\n'))
    },
  )
})

describe.skipIf(!executablePath)('after a restart', () => {
  test('a job’s card says how it ended, or that it was lost', async () => {
    const calls = [true, false].flatMap((ends) => calling('upload', { ends }).calls)
    const script = ({ messages }) => (messages.at(-1).content === 'Upload.' ? { calls } : 'Noted.')
    const first = await serve({ files: { 'plugin.ts': SHOP }, script })
    const page = await visit(first, '/chat')
    await say(page, 'Upload.')
    await shows(log(page), /A job ended.*Noted\./s)
    await first.idle()
    await first.restart({ signal: 'SIGKILL', script })
    await page.reload()
    await shows(log(page), /Job · Completed\s+Uploaded\./)
    expect(await log(page).innerText()).not.toContain('not finished')
    await say(page, 'And the other?')
    await shows(log(page), /Job · Completed.*Job · Lost/s)
  })
})
