import type { LlmErrorCode, LlmFailure } from '@x/llm'
import { DeepSeekAdapter } from './adapter.ts'
import type { DeepSeekConfig } from './config.ts'
import { failureOf, ModelError } from './failure.ts'
import { Client } from './http/client.ts'
import { Endpoint, type SetupProblem } from './http/endpoint.ts'
import { isUnknownModel } from './response/server-errors.ts'
import { choiceAdvice, obviousModel } from './server/models.ts'
import { ModelServer } from './server/server.ts'

export interface ConnectionTest {
  ok: boolean
  /** Stands for `message`, so that a page can say it in another language. */
  code: 'CONNECTED' | 'CHOOSE_MODEL' | 'UNKNOWN_MODEL' | SetupProblem['code'] | LlmErrorCode
  message: string
  /** Without any password or query. */
  baseURL: string
  /** The model that a chat would use. */
  model?: string
  /** What the server offers, if it says. */
  models?: string[]
}

const LIST_PATIENCE_MS = 15_000
/** A local server may have to load its model first. */
const CHAT_PATIENCE_MS = 90_000

/** Tries what a chat needs. One token is asked for, unless a list of models that takes the key settles it for nothing. */
export async function probe(config: DeepSeekConfig): Promise<ConnectionTest> {
  const endpoint = new Endpoint(config.baseURL, config.apiKey)
  const { baseURL, problem } = endpoint
  if (problem) return { ok: false, ...problem, baseURL }
  let known: Pick<ConnectionTest, 'baseURL' | 'model' | 'models'> = { baseURL }
  try {
    const models = await listModels(endpoint, config)
    const model = config.model ?? (models && obviousModel(models))
    known = { baseURL, ...(model && { model }), ...(models && { models: models.map((id) => endpoint.redact(id)) }) }
    if (models && !model) return { ok: false, code: 'CHOOSE_MODEL', message: choiceAdvice(known.models), ...known }
    const isListed = model !== undefined && models?.includes(model)
    // llama.cpp and OpenRouter list their models for anyone.
    const isSettled =
      isListed && endpoint.hasKey && (endpoint.isOfficial || !(await listModels(new Endpoint(config.baseURL), config)))
    if (!isSettled) await chat({ ...config, model })
    return { ok: true, code: 'CONNECTED', message: `Connected to ${baseURL}.`, ...known }
  } catch (error) {
    const failure = failureOf(error)
    const code = isUnknownModel(failure) ? 'UNKNOWN_MODEL' : failure.code
    return { ok: false, code, message: endpoint.redact(failure.message), ...known }
  }
}

function listModels(endpoint: Endpoint, config: DeepSeekConfig): Promise<string[] | undefined> {
  const server = new ModelServer(new Client(endpoint, config), config)
  return withPatience(LIST_PATIENCE_MS, (signal) => server.listModels(signal))
}

function chat(config: DeepSeekConfig): Promise<void> {
  const adapter = new DeepSeekAdapter({ ...config, maxTokens: 1, maxRetries: 0 })
  const messages = [{ role: 'user', content: [{ type: 'text', text: 'Hi' }] }] as const
  return withPatience(CHAT_PATIENCE_MS, async (signal) => {
    let error: LlmFailure | undefined
    for await (const chunk of adapter.stream({ messages, signal }))
      if (chunk.type === 'finish' && chunk.reason.kind === 'error') error = chunk.reason.error
    signal.throwIfAborted()
    if (error && error.code !== 'EMPTY_RESPONSE') throw new ModelError(error.code, error.message)
  })
}

function withPatience<T>(ms: number, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const signal = AbortSignal.timeout(ms)
  return work(signal).catch((error) => {
    throw signal.aborted ? new ModelError('TIMEOUT', `The server did not answer within ${ms / 1000} s.`) : error
  })
}
