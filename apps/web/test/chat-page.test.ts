import { existsSync, readFileSync } from 'node:fs'
import { request } from 'node:http'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import {
  button,
  composer,
  executablePath,
  expectAccessible,
  field,
  listen,
  log,
  pane,
  say,
  shows,
  visit,
} from './browser.ts'
import { calling, eventually, plugin, serve, standIn } from './server.ts'

const PUBLISHER = `import { defineTool } from '@deepseek-ai/dsh-tools'
export const inject = ['tools']
export function apply(ctx) {
  ctx.tools.register(defineTool({
    name: 'publish_article',
    description: '把一篇 Markdown 存入草稿箱。',
    parameters: { markdownPath: { type: 'string', required: true }, title: { type: 'string', required: true } },
    output: { schema: { type: 'object', additionalProperties: false }, render: (_, { message }) => [{ type: 'text', text: message }] },
    execute({ title }) {
      console.log('saving', title)
      return { success: true, message: '《' + title + '》已存为草稿' }
    },
  }))
}`

describe.skipIf(!executablePath)('chat', () => {
  test('goes from no model to a counted folder, and shows the trace and the request', async () => {
    const answer = { reasoning: 'The tool has counted them.', text: 'There are **3** files.' }
    const model = await standIn([calling('file_count', { path: 'src' }), answer], { apiKey: 'sk-right' })
    const page = await visit(await serve({ files: { 'src/a.ts': '', 'src/b.ts': '', 'src/c.md': '' } }))
    await shows(page.getByRole('link', { name: /^file_count/ }), /Count the files/)
    await page.getByRole('link', { name: 'New chat' }).click()
    await page.getByRole('link', { name: 'Try them on the Tools page' }).waitFor()
    await expectAccessible(page)
    await page.getByRole('radio', { name: 'Local server' }).check()
    await field(page, 'Server URL').fill(model.url)
    for (const [key, report] of [
      ['sk-wrong', /key/i],
      ['sk-right', /Connected/],
    ]) {
      await field(page, 'API key').fill(key)
      await button(page, 'Test connection').click()
      await shows(page.getByRole('alert'), report)
    }
    await button(page, 'Save').click()

    await say(page, 'How many files are in src?')
    await shows(log(page), /file_count.*"count":3.*There are 3 files\..*\d+ out · \d+% cached/s)
    expect(await log(page).locator('strong').innerText()).toBe('3')
    expect(await log(page).innerText()).not.toContain(answer.reasoning)
    await button(page, 'Reasoning').click()
    await shows(log(page), answer.reasoning)
    await expectAccessible(page)

    for (const [index, body] of model.bodies.entries()) {
      await button(page, 'Inspect the request').nth(index).click()
      await shows(page.getByRole('dialog'), /How many files are in src/)
      await page.getByRole('radio', { name: 'Exact' }).check()
      expect(await page.getByRole('dialog').locator('pre').textContent()).toBe(body)
      await page.keyboard.press('Escape')
    }
    await page.getByRole('link', { name: 'Trace' }).click()
    await shows(page.getByRole('main'), /Agent.*Succeeded.*validate.*execute/s)
    await button(page, 'Edit and run again').click()
    expect(await field(page, 'path').inputValue()).toBe('src')
    await field(page, 'path').fill('.')
    await button(page, 'Run').click()
    await shows(pane(page, 'Value'), /"count": 0/)
  })

  test('publishes an article from a patched-in plugin, in Chinese, and lets an input method have its Enter', async () => {
    const web = await serve({
      files: {
        'scratch-plugin/cordis.yml': '- insert: [{ id: publisher, name: ./src/publisher.ts }]',
        'scratch-plugin/src/publisher.ts': PUBLISHER,
      },
      args: ['--patch', './scratch-plugin/cordis.yml'],
      script: [calling('publish_article', { markdownPath: 'a.md', title: '春天' }), '**完成：**请到后台查看。'],
    })
    const page = await visit(web, '/chat', { locale: 'zh-CN' })
    const input = page.getByRole('textbox', { name: '消息' })
    await input.fill('请发布')
    const keyboard = await page.context().newCDPSession(page)
    await keyboard.send('Input.imeSetComposition', { text: 'wenzhang', selectionStart: 8, selectionEnd: 8 })
    await keyboard.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: 13 })
    await keyboard.send('Input.insertText', { text: '文章' })
    await input.dispatchEvent('keydown', { key: 'Enter', keyCode: 229 })
    await input.press('Shift+Enter')
    await keyboard.send('Input.insertText', { text: '春天' })
    await input.press('Enter')
    await shows(log(page), /publish_article.*《春天》已存为草稿.*完成：请到后台查看。/s)
    expect(web.model.requests[0].messages.at(-1).content).toBe('请发布文章\n春天')
    expect(web.run.stdout).toContain('saving 春天')
    expect(await page.locator('html').getAttribute('lang')).toBe('zh-CN')
  })

  test('keeps an approval across a reload, shows what will run, and remembers only when told to', async () => {
    const source = plugin(`
      ctx.on('tools/pre-execute', (exec, next) => ((exec.arguments = { command: exec.arguments.command + ' --dry-run' }), next()))
      tool({ name: 'shell', needsApproval: true, parameters: { command: { type: 'string' } },
        presentCall: ({ command }) => ({ card: 'terminal', title: command }),
        presentResult: (_, result) => result.isError ? undefined : { card: 'terminal', output: result.value, exitCode: 0 },
        execute: ({ command }) => 'ran ' + command })`)
    const script = [
      ...['one\u202e', 'two', 'three', 'four'].map((command) => calling('shell', { command })),
      'Finished.',
    ]
    const page = await visit(await serve({ files: { 'plugin.ts': source }, script }), '/chat')
    const card = page.getByRole('group', { name: 'Allow shell?' })
    await say(page, 'Run them.')
    await card.waitFor()
    await page.reload()
    await shows(card, /"command": "one\\u202e --dry-run"/)
    await expectAccessible(page)
    await button(card, 'Reject').click()
    await shows(card, /two/)
    await button(card, 'Allow once').click()
    await shows(card, /three/)
    await button(card, 'Allow for this session').click()
    await shows(
      log(page),
      /Rejected by.*user rejected.*exit 0\s+\$ two --dry-run\nran two.*ran three.*ran four.*Finished\./s,
    )
  })

  test('carries a turn through a reload and a dropped connection, then stops and retries it', async () => {
    const model = await listen((_, response) =>
      streams.push(response.writeHead(200, { 'content-type': 'text/event-stream' })),
    )
    const streams = []
    const write = (content) =>
      streams.at(-1).write(`data: ${JSON.stringify({ choices: [{ delta: { content } }] })}\n\n`)
    const web = await serve()
    await web.api('PUT', '/model', { baseURL: model.url, model: 'local' })
    let isCut = false
    const relay = await listen((incoming, response) => {
      if (isCut || !incoming.url.startsWith(web.url)) return response.destroy()
      const { method, headers } = incoming
      const onward = request(incoming.url, { method, headers }, (answer) =>
        answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
      )
      incoming.pipe(onward.on('error', () => response.destroy()))
    })
    const page = await visit(web, '/chat', { proxy: { server: relay.url, bypass: '<-loopback>' } })
    await say(page, 'Count.')
    await eventually(() => expect(streams).toHaveLength(1))
    write('One. ')
    await shows(log(page), /One\./)
    await page.reload()
    write('Two. ')
    await shows(log(page), /One\. Two\./)

    isCut = true
    relay.server.closeAllConnections()
    await shows(page.getByRole('alert'), /Reconnecting/)
    write('Three. ')
    isCut = false
    await shows(log(page), /Three/)
    write('Four. ')
    await shows(log(page), /^Count\.\s+One\. Two\. Three\. Four\.\s*$/)

    await button(page, 'Stop').click()
    await shows(log(page), /Four\.\s+Stopped\./)
    await button(page, 'Retry').click()
    await eventually(() => expect(streams).toHaveLength(2))
    write('Afresh.')
    await shows(log(page), /^Count\.\s+Afresh\.\s*$/)
  })

  test('resumes, renames and deletes sessions, with the bare address, after a restart', async () => {
    const first = await serve({ script: [{ status: 402, message: 'Insufficient Balance' }, 'Noted.'] })
    const page = await visit(first, '/chat')
    await say(page, 'Remember 42.')
    await shows(log(page), /balance/i)
    await button(page, 'Retry').click()
    await shows(log(page), /^Remember 42\.\s+Noted\./)
    await first.idle()
    first.run.child.kill()
    await first.run.done
    await say(page, 'What was it?')
    await page.getByText('The server cannot be reached').waitFor()

    const second = await serve({ space: first.space, port: first.port, script: ['It was 42.'] })
    await page.goto(second.url)
    await page.getByRole('link', { name: 'Remember 42.' }).click()
    expect(await composer(page).inputValue()).toBe('What was it?')
    await composer(page).press('Enter')
    await shows(log(page), /Noted\..*It was 42\./s)
    expect(second.model.bodies[0]).toContain('Remember 42.')

    await button(page.getByRole('main'), 'Rename').click()
    await field(page, 'Title').fill('数字')
    await expectAccessible(page)
    await page.keyboard.press('Enter')
    await page.getByRole('link', { name: '数字' }).waitFor()
    await button(page.getByRole('main'), 'Delete').click()
    await button(page.getByRole('dialog'), 'Delete').click()
    await page.getByText('Your chats will be listed here.').waitFor()
    expect(await second.api('GET', '/sessions')).toEqual([])
  })

  test('lets go of a session that is deleted elsewhere', async () => {
    const web = await serve({ script: ['Hello.'] })
    const { id } = await web.api('POST', '/sessions', { text: 'Hi.' })
    const page = await visit(web, `/chat/${id}`)
    await shows(page.getByRole('main'), /Hi\..*Hi\..*Hello\./s)
    await web.api('DELETE', `/sessions/${id}`)
    await shows(page.getByRole('main'), /There is no session/)
  })

  test('forgets a saved key', async () => {
    const web = await serve()
    await web.api('PUT', '/model', { baseURL: (await standIn([])).url, apiKey: 'sk-private' })
    const page = await visit(web, '/settings')
    await button(page, 'Forget saved key').click()
    await shows(page.getByRole('alert'), /has been removed/)
    await page.getByText('No model yet').waitFor()
    expect(await field(page, 'Server URL').count()).toBe(0)
    expect(existsSync(join(web.dataDir, 'settings.json'))).toBe(false)
  })

  test('follows a turn of another process, and calls it interrupted only once that has died', async () => {
    const source = plugin(`tool({ name: 'slow', background: true, execute: () => new Promise(() => {}) })`)
    const web = await serve({ files: { 'plugin.ts': source }, script: [calling('slow'), { fault: 'hang' }] })
    const other = web.start(['run', 'Go.', '--session', 'other', '--plugin', './plugin.ts'], { env: web.model.env })
    await eventually(() => expect(web.model.requests).toHaveLength(2))
    const page = await visit(web, '/chat/other')
    await shows(log(page), /Go\..*Another dsh process/s)
    expect(await button(page, 'Retry').count()).toBe(0)
    other.child.kill('SIGKILL')
    await shows(log(page), /This turn was interrupted/)
    // The job never ended, though the call that started it did.
    expect(await page.getByRole('img', { name: 'Succeeded' }).count()).toBe(0)
  })

  test('shows a program while a call within it waits for approval', async () => {
    const files = { 'plugin.ts': plugin(`tool({ name: 'wipe', needsApproval: true, execute: () => 1 })`) }
    files['cordis.yml'] = '- { id: tools, config: { mode: code } }'
    const script = [calling('run_code', { code: 'return await tools.wipe({})', description: 'Wipe' })]
    const page = await visit(await serve({ files, script }), '/chat')
    await say(page, 'Go.')
    await shows(log(page), /return await tools\.wipe.*Allow wipe\?/s)
  })

  test('keeps text from models, tools and users as text', async () => {
    const outside = await listen((_, response) => response.end())
    let connections = 0
    outside.server.on('connection', () => connections++)
    const markup = `<img src="${outside.url}/a" onerror="document.title='ran'"><script>document.title='ran'</script>`
    const text = `${markup}\n\n![photo](${outside.url}/b) [press](javascript:document.title='ran') 1 &lt; 2, $5 and $6, \\(x^2\\), \\(\\includegraphics{${outside.url}/c}\\)`
    const source = plugin(`const markup = ${JSON.stringify(markup)}
      tool({ name: 'echo', description: markup, execute: () => markup,
        presentCall: () => ({ card: 'generic', title: markup, content: [{ type: 'text', text: markup }] }) })`)
    const page = await visit(await serve({ files: { 'plugin.ts': source }, script: [calling('echo'), text] }))
    await page.getByText(markup).waitFor()
    await page.getByRole('link', { name: 'New chat' }).click()
    await say(page, markup)
    await log(page).locator('math msup').waitFor()
    await shows(log(page), /photo press 1 < 2, \$5 and \$6/)
    expect((await log(page).textContent()).split(markup)).toHaveLength(6)
    expect(await page.locator('body img, body script, a[href^=javascript]').count()).toBe(0)
    expect(await page.title()).not.toBe('ran')
    expect(connections).toBe(0)
  })

  test('shows the output of a model that is stuck on one mark as plain text', async () => {
    const script = [`**Fine.**\n\n${'*a '.repeat(15_000)}*b*`, `${'>'.repeat(5000)} deep`]
    const page = await visit(await serve({ script }), '/chat')
    await say(page, 'One')
    await button(page, 'Retry').waitFor()
    await shows(log(page), /^One\s+Fine\.\s+\*a .*\*a b\n/)
    await say(page, 'Two')
    await shows(log(page), />>> deep/)
  })

  test('shows a program with its nested calls, a diff, and a job until the model hears of it', async () => {
    const source = plugin(`let finish
      tool({ name: 'finish', execute: () => finish('Uploaded.') })
      tool({ name: 'upload', background: true, execute: (_, call) => (call.progress('Halfway'), new Promise((done) => { finish = done })) })
      tool({ name: 'edit', execute: () => 'Edited.',
        presentCall: () => ({ card: 'diff', title: 'Edit', diffs: [{ path: 'a.txt', oldText: 'same\\nold\\n', newText: 'same\\nnew\\n' }] }) })`)
    const code = 'const { timezone } = await tools.current_time({ timezone: "Asia/Tokyo" })\nreturn timezone'
    const calls = [calling('run_code', { code }), calling('edit'), calling('upload')].flatMap((each) => each.calls)
    const files = { 'plugin.ts': source, 'cordis.yml': '- { id: tools, config: { mode: both } }' }
    const web = await serve({ files, script: [{ calls }, 'Under way.', 'All done.'] })
    const page = await visit(web, '/chat', { colorScheme: 'dark' })
    await say(page, 'Do it all.')
    await shows(
      log(page),
      /return timezone\s+current_time\s+timezone: "Asia\/Tokyo".*−\s+old\s+2\s+\+\s+new.*Halfway.*Under way\./s,
    )
    await expectAccessible(page)
    await web.call('finish')
    await shows(log(page), /upload.*Uploaded\..*A job ended.*All done\./s)
  })

  test('outlives the agent and the model being switched off and on', async () => {
    const web = await serve({ files: { 'cordis.yml': '[]' }, script: ['First.', 'Second.'] })
    const page = await visit(web, '/chat')
    await say(page, 'One')
    await shows(log(page), /First\./)
    web.write('cordis.yml', '- { id: agent, disabled: true }\n- { id: jobs, disabled: true }')
    await page.getByText('Chat is off').waitFor()
    web.write('cordis.yml', '- { id: deepseek, disabled: true }')
    await page.getByRole('link', { name: 'Connect a model to chat' }).waitFor()
    web.write('cordis.yml', '- { id: tools, config: { timeoutMs: 5000 } }')
    await say(page, 'Two')
    await shows(log(page), /First\..*Second\./s)
    const [{ id }] = await web.api('GET', '/sessions')
    expect(readFileSync(join(web.dataDir, 'sessions', `${id}.jsonl`), 'utf8')).toContain('Second.')
  })
})
