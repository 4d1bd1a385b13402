import { existsSync, mkdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { startStandIn } from '@x/stand-in'
import { expect, it, onTestFinished } from 'vitest'
import { workspace } from '../../../test/cli.ts'
import { createDsh } from '../src/index.ts'

const SHOP = `import { appendFileSync } from 'node:fs'
import { defineTool } from '@x/dsh'
export const refund = defineTool({
  name: 'refund', description: 'Refund an order.', parameters: { order: { type: 'integer' } }, needsApproval: true,
  execute: ({ order }, { user, cwd }) => appendFileSync(cwd + '/refunds', user.id + ':' + order + '\\n') ?? 'Refunded.',
})
export const report = defineTool({
  name: 'report', description: 'For managers.', visibleTo: (user) => user?.role === 'manager', execute: (_, { user }) => user.id,
})
`
const REFUND = { calls: [{ name: 'refund', arguments: { order: 7 } }] }

async function deferredRefund(...flags) {
  const model = await startStandIn([REFUND, 'All done.'])
  onTestFinished(() => model.close())
  const space = workspace({ 'shop.ts': SHOP, 'store/a.txt': '' })
  const dsh = (...args) => space.dsh([...args, '--plugin', 'shop.ts'], { env: model.env })
  const run = await dsh('run', 'Refund order 7', '--defer', '--session', 's', '--user', '小王', '--json', ...flags)
  return { ...space, bare: space.dsh, dsh, model, run, id: JSON.parse(run.stdout).pending[0].id }
}

it('stores an ask, lists it, and runs it once as its user and in its workspace', async () => {
  const { dsh, bare, model, run, id, dir, dataDir } = await deferredRefund('--root', 'store')
  expect([run.status, run.stderr]).toEqual([3, expect.stringContaining(`dsh approvals allow ${id}`)])
  expect((await dsh('approvals')).stdout).toMatch(new RegExp(`^${id}  refund\\n.*user +小王.*\\{"order":7\\}`, 's'))

  const withoutTheTool = await bare(['approvals', 'allow', id], { env: model.env })
  expect([withoutTheTool.status, withoutTheTool.stderr]).toEqual([1, expect.stringContaining('still open')])
  expect(await dsh('approvals', 'allow', id, '--by', 'manager-3')).toMatchObject({ status: 0, stdout: 'All done.\n' })
  expect(await dsh('approvals', 'allow', id)).toMatchObject({ status: 1, stderr: expect.stringContaining('No ask') })
  expect(readFileSync(join(dir, 'store/refunds'), 'utf8')).toBe('小王:7\n')
  expect(readFileSync(join(dataDir, 'sessions/s.jsonl'), 'utf8')).toContain('"by":"manager-3"')
})

it('rejects an ask with a note for the model, and keeps others out of the session', async () => {
  const { dsh, model, id, dir } = await deferredRefund()
  expect((await dsh('run', 'Hello', '--session', 's', '--user', 'eve')).stderr).toContain('SESSION_FORBIDDEN')
  expect((await dsh('approvals', 'allow', id, '--user', 'eve')).status).toBe(2)
  expect(await dsh('approvals', 'reject', id, '--note', '超过限额')).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('→ refund {"order":7}\n✗ refund '),
  })
  expect([model.requests[1].messages.at(-1).content, existsSync(join(dir, 'refunds'))]).toEqual([
    expect.stringContaining('超过限额'),
    false,
  ])
})

it('lists and calls tools as the user that --user names', async () => {
  const space = workspace({ 'shop.ts': SHOP })
  const dsh = (...args) => space.dsh([...args, '--plugin', 'shop.ts'])
  const manager = ['--user', '{"id":"ada","role":"manager"}']
  expect((await dsh('tools', ...manager)).stdout).toContain('For managers.')
  expect((await dsh('tools', '--user', 'bob')).stdout).not.toContain('For managers.')
  expect((await dsh('call', 'report', ...manager)).stdout).toBe('ada\n')
  const broken = await dsh('call', 'report', '--user', '{"token":"secret"')
  expect([broken.status, broken.stderr.includes('secret')]).toEqual([2, false])
})

it('keeps sessions in the folder that sessionDir names', async () => {
  const sessionDir = join(workspace().dir, 'chats')
  mkdirSync(sessionDir)
  const ctx = await createDsh({ patch: [{ id: 'agent', config: { sessionDir } }] })
  onTestFinished(() => ctx.fiber.dispose())
  await ctx.agents.create({ session: 'notes' }).session.append('seen', 1)
  expect([existsSync(join(sessionDir, 'notes.jsonl')), await ctx.sessions.list()]).toMatchObject([
    true,
    [{ id: 'notes' }],
  ])
})

it('puts no session in files when the row for the database has failed', async () => {
  const patch = [{ insert: [{ id: 'sessions', name: '@x/sessions-postgres', config: { url: '' } }] }]
  const ctx = await createDsh({ patch, keepGoing: true, log: () => {} })
  onTestFinished(() => ctx.fiber.dispose())
  await expect(ctx.agents.create().session.append('seen', 1)).rejects.toThrow('provides ctx.sessions is not running')
})
