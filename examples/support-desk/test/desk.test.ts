import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import { chromium } from 'playwright-core'
import { expect, it, onTestFinished, vi } from 'vitest'
import { sql, startPostgres } from '../../../packages/sessions-postgres/test/database.mjs'
import { startStandIn } from '../../../packages/stand-in/dist/index.js'
import { findProgram } from '../../../test/programs.ts'

const executablePath = findProgram('chromium')
const hasPostgres = findProgram('initdb')

/** Sorts a ticket, looks orders up, refunds the order that a message names, and repeats what a tool said. */
function clerk({ messages, tools }) {
  const { role, content } = messages.at(-1)
  const calling = (name, args) => ({ calls: [{ name, arguments: args }] })
  if (tools.some((tool) => tool.function.name === 'final_answer')) {
    return calling('final_answer', { topic: 'refund', urgency: 'high', summary: '茶壶碎了' })
  }
  if (role === 'tool') return `The system says: ${content}`
  const id = /order (\d+)/.exec(content)?.[1]
  return id ? calling('refund', { id }) : calling('my_orders', {})
}

async function startModel() {
  const model = await startStandIn(clerk)
  onTestFinished(model.close)
  return model
}

async function startServer(env) {
  const options = {
    cwd: fileURLToPath(new URL('..', import.meta.url)),
    env: { PATH: process.env.PATH, PORT: '0', ...env },
  }
  const child = spawn(process.execPath, ['--import', 'tsx', 'src/server.ts'], options)
  const exited = once(child, 'exit')
  const chunks = []
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => chunks.push(chunk))
  const output = () => chunks.join('')
  async function kill() {
    child.kill('SIGKILL')
    await exited
  }
  onTestFinished(kill)
  await vi.waitUntil(() => output().includes('The desk is at') || child.exitCode !== null, 90_000)
  expect(output()).toMatch(/^The desk is at/)
  return { url: /http:\S+/.exec(output())[0], kill }
}

it.skipIf(!executablePath || !hasPostgres)(
  'refunds once, when one server takes the ask, both are killed, and another takes the answer',
  async () => {
    const [model, postgres] = [await startModel(), await startPostgres()]
    onTestFinished(postgres.close)
    const env = { ...model.env, DATABASE_URL: await postgres.newDatabase() }
    const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] })
    onTestFinished(() => browser.close())
    const errors = []
    async function signIn(url, name) {
      const page = await browser.newPage()
      page.on('pageerror', (error) => errors.push(error))
      await page.goto(url)
      await page.getByPlaceholder('Name').fill(name)
      await page.getByPlaceholder('Password').fill('demo')
      await page.getByRole('button', { name: 'Sign in' }).click()
      await page.getByRole('button', { name: 'Sign out' }).waitFor()
      return page
    }

    const before = await Promise.all([startServer(env), startServer(env)])
    const ada = await signIn(before[0].url, 'ada')
    await ada.getByPlaceholder('How can we help?').fill('茶壶碎了 <b>!</b> Please refund order 7')
    await ada.getByRole('button', { name: 'Open a ticket' }).click()
    await ada.getByText('[refund: waiting for a manager]').waitFor()
    const max = await signIn(before[1].url, 'max')
    await max.getByText('Refund $40 for the Teapot. For ada: 茶壶碎了 (refund, high)').waitFor()
    expect(await sql(env.DATABASE_URL, 'SELECT id FROM refunds')).toEqual([])

    await Promise.all(before.map(({ kill }) => kill()))
    const after = await Promise.all([startServer(env), startServer(env)])
    await ada.goto(after[0].url)
    await ada.getByRole('button', { name: '茶壶碎了' }).click()
    await ada.getByText('[refund: waiting for a manager]').waitFor()
    await ada.getByText('茶壶碎了 <b>!</b>').waitFor()
    await max.goto(after[1].url)
    await max.getByRole('button', { name: 'Approve' }).click()
    await max.getByText('Nothing waits for you.').waitFor()

    await ada.getByText('The system says: Refunded $40 for the Teapot.').waitFor()
    await ada.getByPlaceholder('Your reply').fill('What have I bought?')
    await ada.getByRole('button', { name: 'Send' }).click()
    await ada.getByText('"item":"Teapot","total":40,"refunded":true').waitFor()
    expect(await sql(env.DATABASE_URL, 'SELECT id FROM refunds')).toEqual([{ id: 7 }])
    expect([errors, model.refused]).toEqual([[], []])
  },
  240_000,
)

it('keeps each user to their own orders and tickets, on files and over MCP', async () => {
  const model = await startModel()
  const { url } = await startServer({ ...model.env, DATA_DIR: join(process.env.DSH_DATA_DIR, 'desk') })
  const request = (token, path, body) =>
    fetch(url + path, {
      method: body ? 'POST' : 'GET',
      body: JSON.stringify(body),
      headers: {
        authorization: `Bearer ${token}`,
        'content-type': 'application/json',
      },
    })
  const json = async (...args) => (await request(...args)).json()
  const text = async (...args) => (await request(...args)).text()
  const status = async (...args) => (await request(...args)).status
  const tokenOf = async (id) => (await json('', '/api/sign-in', { id, password: 'demo' })).token
  const [ada, bo, max] = await Promise.all(['ada', 'bo', 'max'].map(tokenOf))
  const saying = (text) => ({ messages: [{ role: 'user', parts: [{ type: 'text', text }] }] })

  expect(await status('', '/api/sign-in', { id: 'ada', password: 'wrong' })).toBe(401)
  const ticket = `/api/tickets/${(await json(ada, '/api/tickets', { text: 'Broken.' })).id}`
  expect(await text(ada, ticket, saying('Refund order 9'))).toContain('You have no order 9.')
  expect(await text(ada, ticket, saying('Refund order 7'))).toContain('tool-approval-request')
  expect(await json(bo, '/api/tickets')).toEqual([])
  expect([await status(bo, ticket), await status(bo, ticket, saying('Hi.'))]).toEqual([404, 403])

  const [{ id }] = await json(max, '/api/asks')
  const ownAnswer = { role: 'assistant', parts: [{ state: 'approval-responded', approval: { id, approved: true } }] }
  expect(await status(ada, ticket, { messages: [ownAnswer] })).toBe(403)
  expect([await status(ada, '/api/asks'), await status(ada, `/api/asks/${id}`, { approved: true })]).toEqual([403, 403])
  expect((await json(max, `/api/asks/${id}`, { approved: false })).text).toContain('rejected')
  expect(await status(max, `/api/asks/${id}`, { approved: true })).toBe(409)

  async function callAs(token, name, args) {
    const client = new Client({ name: 'test', version: '1' })
    const requestInit = { headers: { authorization: `Bearer ${token}` } }
    await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', url), { requestInit }))
    return (await client.callTool({ name, arguments: args }).finally(() => client.close())).content[0].text
  }
  expect(await status('', '/mcp', {})).toBe(401)
  expect(JSON.parse(await callAs(bo, 'my_orders', {}))).toEqual([
    { id: 9, item: '青花瓷茶杯', total: 18, refunded: false },
  ])
  expect(await callAs(ada, 'refund', { id: 7 })).toContain('it needs approval')
}, 120_000)
