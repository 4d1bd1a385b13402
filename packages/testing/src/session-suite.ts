import assert from 'node:assert/strict'
import { randomUUID } from 'node:crypto'
import { FORMAT_VERSION, type Lease, type SessionEntry, type SessionRecord, type SessionStore } from '@x/sessions'

export interface SuiteCase {
  name: string
  /** Rejects if the store fails the case. The store need not be empty. */
  run(store: SessionStore): Promise<void>
}

/** Text that a store might spoil, or take for part of a query. */
const AWKWARD = `nul \0, lone \ud83d, 中文 😀, "quotes" 'and' \\u0000 \n\r\u2028 $1; --`
const HOUR = 3_600_000

const said = (text: string): SessionEntry => ({ type: 'user', content: [{ type: 'text', text }] })
const asked = (id: string, expiresAt = Date.now() + HOUR): SessionEntry => ({
  type: 'ask',
  id,
  callId: `call_${id}`,
  expiresAt,
  request: { toolName: 'refund', arguments: { note: AWKWARD }, reason: 'It moves money.' },
})
const from = (seq: number, ...entries: SessionEntry[]): SessionRecord[] =>
  entries.map((entry, index) => ({ seq: seq + index, at: Date.now(), ...entry }))
const fails = (work: Promise<unknown>, code: string): Promise<void> => assert.rejects(work, { code })
const idsOf = async (items: Promise<{ id: string }[]>): Promise<string[]> => (await items).map(({ id }) => id)
/** Some file systems keep times to a few milliseconds. */
const aMomentLater = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, 20))

/** Makes a session, and holds its lease while `work` runs. */
async function withSession(
  store: SessionStore,
  work: (lease: Lease, id: string) => Promise<unknown>,
  { id = randomUUID() as string, userId = undefined as string | undefined } = {},
): Promise<string> {
  const lease = await store.acquire(id)
  try {
    const owner = userId !== undefined && { userId }
    await lease.create({
      type: 'session',
      version: FORMAT_VERSION,
      id,
      ...owner,
      cwd: '/app',
      createdAt: 1000,
      title: AWKWARD,
    })
    await work(lease, id)
    return id
  } finally {
    await lease.release()
  }
}

const CASES: Record<string, SuiteCase['run']> = {
  async 'knows nothing of a session that was never begun'(store) {
    const id = randomUUID()
    await (await store.acquire(id)).release()
    await store.rename(id, 'A title')
    const found = [await store.read(id), await store.info(id), await store.readResult(id, 'key')]
    assert.deepEqual(found, [undefined, undefined, undefined])
    assert.deepEqual(await store.pending({ session: id }), [])
  },

  async 'gives back each record as it was written, from any position'(store) {
    const records = from(
      0,
      said(AWKWARD),
      { type: 'plugin', name: 'order', data: { z: 1, a: [2] } },
      said('x'.repeat(2 ** 20)),
    )
    const id = await withSession(store, async (lease) => {
      await lease.append(records.slice(0, 2))
      await lease.append(records.slice(2))
    })
    assert.equal(JSON.stringify((await store.read(id))?.records), JSON.stringify(records))
    assert.deepEqual((await store.read(id, 2))?.records, records.slice(2))
    const atEnd = await store.read(id, 3)
    assert.deepEqual([atEnd?.header.title, atEnd?.records], [AWKWARD, []])
  },

  async 'lets a later lease go on where the last one stopped'(store) {
    const id = await withSession(store, (lease) => lease.append(from(0, said('one'))))
    const lease = await store.acquire(id)
    await lease.append(from(1, said('two'))).finally(() => lease.release())
    assert.deepEqual(
      (await store.read(id))?.records.map(({ seq }) => seq),
      [0, 1],
    )
  },

  async 'refuses an append at any other position than the end, and a second header'(store) {
    await withSession(store, async (lease, id) => {
      await lease.append(from(0, said('one')))
      await fails(lease.append(from(0, said('again'), asked('never'))), 'LEASE_LOST')
      await fails(lease.append(from(2, said('gap'))), 'LEASE_LOST')
      const log = await store.read(id)
      await fails(lease.create({ ...log?.header, userId: 'thief' } as never), 'LEASE_LOST')
      assert.deepEqual([log?.records.length, await store.pending({ session: id })], [1, []])
    })
  },

  async 'gives the lease to one at a time'(store) {
    const id = await withSession(store, async (_, id) => {
      assert.equal(await store.isBusy(id), true)
      await fails(store.acquire(id), 'SESSION_BUSY')
      await fails(store.delete(id), 'SESSION_BUSY')
    })
    assert.equal(await store.isBusy(id), false)
    const tries = await Promise.allSettled(Array.from({ length: 8 }, () => store.acquire(id)))
    const won = tries.flatMap((each) => (each.status === 'fulfilled' ? each.value : []))
    for (const lease of won) await lease.release()
    assert.equal(won.length, 1)
  },

  async 'lets a released lease neither write nor release its successor'(store) {
    const id = await withSession(store, async () => {})
    const stale = await store.acquire(id)
    await stale.release()
    const next = await store.acquire(id)
    await fails(stale.append(from(0, said('late'))), 'LEASE_LOST')
    await fails(stale.putResult('key', 'late'), 'LEASE_LOST')
    await fails(stale.erase(), 'LEASE_LOST')
    await stale.release()
    assert.equal(await store.isBusy(id), true)
    await next.release()
  },

  async 'keeps long and awkward ids apart'(store) {
    const stem = randomUUID()
    const ids = [`${stem}${'长'.repeat(91)}一`, `${stem}${'长'.repeat(91)}二`, `job/../${stem}`, `${stem}:1`]
    for (const id of ids) await withSession(store, (lease) => lease.append(from(0, said(id))), { id, userId: stem })
    for (const id of ids)
      assert.deepEqual(
        (await store.read(id))?.records.map((each) => 'content' in each && each.content),
        [[{ type: 'text', text: id }]],
      )
    assert.deepEqual((await idsOf(store.list({ userId: stem }))).sort(), ids.sort())
  },

  async 'keeps a large result for its own session alone'(store) {
    const text = AWKWARD.toWellFormed().repeat(20_000)
    const id = await withSession(store, async (lease) => {
      await lease.putResult('0123456789abcdef', text)
      await lease.putResult('0123456789abcdef', text)
    })
    assert.ok((await store.readResult(id, '0123456789abcdef')) === text)
    assert.equal(await store.readResult(await withSession(store, async () => {}), '0123456789abcdef'), undefined)
  },

  async "lists one user's sessions, the most recently used first"(store) {
    const userId = `${randomUUID()} ${AWKWARD}`
    const first = await withSession(store, aMomentLater, { userId })
    const second = await withSession(store, aMomentLater, { userId })
    await withSession(store, async () => {}, { userId: userId.toWellFormed() })
    const nobodys = await withSession(store, async () => {})
    assert.deepEqual(await idsOf(store.list({ userId })), [second, first])

    const lease = await store.acquire(first)
    await lease.append(from(0, said('more')))
    await store.rename(first, `New ${AWKWARD}`).finally(() => lease.release())
    const [latest, ...rest] = await store.list({ userId, limit: 1 })
    const expected = {
      id: first,
      userId,
      title: `New ${AWKWARD}`,
      cwd: '/app',
      createdAt: 1000,
      updatedAt: latest?.updatedAt,
    }
    assert.deepEqual([latest, await store.info(first), rest], [expected, expected, []])
    const ownerless = await idsOf(store.list({ userId: undefined }))
    assert.deepEqual([ownerless.includes(nobodys), ownerless.includes(first)], [true, false])
    // A misspelt filter must not list everyone's.
    assert.deepEqual(await store.list({ session: undefined } as object), [])
  },

  async 'lists the asks that are neither answered nor expired'(store) {
    const [userId, a, b, c] = [randomUUID(), randomUUID(), randomUUID(), randomUUID()]
    const records = from(0, asked(a), asked(b), asked(randomUUID(), Date.now() - 1))
    const session = await withSession(store, (lease) => lease.append(records), { userId })
    await aMomentLater()
    await withSession(store, (lease) => lease.append(from(0, asked(c))))
    const { at: askedAt, expiresAt } = records[0] as { at: number; expiresAt: number }
    assert.deepEqual(await store.pending({ id: a }), [
      {
        id: a,
        session,
        userId,
        callId: `call_${a}`,
        toolName: 'refund',
        arguments: { note: AWKWARD },
        reason: 'It moves money.',
        askedAt,
        expiresAt,
      },
    ])
    const ours = async (filter = {}): Promise<string[]> =>
      (await idsOf(store.pending(filter))).filter((id) => [a, b, c].some((each) => each === id))
    assert.deepEqual(await ours(), [a, b, c])
    assert.deepEqual(await idsOf(store.pending({ userId })), [a, b])
    assert.deepEqual(await idsOf(store.pending({ session, limit: 1 })), [a])
    assert.deepEqual([await ours({ userId: undefined }), await ours({ session: undefined })], [[c], []])
    assert.deepEqual(await store.pending({ user: undefined } as object), [])

    const lease = await store.acquire(session)
    await lease.append(from(3, { type: 'answer', id: a, answer: 'rejected' })).finally(() => lease.release())
    assert.deepEqual(await ours(), [b, c])
  },

  async 'deletes a session with its results and asks, and frees its id'(store) {
    const ask = randomUUID()
    const id = await withSession(store, async (lease) => {
      await lease.append(from(0, asked(ask)))
      await lease.putResult('key', 'text')
    })
    await store.rename(id, 'Old')
    await store.delete(id)
    assert.deepEqual([await store.read(id), await store.pending({ id: ask })], [undefined, []])
    await withSession(store, (lease) => lease.append(from(0, said('anew'))), { id })
    const found = [
      (await store.read(id))?.records.length,
      (await store.info(id))?.title,
      await store.readResult(id, 'key'),
    ]
    assert.deepEqual(found, [1, AWKWARD, undefined])
  },
}

/**
 * What every provider of `ctx.sessions` must do. It works with any test runner.
 *
 * @example for (const { name, run } of sessionStoreSuite) it(name, () => run(new MySessions()))
 */
export const sessionStoreSuite: readonly SuiteCase[] = Object.entries(CASES).map(([name, run]) => ({ name, run }))
