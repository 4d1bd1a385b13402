import { once } from 'node:events'
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { commonPrefixLength, countTokens, promptOf } from './prompt.ts'
import { errorBody, type Reply, sendJson, sendReply } from './reply.ts'
import { acceptRequest } from './request-rules.ts'
import { demand, Refusal, type WireRequest } from './wire.ts'

/** `index` counts accepted requests, from 0. */
export type Script = readonly Reply[] | ((request: WireRequest, index: number) => Reply | Promise<Reply>)

export interface StandInOptions {
  /** The only key accepted. Default: any, or none. */
  apiKey?: string
  /** In tokens of four characters. */
  contextWindow?: number
  /** False leaves `requests`, `bodies` and `headers` empty, for long runs. */
  record?: boolean
}

export interface StandIn {
  url: string
  env: { DEEPSEEK_BASE_URL: string; DEEPSEEK_API_KEY: string }
  /** The accepted requests. `bodies` and `headers` are in the same order. */
  requests: WireRequest[]
  bodies: string[]
  headers: IncomingHttpHeaders[]
  /** Why each other request was refused. */
  refused: string[]
  close(): Promise<void>
}

const MODELS = ['deepseek-flash', 'deepseek-v4-pro'].map((id) => ({ id, object: 'model', owned_by: 'deepseek' }))

/** Serves a scripted model on a free loopback port. */
export async function startStandIn(script: Script, options: StandInOptions = {}): Promise<StandIn> {
  const { apiKey, contextWindow = Number.POSITIVE_INFINITY, record = true } = options
  const log: Pick<StandIn, 'requests' | 'bodies' | 'headers' | 'refused'> = {
    requests: [],
    bodies: [],
    headers: [],
    refused: [],
  }
  let accepted = 0
  let previousPrompt = ''

  async function serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const body = await text(incoming)
    const route = `${incoming.method} ${incoming.url?.replace(/^\/(v1|beta)\b|\?.*/g, '')}`
    if (apiKey && incoming.headers.authorization !== `Bearer ${apiKey}`) {
      throw new Refusal('Authentication Fails, Your api key is invalid', 401)
    }
    if (route === 'GET /models') return sendJson(response, 200, { object: 'list', data: MODELS })
    if (route !== 'POST /chat/completions') throw new Refusal(`Not Found: ${route}`, 404)

    const request = acceptRequest(body)
    const prompt = promptOf(request)
    const promptTokens = countTokens(prompt.length)
    const { max_tokens: answerTokens = 0 } = request
    demand(
      promptTokens + answerTokens <= contextWindow,
      `This model's maximum context length is ${contextWindow} tokens. However, you requested ${promptTokens + answerTokens} tokens (${promptTokens} in the messages, ${answerTokens} in the completion).`,
    )
    const cachedTokens = countTokens(commonPrefixLength(prompt, previousPrompt))
    const index = accepted++
    previousPrompt = prompt
    if (record) {
      log.requests.push(request)
      log.bodies.push(body)
      log.headers.push(incoming.headers)
    }
    const reply = typeof script === 'function' ? await script(request, index) : script[index]
    demand(reply !== undefined, `The script has no reply for request ${index}.`)
    const turn = { request, index, promptTokens, cachedTokens }
    await sendReply(response, typeof reply === 'string' ? { text: reply } : reply, turn)
  }

  const server = createServer((incoming, response) => {
    serve(incoming, response).catch((error: Error) => {
      // A client that hangs up half way has made no request to refuse.
      if (!incoming.complete) return
      log.refused.push(error.message)
      sendJson(response, error instanceof Refusal ? error.status : 400, errorBody(error.message))
    })
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  return {
    url,
    env: { DEEPSEEK_BASE_URL: url, DEEPSEEK_API_KEY: apiKey ?? 'sk-stand-in' },
    ...log,
    close: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  }
}
