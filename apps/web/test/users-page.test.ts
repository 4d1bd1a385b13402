import { describe, expect, test } from 'vitest'
import {
  button,
  composer,
  executablePath,
  expectAccessible,
  field,
  hasValue,
  log,
  outcome,
  say,
  shows,
  visit,
} from './browser.ts'
import { calling, eventually, plugin, serve } from './server.ts'

const files = {
  'plugin.ts': plugin(`tool({ name: 'whoami', execute: (_, { user }) => [user?.id ?? null, user?.role ?? null] })
    tool({ name: 'payroll', visibleTo: (user) => user?.role === 'manager', execute: () => 1 })`),
}

async function runAs(page, text) {
  await field(page, 'Run as').fill(text)
  await field(page, 'Run as').press('Enter')
}

describe.skipIf(!executablePath)('Run as', () => {
  test('decides which tools are listed, and whom a form’s call is for', async () => {
    const web = await serve({ files })
    const page = await visit(web)
    const payroll = page.getByRole('link', { name: /^payroll/ })
    await page.getByRole('link', { name: /^whoami/ }).waitFor()
    expect(await payroll.count()).toBe(0)
    await runAs(page, '{"id":"张三","role":"manager"}')
    await payroll.click()
    await expectAccessible(page)
    await runAs(page, '李四')
    await page.getByText('There is no tool named “payroll”').waitFor()

    await page.goto(`${web.url}/tools/whoami`)
    await button(page, 'Run').click()
    await hasValue(page, ['李四', null])
    await shows(outcome(page).getByRole('status'), /李四/)
    await field(page, 'Run as').fill('')
    await button(page, 'Run').click()
    await hasValue(page, [null, null])

    await runAs(page, '{"id": 7}')
    await button(page, 'Run').click()
    await shows(page.getByRole('alert'), /JSON whose "id" is text/)
    expect(await field(page, 'Run as').getAttribute('aria-invalid')).toBe('true')
    expect((await web.api('GET', '/state')).calls).toHaveLength(2)
  })

  test('is shown where evals are run, and decides whose examples they are', async () => {
    const source = plugin(`tool({ name: 'payroll', examples: [{ ask: '发工资', arguments: {} }],
      visibleTo: (user) => user?.id === '张三', execute: () => 1 })`)
    const page = await visit(await serve({ files: { 'plugin.ts': source } }), '/evals')
    await runAs(page, '张三')
    await page.getByText('发工资').waitFor()
    await runAs(page, '')
    await page.getByText('发工资').waitFor({ state: 'detached' })
  })

  test('starts from --user, and tells the page only that user’s id', async () => {
    const web = await serve({ files, args: ['--user', '{"id":"ada","role":"manager","token":"s3cret"}'] })
    const page = await visit(web, '/tools/whoami')
    expect(await field(page, 'Run as').inputValue()).toBe('ada')
    await runAs(page, 'bo')
    await runAs(page, 'ada')
    await button(page, 'Run').click()
    await hasValue(page, ['ada', 'manager'])
    expect(JSON.stringify([await web.call('whoami'), await web.api('GET', '/state')])).not.toContain('s3cret')
  })

  test('keeps each user’s sessions apart, and follows an edit of the user’s fields', async () => {
    const script = ({ messages }) => (messages.at(-1).role === 'user' ? calling('whoami') : 'Done.')
    const web = await serve({ files, script })
    const page = await visit(web, '/chat')
    await runAs(page, 'ada')
    await say(page, 'Who am I?')
    await shows(log(page), /\["ada",null\].*Done/s)
    await runAs(page, '{"id":"ada","role":"manager"}')
    await say(page, 'And now?')
    await shows(log(page), /\["ada","manager"\].*Done/s)

    await composer(page).fill('Let me in.')
    await runAs(page, 'bo')
    await page.getByText('Your chats will be listed here.').waitFor()
    expect(await button(page, 'Send').isDisabled()).toBe(true)
    await expectAccessible(page)
    const id = page.url().split('/').at(-1)
    expect((await web.send('POST', `/sessions/${id}/messages`, { text: 'As no user.' })).status).toBe(403)
    await button(page, 'Run as ada').click()
    await page.getByRole('link', { name: 'Who am I?' }).waitFor()
    await eventually(async () => expect(await button(page, 'Send').isEnabled()).toBe(true))
  })
})
