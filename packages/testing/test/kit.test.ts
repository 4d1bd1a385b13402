import { spawnSync } from 'node:child_process'
import { existsSync, mkdtempSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { defineTool } from '@x/dsh-tools'
import { expect, it } from 'vitest'
import { createTestKit } from '../src/index.ts'

const wipe = defineTool({ name: 'wipe', description: 'Wipe.', needsApproval: true, execute: () => 'Wiped.' })

it('clears away the workspaces of ended runs, and its own when disposed of', async () => {
  const abandoned = mkdtempSync(join(tmpdir(), `dsh-kit-${spawnSync(process.execPath, ['-e', '0']).pid}-`))
  const kit = await createTestKit([], { files: { 'a/b.txt': 'b' } })
  expect([existsSync(abandoned), await kit.ctx.fs.readText('a/b.txt')]).toEqual([false, 'b'])
  await kit.dispose()
  expect(existsSync(kit.cwd)).toBe(false)
})

it('answers approvals in order, for a scripted model', async () => {
  const kit = await createTestKit([wipe], { approvals: [true, false] })
  const { results, text } = await kit.run('Go.', [{ calls: Array(3).fill({ name: 'wipe' }) }, 'Done.'])
  expect([text, ...results]).toEqual([
    'Done.',
    'Wiped.',
    expect.stringMatching(/rejected/),
    expect.stringMatching(/nobody/),
  ])
})

it('tests a hook, and names a service that a plugin lacks', async () => {
  const policy = (ctx, { reason }) => ctx.on('tools/pre-execute', () => ({ kind: 'deny', reason }))
  const kit = await createTestKit([wipe, [policy, { reason: 'not today' }]])
  expect((await kit.call('wipe')).text).toBe('Tool error: wipe was denied: not today')
  await expect(createTestKit([{ inject: ['db'], apply() {} }])).rejects.toThrow('nothing provides: db')
})

it('acts for the user that it is given, or that a call names', async () => {
  const whoami = { name: 'whoami', description: 'Who.', execute: (_, { user }) => user.id }
  const kit = await createTestKit([{ default: whoami }], { user: { id: 'ada' } })
  const { results } = await kit.run('Who?', [{ calls: [{ name: 'whoami' }] }, 'Done.'])
  const other = await kit.call('whoami', {}, { user: { id: 'bob' } })
  expect([await kit.execute('whoami'), results, other.text]).toEqual(['ada', ['ada'], 'bob'])
})
