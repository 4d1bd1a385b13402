// Each framework's own tool loop, with a tool of its own and with ours. The model is in memory unless a title says
// otherwise, so that nothing but the loop dilutes the bridge's share.
import { randomUUID } from 'node:crypto'
import { createRequire } from 'node:module'
import { inRepository, ours, payloads, server, verify } from '../lib/shared.mjs'
import { peer } from '../peers/load.mjs'

const STEPS = 10
const DELTAS = 2000
const named = { name: 'search', description: 'Finds a page.' }
const bridge = (entry) => import(new URL(`../../packages/bridges/dist/${entry}.js`, import.meta.url))
const usage = { inputTokens: { total: 20 }, outputTokens: { total: 5 } }
const finish = (unified) => ({ type: 'finish', finishReason: { unified, raw: unified }, usage })

function aiSdkModel(specificationVersion, input) {
  let step = 0
  const call = () => ({ type: 'tool-call', toolCallId: `call_${step++}`, toolName: 'search', input })
  return {
    specificationVersion,
    provider: 'bench',
    modelId: 'bench',
    supportedUrls: {},
    doGenerate: async () => ({ ...finish('tool-calls'), content: [call()], warnings: [] }),
    doStream: async () => ({ stream: ReadableStream.from([call(), finish('tool-calls')]) }),
  }
}

function aiSdk(name, method, modelFor) {
  return {
    own: async (options) => ({ search: (await peer(name)).tool({ ...options, inputSchema: options.schema }) }),
    bridged: async () => (await bridge('ai-sdk')).toAiSdk,
    async run(tools, input) {
      const ai = await peer(name)
      const model = await modelFor(input)
      await (await ai[method]({ model, tools, prompt: 'Go on.', stopWhen: ai.stepCountIs(STEPS) })).steps
    },
  }
}

const openAIAgents = {
  own: async ({ schema, ...rest }) => [(await peer('@openai/agents')).tool({ ...rest, parameters: schema })],
  bridged: async () => (await bridge('openai-agents')).toOpenAIAgents,
  async run(tools, input) {
    const { Agent, Runner, Usage } = await peer('@openai/agents')
    const done = {
      type: 'message',
      role: 'assistant',
      status: 'completed',
      content: [{ type: 'output_text', text: '.' }],
    }
    let step = 0
    const next = () =>
      step < STEPS ? { type: 'function_call', callId: `call_${step++}`, name: 'search', arguments: input } : done
    const model = { getResponse: async () => ({ usage: new Usage(), output: [next()] }) }
    await new Runner().run(new Agent({ name: 'Bench', model, tools }), 'Go on.', { maxTurns: STEPS + 1 })
  },
}

const overHttp = async () =>
  (await peer('@ai-sdk/deepseek')).createDeepSeek({ baseURL: `${server}/steps/${STEPS}/${randomUUID()}` })(
    'deepseek-flash',
  )

const LOOPS = {
  'AI SDK 7 streamText over HTTP': aiSdk('ai', 'streamText', overHttp),
  'AI SDK 7 streamText': aiSdk('ai', 'streamText', (input) => aiSdkModel('v4', input)),
  'AI SDK 7 generateText': aiSdk('ai', 'generateText', (input) => aiSdkModel('v4', input)),
  'AI SDK 6 streamText': aiSdk('ai-6', 'streamText', (input) => aiSdkModel('v3', input)),
  'AI SDK 6 generateText': aiSdk('ai-6', 'generateText', (input) => aiSdkModel('v3', input)),
  'OpenAI Agents': openAIAgents,
}

/** What a tool, and the options of its export, have besides. The framework's own tool does the same work. */
const KINDS = {
  'a small call': {},
  'a 100 KB call': { size: '100 KB' },
  'a call that may ask for approval': { traits: { needsApproval: async () => false } },
  'a call that streams its progress': { streamProgress: true },
}

function loopCase(title, kind) {
  const loop = LOOPS[title]
  const { size = 'small', traits, streamProgress } = KINDS[kind]
  const { value, zod } = payloads[size]
  const input = JSON.stringify(value)
  // `toolsFor` is given the tool, and gives what makes one run's tools.
  const contender = (toolsFor) => async () => {
    let calls = 0
    const tools = await toolsFor({
      ...named,
      ...traits,
      schema: zod(await peer('zod')),
      async execute(_, ctx) {
        if (streamProgress) ctx?.progress('Looking.')
        return { found: ++calls }
      },
    })
    return async () => {
      calls = 0
      await loop.run(tools(), input)
      verify(calls === STEPS, { calls })
      return STEPS
    }
  }
  const contenders = {
    'its own tool': contender(async (tool) => {
      async function* execute() {
        yield { message: 'Looking.' }
        yield await tool.execute()
      }
      const tools = await loop.own(streamProgress ? { ...tool, execute } : tool)
      return () => tools
    }),
    'ours, exported for each run': contender(async (tool) => {
      const [service, toFramework] = [await (await ours('packages/tool-service')).createTools(), await loop.bridged()]
      service.register(tool)
      return () => toFramework(service, { user: { id: 'ada' }, streamProgress })
    }),
  }
  return { title: `${title}, a step with ${kind}`, contenders, unit: 'µs', sampleMs: 300, warmUps: 6 }
}

/** A long answer, from a provider's parts to the bytes of a response. */
function chatContender(respond) {
  const deltas = Array.from({ length: DELTAS }, () => ({ type: 'text-delta', id: '0', delta: ' word' }))
  const parts = [{ type: 'text-start', id: '0' }, ...deltas, { type: 'text-end', id: '0' }, finish('stop')]
  const model = { ...aiSdkModel('v4'), doStream: async () => ({ stream: ReadableStream.from(parts) }) }
  return async () => {
    const answer = await respond(model)
    return async () => {
      const count = (await (await answer()).text()).split(' word').length - 1
      verify(count === DELTAS, { count })
      return DELTAS
    }
  }
}

const chat = {
  title: 'A useChat stream, a delta of text',
  unit: 'µs',
  sampleMs: 300,
  contenders: {
    'ours, on aiSdkModel': chatContender(async (model) => {
      const { aiSdkModel, toUIMessageStreamResponse } = await bridge('ai-sdk')
      const agents = await (await ours('packages/agent')).createAgents({ model: aiSdkModel(model) })
      const message = { role: 'user', parts: [{ type: 'text', text: 'Go on.' }] }
      return () => toUIMessageStreamResponse(agents.create(), { message }, { dispose: true })
    }),
    'AI SDK 7': chatContender(async (model) => {
      const { streamText } = await peer('ai')
      return () => streamText({ model, prompt: 'Go on.' }).toUIMessageStreamResponse()
    }),
  },
}

const tracedCall = (isTraced) => async () => {
  const tools = await (await ours('packages/tool-service')).createTools()
  tools.register({ ...named, parameters: payloads.small.schema, execute: async () => 'found' })
  if (isTraced) {
    const require = createRequire(inRepository('packages/plugin-telemetry/package.json'))
    ;new (require('@opentelemetry/sdk-trace-node').NodeTracerProvider)().register()
    await tools.ctx.plugin((await ours('packages/plugin-telemetry')).default)
  }
  return async () => verify((await tools.execute('search', payloads.small.value)) === 'found')
}

export default [
  ...Object.keys(LOOPS).map((title) => loopCase(title, 'a small call')),
  ...['AI SDK 7 streamText', 'OpenAI Agents'].map((title) => loopCase(title, 'a 100 KB call')),
  ...Object.keys(LOOPS).map((title) => loopCase(title, 'a call that may ask for approval')),
  loopCase('AI SDK 7 streamText', 'a call that streams its progress'),
  chat,
  {
    title: 'A small call, traced',
    unit: 'µs',
    sampleMs: 200,
    contenders: { 'no plugin': tracedCall(false), 'with a span that is not exported': tracedCall(true) },
  },
]
