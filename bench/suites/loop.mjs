// A whole turn of 200 steps, each one call with a 2 KB result. The runtime's own start is part of it.
import { randomUUID } from 'node:crypto'
import { forHarness, ours, payloads, server, verify } from '../lib/shared.mjs'
import { harnessWith, peer, piModel } from '../peers/load.mjs'

const STEPS = 200
const PAGE = 'A line of the page that was found.\n'.repeat(60).slice(0, 2048)
const model = 'deepseek-flash'
const { schema: parameters } = payloads.small
const named = { name: 'search', description: 'Finds a page.' }

// Each gives the model's last words, which are the size of the last request.
const turns = {
  async 'ours, with the session log'(baseURL, execute) {
    const ctx = await (await ours('apps/cli')).createDsh({ patch: [{ id: 'deepseek', config: { baseURL } }] })
    ctx.tools.register({ ...named, parameters, execute })
    const { text } = await ctx.agents.create({ maxSteps: STEPS + 1 }).run('Go on.')
    await ctx.fiber.dispose()
    return text
  },
  async pi(baseURL, execute) {
    const tool = { ...named, parameters, execute: async () => ({ content: [{ type: 'text', text: await execute() }] }) }
    const agent = new (await peer('@mariozechner/pi-agent-core')).Agent({
      getApiKey: () => 'bench',
      initialState: { model: piModel(baseURL), tools: [tool] },
    })
    await agent.prompt('Go on.')
    return agent.state.messages.at(-1).content[0].text
  },
  async 'openai runTools'(baseURL, execute) {
    const { completions } = new (await peer('openai')).OpenAI({ baseURL, apiKey: 'bench' }).chat
    const tools = [{ type: 'function', function: { ...named, parameters, function: execute, parse: JSON.parse } }]
    const request = { model, tools, stream: true, messages: [{ role: 'user', content: 'Go on.' }] }
    return completions.runTools(request, { maxChatCompletions: STEPS + 1 }).finalContent()
  },
  async Harness(baseURL, execute) {
    const plain = Object.fromEntries(
      ['llm', 'session', 'system-prompt', 'tools', 'agent'].map((name) => [name, undefined]),
    )
    const ctx = await harnessWith({ ...plain, 'llm-deepseek': { baseURL }, 'agent-loop': { agents: [] } })
    const output = { schema: { type: 'string' }, render: (_args, text) => [{ type: 'text', text }] }
    ctx.tools.register(
      (await peer('@deepseek-ai/dsh-tools')).defineTool({
        ...named,
        parameters: forHarness(parameters).properties,
        output,
        execute,
      }),
    )
    const agent = ctx.agentLoop.create('bench', { provider: 'deepseek-official', model })
    const message = (await peer('@deepseek-ai/dsh-llm')).createUserMessage({
      source: { kind: 'user' },
      content: [{ type: 'text', text: 'Go on.' }],
    })
    await new Promise((resolve) => {
      agent.followup(message)
      ctx.on('agent/status', ({ status }) => status === 'idle' && resolve())
    })
    return agent.session.events.findLast(({ type }) => type === 'assistant/message').data.message.content[0].text
  },
}

const contender = (turn) => async () => async () => {
  let calls = 0
  const lastSize = await turn(`${server}/steps/${STEPS}/${randomUUID()}`, async () => ++calls && PAGE)
  verify(calls === STEPS && Number(lastSize) > STEPS * PAGE.length, { calls, lastSize })
}

export default [
  {
    title: 'Agent loop, 200 steps',
    warmUps: 3,
    contenders: Object.fromEntries(Object.entries(turns).map(([name, turn]) => [name, contender(turn)])),
  },
]
