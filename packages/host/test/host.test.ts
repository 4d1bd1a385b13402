import { Context } from '@deepseek-ai/cordis'
import * as toolService from '@x/tool-service'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { workspace } from '../../../test/cli.ts'
import { Host } from '../src/index.ts'

const wipe = { default: { name: 'wipe', description: 'Wipe.', execute: () => 'wiped' } }
const broken = { apply: () => JSON.parse('') }
const guard = { inject: ['tools', 'acl'], apply: (ctx) => void ctx.tools.guard(() => undefined) }

/** A host whose patch file has a row for each of `plugins`. `save` writes the patch anew, with some changes. */
async function start(plugins, changes = []) {
  const all = { tools: toolService, wipe, ...plugins }
  const { write } = workspace()
  const patch = (more) =>
    write('patch.yml', JSON.stringify([{ insert: Object.keys(all).map((id) => ({ id, name: id })) }, ...more]))
  const ctx = new Context()
  onTestFinished(() => ctx.fiber.dispose())
  const builtIns = Object.fromEntries(Object.entries(all).map(([name, plugin]) => [name, async () => plugin]))
  const host = new Host(ctx, { layers: [{ file: patch(changes) }], builtIns, aliases: {}, homeURL: import.meta.url })
  await host.start()
  return {
    ctx,
    host,
    save: (more) => host.reload([patch(more)]),
    status: (id) => host.plugins().find((each) => each.id === id),
    refusal: async () => (await ctx.tools.execute({ name: 'wipe' })).error,
  }
}

describe.each([
  ['fails', broken, 'failed'],
  ['waits for a service', guard, 'waiting'],
])('a row that %s', (_, extra, state) => {
  it('blocks every call, in its own name, until a person waives it', async () => {
    const { host, status, refusal } = await start({ extra })
    expect(status('extra')).toMatchObject({ state, blocksCalls: true })
    expect(await refusal()).toMatchObject({ code: 'DENIED', plugin: 'extra' })
    host.waive('extra')
    expect([await refusal(), status('extra').blocksCalls]).toEqual([undefined, false])
  })

  it.each(['optional', 'disabled'])('blocks nothing once it is %s', async (key) => {
    const { save, refusal } = await start({ extra })
    await save([{ id: 'extra', [key]: true }])
    expect(await refusal()).toBeUndefined()
  })
})

it('stops blocking when the service that a row waits for comes later', async () => {
  const { ctx, refusal } = await start({ guard })
  ctx.provide('acl', {})
  await vi.waitFor(async () => expect(await refusal()).toBeUndefined())
})

describe('a row that has run, and then loses a service', () => {
  const acl = { apply: (ctx) => void ctx.provide('acl', {}) }

  it('blocks calls if it held a guard, even if it is optional', async () => {
    const optional = { id: 'guard', optional: true }
    const { host, save, status, refusal } = await start({ acl, guard }, [optional])
    await save([optional, { id: 'acl', disabled: true }])
    expect([(await refusal()).code, status('guard').blocksCalls]).toEqual(['DENIED', true])
    host.waive('guard')
    expect(await refusal()).toBeUndefined()
  })

  it('blocks nothing if it held none', async () => {
    const { save, status, refusal } = await start({ acl, user: { inject: ['acl'], apply() {} } })
    await save([{ id: 'acl', disabled: true }])
    expect([status('user').state, await refusal()]).toEqual(['waiting', undefined])
  })
})

it('reports a child plugin that never started, which blocks nothing', async () => {
  const { status, refusal } = await start({ parent: { apply: (ctx) => void ctx.plugin(guard) } })
  expect(status('parent')).toMatchObject({ state: 'active', childrenMissing: ['acl'] })
  expect(await refusal()).toBeUndefined()
})

describe('a reload', () => {
  const hook = (order) => ({
    apply(ctx, { label = 'none' }) {
      if (label === 'bad') throw new Error('a bad label')
      ctx.on('tools/pre-execute', (_, next) => order.push(label) && next())
    },
  })
  const labels = (first) => [
    { id: 'first', config: { label: first } },
    { id: 'second', config: { label: 'second' } },
  ]

  it("keeps hooks in their rows' order, and the last good version where the new one fails", async () => {
    const order = []
    const { save, status, refusal } = await start({ first: hook(order), second: hook(order) }, labels('old'))
    await save(labels('new'))
    await save(labels('bad'))
    expect([await refusal(), order, status('first').state]).toEqual([undefined, ['new', 'second'], 'stale'])
  })

  it('keeps the rows in force when the patch is wrong, and says where', async () => {
    const { host, save, refusal } = await start({})
    await save([{ id: 'wipe', optinal: true }])
    expect(host.configProblem).toMatch(/patch\.yml:1: unknown key "optinal"\. Did you mean "optional"\?/)
    expect(await refusal()).toBeUndefined()
  })
})
