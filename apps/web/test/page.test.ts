import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { button, executablePath, expectAccessible, say, shows, visit } from './browser.ts'
import { eventually, plugin, serve } from './server.ts'

const backgroundOf = (page) => page.evaluate(() => getComputedStyle(document.body).backgroundColor)

function storeSession(dataDir, id, count) {
  const header = { type: 'session', version: 1, id, cwd: '', createdAt: 0, title: id }
  const records = Array.from({ length: count }, (_, seq) => ({
    seq,
    at: 0,
    type: seq % 2 ? 'assistant' : 'user',
    content: [{ type: 'text', text: `Message ${seq}.` }],
  }))
  mkdirSync(join(dataDir, 'sessions'), { recursive: true })
  writeFileSync(
    join(dataDir, 'sessions', `${id}.jsonl`),
    [header, ...records].map((line) => `${JSON.stringify(line)}\n`).join(''),
  )
}

describe.skipIf(!executablePath)('the page', () => {
  test('trades the link for a cookie, and loads under 200 KB of script, all from its own server', async () => {
    const web = await serve()
    const page = await visit(web)
    await page.getByRole('link', { name: /^file_count/ }).waitFor()
    expect(page.url()).toBe(`${web.url}/`)
    const loaded = await page.evaluate(() => performance.getEntriesByType('resource').map((entry) => entry.toJSON()))
    const scripts = loaded.filter(({ name }) => name.endsWith('.js'))
    const bytes = scripts.reduce((total, { decodedBodySize }) => total + decodedBodySize, 0)
    expect(bytes).toBeGreaterThan(0)
    expect(bytes).toBeLessThan(200_000)
    expect(loaded.filter(({ name }) => !name.startsWith(web.url))).toEqual([])
    await expectAccessible(page)

    await page.context().clearCookies()
    expect((await page.reload()).status()).toBe(401)
    await shows(page.getByRole('main'), /Open the link from your terminal/)
  })

  test('fits a phone, follows the dark scheme, and lets the person choose otherwise', async () => {
    const web = await serve({ script: [`| ${'wide_heading | '.repeat(9)}\n|${'-|'.repeat(9)}\n\n${'x'.repeat(300)}`] })
    const page = await visit(web, '/chat', { viewport: { width: 360, height: 700 }, colorScheme: 'dark' })
    const expectToFit = async () => {
      const overflowing = await page.evaluate(
        () =>
          [...document.querySelectorAll('html, .scroller, .transcript, .centred')].filter(
            (box) => box.scrollWidth > box.clientWidth,
          ).length,
      )
      expect(overflowing).toBe(0)
      await expectAccessible(page)
    }
    const go = async (name) => {
      await button(page, 'Menu').click()
      await page.getByRole('dialog').getByRole('link', { name }).click()
      await page.getByRole('heading', { name, level: 1 }).waitFor()
    }
    await say(page, 'A table, please.')
    await page.getByRole('table').waitFor()
    await web.idle()
    await expectToFit()
    await go('Tools')
    await page.getByRole('link', { name: /^file_count/ }).click()
    await button(page, 'Run').click()
    await page.getByText('What the model reads').waitFor()
    await button(page, 'Output schema').click()
    await shows(page.getByRole('region', { name: /^Schema/ }), /Output schema.*"count"/s)
    await expectToFit()
    await go('Settings')
    await expectToFit()

    expect(await backgroundOf(page)).toBe('rgb(23, 24, 28)')
    await page.getByRole('radio', { name: 'Light' }).check()
    await page.getByRole('radio', { name: '中文' }).click()
    await page.getByRole('heading', { name: '设置' }).waitFor()
    expect(await backgroundOf(page)).toBe('rgb(255, 255, 255)')
  })

  test('lists 1,000 tools, and draws only the end of a 2,000-message session until it is scrolled', async () => {
    const source = plugin(`for (let n = 0; n < 1000; n++) tool({ name: 'tool_' + n, execute: () => n })`)
    const web = await serve({ files: { 'plugin.ts': source }, script: ['Still here.'] })
    storeSession(web.dataDir, 'long', 2000)
    const page = await visit(web)
    const rows = page.locator('.tool-row')
    await eventually(async () => expect(await rows.count()).toBeGreaterThan(1000))
    await page.getByRole('searchbox').fill('tool_99')
    await eventually(async () => expect(await rows.count()).toBe(11))

    await page.getByRole('link', { name: 'long' }).click()
    const log = page.getByRole('log')
    const numbers = async () => (await log.textContent()).match(/(?<=Message )\d+/g).map(Number)
    const isInView = (text) =>
      page.getByText(text, { exact: true }).evaluate((row) => {
        const { top, bottom } = row.getBoundingClientRect()
        return top >= 0 && bottom <= innerHeight
      })
    await eventually(async () => expect(await isInView('Message 1999.')).toBe(true))
    expect(await numbers()).toHaveLength(80)
    await log.evaluate((box) => box.scrollTo(0, 0))
    await eventually(async () => expect(await numbers()).toEqual(Array.from({ length: 160 }, (_, n) => 1840 + n)))
    await eventually(async () => expect(await isInView('Message 1920.')).toBe(true))
    await say(page, 'Hello?')
    await eventually(async () => expect(await isInView('Still here.')).toBe(true))
    expect((await numbers())[0]).toBe(1841)
  })

  test('stays live in more tabs than a browser has connections, also once the first is closed', async () => {
    const web = await serve()
    const first = await visit(web, '/activity')
    await first.getByText('No calls yet.').waitFor()
    let last = first
    for (let n = 0; n < 6; n++) {
      last = await first.context().newPage()
      await last.goto(`${web.url}/activity`)
    }
    await web.call('current_time')
    await last.getByRole('link', { name: /current_time/ }).waitFor()
    await first.close()
    await web.call('file_count', { path: '.' })
    await shows(last.getByRole('main'), /file_count.*current_time/s)
  })
})
