import { anthropic } from '@ai-sdk/anthropic'
import { Agent, tool as agentsTool } from '@openai/agents'
import { aiSdkModel, fromAiSdk, type ToolOutput, toAiSdk } from '@x/bridges/ai-sdk'
import { fromOpenAIAgents, toOpenAIAgents } from '@x/bridges/openai-agents'
import { defineTool } from '@x/dsh-tools'
import type { ToolService } from '@x/tool-service'
import { generateText, tool } from 'ai'
import { anthropic as anthropic7 } from 'ai-7-anthropic'
import { expectTypeOf, it } from 'vitest'
import { z } from 'zod'

declare const tools: ToolService

it("fits the frameworks' own types", async () => {
  const { staticToolResults } = await generateText({ model: anthropic('x'), prompt: '', tools: toAiSdk(tools) })
  expectTypeOf(staticToolResults.map(({ output }) => output)).toEqualTypeOf<ToolOutput[]>()
  new Agent<{ account: string }>({ name: 'Support', tools: toOpenAIAgents(tools) })

  const schema = z.object({ city: z.string() })
  for (const each of fromAiSdk({ weather: tool({ inputSchema: schema, execute: ({ city }) => city }) })) {
    tools.register(each)
    tools.register(defineTool({ ...each, isConcurrencySafe: true }))
  }
  fromOpenAIAgents([agentsTool({ name: 'weather', description: '', parameters: schema, execute: ({ city }) => city })])

  aiSdkModel(anthropic('x'))
  aiSdkModel(anthropic7('x'))
  // @ts-expect-error An id is not a model.
  aiSdkModel('anthropic/x')
})
