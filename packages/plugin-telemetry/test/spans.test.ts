import { SpanKind, SpanStatusCode, trace } from '@opentelemetry/api'
import { InMemorySpanExporter, NodeTracerProvider, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-node'
import { DeepSeekAdapter } from '@x/adapter-deepseek'
import { createAgents } from '@x/agent'
import { CodeMode } from '@x/code-mode'
import { defineTool, textContent } from '@x/dsh-tools'
import { evaluate } from '@x/evals'
import Jobs from '@x/jobs'
import mcp from '@x/mcp'
import { serveHttp } from '@x/mcp/server'
import { startStandIn } from '@x/stand-in'
import { createTools } from '@x/tool-service'
import { beforeEach, expect, it, onTestFinished } from 'vitest'
import { pair, redisServer, until } from '../../queue/test/rig.ts'
import telemetry from '../src/index.ts'

const exporter = new InMemorySpanExporter()
new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }).register()
beforeEach(() => exporter.reset())

const inSpan = (name, work) =>
  trace.getTracer('app').startActiveSpan(name, async (span) => Promise.resolve(work()).finally(() => span.end()))
const spans = () => exporter.getFinishedSpans()
const named = (name) => spans().find((span) => span.name === name)

/** The names from each root down to a span of this name. */
function pathsTo(name) {
  const path = (span) => {
    const parent = spans().find((each) => each.spanContext().spanId === span.parentSpanContext?.spanId)
    return parent ? `${path(parent)} > ${span.name}` : span.name
  }
  return spans()
    .filter((span) => span.name === name)
    .map(path)
}

const order = defineTool({
  name: 'order',
  description: 'Find an order.',
  parameters: { phone: { type: 'string', required: true } },
  execute: () => inSpan('query', () => '地址 SECRET'),
})
const findOrder = { calls: [{ name: 'order', arguments: { phone: 'SECRET' }, id: 'c1' }] }

async function agentFor(script, { config = {}, plugins = [order], toolsConfig = {}, approve = undefined } = {}) {
  const server = await startStandIn(script)
  const model = new DeepSeekAdapter({ baseURL: server.url, apiKey: 'test', model: 'deepseek-flash', retryDelayMs: 1 })
  const agents = await createAgents({ model, toolsConfig, plugins: [[telemetry, config], ...plugins] })
  onTestFinished(() => agents.ctx.fiber.dispose().then(server.close))
  return agents.create({ session: 's1', user: { id: 'ada', token: 'SECRET' }, instructions: 'SECRET', approve })
}

async function service(...subjects) {
  const tools = await createTools()
  onTestFinished(() => tools.ctx.fiber.dispose())
  await tools.ctx.plugin(telemetry)
  for (const tool of subjects) tools.register(tool)
  return tools
}

it("nests a turn, its requests and its calls under the app's span, and a body's own spans under its call", async () => {
  const usage = { prompt_tokens: 100, completion_tokens: 5, prompt_cache_hit_tokens: 60 }
  const agent = await agentFor(
    [
      { ...findOrder, usage },
      { text: 'Found.', usage },
    ],
    { config: { agentName: 'support' } },
  )
  await inSpan('POST /chat', () => agent.run('Where is it?'))
  expect(pathsTo('query')).toEqual(['POST /chat > invoke_agent support > execute_tool order > query'])
  expect(pathsTo('chat deepseek-flash')).toEqual(
    Array(2).fill('POST /chat > invoke_agent support > chat deepseek-flash'),
  )
  const shared = { 'gen_ai.conversation.id': 's1', 'user.id': 'ada' }
  expect(named('invoke_agent support').attributes).toMatchObject({
    ...shared,
    'gen_ai.operation.name': 'invoke_agent',
    'gen_ai.agent.name': 'support',
    'gen_ai.usage.input_tokens': 200,
  })
  expect(named('chat deepseek-flash')).toMatchObject({
    kind: SpanKind.CLIENT,
    attributes: {
      ...shared,
      'gen_ai.operation.name': 'chat',
      'gen_ai.provider.name': 'deepseek',
      'gen_ai.request.model': 'deepseek-flash',
      'gen_ai.response.finish_reasons': ['tool_call'],
      'gen_ai.response.time_to_first_chunk': expect.any(Number),
      'gen_ai.usage.cache_read.input_tokens': 60,
      'gen_ai.usage.output_tokens': 5,
    },
  })
  expect(named('execute_tool order').attributes).toEqual({
    ...shared,
    'gen_ai.operation.name': 'execute_tool',
    'gen_ai.tool.name': 'order',
    'gen_ai.tool.type': 'function',
    'gen_ai.tool.call.id': 'c1',
    'gen_ai.tool.description': 'Find an order.',
  })
})

it('leaves out arguments, results, messages and the words of errors', async () => {
  const wrong = { calls: [{ name: 'order', arguments: { phone: ['SECRET', 1] } }] }
  const agent = await agentFor([findOrder, wrong, { status: 400, message: 'SECRET' }])
  await agent.run('SECRET')
  const failed = spans().filter(({ status }) => status.code === SpanStatusCode.ERROR)
  expect(failed.map(({ attributes }) => attributes['error.type'])).toEqual([
    'INVALID_ARGS',
    'BAD_REQUEST',
    'BAD_REQUEST',
  ])
  const recorded = spans().map(({ name, attributes, status, events }) => [name, attributes, status, events])
  expect(JSON.stringify(recorded)).not.toContain('SECRET')
})

it('adds them when asked, with a result as the hooks have left it', async () => {
  const agent = await agentFor([findOrder, '找到了'], { config: { content: true } })
  agent.ctx.on('tools/post-execute', () => ({ kind: 'accept', content: textContent('地址 ***') }))
  await agent.run('在哪里？')
  expect(named('execute_tool order').attributes).toMatchObject({
    'gen_ai.tool.call.arguments': '{"phone":"SECRET"}',
    'gen_ai.tool.call.result': '地址 ***',
  })
  const { attributes } = spans().findLast(({ name }) => name.startsWith('chat'))
  expect(JSON.parse(attributes['gen_ai.input.messages'])).toMatchObject([
    { role: 'user', parts: [{ type: 'text', content: '在哪里？' }] },
    { role: 'assistant', parts: [{ type: 'tool_call', id: 'c1', name: 'order' }] },
    { role: 'tool', parts: [{ type: 'tool_call_response', id: 'c1', response: '地址 ***' }] },
  ])
  expect(JSON.parse(attributes['gen_ai.output.messages'])).toEqual([
    { role: 'assistant', parts: [{ type: 'text', content: '找到了' }], finish_reason: 'stop' },
  ])
})

it('gives a stream that broke a span of its own', async () => {
  await (await agentFor([{ text: 'Ha', fault: 'no-done' }, 'Hello.'])).run('Hi.')
  expect(spans().map(({ attributes }) => attributes['error.type'])).toEqual(['INTERRUPTED', undefined, undefined])
})

it('does not count a call that waits for approval as a failure', async () => {
  const agent = await agentFor([findOrder], {
    plugins: [defineTool({ ...order, needsApproval: true })],
    approve: () => 'deferred',
  })
  await agent.run('Go.')
  expect(named('execute_tool order')).toMatchObject({
    status: { code: SpanStatusCode.UNSET },
    attributes: { 'dsh.awaiting_approval': true },
  })
  expect(named('invoke_agent').attributes['dsh.turn.reason']).toBe('awaiting-approval')
})

it("keeps a made-up tool's name out of the span's", async () => {
  await (await service()).execute({ name: 'made_up' })
  expect(named('execute_tool').attributes['error.type']).toBe('UNKNOWN_TOOL')
})

it('nests the calls of each program under its own, though programs share a thread', async () => {
  const tools = await service(order)
  await tools.ctx.plugin(CodeMode)
  for (const name of ['first', 'second']) {
    await inSpan(name, () => tools.execute('run_code', { code: "await tools.order({ phone: '1' })" }))
  }
  expect(pathsTo('query')).toEqual([
    'first > execute_tool run_code > execute_tool order > query',
    'second > execute_tool run_code > execute_tool order > query',
  ])
})

it("nests a job's run under the call that started it", async () => {
  const tools = await service(defineTool({ ...order, background: true }))
  await tools.ctx.plugin(Jobs)
  const { jobId } = await inSpan('app', () =>
    tools.execute({ name: 'order', arguments: { phone: '1' }, background: true }),
  )
  await tools.ctx.jobs.wait(jobId)
  expect(pathsTo('query')).toEqual(['app > execute_tool order > execute_tool order > query'])
  expect(spans().flatMap(({ attributes }) => attributes['dsh.job.id'] ?? [])).toEqual([jobId])
})

it('carries the trace to an MCP server', async () => {
  const { url, token, close } = await serveHttp((await service(order)).ctx, { port: 0 })
  onTestFinished(close)
  const tools = await service()
  await tools.ctx.plugin(mcp, {
    servers: { shop: { url, headers: { Authorization: `Bearer ${token}` }, trust: true } },
  })
  await inSpan('app', () => tools.execute('shop__order', { phone: '1' }))
  expect(pathsTo('query')).toEqual(['app > execute_tool shop__order > execute_tool order > query'])
  expect(named('execute_tool order').parentSpanContext.isRemote).toBe(true)
})

it.skipIf(!redisServer)('carries the trace to a worker, for a call and for a job', async () => {
  const slow = defineTool({ ...order, name: 'slow', background: true })
  const { host } = await pair([order, slow], { worker: { plugins: [telemetry] }, host: { plugins: [telemetry] } })
  await inSpan('app', () => host.tools.execute('order', { phone: '1' }))
  await inSpan('app', () => host.tools.execute({ name: 'slow', arguments: { phone: '1' }, background: true }))
  await until(() => pathsTo('execute_tool slow').length === 3)
  expect(pathsTo('query')).toEqual([
    'app > execute_tool order > execute_tool order > query',
    'app > execute_tool slow > execute_tool slow > execute_tool slow > query',
  ])
})

it("traces an eval's requests, which are real, and not its calls, whose results are made up", async () => {
  const examples = [{ ask: 'Find my order.', arguments: { phone: 'SECRET' } }]
  const agent = await agentFor([findOrder, 'Done.'], { plugins: [defineTool({ ...order, examples })] })
  expect((await evaluate(agent.ctx.root)).passed).toBe(1)
  expect(new Set(spans().map(({ name }) => name))).toEqual(new Set(['invoke_agent', 'chat deepseek-flash']))
})
