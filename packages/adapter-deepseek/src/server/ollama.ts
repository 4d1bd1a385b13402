// Ollama never refuses a prompt for its length. It drops the oldest messages, or the start of the prompt, and answers.
import { contentTokens, type LlmRequest, textTokens, type Usage } from '@x/llm'
import { ModelError } from '../failure.ts'

/** Asks the server for a route's JSON. `undefined` if it has no such route, as behind a proxy that passes only /v1. */
export type Ask = <T>(route: string, body?: object) => Promise<T | undefined>

const CANARY = 'dsh-first-message-5f0c1e52'

/** The window that the model really runs with, which only a loaded model shows. It changes when Ollama restarts. */
export async function loadedWindow(ask: Ask, model: string): Promise<number | undefined> {
  // With no messages this only loads the model, as the chat would, and takes a millisecond if it is loaded.
  await ask('../api/chat', { model })
  const running = await ask<{ models?: { name?: string; context_length?: number }[] }>('../api/ps')
  const names = [model, `${model}:latest`].map((name) => name.toLowerCase())
  return running?.models?.find(({ name = '' }) => names.includes(name.toLowerCase()))?.context_length
}

/** A model without vision is given `[img-0]` in place of an image, and no error says so. */
export async function hasVision(ask: Ask, model: string): Promise<boolean | undefined> {
  return (await ask<{ capabilities?: string[] }>('../api/show', { model }))?.capabilities?.includes('vision')
}

/**
 * Whether Ollama would read the whole of a request, or `undefined` if it cannot say. It renders the prompt without
 * running the model, with one more message at the front, which is the first to go.
 */
export async function fitsWhole(ask: Ask, body: string): Promise<boolean | undefined> {
  const { messages, stream_options: _, ...fields } = JSON.parse(body)
  messages.splice(messages[0].role === 'system' ? 1 : 0, 0, { role: 'user', content: CANARY })
  const trial = { ...fields, messages, stream: false, max_tokens: 1, _debug_render_only: true }
  const answer = await ask<{ _debug_info?: { rendered_template?: string } }>('chat/completions', trial)
  return answer?._debug_info?.rendered_template?.includes(CANARY)
}

/** An estimate, for an older Ollama that cannot render. */
export function seemsToFit({ system = '', tools = [], messages }: LlmRequest, window: number | undefined): boolean {
  const opening = textTokens(system + JSON.stringify(tools))
  return !window || messages.reduce((sum, { content }) => sum + contentTokens(content), opening) <= window
}

/** Once an answer fills the window, Ollama makes room for the rest of it by dropping the start of the prompt. */
export const outgrew = (usage: Usage | undefined, window: number | undefined): boolean =>
  !!usage && !!window && usage.inputTokens + usage.outputTokens > window

export function overflow(what: string, contextWindow: number | undefined): ModelError {
  const size = contextWindow ? ` of ${contextWindow} tokens` : ''
  const message = `${what} fit in Ollama's window${size}, so the model would lose the start of the prompt.`
  return new ModelError('CONTEXT_OVERFLOW', message, contextWindow ? { contextWindow } : {})
}
