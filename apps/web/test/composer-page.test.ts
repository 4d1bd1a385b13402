import { describe, expect, test } from 'vitest'
import { button, composer, executablePath, expectAccessible, log, say, shows, visit } from './browser.ts'
import { calling, eventually, serve } from './server.ts'

const PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=='
const GIF = 'R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7'
const CLIPBOARD = { permissions: ['clipboard-read', 'clipboard-write'] }

const png = (name, buffer) => ({ name, mimeType: 'image/png', buffer })

async function attach(page, ...files) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Attach an image').click()])
  await chooser.setFiles(files)
}

async function paste(page, texts = {}) {
  await page.evaluate(
    ([data, texts]) => {
      const parts = { 'image/png': Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0)), ...texts }
      const blobs = Object.entries(parts).map(([type, part]) => [type, new Blob([part], { type })])
      return navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))])
    },
    [PNG, texts],
  )
  await composer(page).press('ControlOrMeta+V')
}

describe.skipIf(!executablePath)('the message box', () => {
  test('sends attached and pasted images, with or without text', async () => {
    const web = await serve({ script: ['A dot.', 'Another.'] })
    const page = await visit(web, '/chat', CLIPBOARD)
    await attach(page, png('其实是动图.png', Buffer.from(GIF, 'base64')), png('spare.png', Buffer.from(PNG, 'base64')))
    await button(page, 'Remove spare.png').click()
    await expectAccessible(page)
    await say(page, '这是什么？')
    await shows(log(page), /A dot/)
    expect(web.model.requests[0].messages.at(-1).content).toEqual([
      { type: 'text', text: '这是什么？' },
      { type: 'image_url', image_url: { url: `data:image/gif;base64,${GIF}` } },
    ])

    await paste(page)
    await button(page, 'Remove image.png').waitFor()
    await button(page, 'Send').click()
    await shows(log(page), /Another/)
    expect(web.model.requests[1].messages.at(-1).content).toEqual([
      { type: 'image_url', image_url: { url: expect.stringMatching(/^data:image\/png;base64,/) } },
    ])
    await page.reload()
    await eventually(async () => expect(await log(page).getByAltText('Image').count()).toBe(2))
  })

  test('refuses what is no image or is too large, and pastes a spreadsheet’s cells as text', async () => {
    const page = await visit(await serve({ script: [] }), '/chat', CLIPBOARD)
    await attach(
      page,
      png('notes.png', Buffer.from('Just text.')),
      png('cut.png', Buffer.from(PNG, 'base64').subarray(0, 20)),
      png('huge.png', Buffer.alloc(12 * 2 ** 20 + 1)),
    )
    await shows(
      page.getByRole('alert'),
      /“notes.png” is not a PNG.*“cut.png” is not.*“huge.png” was not attached.*12 MB/,
    )
    await paste(page, { 'text/plain': 'A1', 'text/html': '<table><tr><td>A1</td></tr></table>' })
    expect(await composer(page).inputValue()).toBe('A1')
    expect(await page.locator('.thumbnails').count()).toBe(0)
  })

  test('takes a dropped image, and says before sending that the model reads none', async () => {
    const files = { 'cordis.yml': '- { id: deepseek, config: { images: false } }' }
    const page = await visit(await serve({ files, script: [] }), '/chat')
    const dataTransfer = await page.evaluateHandle((data) => {
      const transfer = new DataTransfer()
      transfer.items.add(new File([Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))], 'dot.png'))
      return transfer
    }, PNG)
    await composer(page).dispatchEvent('drop', { dataTransfer })
    await button(page, 'Remove dot.png').waitFor()
    await shows(page.getByRole('status'), /placeholder, not the image/)
  })

  test('copies every step of a turn, also those that are not loaded, and no other turn', async () => {
    const steps = Array.from({ length: 45 }, (_, n) => ({ text: `Step ${n}.`, ...calling('absent', { n }) }))
    const files = { 'cordis.yml': '- { id: agent, config: { maxSteps: 50 } }' }
    const web = await serve({ files, script: ['Another turn.', ...steps, 'Done.'] })
    const { id } = await web.api('POST', '/sessions', { text: 'One.' })
    await web.idle()
    await web.api('POST', `/sessions/${id}/messages`, { text: 'Two.' })
    await web.idle()
    const page = await visit(web, `/chat/${id}`, CLIPBOARD)
    await button(page, 'Copy').last().click()
    await button(page, 'Copied').waitFor()
    const copied = await page.evaluate(() => navigator.clipboard.readText())
    expect(copied.split(/\s{2,}/)).toEqual([...steps.map(({ text }) => text), 'Done.'])
  })

  test('stops saying that the server cannot be reached once it is back', async () => {
    const web = await serve({ script: ['Hello.'] })
    const { id } = await web.api('POST', '/sessions', { text: 'Hi.' })
    const page = await visit(web, `/chat/${id}`)
    const complaints = page.getByText('The server cannot be reached')
    await button(page, 'Retry').waitFor()
    await web.restart({
      script: [],
      async whileDown() {
        await say(page, 'Still there?')
        await complaints.waitFor()
      },
    })
    await complaints.waitFor({ state: 'detached' })
    expect(await composer(page).inputValue()).toBe('Still there?')
  })
})
