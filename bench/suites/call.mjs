// One tool call, from the text of its arguments to the text of its result.
import { asJsonText, echoTool, forHarness, ours, payloads, verify } from '../lib/shared.mjs'
import { harnessWith, peer } from '../peers/load.mjs'

const identity = async (args) => args
const named = { name: 'echo', description: 'Returns its arguments.' }
const zodOf = async (payload) => payload.zod((await peer('zod')).z)

function addHooks(ctx) {
  for (const stage of ['pre-execute', 'execute', 'post-execute'])
    ctx.on(`tools/${stage}`, async (...args) => args.at(-1)())
}

const viaCordis =
  (pick) =>
  async ({ schema }, hasHooks) => {
    const tools = await (await ours('packages/tool-service')).createTools()
    tools.register(echoTool(schema))
    if (hasHooks) addHooks(tools.ctx)
    const { ctx } = await tools.ctx.plugin({ inject: ['tools'], apply() {} })
    const { signal } = new AbortController()
    return async (json) =>
      (await pick(tools, ctx).execute({ name: 'echo', arguments: json, callId: 'a', signal })).content[0].text
  }

const makers = {
  'ours, through ctx.tools': viaCordis((_tools, pluginCtx) => pluginCtx.tools),
  'ours, from createTools()': viaCordis((tools) => tools),
  async Harness({ schema }, hasHooks) {
    const ctx = await harnessWith({ 'system-prompt': undefined, tools: undefined })
    const spec = forHarness(schema)
    ctx.tools.register((await peer('@deepseek-ai/dsh-tools')).defineTool(echoTool(spec, spec.properties)))
    if (hasHooks) addHooks(ctx)
    const { signal } = new AbortController()
    return async (json) =>
      (await ctx.tools.execute({ name: 'echo', arguments: JSON.parse(json), callId: 'a', signal })).content[0].text
  },
  async '@openai/agents'(payload) {
    const agents = await peer('@openai/agents')
    const call = {
      tool: agents.tool({ ...named, parameters: await zodOf(payload), execute: identity }),
      runContext: new agents.RunContext(),
    }
    return async (input) => JSON.stringify(await agents.invokeFunctionTool({ ...call, input }))
  },
  async LangChain(payload, hasHooks) {
    const callbacks = Array.from({ length: 3 }, () => ({ async handleToolStart() {}, awaitHandlers: true }))
    const config = hasHooks ? { callbacks } : undefined
    const echo = (await peer('@langchain/core/tools')).tool(identity, { ...named, schema: await zodOf(payload) })
    return async (json) =>
      (await echo.invoke({ type: 'tool_call', name: 'echo', id: 'a', args: JSON.parse(json) }, config)).content
  },
  /** It has no entry for one call, so one step makes a whole batch, from a model in this process. */
  async pi({ schema }, _hasHooks, batch) {
    const [{ Agent }, { createAssistantMessageEventStream }] = await Promise.all(
      ['pi-agent-core', 'pi-ai'].map((name) => peer(`@mariozechner/${name}`)),
    )
    const execute = async (_id, args) => ({ content: asJsonText(args, args), terminate: true })
    const tools = [{ ...named, parameters: schema, execute }]
    const hook = async () => {}
    return async (json) => {
      const content = Array.from({ length: batch }, (_, n) => ({
        type: 'toolCall',
        id: `c${n}`,
        name: 'echo',
        arguments: JSON.parse(json),
      }))
      const stream = createAssistantMessageEventStream()
      stream.push({ type: 'done', reason: 'toolUse', message: { role: 'assistant', content, stopReason: 'toolUse' } })
      const agent = new Agent({
        initialState: { tools },
        streamFn: () => stream,
        beforeToolCall: hook,
        afterToolCall: hook,
      })
      agent.subscribe(hook)
      await agent.prompt('go')
      return agent.state.messages.at(-1).content[0].text
    }
  },
  async 'MCP SDK'(payload) {
    const [{ McpServer }, { Client }, { InMemoryTransport }] = await Promise.all(
      ['server/mcp.js', 'client/index.js', 'inMemory.js'].map((path) => peer(`@modelcontextprotocol/sdk/${path}`)),
    )
    const ends = [McpServer, Client].map((End) => new End({ name: 'bench', version: '1' }))
    const schema = await zodOf(payload)
    ends[0].registerTool('echo', { inputSchema: schema, outputSchema: schema }, async (args) => ({
      structuredContent: args,
      content: asJsonText(args, args),
    }))
    for (const [side, transport] of InMemoryTransport.createLinkedPair().entries()) await ends[side].connect(transport)
    return async (json) => (await ends[1].callTool({ name: 'echo', arguments: JSON.parse(json) })).content[0].text
  },
}

function callCase(title, size, names, hasHooks = false) {
  const json = JSON.stringify(payloads[size].value)
  const batch = size === 'small' ? 100 : 4
  const contender = (name) => async () => {
    const call = await makers[name](payloads[size], hasHooks, batch)
    return async () => {
      for (let n = 0; n < (name === 'pi' ? 1 : batch); n++) {
        const text = await call(json)
        verify(text === json, text)
      }
      return batch
    }
  }
  return {
    title,
    unit: 'µs',
    sampleMs: 250,
    warmUps: 4,
    contenders: Object.fromEntries(names.map((name) => [name, contender(name)])),
  }
}

/** A call in one of many scopes, each with hooks of its own, as agents have. */
const amongScopes = (count) => async () => {
  const tools = await (await ours('packages/tool-service')).createTools()
  tools.register(echoTool(payloads.small.schema))
  const scopes = Array.from({ length: count }, () => tools.createScope().ctx)
  for (const scope of scopes) addHooks(scope)
  const own = scopes[0].tools
  return async () => {
    for (let n = 0; n < 100; n++) await own.execute('echo', payloads.small.value)
    return 100
  }
}

const [throughCtx, held] = Object.keys(makers)

export default [
  callCase('Small call through ctx.tools, no hooks', 'small', [throughCtx, held, 'Harness']),
  callCase('Small call through ctx.tools, 3 hooks', 'small', [throughCtx, 'Harness'], true),
  callCase('Small call on the service', 'small', [held, '@openai/agents', 'LangChain', 'MCP SDK']),
  callCase('Small call on the service, 3 hooks', 'small', [held, 'pi'], true),
  {
    title: 'Small call among scopes with hooks',
    unit: 'µs',
    sampleMs: 250,
    contenders: { 'ours, 200 scopes': amongScopes(200), 'ours, 2,000 scopes': amongScopes(2000) },
  },
  callCase('100 KB call', '100 KB', [throughCtx, 'MCP SDK', 'LangChain', '@openai/agents', 'Harness']),
  callCase('100 KB call, 3 hooks', '100 KB', [throughCtx, 'LangChain', 'pi'], true),
]
