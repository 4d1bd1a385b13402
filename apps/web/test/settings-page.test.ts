import { describe, expect, test } from 'vitest'
import { button, executablePath, field, listen, shows, visit } from './browser.ts'
import { eventually, serve, standIn } from './server.ts'

describe.skipIf(!executablePath)('Test connection', () => {
  test('fails a wrong key where the list of models is public, in Chinese', async () => {
    const { url } = await listen(({ method, headers }, response) => {
      if (method === 'GET') return response.end(JSON.stringify({ data: [{ id: 'qwen3' }, { id: 'glm4' }] }))
      if (headers.authorization !== 'Bearer sk-right') return response.writeHead(401).end('{"error":"Invalid API Key"}')
      response.writeHead(200, { 'content-type': 'text/event-stream' })
      response.end('data: {"choices":[{"delta":{"content":"Hi"},"finish_reason":"stop"}]}\n\ndata: [DONE]\n\n')
    })
    const page = await visit(await serve(), '/settings', { locale: 'zh-CN' })
    const expectResult = async (text) => {
      await button(page, '测试连接').click()
      await shows(page.getByRole('alert'), text)
    }
    await expectResult(/^DeepSeek 需要 API 密钥。/)
    await page.getByRole('radio', { name: '本地服务器' }).check()
    await field(page, '服务器地址').fill(url)
    await field(page, 'API 密钥').fill('sk-wrong')
    await expectResult(/请从它的模型中选择一个/)
    await button(page, 'glm4').click()
    await expectResult(/^服务器不接受这个 API 密钥。.*Invalid API Key/s)
    await field(page, 'API 密钥').fill('sk-right')
    await expectResult(`已连接到 ${url}。`)
  })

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
