import { describe, expect, test } from 'vitest'
import { button, executablePath, field, shows, visit } from './browser.ts'
import { eventually, serve, standIn } from './server.ts'

describe.skipIf(!executablePath)('Test connection', () => {
  test('takes its result back when the form is edited, also one that is still on its way', async () => {
    const model = await standIn(() => 'Hi')
    const page = await visit(await serve(), '/settings')
    await page.getByRole('radio', { name: 'Local server' }).check()
    await field(page, 'Server URL').fill(model.url)
    await button(page, 'Test connection').click()
    await shows(page.getByRole('alert'), /Connected/)
    await field(page, 'Server URL').fill(`${model.url}/`)
    expect(await page.getByRole('alert').count()).toBe(0)

    const held = []
    await page.route('**/api/model/test', (route) => held.push(route))
    await button(page, 'Test connection').click()
    await eventually(() => expect(held).toHaveLength(1))
    await field(page, 'API key').fill('sk-other')
    await Promise.all([page.waitForEvent('requestfinished'), held[0].continue()])
    await page.evaluate(() => new Promise(requestAnimationFrame))
    expect(await page.getByRole('alert').count()).toBe(0)
  })
})
