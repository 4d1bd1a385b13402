import { expect, test } from 'vitest'
import { protectedServer } from '../../../packages/mcp/test/authorization-server.ts'
import { button, executablePath, expectAccessible, shows, visit } from './browser.ts'
import { serve } from './server.ts'

test.skipIf(!executablePath)('a button logs in to an MCP server, and another logs out', async () => {
  const { url } = await protectedServer()
  const row = { id: 'mcp', name: '@x/mcp', config: { servers: { 知识库: { url, trust: true } } } }
  const web = await serve({ files: { 'cordis.yml': JSON.stringify([{ insert: [row] }]) } })
  const page = await visit(web, '/plugins')
  const server = page.getByRole('listitem').filter({ has: page.getByText('知识库', { exact: true }) })
  await shows(server, 'Needs a login')
  await expectAccessible(page)

  const opened = page.context().waitForEvent('page')
  await button(server, 'Log in').click()
  await shows((await opened).locator('body'), '已登录 知识库')
  await shows(server, 'Connected')
  expect((await web.call('知识库__search')).outcome).toMatchObject({ content: { text: 'found' } })

  await button(server, 'Log out').click()
  await shows(server, 'Needs a login')
})
