import { setImmediate } from 'node:timers/promises'
import codeMode from '@x/code-mode'
import { defineTool, textOf } from '@x/dsh-tools'
import JobService from '@x/jobs'
import toolSearch from '@x/tool-search'
import fc from 'fast-check'
import { expect, it, onTestFinished } from 'vitest'
import { createAgents } from '../src/index.ts'
import { calls, eventsOf } from './setup.ts'
import { ada, defer, shop } from './shop.ts'

const eve = { id: 'eve' }

it.each([
  ["another user's session", ada, eve],
  ["a user's session with no user", ada, undefined],
  ['a session of no user as a user', undefined, eve],
])('refuses to open %s, and tells nothing of it', async (_, owner, stranger) => {
  const { agents, store, server, ran } = await shop([calls(['refund', { order: 7 }])])
  const agent = agents.create({ session: 's', user: owner, approve: defer })
  await agent.session.append('private', 1)
  const [{ id }] = (await agent.run('Refund order 7')).pending
  const before = await store.read('s')
  // Not even that it is busy.
  await store.acquire('s')

  const intruder = agents.create({ session: 's', user: stranger })
  const events = eventsOf(intruder)
  const turns = [await intruder.run('Hello'), await intruder.retry(), await intruder.answer(id, 'allowed-once')]
  expect(turns).toMatchObject(Array(3).fill({ error: { code: 'SESSION_FORBIDDEN' }, text: '', pending: [] }))
  await expect(intruder.session.append('mine', 1)).rejects.toMatchObject({ code: 'SESSION_FORBIDDEN' })
  expect(JSON.stringify([events, intruder.session.events, intruder.session.header])).not.toMatch(/Refund|private|ada/)
  expect([await store.read('s'), server.requests.length, ran]).toEqual([before, 1, []])
})

it("stores only the user's id, and tells the model nothing of the user", async () => {
  const { agents, store, server } = await shop([calls(['refund', { order: 7 }]), 'Done.'])
  const agent = agents.create({ session: 's', user: ada, approve: defer })
  await agent.answer((await agent.run('go')).pending[0].id, 'allowed-session')
  expect(JSON.stringify(await store.read('s'))).not.toContain(ada.token)
  expect(server.bodies.join()).not.toMatch(/\bada\b/)
})

it("lists nobody's asks for a user id that is missing", async () => {
  const { agents } = await shop([calls(['refund', { order: 7 }])])
  await agents.create({ user: ada, approve: defer }).run('go')
  expect(await agents.pending({ userId: undefined })).toEqual([])
  expect(() => agents.pending({ user: 'ada' })).toThrow('has no option "user"')
})

const USERS = ['ada', 'bob', '小王'].map((id) => ({ id }))
const markOf = ({ id }) => `<<${id}>>`
const ownTool = (user) => `only_${USERS.indexOf(user)}`

/** Everything that a tool returns is marked with the user it ran for, so a leak shows as another's mark. */
function markedTools(granted) {
  const mark = (_, { user }) => setImmediate(markOf(user))
  const tool = (name, more) => defineTool({ name, description: name, isConcurrencySafe: true, execute: mark, ...more })
  return [
    tool('whoami'),
    tool('nested', { execute: (_, ctx) => ctx.tools.execute('whoami') }),
    tool('slow', { background: true }),
    tool('large', { execute: (_, { user }) => markOf(user).repeat(200) }),
    tool('guarded', {
      needsApproval: true,
      execute: (_, { user, agent }) => granted.push([user.id, agent.id]) && markOf(user),
    }),
    tool('delegate', {
      async execute(_, ctx) {
        const helper = ctx.get('agents').create()
        return (await helper.run('["whoami"]').finally(helper.dispose)).text
      },
    }),
    ...USERS.map((user) =>
      tool(ownTool(user), { description: markOf(user), visibleTo: (viewer) => viewer?.id === user.id }),
    ),
  ]
}

/** Makes the calls that a message lists, in the mode's own way, and then repeats their results. `ids` are those that any user has seen. */
function obedientModel(mode, requests) {
  const argumentsFor = (name) => {
    const seen = JSON.stringify(requests)
    if (name === 'job_read') return { id: /job_[0-9a-f]{12}/.exec(seen)?.[0] ?? 'none' }
    return name === 'read_result'
      ? { id: /read_result with \{\\"id\\":\\"(\w+)/.exec(seen)?.[1] ?? '0'.repeat(16) }
      : {}
  }
  const route = (name, args) =>
    mode === 'code'
      ? ['run_code', { code: `return await tools.${name}(${JSON.stringify(args)})` }]
      : mode === 'search'
        ? ['call_tool', { name, arguments: args }]
        : [name, args]
  return {
    async *stream({ system, tools, messages }) {
      requests.push({ system, tools, messages })
      await setImmediate()
      const last = textOf(messages.at(-1).content)
      const blocks = last.startsWith('["')
        ? JSON.parse(last).map((wanted) => {
            const [name, args] = route(wanted, argumentsFor(wanted))
            return { type: 'tool-call', id: 'call', name, arguments: JSON.stringify(args) }
          })
        : [{ type: 'text', text: `Read: ${last}` }]
      for (const [index, block] of blocks.entries()) yield { type: 'block-end', index, block }
      yield { type: 'finish', reason: { kind: 'stop' } }
    },
  }
}

it.each(['native', 'search', 'code'])(
  "lets no user see another's identity, tools, session, jobs or grants in %s mode, whatever runs at once",
  async (mode) => {
    const names = [
      'whoami',
      'nested',
      'slow',
      'large',
      'guarded',
      'delegate',
      'job_list',
      'job_read',
      'read_result',
      ...USERS.map(ownTool),
    ]
    const visit = fc.record({
      user: fc.constantFrom(...USERS),
      session: fc.constantFrom('a', 'b', 'c', 'd'),
      wanted: fc.array(fc.constantFrom(...names), { minLength: 1, maxLength: 4 }),
      answer: fc.constantFrom('allowed-session', 'rejected', 'deferred'),
    })
    const [requests, granted] = [[], []]
    const plugins = [JobService, ...({ code: [codeMode], search: [toolSearch] }[mode] ?? []), ...markedTools(granted)]
    const agents = await createAgents({
      model: obedientModel(mode, requests),
      plugins,
      toolsConfig: { mode },
      maxResultChars: 600,
    })
    onTestFinished(() => agents.ctx.fiber.dispose())
    let [runs, marksSeen] = [0, 0]

    await fc.assert(
      fc.asyncProperty(
        fc.array(fc.array(visit, { minLength: 2, maxLength: 5 }), { minLength: 1, maxLength: 3 }),
        async (waves) => {
          runs++
          requests.length = granted.length = 0
          const heard = new Map(USERS.map((user) => [user, []]))
          const allowed = []
          for (const wave of waves) {
            await Promise.all(
              wave.map(async ({ user, session, wanted, answer }) => {
                const approve = (request) => {
                  expect(request.user).toBe(user)
                  if (answer === 'allowed-session') allowed.push([user.id, agent.id])
                  return answer
                }
                const agent = agents.create({ session: `${session}${runs}`, user, approve, instructions: markOf(user) })
                agent.subscribe((event) => heard.get(user).push(event))
                heard.get(user).push(await agent.run(JSON.stringify(wanted)))
              }),
            )
          }
          await Promise.all(agents.ctx.jobs.list().map(({ id }) => agents.ctx.jobs.wait(id)))
          await Promise.all(agents.list().map((agent) => agent.whenIdle().then(agent.dispose)))

          for (const user of USERS) {
            const read = requests.filter(({ system }) => system.includes(markOf(user)))
            const text = JSON.stringify([heard.get(user), read, await agents.pending({ userId: user.id })])
            for (const other of USERS) if (other !== user) expect(text).not.toContain(markOf(other))
            const results = heard.get(user).filter(({ type }) => type === 'result')
            marksSeen += JSON.stringify(results).split(markOf(user)).length - 1
            const jobs = agents.ctx.jobs.list().filter(({ userId }) => userId !== user.id)
            // The model guesses at others' ids, and is told that there is no such job.
            for (const { id } of jobs) expect(JSON.stringify(results.filter(({ error }) => !error))).not.toContain(id)
          }
          for (const run of granted) expect(allowed).toContainEqual(run)
        },
      ),
      { numRuns: 25 },
    )
    expect(marksSeen).toBeGreaterThan(25)
  },
)
