import type { Agent } from '@x/agent'
import type { ContentBlock } from '@x/dsh-tools'
import type { UIMessage } from 'ai'
import { inputOf } from '../ai-sdk/prompt.ts'
import { descriptorOf, type MayAnswer, outcomeOf } from './parts.ts'

export interface HistoryOptions {
  mayAnswer?: MayAnswer
}

type Part = { type: string } & Record<string, unknown>

/**
 * A stored conversation, for the `messages` of `useChat`. It rejects with `SESSION_FORBIDDEN` for anyone but its owner.
 *
 * @example return Response.json(await toUIMessages(agent))
 */
export async function toUIMessages(agent: Agent, { mayAnswer }: HistoryOptions = {}): Promise<UIMessage[]> {
  const messages: { id: string; role: 'user' | 'assistant'; parts: Part[] }[] = []
  const calls = new Map<string, Part>()
  const asks = new Map<string, Part | undefined>()
  await agent.session.load()
  for (const record of await agent.session.records()) {
    const id = `${agent.id}-${record.seq}`
    const last = messages.at(-1)
    const call = 'callId' in record ? calls.get(record.callId) : undefined
    if (record.type === 'user' && !record.source)
      messages.push({ id, role: 'user', parts: record.content.flatMap(partsOf) })
    else if (record.type === 'assistant') {
      const parts = [{ type: 'step-start' }, ...record.content.flatMap(partsOf)]
      for (const part of parts as Part[]) if (part.toolCallId) calls.set(String(part.toolCallId), part)
      if (last?.role === 'assistant') last.parts.push(...parts)
      else messages.push({ id, role: 'assistant', parts })
    } else if (record.type === 'retracted')
      last?.parts.splice(last.parts.findLastIndex(({ type }) => type === 'step-start'))
    else if (record.type === 'ask') asks.set(record.id, call)
    else if (record.type === 'answer' && record.answer === 'rejected') {
      const approval = { id: record.id, approved: false, reason: record.note }
      Object.assign(asks.get(record.id) ?? {}, { state: 'output-denied', approval })
    } else if (record.type === 'result' && call && !call.state) {
      Object.assign(call, { state: record.error ? 'output-error' : 'output-available' }, outcomeOf(record))
    }
  }
  for (const ask of agent.session.pending) {
    const approval = { id: ask.id, descriptor: await descriptorOf(ask, mayAnswer) }
    const call = calls.get(ask.callId)
    if (call && !call.state) Object.assign(call, { state: 'approval-requested', approval })
  }
  // As in a stream, a call that has neither ended nor asked is not shown.
  for (const message of messages) message.parts = message.parts.filter((part) => part.state || !part.toolCallId)
  return messages as UIMessage[]
}

function partsOf(block: ContentBlock): Part[] {
  if (block.type === 'text' || block.type === 'reasoning')
    return block.text ? [{ type: block.type, text: block.text }] : []
  if (block.type === 'image') {
    return [{ type: 'file', mediaType: block.mediaType, url: `data:${block.mediaType};base64,${block.data}` }]
  }
  if (block.type !== 'tool-call') return []
  return [{ type: `tool-${block.name}`, toolCallId: block.id, input: inputOf(block.arguments), providerExecuted: true }]
}
