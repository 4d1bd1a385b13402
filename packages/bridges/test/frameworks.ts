// Each framework's own loop, with its real provider client, behind one small interface.
import { createOpenAI } from '@ai-sdk/openai'
import { Agent, OpenAIChatCompletionsModel, Runner, RunState, setTracingDisabled } from '@openai/agents'
import { toAiSdk } from '@x/bridges/ai-sdk'
import { toOpenAIAgents } from '@x/bridges/openai-agents'
import * as ai6 from 'ai'
import * as ai7 from 'ai-7'
import { createOpenAI as createOpenAI7 } from 'ai-7-openai'
import OpenAI from 'openai'

setTracingDisabled(true)

/** A client's options. OpenAI's clients do not send reasoning back, so the stand-in must be told not to think. */
export const connection = (baseURL) => ({
  baseURL,
  apiKey: 'test',
  fetch: (url, init) =>
    fetch(url, { ...init, body: JSON.stringify({ ...JSON.parse(init.body), reasoning_effort: 'none' }) }),
})

const copy = (value) => JSON.parse(JSON.stringify(value))

function aiSdk(ai, provider) {
  return async function run({ tools, url, options, signal }, messages = [{ role: 'user', content: 'Go.' }]) {
    const model = provider(connection(url)).chat('deepseek-flash')
    const settings = { model, messages, abortSignal: signal, stopWhen: ai.stepCountIs(5) }
    const result = ai.streamText({ ...settings, tools: toAiSdk(tools, options) })
    const parts = await fromAsync(result.fullStream)
    const failure = parts.find(({ type }) => type === 'error')
    if (failure) throw failure.error
    const ofType = (type) => parts.filter((part) => part.type === type)
    const asks = ofType('tool-approval-request')
    return {
      parts,
      values: ofType('tool-result').flatMap(({ preliminary, output }) => (preliminary ? [] : [output.value])),
      codes: ofType('tool-error').map(({ error }) => error.code),
      asks: asks.map(({ toolCall }) => toolCall.toolName),
      async answer(approved) {
        const answers = asks.map(({ approvalId }) => ({ type: 'tool-approval-response', approvalId, approved }))
        const said = (await result.responseMessages) ?? (await result.response).messages
        return run({ tools, url, options }, copy([...messages, ...said, { role: 'tool', content: answers }]))
      },
    }
  }
}

async function openAIAgents({ tools, url, options, signal }, resume = async () => 'Go.') {
  const model = new OpenAIChatCompletionsModel(new OpenAI(connection(url)), 'deepseek-flash')
  const agent = new Agent({ name: 'Test', model, tools: toOpenAIAgents(tools, options) })
  const result = await new Runner().run(agent, await resume(agent), { signal })
  const data = result.newItems.flatMap(({ customData }) => customData ?? [])
  return {
    values: data.flatMap((each) => ('value' in each ? [each.value] : [])),
    codes: data.flatMap(({ error }) => error?.code ?? []),
    asks: result.interruptions.map(({ name }) => name),
    answer: (approved, how) =>
      openAIAgents({ tools, url, options }, async (again) => {
        const state = await RunState.fromString(again, result.state.toString())
        for (const item of state.getInterruptions()) state[approved ? 'approve' : 'reject'](item, how)
        return state
      }),
  }
}

export async function fromAsync(items) {
  const list = []
  for await (const item of items) list.push(item)
  return list
}

export const FRAMEWORKS = {
  'AI SDK 6': aiSdk(ai6, createOpenAI),
  'AI SDK 7': aiSdk(ai7, createOpenAI7),
  'OpenAI Agents': openAIAgents,
}
