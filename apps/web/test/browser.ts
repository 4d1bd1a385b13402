import { once } from 'node:events'
import { createServer } from 'node:http'
import axe from 'axe-core'
import { chromium } from 'playwright-core'
import { afterAll, expect, onTestFinished } from 'vitest'
import { findProgram } from '../../../test/programs.ts'
import { eventually } from './server.ts'

export const executablePath = findProgram('chromium')

let launching = null
afterAll(async () => (await launching)?.close())

/** Opens the printed link in a new profile. An uncaught error in the page fails the test. */
export async function visit(web, path = '/', options = {}) {
  launching ??= chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] })
  const context = await (await launching).newContext({ locale: 'en-GB', reducedMotion: 'reduce', ...options })
  const errors = []
  context.on('weberror', (error) => errors.push(error.error()))
  onTestFinished(async () => {
    await context.close()
    expect(errors).toEqual([])
  })
  const page = await context.newPage()
  await page.goto(web.link.replace('/?', `${path}?`))
  return page
}

export const shows = (locator, text) => eventually(async () => expect(await locator.innerText()).toMatch(text))
export const button = (scope, name) => scope.getByRole('button', { name, exact: true })
export const field = (scope, name) => scope.getByLabel(name, { exact: true })
export const composer = (page) => page.getByRole('textbox', { name: 'Message', exact: true })

/** The text of the block with this heading. */
export const pane = (page, heading) =>
  page.locator('.code', { has: page.getByText(heading, { exact: true }) }).locator('pre')

export const log = (page) => page.getByRole('log')
export const outcome = (page) => page.getByRole('region', { name: 'Outcome' })
export const hasValue = (page, value) =>
  eventually(async () => expect(JSON.parse(await pane(page, 'Value').innerText())).toEqual(value))

export async function say(page, text) {
  await composer(page).fill(text)
  await button(page, 'Send').and(page.locator(':enabled')).waitFor()
  await composer(page).press('Enter')
}

export async function expectAccessible(page) {
  if (!(await page.evaluate('!!window.axe'))) await page.evaluate(axe.source)
  const { violations } = await page.evaluate('axe.run({ iframes: false, resultTypes: ["violations"] })')
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(' ')}`)).toEqual([])
}

export async function listen(handler) {
  const server = createServer(handler)
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close().closeAllConnections())
  return { server, url: `http://127.0.0.1:${server.address().port}` }
}
