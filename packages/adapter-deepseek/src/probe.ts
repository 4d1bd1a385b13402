import { isRecord } from '@x/dsh-tools/internal'
import { DeepSeekAdapter } from './adapter.ts'
import { DEFAULT_MODEL, type DeepSeekConfig } from './config.ts'
import { failureOf } from './failure.ts'
import { Endpoint } from './http/endpoint.ts'
import { Exchange } from './http/exchange.ts'
import { parseObject } from './json-text.ts'
import { httpError } from './response/server-errors.ts'

export interface ConnectionTest {
  ok: boolean
  message: string
  /** What the server offers, if it says. */
  models?: string[]
}

const PATIENCE_MS = 15_000

/** Tries a connection. The list of models costs nothing; one token is asked for only where that list settles nothing. */
export async function probe(config: DeepSeekConfig): Promise<ConnectionTest> {
  const endpoint = new Endpoint(config.baseURL, config.apiKey)
  const signal = AbortSignal.timeout(PATIENCE_MS)
  const silence = `${endpoint.baseURL} did not answer within ${PATIENCE_MS / 1000} s.`
  let models: string[] | undefined
  try {
    models = await listModels(endpoint, signal)
  } catch (error) {
    return { ok: false, message: signal.aborted ? silence : endpoint.redact(failureOf(error).message) }
  }
  const connected = { ok: true, message: `Connected to ${endpoint.baseURL}.`, ...(models && { models }) }
  if (models?.includes(config.model ?? DEFAULT_MODEL)) return connected
  if (models?.length && !config.model)
    return { ...connected, message: `${connected.message} Choose one of its models.` }

  const adapter = new DeepSeekAdapter({ ...config, maxTokens: 1, maxRetries: 0 })
  for await (const chunk of adapter.stream({
    messages: [{ role: 'user', content: [{ type: 'text', text: 'Hi' }] }],
    signal,
  })) {
    if (chunk.type !== 'finish') continue
    if (chunk.reason.kind === 'aborted') return { ...connected, ok: false, message: silence }
    if (chunk.reason.kind === 'error') return { ...connected, ok: false, message: chunk.reason.error.message }
  }
  return connected
}

async function listModels(endpoint: Endpoint, signal: AbortSignal): Promise<string[] | undefined> {
  const exchange = new Exchange({
    url: endpoint.urlOf('models'),
    headers: endpoint.headers,
    idleTimeoutMs: 2 * PATIENCE_MS,
    signal,
  })
  try {
    const response = await exchange.send()
    const body = await exchange.readAll()
    if (![200, 404, 405, 501].includes(response.statusCode ?? 0)) throw httpError(response, body)
    const list = parseObject(body)?.data
    return Array.isArray(list) ? list.filter(isRecord).map((model) => endpoint.redact(String(model.id))) : undefined
  } finally {
    exchange.close()
  }
}
