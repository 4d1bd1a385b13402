// The folder was written by release 0.1.0 itself, against stand-ins. Never edit it: users' folders do not change either.
import { cpSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { startStandIn } from '@x/stand-in'
import { expect, it, onTestFinished, vi } from 'vitest'
import { openDoor } from '../../../packages/door/src/index.ts'
import { Ledger } from '../../../packages/plugin-wechat-publisher/src/publish/ledger.ts'
import { redisServer, startHost, startRedis, until } from '../../../packages/queue/test/rig.ts'
import { workspace } from '../../../test/cli.ts'
import { createDsh } from '../src/index.ts'

const RELEASE = fileURLToPath(new URL('fixtures/release-0.1.0', import.meta.url))
const released = (file) => readFileSync(join(RELEASE, 'data', file), 'utf8')
/** By session, what 0.1.0 sent to the model when it was resumed with "继续". */
const NEXT_MESSAGES = JSON.parse(readFileSync(join(RELEASE, 'next-messages.json'), 'utf8'))

/** A copy of the folder, for the command and for this process. */
function upgraded(files) {
  const space = workspace(files)
  cpSync(join(RELEASE, 'data'), space.dataDir, { recursive: true })
  vi.stubEnv('DSH_DATA_DIR', space.dataDir)
  onTestFinished(() => vi.unstubAllEnvs())
  return { ...space, stored: (file) => readFileSync(join(space.dataDir, file), 'utf8') }
}

async function boot(script = []) {
  const model = await startStandIn(script)
  const ctx = await createDsh({ patch: [{ id: 'deepseek', config: { baseURL: model.url } }] })
  onTestFinished(async () => {
    await ctx.fiber.dispose()
    await model.close()
  })
  return { ctx, model }
}

it('lists the sessions with their titles', async () => {
  const { stdout } = await upgraded().dsh(['sessions', '--json'])
  expect(Object.fromEntries(JSON.parse(stdout).map(({ id, title }) => [id, title]))).toEqual({
    问候: '给小明的问候',
    render: 'Render a frame.',
  })
})

it.each(['问候', 'render'])('resumes the session %s byte for byte, and only adds to its log', async (session) => {
  const { stored } = upgraded()
  const { ctx, model } = await boot(['好的。'])
  const log = released(`sessions/${session}.jsonl`)
  const { cwd } = JSON.parse(log.split('\n')[0])
  expect(await ctx.agents.create({ session, cwd }).run('继续')).toMatchObject({ reason: 'stop', text: '好的。' })
  // What follows is news, such as a change of the prompt.
  const sent = model.requests[0].messages.slice(0, NEXT_MESSAGES[session].length)
  expect(JSON.stringify(sent)).toBe(JSON.stringify(NEXT_MESSAGES[session]))
  expect(stored(`sessions/${session}.jsonl`).slice(0, log.length)).toBe(log)
})

it("gives a model the whole of a large result, and a plugin its session's events", async () => {
  upgraded()
  const { ctx, model } = await boot([
    { calls: [{ name: 'read_result', arguments: { id: '6c4e385a886050f9' } }] },
    '好。',
  ])
  const agent = ctx.agents.create({ session: '问候' })
  expect(agent.session.events).toMatchObject([{ type: 'notes/saved', data: { stars: 3 } }])
  await agent.run('全文是什么？')
  const greetings = Array.from({ length: 120 }, (_, n) => `${n + 1}. 你好，小明！`)
  expect(model.requests[1].messages.at(-1).content).toContain(greetings.join('\n'))
})

it('uses the saved model settings', async () => {
  upgraded()
  const ctx = await createDsh()
  onTestFinished(() => ctx.fiber.dispose())
  expect(ctx.modelSettings.view()).toEqual({
    ready: true,
    baseURL: 'http://127.0.0.1:8000/v1',
    model: 'example-model',
    hasKey: true,
    source: 'saved',
  })
})

it('lets in the holders of the access token', async () => {
  upgraded()
  const door = await openDoor({ port: 0, app: { fetch: () => new Response('Welcome.') } })
  onTestFinished(() => door.close())
  const { token } = JSON.parse(released('token.json'))
  const response = await fetch(door.url, { headers: { authorization: `Bearer ${token}` } })
  expect(await response.text()).toBe('Welcome.')
})

it('runs the installed plugin, and carries the audit log on', async () => {
  const { dsh, stored } = upgraded({ 'audit.yml': '- insert: [{ id: audit, name: "@x/plugin-audit" }]' })
  const { stdout } = await dsh(['plugin', 'list', '--json'])
  expect(JSON.parse(stdout)).toMatchObject([{ name: 'greeter', version: '1.2.0' }])
  expect(await dsh(['call', 'greet', 'who=Ada', '--patch', 'audit.yml'])).toMatchObject({ stdout: '1. 你好，Ada！\n' })

  const before = released('audit.jsonl')
  const after = stored('audit.jsonl')
  expect(after.slice(0, before.length)).toBe(before)
  expect(JSON.parse(after.trim().split('\n').at(-1))).toMatchObject({ tool: 'greet', outcome: 'ok' })
})

it("knows a WeChat account's drafts and uploads", () => {
  upgraded()
  const { drafts, uploads } = JSON.parse(released('wechat/accounts/a7484add274ce3ec.json'))
  const [[file, draft]] = Object.entries(drafts)
  const [[key, upload]] = Object.entries(uploads)
  const ledger = new Ledger('api wx1')
  expect([ledger.draft(file), ledger.upload(key)]).toEqual([draft, upload])
})

it.skipIf(!redisServer)("looks for its workers' jobs under the queue's host id", async () => {
  const { stored } = upgraded()
  const redis = await startRedis()
  const jobs = `dsh:v1:jobs:${JSON.parse(released('queue-host.json')).id}`
  await redis.command('SADD', jobs, 'a job whose record has gone')
  await startHost(redis)
  await until(async () => (await redis.command('SCARD', jobs)) === 0)
  expect(stored('queue-host.json')).toBe(released('queue-host.json'))
})
