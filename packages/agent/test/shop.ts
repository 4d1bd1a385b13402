import { DeepSeekAdapter } from '@x/adapter-deepseek'
import { defineTool } from '@x/dsh-tools'
import { MemorySessions } from '@x/sessions'
import { startStandIn } from '@x/stand-in'
import { expect, onTestFinished } from 'vitest'
import { createAgents } from '../src/index.ts'

export const ada = { id: 'ada', token: 'ada-secret' }
export const defer = () => 'deferred'

/** A shop's back end against the strict stand-in. Each `start()` is another process on the same sessions. */
export async function shop(script, { plugins = [], ...config } = {}) {
  const server = await startStandIn(script)
  onTestFinished(async () => {
    await server.close()
    expect(server.refused).toEqual([])
  })
  const store = new MemorySessions()
  const ran = []
  const recorded = (name, traits) =>
    defineTool({
      name,
      description: name,
      parameters: { order: { type: 'integer' } },
      ...traits,
      execute({ order }, { user, callId }) {
        ran.push({ name, order, userId: user?.id, callId })
        return `${name} ${order} done`
      },
    })
  const tools = [
    recorded('refund', { needsApproval: { reason: 'It moves money.' } }),
    recorded('hold', { needsApproval: true, isConcurrencySafe: true }),
    recorded('look', { isConcurrencySafe: true }),
    recorded('notify'),
  ]
  const start = (...more) =>
    createAgents({
      model: new DeepSeekAdapter({ baseURL: server.url, apiKey: 'test', retryDelayMs: 1 }),
      plugins: [(ctx) => ctx.provide('sessions', store), ...tools, ...plugins, ...more],
      ...config,
    })
  return {
    agents: await start(),
    start,
    store,
    server,
    ran,
    names: () => ran.map(({ name, order }) => `${name} ${order}`),
    /** What the model last read, without the system prompt. */
    lastRead: () =>
      server.requests
        .at(-1)
        .messages.slice(1)
        .map(({ role, content }) => `${role}: ${content ?? ''}`),
    records: async (type, session = 's') => (await store.read(session)).records.filter((each) => each.type === type),
  }
}
