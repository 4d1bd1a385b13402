import { fork } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, describe, expect, it, onTestFinished, vi } from 'vitest'
import { sql, startPostgres } from './database.mjs'
import { startShop, user } from './shop.mjs'

const postgres = await startPostgres()
const stores = {
  files: { dir: join(process.env.DSH_DATA_DIR, 'sessions') },
  PostgreSQL: { url: await postgres.newDatabase() },
}
afterAll(() => postgres.close())

const nextMessage = async (child) => (await once(child, 'message'))[0]

/** A session whose refund waits for approval. */
async function deferredRefund(store) {
  const session = randomUUID()
  const effects = join(process.env.DSH_DATA_DIR, session)
  writeFileSync(effects, '')
  const agents = await startShop({ store, effects })
  onTestFinished(() => agents.ctx.fiber.dispose())
  const agent = agents.create({ session, user, approve: () => 'deferred' })
  const [{ id: ask }] = (await agent.run('Refund order 7')).pending
  return {
    agents,
    agent,
    ask,
    ran: () => readFileSync(effects, 'utf8').split('\n').filter(Boolean),
    /** Another process, which answers when it is sent a message. */
    async answerer(options) {
      const child = fork(
        join(import.meta.dirname, 'shop.mjs'),
        [JSON.stringify({ store, effects, session, ask, ...options })],
        { execArgv: [] },
      )
      onTestFinished(() => void child.kill('SIGKILL'))
      await nextMessage(child)
      return child
    },
  }
}

const UNKNOWN = expect.stringContaining('outcome is unknown')
const NEVER = expect.stringContaining('never started')

describe.each(['files', 'PostgreSQL'])('on %s', (name) => {
  const store = stores[name]

  it('runs a call once when processes race to allow it', async () => {
    const { answerer, ran } = await deferredRefund(store)
    const racers = await Promise.all([answerer(), answerer(), answerer(), answerer()])
    const endings = Promise.all(racers.map(nextMessage))
    for (const racer of racers) racer.send('go')
    const lost = expect.stringMatching(/^(ALREADY_ANSWERED|SESSION_BUSY)$/)
    expect((await endings).sort()).toEqual([lost, lost, lost, 'stop'])
    expect(ran()).toEqual(['refund', 'notify'])
  })

  it.each([
    ['guarding refund', ['refund', 'notify'], ['done', 'done']],
    ['logged started refund', [], [UNKNOWN, NEVER]],
    ['after refund', ['refund'], [UNKNOWN, NEVER]],
    ['logged result refund', ['refund'], ['done', NEVER]],
    ['logged started notify', ['refund'], ['done', UNKNOWN]],
    ['after notify', ['refund', 'notify'], ['done', UNKNOWN]],
    ['logged result notify', ['refund', 'notify'], ['done', 'done']],
    ['logged turn-end', ['refund', 'notify'], ['done', 'done']],
  ])('runs nothing twice and tells the truth after kill -9 at "%s"', async (stopAt, effects, told) => {
    const { agent, ask, answerer, ran } = await deferredRefund(store)
    const child = await answerer({ stopAt, signal: 'SIGKILL' })
    child.send('go')
    expect((await once(child, 'exit'))[1]).toBe('SIGKILL')
    if (store.url) await sql(store.url, 'UPDATE dsh_leases SET expires_at = now()')

    const again = await agent.answer(ask, 'allowed-once')
    expect(again.error?.code).toBe(stopAt === 'guarding refund' ? undefined : 'ALREADY_ANSWERED')
    expect(JSON.parse((await agent.run('What happened?')).text)).toEqual(told)
    expect(ran()).toEqual(effects)
  })
})

describe('a frozen process', () => {
  async function freeze(store, stopAt) {
    const refund = await deferredRefund(store)
    const child = await refund.answerer({
      stopAt,
      signal: 'SIGSTOP',
      store: store.url ? { ...store, leaseMs: 3000 } : store,
    })
    child.send('go')
    expect(await nextMessage(child)).toBe('freezing')
    const thaw = async () => {
      // It says so just before it freezes, so one signal may come too early.
      const timer = setInterval(() => child.kill('SIGCONT'), 20)
      return nextMessage(child).finally(() => clearInterval(timer))
    }
    const leaseEnded = () =>
      vi.waitFor(async () => expect(await refund.agents.sessions.isBusy(refund.agent.id)).toBe(false), 30_000)
    return { ...refund, thaw, leaseEnded }
  }

  it('cannot start the call once another has taken its session over', async () => {
    const { agent, ask, ran, thaw, leaseEnded } = await freeze(stores.PostgreSQL, 'guarding refund')
    await leaseEnded()
    expect((await agent.answer(ask, 'allowed-once')).reason).toBe('stop')
    expect([await thaw(), ran()]).toEqual(['LEASE_LOST', ['refund', 'notify']])
  })

  it('can neither write nor start another call past its lease', async () => {
    const { agents, agent, ran, thaw, leaseEnded } = await freeze(stores.PostgreSQL, 'after refund')
    await leaseEnded()
    const before = await agents.sessions.read(agent.id)
    expect([await thaw(), ran(), await agents.sessions.read(agent.id)]).toEqual(['LEASE_LOST', ['refund'], before])
  })

  it('keeps its session on files, where a lease lasts as long as its process', async () => {
    const { agent, ask, ran, thaw } = await freeze(stores.files, 'guarding refund')
    expect((await agent.answer(ask, 'allowed-once')).error.code).toBe('SESSION_BUSY')
    expect([await thaw(), ran()]).toEqual(['stop', ['refund', 'notify']])
  })
})
