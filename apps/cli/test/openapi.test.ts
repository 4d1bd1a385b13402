import { startStandIn } from '@x/stand-in'
import { expect, it, onTestFinished, vi } from 'vitest'
import { answering, serve } from '../../../packages/openapi/test/support.ts'
import { workspace } from '../../../test/cli.ts'

const documentFor = (url) => `openapi: 3.1.0
servers: [{ url: "${url}" }]
paths:
  /orders/{id}:
    parameters: [{ name: id, in: path, required: true, schema: { type: integer, format: int64 } }]
    get:
      operationId: getOrder
      summary: Read an order
      responses: { 200: { content: { application/json: { schema: { properties: { tea: { type: string } } } } } } }
    delete: { operationId: cancelOrder, summary: Cancel an order }
`

async function shop(patch = '[]') {
  const api = await serve(answering(200, { tea: '绿茶' }))
  return { ...api, ...workspace({ 'shop.v2.yaml': documentFor(api.url), 'cordis.yml': patch }) }
}

it('calls an operation of the document that --openapi names', async () => {
  const { dsh, requests } = await shop()
  expect(await dsh(['call', 'shop__getOrder', 'id=7', '--openapi', 'shop.v2.yaml'])).toMatchObject({
    status: 0,
    stdout: '{"tea":"绿茶"}\n',
    stderr: '',
  })
  expect(requests).toMatchObject([{ method: 'GET', url: '/orders/7' }])
})

it('takes an address and headers, for one document only', async () => {
  const [{ dsh }, other] = [await shop(), await serve()]
  const flags = ['--openapi', 'shop.v2.yaml', '--api-url', `${other.url}/v2`, '--api-header', 'X-Key: a:b']
  await dsh(['call', 'shop__cancelOrder', 'id=7', '--yes', ...flags])
  expect(other.requests).toMatchObject([{ method: 'DELETE', url: '/v2/orders/7', headers: { 'x-key': 'a:b' } }])
  expect((await dsh(['tools', ...flags, '--openapi', 'b.yaml'])).stderr).toContain('go with exactly one --openapi')
})

it.each([
  [
    'search',
    [
      { name: 'search_tools', arguments: { query: 'read order' } },
      { name: 'call_tool', arguments: { name: 'shop__getOrder', arguments: { id: 7 } } },
    ],
    '"name\\":\\"shop__getOrder',
  ],
  [
    'code',
    [{ name: 'run_code', arguments: { code: 'return (await tools.shop__getOrder({ id: 7 })).tea' } }],
    'Promise<{ tea?: string }>',
  ],
])('gives a model the operations in the mode %s', async (mode, calls, told) => {
  const { dsh } = await shop(`- { id: tools, config: { mode: ${mode} } }`)
  const model = await startStandIn((_, index) => (calls[index] ? { calls: [calls[index]] } : 'Done.'))
  onTestFinished(model.close)
  await dsh(['run', 'go', '--openapi', 'shop.v2.yaml', '--patch'], { env: model.env })
  expect(JSON.stringify(model.requests)).toContain(told)
  expect(model.requests.at(-1).messages.at(-1).content).toContain('绿茶')
})

it("does not pass an MCP client's token on to the API", async () => {
  const { start, requests } = await shop()
  const run = start(['mcp', '--port', '0', '--openapi', 'shop.v2.yaml'], { env: { DSH_TOKEN: 'of-the-client' } })
  const [url] = await vi.waitUntil(() => /http:\S+\/mcp/.exec(run.stdout + run.stderr), { timeout: 30_000 })
  const headers = {
    authorization: 'Bearer of-the-client',
    'content-type': 'application/json',
    accept: 'application/json, text/event-stream',
  }
  const post = (method, params) =>
    fetch(url, { method: 'POST', headers, body: JSON.stringify({ jsonrpc: '2.0', id: method, method, params }) })
  const opened = await post('initialize', {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 'test', version: '1' },
  })
  headers['mcp-session-id'] = opened.headers.get('mcp-session-id')
  const response = await post('tools/call', { name: 'shop__getOrder', arguments: { id: 7 } })
  expect(await response.text()).toContain('绿茶')
  expect(JSON.stringify(requests)).not.toContain('of-the-client')
})
