// What sessions cost on each provider. The model answers at once, in the same process, so the time is all ours.
import { fork } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { sql, startPostgres } from '../packages/sessions-postgres/test/database.mjs'
import { ours, verify } from './lib/shared.mjs'

const PAGE = 'A line of the page that was found.\n'.repeat(60).slice(0, 2048)
const [STEPS, CONVERSATIONS, TURNS, SESSIONS, OPEN_ASKS] = [200, 200, 4, 100_000, 1000]

/** Agents whose model makes `steps` calls in each turn. `store` is `{ dir }`, `{ url }`, or nothing for memory. */
async function agentsOn(store, steps) {
  const { createAgents } = await ours('packages/agent')
  const { defineTool } = await ours('packages/dsh-tools')
  const search = defineTool({ name: 'search', description: 'Finds a page.', polling: true, execute: () => PAGE })
  const model = {
    async *stream({ messages }) {
      const made = (messages.length - 1 - messages.findLastIndex(({ role }) => role === 'user')) / 2
      const call = { type: 'tool-call', id: `call_${messages.length}`, name: 'search', arguments: '{}' }
      yield { type: 'block-end', index: 0, block: made < steps ? call : { type: 'text', text: 'Done.' } }
      yield { type: 'finish', reason: { kind: 'stop' } }
    },
  }
  const provider = store && [
    [(await ours(store.url ? 'packages/sessions-postgres' : 'packages/sessions')).default, store],
  ]
  return createAgents({ model, plugins: [search, ...(provider ?? [])], maxSteps: steps + 1 })
}

/** One turn, on an agent of its own, as a server would run it. */
async function turn(agents, session) {
  const agent = agents.create({ session, user: { id: `user-${session}` } })
  const result = await agent.run('Go on.')
  await agent.dispose()
  verify(result.text === 'Done.', result)
}

async function medianMs(rounds, work) {
  const times = []
  for (let round = 0; round < rounds; round++) {
    const start = performance.now()
    await work(round)
    times.push(performance.now() - start)
  }
  return times.sort((a, b) => a - b)[rounds >> 1]
}

async function stepCost(name, store) {
  const agents = await agentsOn(store, STEPS)
  const ms = await medianMs(7, (round) => turn(agents, `long-${round}`))
  console.log(`A step with a 2 KB result, on ${name}: ${(ms / STEPS).toFixed(3)} ms`)
  await agents.ctx.fiber.dispose()
}

/** Every conversation's turns alternate between the two processes, so each must read what the other wrote. */
async function twoProcesses(name, store) {
  const workers = [0, 1].map(() => fork(import.meta.filename, [JSON.stringify(store)]))
  await Promise.all(workers.map((worker) => once(worker, 'message')))
  const sessions = Array.from({ length: CONVERSATIONS }, (_, index) => `chat-${index}`)
  const start = performance.now()
  for (let round = 0; round < TURNS; round++) {
    const shares = workers.map((worker, own) => {
      worker.send(sessions.filter((_, index) => (index + round) % 2 === own))
      return once(worker, 'message')
    })
    for (const [outcome] of await Promise.all(shares)) verify(outcome === 'done', outcome)
  }
  const rate = (CONVERSATIONS * TURNS * 1000) / (performance.now() - start)
  console.log(
    `${CONVERSATIONS} conversations across two processes, on ${name}: ${rate.toFixed(0)} turns of two calls a second`,
  )
  for (const worker of workers) worker.disconnect()
}

async function pendingAmongMany(url) {
  const agents = await agentsOn({ url }, 0)
  await agents.pending()
  await sql(
    url,
    `INSERT INTO dsh_sessions (id, user_id, header, title) SELECT 's' || n, 'u' || n, '{}', '""' FROM generate_series(1, ${SESSIONS}) n`,
  )
  await sql(
    url,
    `INSERT INTO dsh_asks SELECT 's' || n, 'ask_' || n, 'u' || n, json_build_object('id', 'ask_' || n, 'arguments', repeat('x', 200)), 0, n, 9e15
     FROM generate_series(1, ${SESSIONS}, ${SESSIONS / OPEN_ASKS}) n; ANALYZE`,
  )
  const filters = [
    ["one session's", { session: 's501' }, 1],
    ["one user's", { userId: 'u501' }, 1],
    [`all ${OPEN_ASKS}`, {}, OPEN_ASKS],
  ]
  for (const [whose, filter, count] of filters) {
    const ms = await medianMs(21, async () => verify((await agents.pending(filter)).length === count, filter))
    console.log(`pending() among ${SESSIONS} sessions, ${whose}: ${ms.toFixed(2)} ms`)
  }
  await agents.ctx.fiber.dispose()
}

if (process.argv[2]) {
  const agents = await agentsOn(JSON.parse(process.argv[2]), 2)
  process.on('message', (sessions) =>
    Promise.all(sessions.map((session) => turn(agents, session))).then(
      () => process.send('done'),
      (error) => process.send(error.message),
    ),
  )
  process.send('ready')
} else {
  const dir = mkdtempSync(join(tmpdir(), 'dsh-bench-sessions-'))
  const postgres = await startPostgres({ durable: true })
  try {
    const stores = { files: { dir }, PostgreSQL: { url: await postgres.newDatabase() } }
    for (const [name, store] of Object.entries({ memory: undefined, ...stores })) await stepCost(name, store)
    for (const [name, store] of Object.entries(stores)) await twoProcesses(name, store)
    await pendingAmongMany(await postgres.newDatabase())
  } finally {
    await postgres.close()
    rmSync(dir, { recursive: true, force: true })
  }
}
