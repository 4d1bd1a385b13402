// Reading one streamed answer: every event is visited, and the whole text or argument put together.
import { ours, server, verify } from '../lib/shared.mjs'
import { harnessWith, peer } from '../peers/load.mjs'

const model = 'deepseek-flash'
const parameters = { type: 'object', properties: { body: { type: 'string' } }, required: ['body'] }
const tools = [{ name: 'save', description: 'Saves a text.', parameters }]
const prompt = [{ type: 'text', text: 'Go on.' }]

async function lastBlock(chunks) {
  let block
  for await (const chunk of chunks) if (chunk.type === 'block-end') ({ block } = chunk)
  return block.text ?? JSON.parse(block.arguments).body
}

const makers = {
  async ours(baseURL) {
    const adapter = new (await ours('packages/adapter-deepseek')).DeepSeekAdapter({ baseURL })
    return () => lastBlock(adapter.stream({ model, tools, messages: [{ role: 'user', content: prompt }] }))
  },
  async openai(baseURL) {
    const { completions } = new (await peer('openai')).OpenAI({ baseURL, apiKey: 'bench' }).chat
    return async () => {
      const parts = { text: '', json: '' }
      for await (const chunk of await completions.create({
        model,
        stream: true,
        messages: [{ role: 'user', content: prompt }],
      })) {
        const { content, tool_calls: calls } = chunk.choices[0].delta
        if (calls) parts.json += calls[0].function.arguments
        else parts.text += content
      }
      return parts.text || JSON.parse(parts.json).body
    }
  },
  async Harness(baseURL) {
    const { llm } = await harnessWith({ llm: undefined, 'llm-deepseek': { baseURL } })
    const message = (await peer('@deepseek-ai/dsh-llm')).createUserMessage({
      source: { kind: 'user' },
      content: prompt,
    })
    return () => lastBlock(llm.stream({ provider: 'deepseek-official', model, tools, messages: [message] }))
  },
  async 'AI SDK'(baseURL) {
    const ai = await peer('ai')
    const request = {
      model: (await peer('@ai-sdk/deepseek')).createDeepSeek({ baseURL })(model),
      tools: { save: ai.tool({ inputSchema: ai.jsonSchema(parameters) }) },
      prompt: 'Go on.',
    }
    return async () => {
      const result = ai.streamText(request)
      await result.consumeStream()
      return (await result.text) || (await result.toolCalls)[0].input.body
    }
  },
}

function streamCase(title, route, length, deltas) {
  const contender = (make) => async () => {
    const read = await make(server + route)
    return async () => {
      const got = (await read()).length
      verify(got === length, got)
      return deltas
    }
  }
  return {
    title,
    unit: 'µs',
    rounds: 7,
    contenders: Object.fromEntries(Object.entries(makers).map(([name, make]) => [name, contender(make)])),
  }
}

export default [
  streamCase('Stream parsing, text, for each of 50,000 deltas', '/text/50000', 200_000, 50_000),
  streamCase('Stream parsing, a 1 MB argument, for each of 50,000 deltas', '/argument/1000000', 1_000_000, 50_000),
]
