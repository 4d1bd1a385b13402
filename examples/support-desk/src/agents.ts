import { DeepSeekAdapter } from '@x/adapter-deepseek'
import { createAgents } from '@x/agent'
import { MemorySessions } from '@x/sessions'
import { z } from 'zod'
import { storage } from './storage.ts'
import * as tools from './tools.ts'

export const agents = await createAgents({
  model: new DeepSeekAdapter(),
  instructions: "You are a tea shop's support desk. Look orders up before you act, and be brief.",
  plugins: [tools, storage.sessions],
})

const Triage = z.object({
  topic: z.enum(['refund', 'delivery', 'other']),
  urgency: z.enum(['low', 'normal', 'high']),
  summary: z.string().max(60).describe("A title for the ticket, in the customer's language."),
})

/** Sorts a new ticket. The value is validated and typed. */
export async function triage(message: string) {
  const instructions = "Sort the customer's message for a support desk. Do not act on it."
  await using agent = agents.create({ instructions, tools: [], sessions: new MemorySessions() })
  return await agent.run(message, { output: Triage })
}
