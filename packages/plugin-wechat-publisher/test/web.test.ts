import { chromium } from 'playwright-core'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { findProgram } from '../../../test/programs.ts'
import { launchOptions } from '../src/browser/launch.ts'
import { startApi } from './support/api-stand-in.ts'
import { browserArgs, readPicture, startConsole } from './support/console-stand-in.ts'
import { expectWholeArticle, startDsh, TASK } from './support/journey.ts'

const browserPath = findProgram('chromium')

/** Gives the task in a new chat, and waits at the request for approval. */
async function askInChat(config) {
  const server = await startDsh(['web', '--port', '0', '--no-open'], config)
  const link = await vi.waitUntil(() => /http:\S+/.exec(server.stdout)?.[0], { timeout: 60_000 })
  const browser = await chromium.launch(launchOptions({ browserPath, browserArgs, headless: true }))
  onTestFinished(() => browser.close())
  const page = await browser.newPage({ locale: 'en-US' })
  page.setDefaultTimeout(90_000)
  await page.goto(link)
  await page.locator('a[href="/chat"]:visible').first().click()
  await page.getByRole('textbox', { name: 'Message' }).fill(TASK)
  await page.getByRole('button', { name: 'Send' }).click()
  const allow = page.getByRole('button', { name: 'Allow once' })
  await allow.waitFor()
  return { page, allow, outcome: page.getByText('结果：Saved 《把接口延迟降到三分之一》') }
}

describe.skipIf(!browserPath)('the Web UI', { timeout: 180_000 }, () => {
  it('previews a long article at phone width, and publishes it through the API', async () => {
    const api = await startApi()
    const { page, allow, outcome } = await askInChat(api.config)
    expect(api.calls).toEqual([])
    const frame = page.locator('iframe[sandbox=""]')
    const images = frame.contentFrame().locator('img')
    const widths = () => images.evaluateAll((all) => all.map((image) => image.naturalWidth))
    await expect.poll(widths, { timeout: 60_000 }).toEqual([750, 600])
    expect(await frame.evaluate((element) => element.style.width)).toBe('375px')

    await allow.click()
    await outcome.waitFor()
    expectWholeArticle([...api.drafts.values()].map(({ content }) => content))
  })

  it('shows the login code, and publishes through the console', async () => {
    const site = await startConsole()
    const { page, allow, outcome } = await askInChat({ ...site.config, pollMs: 50 })
    await allow.click()
    // Read from the screen, as a phone would.
    const code = await page
      .getByRole('img', { name: /Scan this code/ })
      .first()
      .screenshot()
    site.scan(await readPicture(`data:image/png;base64,${code.toString('base64')}`))
    await outcome.waitFor()
    expectWholeArticle([...site.drafts.values()].map(({ content0 }) => content0))
  })
})
