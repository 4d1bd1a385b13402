// A shop's back end. As a program, it answers one ask, and may die or freeze on the way.

import { once } from 'node:events'
import { appendFileSync } from 'node:fs'
import { createAgents } from '@x/agent'
import { defineTool } from '@x/dsh-tools'
import { fileSessions } from '@x/sessions'
import { postgresSessions } from '../dist/index.js'

export const user = { id: 'ada' }

/** Asks for a refund and then a notice, and afterwards repeats the results that it has read. */
const model = {
  async *stream({ messages }) {
    const results = messages.flatMap(({ content }) => content).filter(({ type }) => type === 'tool-result')
    const blocks = results.length
      ? [{ type: 'text', text: JSON.stringify(results.map(({ content }) => content[0].text)) }]
      : ['refund', 'notify'].map((name) => ({ type: 'tool-call', id: name, name, arguments: '{}' }))
    for (const [index, block] of blocks.entries()) yield { type: 'block-end', index, block }
    yield { type: 'finish', reason: { kind: 'stop' } }
  },
}

/** `store` is `{ dir }` or `{ url }`. Each body adds its name to the file `effects`. `at` is called at each point of note. */
export async function startShop({ store, effects }, at = () => {}) {
  const tool = (name, needsApproval) =>
    defineTool({
      name,
      description: name,
      needsApproval,
      execute() {
        at(`before ${name}`)
        appendFileSync(effects, `${name}\n`)
        at(`after ${name}`)
        return 'done'
      },
    })
  const plugins = [[store.url ? postgresSessions : fileSessions, store], tool('refund', true), tool('notify', false)]
  const agents = await createAgents({ model, plugins })
  agents.ctx.tools.guard(({ name }) => void at(`guarding ${name}`))
  const { sessions } = agents.ctx
  const acquire = sessions.acquire.bind(sessions)
  sessions.acquire = async (id) => {
    const lease = await acquire(id)
    const append = lease.append.bind(lease)
    lease.append = async (records) => {
      await append(records)
      at(`logged ${records.at(-1).type} ${records.at(-1).callId ?? ''}`.trim())
    }
    return lease
  }
  return agents
}

if (process.argv[1] === import.meta.filename) {
  const { session, ask, stopAt, signal, ...shop } = JSON.parse(process.argv[2])
  const agents = await startShop(shop, (point) => {
    if (point !== stopAt) return
    if (signal === 'SIGSTOP') process.send('freezing')
    process.kill(process.pid, signal)
  })
  process.send('ready')
  await once(process, 'message')
  const { reason, error } = await agents.create({ session, user }).answer(ask, 'allowed-once')
  process.send(error?.code ?? reason, () => process.exit())
}
