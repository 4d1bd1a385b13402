import { messageOf } from '@x/dsh-tools'
import { mendName, realNames } from '@x/dsh-tools/wire'
import {
  defaultRetryPolicy,
  type FinishReason,
  type LlmAdapter,
  type LlmFailure,
  type LlmRequest,
  llmFailure,
  type ModelOptions,
  parseRetryAfter,
  type StreamChunk,
  serverFailure,
} from '@x/llm'
import { offerOf } from '../offer.ts'
import { AnswerReader, type Part } from './answer.ts'
import { promptOf, type Version } from './prompt.ts'

const MAX_MESSAGE_LENGTH = 1000

/** A model object from an AI SDK provider. */
interface LanguageModel {
  readonly specificationVersion: Version
  readonly provider: string
  readonly modelId: string
  doStream(options: never): PromiseLike<{ stream: ReadableStream<unknown> }>
}

export interface AiSdkModelOptions extends Pick<ModelOptions, 'maxTokens' | 'temperature' | 'reasoningEffort'> {
  /** Passed to the provider, such as `{ anthropic: { thinking } }`. */
  providerOptions?: Record<string, Record<string, unknown>>
  /** The tokens that a prompt may take. A provider does not tell. */
  contextWindow?: number
  /** Whether prompts are marked for Anthropic's cache. Default: true. */
  cache?: boolean
  maxRetries?: number
  retryDelayMs?: number
}

/**
 * Any AI SDK provider's model, as an adapter.
 *
 * @example await createAgents({ model: aiSdkModel(anthropic('claude-sonnet-4-5')) })
 */
export function aiSdkModel(model: LanguageModel, options: AiSdkModelOptions = {}): LlmAdapter {
  if (!/^v[234]$/.test(model?.specificationVersion)) {
    const got = typeof model === 'string' ? `the id "${model}"` : `specification ${model?.specificationVersion}`
    throw new TypeError(`aiSdkModel() takes a model object from AI SDK 5, 6 or 7, such as openai('…'), but got ${got}.`)
  }
  const { contextWindow, maxRetries = defaultRetryPolicy.maxRetries, retryDelayMs } = options
  const told = new Set<string>()
  return {
    // A provider's id also names its API, as in `openai.chat`.
    providerName: model.provider?.split('.')[0],
    defaults: { model: model.modelId },
    contextWindow,
    retryPolicy: { ...defaultRetryPolicy, maxRetries, baseDelayMs: retryDelayMs ?? defaultRetryPolicy.baseDelayMs },
    stream: (request) =>
      answer(model, options, request, (notice) => {
        if (!told.has(notice)) request.onNotice?.(notice)
        told.add(notice)
      }),
  }
}

async function* answer(
  model: LanguageModel,
  options: AiSdkModelOptions,
  request: LlmRequest,
  tell: (notice: string) => void,
): AsyncGenerator<StreamChunk> {
  const reader = new AnswerReader(realNames(request.tools?.map(({ name }) => name) ?? []))
  let reason: FinishReason
  try {
    const { stream } = await model.doStream(callOptions(model, options, request, tell) as never)
    for await (const part of stream as unknown as AsyncIterable<Part>) {
      if (part.type === 'error') throw part.error
      if (part.type !== 'stream-start') yield* reader.read(part)
      for (const { feature, setting, details, message } of part.type === 'stream-start' ? part.warnings : []) {
        tell(`${model.provider}: ${message ?? details ?? `${feature ?? setting} is not supported.`}`)
      }
    }
    const error = llmFailure('INTERRUPTED', "The model's stream ended before its answer did.")
    reason = reader.reason ?? { kind: 'error', error }
  } catch (thrown) {
    const error = failureOf(thrown)
    reason = { kind: 'error', error: { ...error, message: error.message.slice(0, MAX_MESSAGE_LENGTH).toWellFormed() } }
  }
  yield* reader.close(request.signal?.aborted ? { kind: 'aborted' } : reason)
}

function callOptions(
  { specificationVersion: version, modelId }: LanguageModel,
  options: AiSdkModelOptions,
  request: LlmRequest,
  tell: (notice: string) => void,
): object {
  const { tools = [], toolChoice, thinking, strict } = request
  if (request.model && request.model !== modelId) {
    throw new TypeError(`this adapter is for ${modelId}. For ${request.model}, pass that model to aiSdkModel().`)
  }
  const effort = request.reasoningEffort ?? options.reasoningEffort
  const reasoning = thinking === false ? 'none' : (effort ?? (thinking ? 'medium' : undefined))
  if (reasoning && version !== 'v4') tell('Before AI SDK 7, thinking is set in the providerOptions of aiSdkModel().')
  const choice =
    typeof toolChoice === 'object'
      ? { type: 'tool', toolName: mendName(toolChoice.name) }
      : toolChoice && { type: toolChoice }
  const functions = tools.map(offerOf).map(({ name, description, parameters }) => ({
    type: 'function',
    name,
    description,
    inputSchema: parameters,
    strict,
  }))
  return {
    prompt: promptOf(request, version, options.cache !== false),
    ...(tools.length > 0 && { tools: functions, toolChoice: choice }),
    maxOutputTokens: request.maxTokens ?? options.maxTokens,
    temperature: request.temperature ?? options.temperature,
    responseFormat: request.responseFormat === 'json_object' ? { type: 'json' } : undefined,
    reasoning,
    providerOptions: options.providerOptions,
    abortSignal: request.signal,
  }
}

/** The fields of the SDK's `APICallError`, and of the errors that providers put in a stream. */
interface SdkError {
  name?: string
  url?: string
  statusCode?: number
  responseBody?: string
  responseHeaders?: Record<string, string>
  cause?: { name?: string }
}

function failureOf(thrown: unknown): LlmFailure {
  const { name = '', url, statusCode: status, responseBody, responseHeaders, cause } = (thrown ?? {}) as SdkError
  const message = messageOf(thrown)
  if (status && status >= 400) {
    const failure = serverFailure(status, /^\s*[{[]/.test(responseBody ?? '') ? responseBody : message)
    const retryAfterMs = parseRetryAfter(responseHeaders?.['retry-after']) || undefined
    return { ...failure, message: `The server answered ${status}: ${failure.message}`, status, retryAfterMs }
  }
  if (/^AI_Load(APIKey|Setting)Error/.test(name)) return llmFailure('NOT_CONFIGURED', message)
  if (/^AI_(JSONParse|TypeValidation|InvalidResponseData|EmptyResponseBody)/.test(name))
    return llmFailure('BAD_RESPONSE', message)
  if ([name, cause?.name].some((each) => each?.endsWith('TimeoutError'))) return llmFailure('TIMEOUT', message)
  // The platform says only "terminated" of a connection that breaks during the answer.
  if (status || message === 'terminated') return llmFailure('INTERRUPTED', `The connection broke: ${message}`)
  if (url || message.startsWith('fetch failed')) return llmFailure('NETWORK', message)
  if (thrown instanceof Error) return llmFailure('BAD_REQUEST', `The request cannot be sent: ${message}`)
  const failure = serverFailure(500, thrown)
  return { ...failure, message: `The server failed: ${failure.message}` }
}
