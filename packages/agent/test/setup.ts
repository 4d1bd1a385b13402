import { mkdtempSync } from 'node:fs'
import { join } from 'node:path'
import { DeepSeekAdapter } from '@x/adapter-deepseek'
import { defineTool } from '@x/dsh-tools'
import LlmService from '@x/llm'
import { startStandIn } from '@x/stand-in'
import { createTools } from '@x/tool-service'
import { expect, onTestFinished } from 'vitest'
import AgentService from '../src/index.ts'

export const tool = (name, execute, more = {}) =>
  defineTool({ name, description: name, parameters: { text: { type: 'string' } }, execute, ...more })

export const calls = (...list) => ({ calls: list.map(([name, args = {}, id]) => ({ name, arguments: args, id })) })

export const toolMessages = (request) =>
  request.messages.filter(({ role }) => role === 'tool').map(({ content }) => content)

/** The agent service against the strict stand-in, which must have refused nothing by the end of the test. */
export async function setup(script, { config, server, tools: extra = [] } = {}) {
  const model = await startStandIn(script, server)
  const sessionDir = mkdtempSync(join(process.env.DSH_DATA_DIR, 'sessions-'))
  const ran = []
  onTestFinished(async () => {
    await model.close()
    expect(model.refused.filter((message) => !/maximum context length/.test(message))).toEqual([])
  })

  /** A fresh runtime on the same sessions, as after a restart. */
  const boot = async () => {
    const { ctx } = await createTools()
    await ctx.plugin(LlmService)
    await ctx.plugin(AgentService, { sessionDir, ...config })
    ctx.llm.registerAdapter('deepseek', new DeepSeekAdapter({ baseURL: model.url, apiKey: 'test', retryDelayMs: 1 }))
    for (const each of [tool('echo', ({ text = '' }) => ran.push(text) && text), ...extra]) ctx.tools.register(each)
    return ctx
  }
  return { ctx: await boot(), boot, model, ran, sessionDir }
}

export function eventsOf(agent) {
  const events = []
  agent.subscribe((event) => events.push(event))
  return events
}
