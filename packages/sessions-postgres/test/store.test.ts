import { setTimeout } from 'node:timers/promises'
import { createAgents } from '@x/agent'
import { defineTool } from '@x/dsh-tools'
import { startStandIn } from '@x/stand-in'
import { scriptedModel, sessionStoreSuite } from '@x/testing'
import pg from 'pg'
import { afterAll, describe, expect, it, onTestFinished, vi } from 'vitest'
import { calling, eventually, plugin, serve } from '../../../apps/web/test/server.ts'
import { workspace } from '../../../test/cli.ts'
import postgresSessions, { PostgresSessions } from '../src/index.ts'
import { sql, startPostgres } from './database.mjs'

const postgres = await startPostgres()
const urls = {
  directly: await postgres.newDatabase(),
  'through a transaction pooler': await postgres.pooled(await postgres.newDatabase()),
}
afterAll(() => postgres.close())

function poolFor(connectionString) {
  const pool = new pg.Pool({ connectionString }).on('error', () => {})
  onTestFinished(() => pool.end())
  return pool
}

async function agentsOn(config, script, ...tools) {
  const model = scriptedModel(script)
  const agents = await createAgents({ model, plugins: [[postgresSessions, config], ...tools] })
  onTestFinished(() => agents.ctx.fiber.dispose())
  return { agents, model }
}

const call = (name) => ({ calls: [{ name }] })
const tool = (name, execute) => defineTool({ name, description: name, execute })

describe.each(['directly', 'through a transaction pooler'])('%s', (way) => {
  for (const { name, run } of sessionStoreSuite) it(name, () => run(new PostgresSessions(poolFor(urls[way]))))
})

it('makes its tables once when many start together', async () => {
  const url = await postgres.newDatabase()
  const stores = Array.from({ length: 10 }, () => new PostgresSessions(poolFor(url)))
  expect(await Promise.all(stores.map((store) => store.list()))).toEqual(stores.map(() => []))
  expect(await sql(url, 'SELECT version FROM dsh_migrations')).toEqual([{ version: 1 }])
})

it('leaves alone the tables of a later release', async () => {
  const url = await postgres.newDatabase()
  await sql(url, 'CREATE TABLE dsh_migrations AS SELECT 2 AS version')
  await expect(new PostgresSessions(poolFor(url)).list()).rejects.toThrow('tables have version 2')
})

it('holds no connection during a turn, so more turns than connections run at once', async () => {
  let arrived = 0
  let open = (_) => {}
  const gate = new Promise((resolve) => {
    open = resolve
  })
  const meet = tool('meet', () => (++arrived === 12 ? open('met') : undefined) ?? gate)
  const script = ({ messages }) => (messages.length === 1 ? call('meet') : 'Done.')
  const { agents } = await agentsOn({ url: urls['through a transaction pooler'] }, script, meet)
  const turns = await Promise.all(Array.from({ length: 12 }, () => agents.create().run('go')))
  expect(turns.map(({ text }) => text)).toEqual(Array(12).fill('Done.'))
})

it('renews its lease for as long as it is held', async () => {
  const store = new PostgresSessions(poolFor(urls.directly), 3000)
  const lease = await store.acquire('long')
  await setTimeout(3500)
  expect(await store.isBusy('long')).toBe(true)
  await lease.release()
})

it('starts no nested call from a body that was held up past the lease', async () => {
  const ran = []
  const outer = tool('outer', (_, ctx) => {
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 30_000 })
    return ctx.tools.execute('inner').finally(() => vi.useRealTimers())
  })
  const { agents, model } = await agentsOn(
    { url: urls.directly },
    [call('outer'), 'Sorry.'],
    outer,
    tool('inner', () => ran.push('inner')),
  )
  await agents.create().run('go')
  expect([ran, JSON.stringify(model.requests[1].messages)]).toEqual([[], expect.stringContaining('lost the session')])
})

it("resumes NUL and lone surrogates as they were, on the app's own pool, which it leaves open", async () => {
  const pool = poolFor(urls.directly)
  const text = 'a\0b \ud83d 中文'
  const first = await agentsOn({ pool }, [text])
  await first.agents.create({ session: 'awkward' }).run(text)
  await first.agents.ctx.fiber.dispose()
  const { agents, model } = await agentsOn({ pool }, ['Yes.'])
  await agents.create({ session: 'awkward' }).run('Still there?')
  expect(model.requests[0].messages.map(({ content }) => content[0].text)).toEqual([text, text, 'Still there?'])
})

it('logs the cancelled call and frees the session when the app shuts down in a turn', async () => {
  const store = new PostgresSessions(poolFor(urls.directly))
  const hang = tool('hang', () => new Promise(() => setImmediate(() => agents.ctx.fiber.dispose())))
  const { agents } = await agentsOn({ url: urls.directly }, [call('hang')], hang)
  expect((await agents.create({ session: 'deploy' }).run('go')).reason).toBe('aborted')
  const { records } = await store.read('deploy')
  expect([records.at(-2).error.code, await store.isBusy('deploy')]).toEqual(['ABORTED', false])
})

it('serves dsh run and dsh sessions', async () => {
  const model = await startStandIn(['One.', 'Two.'])
  onTestFinished(() => model.close())
  const row = { id: 'sessions', name: '@x/sessions-postgres', config: { url: await postgres.newDatabase() } }
  const { dsh } = workspace({ 'db.yml': JSON.stringify([{ insert: [row] }]) })
  const run = (...args) => dsh([...args, '--patch', 'db.yml'], { env: model.env })
  await run('run', '你好', '--session', 's', '--user', 'ada')
  expect((await run('run', 'Again', '--session', 's', '--user', 'ada')).stdout).toBe('Two.\n')
  expect([model.requests[1].messages.length, (await run('sessions')).stdout]).toEqual([
    4,
    expect.stringMatching(/^s .* ada +你好/),
  ])
  expect((await dsh(['sessions'])).stdout).toBe('')
})

it('serves the Web UI, whose open ask outlives the server', async () => {
  const row = { id: 'sessions', name: '@x/sessions-postgres', config: { url: await postgres.newDatabase() } }
  const files = {
    'cordis.yml': JSON.stringify([{ insert: [row] }]),
    'plugin.ts': plugin("tool({ name: 'refund', needsApproval: true, execute: () => 'Refunded.' })"),
  }
  const first = await serve({ files, script: [calling('refund')] })
  const { id } = await first.api('POST', '/sessions', { text: '请退款' })
  await first.asked()
  await first.idle()

  const { api, asked } = await first.restart({ signal: 'SIGKILL', script: ['Done.'] })
  expect(await api('GET', '/sessions')).toMatchObject([{ id, title: '请退款' }])
  await api('POST', `/approvals/${(await asked()).id}`, { answer: 'allowed-once' })
  await eventually(async () =>
    expect(JSON.stringify(await api('GET', `/sessions/${id}`))).toMatch(/Refunded\..*Done\./),
  )
})

it.each([
  ['neither a url nor a pool', {}, 'either a url or a pool'],
  ['the address of another database', { url: 'mysql://root:secret@127.0.0.1/app' }, 'must look like postgres://'],
])('refuses %s', async (_, config, message) => {
  await expect(agentsOn(config, [])).rejects.toThrow(message)
})

it('fails the turn clearly while the database is down, runs no call unlogged, and goes on afterwards', async () => {
  const ran = []
  const tools = [
    tool('first', () => postgres.goDown().then(() => ran.push('first'))),
    tool('second', () => ran.push('second')),
  ]
  const script = [{ calls: [{ name: 'first' }, { name: 'second' }] }, 'Sorry.']
  const { agents, model } = await agentsOn({ url: urls.directly }, script, ...tools)
  const agent = agents.create()
  const failure = { code: 'SESSION_STORE_FAILED', message: expect.stringContaining('PostgreSQL') }
  expect([(await agent.run('go')).error, (await agent.run('again')).error, ran]).toEqual([failure, failure, ['first']])

  await postgres.comeBack()
  expect((await agent.retry()).text).toBe('Sorry.')
  expect(JSON.stringify(model.requests[1].messages)).toMatch(/outcome is unknown.*never started/)
})
