import { createRequire } from 'node:module'
import { isDeepStrictEqual } from 'node:util'
import type { Agent, TurnResult } from '@x/agent'
import { type Chunk, ChunkWriter } from './chunks.ts'
import { descriptorOf, type MayAnswer } from './parts.ts'
import { type ChatRequest, Refusal, readRequest } from './request.ts'

export interface ChatOptions {
  mayAnswer?: MayAnswer
  /** Disposes of the agent once the response has ended. For an agent that was made for this request. */
  dispose?: boolean
  /** The page's AI SDK. Only 7 can take back the text of a step that is retried. Default: the installed one's. */
  version?: 6 | 7
}

type Begin = (writer: ChunkWriter, signal: AbortSignal) => Promise<TurnResult>

const HEADERS = {
  'content-type': 'text/event-stream',
  'cache-control': 'no-cache',
  'x-vercel-ai-ui-message-stream': 'v1',
  'x-accel-buffering': 'no',
}
const FINISH_REASONS: Record<string, string> = {
  stop: 'stop',
  'max-tokens': 'length',
  'awaiting-approval': 'tool-calls',
}
/** Any other message may name the model's server or its key, and goes only to the log. */
const FIT_TO_SHOW = /^(SESSION_BUSY|ALREADY_ANSWERED|ASK_EXPIRED)$/

/**
 * Runs the turn that `useChat` asks for, and streams it. The history comes from the session, never from the browser.
 *
 * @example return toUIMessageStreamResponse(agents.create({ session, user }), await request.json(), { dispose: true })
 */
export async function toUIMessageStreamResponse(
  agent: Agent,
  body: unknown,
  options: ChatOptions = {},
): Promise<Response> {
  const release = async (): Promise<unknown> => options.dispose && agent.dispose()
  try {
    const request = readRequest(body)
    await agent.session.load()
    const begin = await plan(agent, request, options)
    if (agent.status === 'running') throw new Refusal(409, 'This conversation is busy with another message.')
    return new Response(stream(agent, begin, options, release), { headers: HEADERS })
  } catch (error) {
    await release()
    const isForbidden = (error as { code?: string }).code === 'SESSION_FORBIDDEN'
    const refusal = isForbidden ? new Refusal(403, 'This conversation is not yours.') : error
    if (refusal instanceof Refusal) return new Response(refusal.message, { status: refusal.status })
    throw error
  }
}

async function plan(agent: Agent, request: ChatRequest, { mayAnswer }: ChatOptions): Promise<Begin> {
  const { session } = agent
  if ('content' in request) {
    const { content, isRetry } = request
    const records = isRetry ? await session.records() : []
    const last = records.filter((record) => record.type === 'user').findLast(({ source }) => !source)
    // A page also regenerates after a message that never reached the log.
    if (!isDeepStrictEqual(last?.content, content)) return (_, signal) => agent.run({ content }, { signal })
    return (writer, signal) => {
      // The page has dropped its last answer, and with it any ask that is still open there.
      for (const { block, step } of session.ledger.calls.values()) {
        if (step > (last?.seq ?? 0)) writer.calls.set(block.id, block)
      }
      return agent.retry({ signal })
    }
  }
  // In the order that they were asked. A page may still hold an answer that it has sent before.
  const answers = session.pending.flatMap((ask) => {
    const answer = request.answers.find(({ id }) => id === ask.id)
    return answer ? { ...answer, ask } : []
  })
  if (!answers.length) throw new Refusal(409, 'That request for approval is no longer open.')
  for (const { ask } of answers) {
    if ((await mayAnswer?.(ask)) !== true) throw new Refusal(403, 'You may not answer that request for approval.')
  }
  return async (writer, signal) => {
    const { ledger } = session
    let result: TurnResult | undefined
    for (const { ask, approved, note } of answers) {
      if (result?.error) break
      for (const { block } of ledger.callsOf(ledger.calls.get(ask.callId)?.step ?? -1))
        writer.calls.set(block.id, block)
      writer.resume(ask.callId, approved)
      result = await agent.answer(ask.id, approved ? 'allowed-once' : 'rejected', { by: agent.user?.id, note, signal })
    }
    return result as TurnResult
  }
}

function stream(agent: Agent, begin: Begin, options: ChatOptions, release: () => Promise<unknown>): ReadableStream {
  const cancelled = new AbortController()
  const encoder = new TextEncoder()
  return new ReadableStream({
    start(controller) {
      const write = (data: string): void => {
        if (!cancelled.signal.aborted) controller.enqueue(encoder.encode(`data: ${data}\n\n`))
      }
      const send = (chunk: Chunk): void => write(JSON.stringify(chunk))
      void runTurn(agent, begin, options, send, cancelled.signal)
        .finally(release)
        .catch((error) => {
          agent.ctx.logger.error(error)
          send({ type: 'error', errorText: 'The turn failed.' })
        })
        .then(() => {
          write('[DONE]')
          if (!cancelled.signal.aborted) controller.close()
        })
    },
    cancel: () => cancelled.abort(),
  })
}

async function runTurn(
  agent: Agent,
  begin: Begin,
  { mayAnswer, version = installedVersion() }: ChatOptions,
  send: (chunk: Chunk) => void,
  signal: AbortSignal,
): Promise<void> {
  const writer = new ChunkWriter(send, version === 7)
  const stops = [
    agent.subscribe((event) => writer.write(event)),
    // A page is there to be asked, so an ask that nobody else takes is stored, and not denied.
    agent.ctx.on('approval/request', async ({ canDefer }, next) => {
      const answer = await next()
      return answer === 'unavailable' && canDefer ? 'deferred' : answer
    }),
  ]
  send({ type: 'start' })
  const { reason, error, pending } = await begin(writer, signal).finally(() => {
    for (const stop of stops) stop()
  })
  for (const ask of pending) {
    if (!writer.show(ask.callId)) continue
    const approvalDescriptor = await descriptorOf(ask, mayAnswer)
    send({
      type: 'tool-approval-request',
      approvalId: ask.id,
      toolCallId: ask.callId,
      reason: ask.reason,
      approvalDescriptor,
    })
  }
  writer.endStep()
  if (reason === 'aborted') return send({ type: 'abort' })
  if (!error) return send({ type: 'finish', finishReason: FINISH_REASONS[reason] ?? 'other' })
  if (FIT_TO_SHOW.test(error.code)) return send({ type: 'error', errorText: error.message })
  agent.ctx.logger.error(error.message)
  send({ type: 'error', errorText: `The turn failed with the code ${error.code}.` })
}

let installed: 6 | 7 | undefined

function installedVersion(): 6 | 7 {
  try {
    installed ??= Number.parseInt(createRequire(import.meta.url)('ai/package.json').version, 10) >= 7 ? 7 : 6
  } catch {
    // What is written for 6 is understood by both.
    installed = 6
  }
  return installed
}
